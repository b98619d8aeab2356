package provider

import (
	"github.com/aws/aws-sdk-go-v2/aws/arn"

	"github.com/cfn-parity/cfn-parity/emulator/internal/cloud"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/policy"
)

// Region is what a handler can see of the region and account that it works in.
type Region struct {
	Env      *cloud.Env
	Services *service.Region
	Store    Store
	// Handler answers for every type.
	Handler Handler
	// Strict says that a reference to something that the emulator has never seen is an error.
	Strict bool
	// Sibling returns another region of the account, or nil if that has not been used.
	Sibling func(name string) *Region
	// Open is Sibling for work that may be the first in its region.
	Open func(name string) (*Region, error)
}

// Find returns the resource of a type that has a name: its identifier, physical id or ARN. An ARN
// may lead to another region of the account.
func (r *Region) Find(typeName, name string) (Resource, bool) {
	home, _ := r.home(name)
	if home == nil {
		return Resource{}, false
	}
	identifier, _ := home.Store.identify(typeName, name)
	found, err := home.Handler.Read(Request{Type: typeName, Identifier: identifier})
	return found, err == nil
}

// All returns every resource of a type, in order of identifier.
func (r *Region) All(typeName string) []Resource {
	var all []Resource
	for _, identifier := range r.Handler.List(Request{Type: typeName}) {
		if found, err := r.Handler.Read(Request{Type: typeName, Identifier: identifier}); err == nil {
			all = append(all, found)
		}
	}
	return all
}

// Missing reports whether a reference to a name must fail. What has been deleted is always missing,
// and what was never seen is missing only if references are strict. What belongs to another account
// is taken to exist.
func (r *Region) Missing(typeName, name string) bool {
	home, foreign := r.home(name)
	if _, found := r.Find(typeName, name); found || foreign {
		return false
	}
	return r.Strict || home != nil && home.Store.hasSeen(typeName, name)
}

// Assumed reports whether a name is taken to exist though the emulator does not hold it.
func (r *Region) Assumed(typeName, name string) bool {
	_, found := r.Find(typeName, name)
	return name != "" && !found && !r.Missing(typeName, name)
}

// home returns the region that would hold a name, or nil if that is unused or another account's.
func (r *Region) home(name string) (home *Region, foreign bool) {
	parsed, err := arn.Parse(name)
	switch {
	case err != nil:
		return r, false
	case parsed.AccountID != "" && parsed.AccountID != "aws" && parsed.AccountID != r.Env.Account:
		return nil, true
	case parsed.Region == "" || parsed.Region == r.Env.Region:
		return r, false
	case r.Sibling == nil:
		return nil, false
	}
	return r.Sibling(parsed.Region), false
}

// MayAssume reports whether a role of this account, given by name or ARN, has a trust policy that
// satisfies trusts. A role that is only taken to exist trusts everyone.
func (r *Region) MayAssume(role string, trusts func(*policy.Document) bool) bool {
	if trust := r.Services.IAM.TrustOf(role); trust != nil {
		return trusts(trust)
	}
	return r.Assumed("AWS::IAM::Role", role)
}
