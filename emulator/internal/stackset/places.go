package stackset

import (
	"strings"
	"unicode"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/service/policy"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

// Place is where an instance is.
type Place struct{ Account, Region string }

// Key orders places by account, and then by region.
func (p Place) Key() string { return p.Account + "/" + p.Region }

// places reads a request's targets: each account in each region, once, in the request's order.
func (s *Service) places(accounts []string, targets *types.DeploymentTargets, regions []string) (places []Place, err error) {
	if targets != nil {
		if accounts, err = s.accountsOf(targets, accounts); err != nil {
			return nil, err
		}
	}
	accounts, regions = distinct(accounts), distinct(regions)
	switch {
	case len(accounts) == 0:
		return nil, apierr.Validation("Accounts list cannot be empty")
	case len(regions) == 0:
		return nil, apierr.Validation("Regions list cannot be empty")
	case len(accounts)*len(regions) > maxInstances:
		return nil, tooManyInstances()
	}
	for _, region := range regions {
		if !s.env.Reaches(region) {
			return nil, apierr.Validation("Region %s is not supported", region)
		}
		for _, account := range accounts {
			places = append(places, Place{account, region})
		}
	}
	return places, nil
}

func (s *Service) accountsOf(targets *types.DeploymentTargets, beside []string) ([]string, error) {
	switch {
	case len(beside) > 0:
		return nil, apierr.Validation("Exactly one of Accounts or DeploymentTargets must be specified")
	case len(targets.OrganizationalUnitIds) > 0:
		return nil, errUnits()
	case targets.AccountsUrl == nil:
		return targets.Accounts, nil
	case len(targets.Accounts) > 0:
		return nil, apierr.Validation("Exactly one of Accounts or AccountsUrl must be specified")
	}
	accounts, err := s.readList("AccountsUrl", *targets.AccountsUrl)
	for _, account := range accounts {
		if !policy.IsAccountID(account) {
			return nil, apierr.Validation("The file at AccountsUrl holds %.40q, which is not an account id", account)
		}
	}
	return accounts, err
}

func errUnits() error {
	return apierr.Validation("StackSets with the SELF_MANAGED permission model cannot have OrganizationalUnitIds as targets")
}

func tooManyInstances() error {
	return apierr.New("LimitExceededException", "Limit of %d stack instances in a StackSet has been exceeded", maxInstances)
}

// readList reads a file in S3 whose items have commas or line ends between them.
func (s *Service) readList(member, url string) ([]string, error) {
	if path, isS3 := strings.CutPrefix(url, "s3://"); isS3 { // unlike a template's URL, these may have that form
		url = "https://s3." + s.env.Region + "." + s.env.URLSuffix() + "/" + path
	}
	text, err := s.Resources.Services.ForStacks().ReadURL(member, url)
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == '\uFEFF' || unicode.IsSpace(r) }), err
}

// distinct keeps the first of each text.
func distinct(texts []string) (kept []string) {
	seen := make(map[string]bool, len(texts))
	for _, text := range texts {
		if !seen[text] {
			kept, seen[text] = append(kept, text), true
		}
	}
	return kept
}
