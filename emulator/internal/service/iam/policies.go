package iam

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/arn"
	sdk "github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/iam/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/service/paging"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/tag"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
	"github.com/cfn-parity/cfn-parity/internal/wire"
)

// maxPolicyVersions is how many versions a managed policy can have at once.
const maxPolicyVersions = 5

// managedPolicy is a policy that an account made, which can be attached to many entities.
type managedPolicy struct {
	name, path, id, arn string
	description         *string
	tags                tag.Set
	created             time.Time
	// versions runs from oldest to newest.
	versions       []*policyVersion
	defaultVersion *policyVersion
	lastNumber     int
}

func policyOperations() []wire.Operation[*Service] {
	return []wire.Operation[*Service]{
		wire.Op("CreatePolicy", (*Service).CreatePolicy),
		wire.Op("GetPolicy", (*Service).GetPolicy),
		wire.Op("DeletePolicy", (*Service).deletePolicy),
		wire.Op("ListPolicies", (*Service).listPolicies),
		wire.Op("ListEntitiesForPolicy", (*Service).listEntitiesForPolicy),
		wire.Op("CreatePolicyVersion", (*Service).createPolicyVersion),
		wire.Op("GetPolicyVersion", (*Service).getPolicyVersion),
		wire.Op("ListPolicyVersions", (*Service).listPolicyVersions),
		wire.Op("SetDefaultPolicyVersion", (*Service).setDefaultPolicyVersion),
		wire.Op("DeletePolicyVersion", (*Service).deletePolicyVersion),
	}
}

// PolicyARNs lists the account's managed policies.
func (s *Service) PolicyARNs() []string {
	return paging.Convert(slices.Collect(maps.Values(s.policies)), func(p *managedPolicy) string { return p.arn })
}

// PolicyARN is the ARN of the managed policy with a path and a name. An empty path is "/".
func (s *Service) PolicyARN(path, name string) string {
	return arnOf(s.env, "policy"+cmp.Or(path, "/")+name)
}

// isAWSManaged is true of any ARN in AWS's own range. The emulator has no list of those policies, so
// each can be attached and none can be read.
func (s *Service) isAWSManaged(policyARN string) bool {
	return strings.HasPrefix(policyARN, "arn:"+s.env.Partition()+":iam::aws:policy/")
}

func (s *Service) findPolicy(policyARN string) (*managedPolicy, error) {
	switch p := s.policies[strings.ToLower(lastPart(policyARN))]; {
	case p != nil && p.arn == policyARN:
		return p, nil
	case s.isAWSManaged(policyARN):
		return nil, apierr.NotImplemented("Reading a policy that AWS manages")
	case !arn.IsARN(policyARN):
		return nil, apierr.New("InvalidInput", "ARN %s is not valid.", policyARN)
	default:
		return nil, noSuchEntity("Policy %s was not found.", policyARN)
	}
}

func (s *Service) checkAttachable(policyARN string) error {
	if s.isAWSManaged(policyARN) {
		return nil
	}
	_, err := s.findPolicy(policyARN)
	if err != nil && arn.IsARN(policyARN) {
		return noSuchEntity("Policy %s does not exist or is not attachable.", policyARN)
	}
	return err
}

// CreatePolicy makes a managed policy.
func (s *Service) CreatePolicy(in *sdk.CreatePolicyInput) (*sdk.CreatePolicyOutput, error) {
	name, path := aws.ToString(in.PolicyName), cmp.Or(aws.ToString(in.Path), "/")
	p := &managedPolicy{name: name, path: path, id: s.newID("ANPA"), arn: s.PolicyARN(path, name), description: in.Description, tags: tag.Set{}, created: s.now()}
	_, err := s.addVersion(p, aws.ToString(in.PolicyDocument), true)
	if err := cmp.Or(checkName("policyName", name, 128), checkPath(path), err, addTags(p.tags, in.Tags)); err != nil {
		return nil, err
	}
	if s.policies[strings.ToLower(name)] != nil {
		return nil, conflict("EntityAlreadyExists", "A policy called %s already exists. Duplicate names are not allowed.", name)
	}
	s.policies[strings.ToLower(name)] = p
	described := s.summarisePolicy(p)
	described.Tags = listTags(p.tags)
	return &sdk.CreatePolicyOutput{Policy: &described}, nil
}

// usesOf returns the entities that have a policy attached, and how many have it as their boundary.
func (s *Service) usesOf(p *managedPolicy) (holders []*Entity, boundaries int32) {
	for _, entities := range s.entities {
		for _, e := range entities {
			if slices.Contains(e.attached, p.arn) {
				holders = append(holders, e)
			}
			if e.Boundary == p.arn {
				boundaries++
			}
		}
	}
	slices.SortFunc(holders, func(a, b *Entity) int { return a.serial - b.serial })
	return holders, boundaries
}

func (s *Service) summarisePolicy(p *managedPolicy) types.Policy {
	holders, boundaries := s.usesOf(p)
	return types.Policy{
		PolicyName: &p.name, PolicyId: &p.id, Arn: &p.arn, Path: &p.path, IsAttachable: true, DefaultVersionId: &p.defaultVersion.id,
		AttachmentCount: new(int32(len(holders))), PermissionsBoundaryUsageCount: &boundaries,
		CreateDate: &p.created, UpdateDate: &p.versions[len(p.versions)-1].created,
	}
}

// GetPolicy describes a managed policy.
func (s *Service) GetPolicy(in *sdk.GetPolicyInput) (*sdk.GetPolicyOutput, error) {
	p, err := s.findPolicy(aws.ToString(in.PolicyArn))
	if err != nil {
		return nil, err
	}
	described := s.summarisePolicy(p)
	described.Description, described.Tags = p.description, append([]types.Tag{}, listTags(p.tags)...)
	return &sdk.GetPolicyOutput{Policy: &described}, nil
}

// RemovePolicy deletes a managed policy with all its versions, unless it is in use.
func (s *Service) RemovePolicy(policyARN string) error {
	p, err := s.findPolicy(policyARN)
	if err != nil {
		return err
	}
	if holders, boundaries := s.usesOf(p); len(holders) > 0 || boundaries > 0 {
		return conflict("DeleteConflict", "Cannot delete a policy attached to entities.")
	}
	delete(s.policies, strings.ToLower(p.name))
	return nil
}

func (s *Service) deletePolicy(in *sdk.DeletePolicyInput) (*sdk.DeletePolicyOutput, error) {
	if p, err := s.findPolicy(aws.ToString(in.PolicyArn)); err == nil && len(p.versions) > 1 {
		return nil, conflict("DeleteConflict", "This policy has more than one version. Before you delete a policy, you must delete the policy's versions. The default version is deleted with the policy.")
	}
	return nil, s.RemovePolicy(aws.ToString(in.PolicyArn))
}

func (s *Service) listPolicies(in *sdk.ListPoliciesInput) (*sdk.ListPoliciesOutput, error) {
	policies, next, err := list(s, page{in.Marker, in.MaxItems}, s.policies, func(p *managedPolicy) bool {
		return in.Scope != types.PolicyScopeTypeAws && strings.HasPrefix(p.path, aws.ToString(in.PathPrefix)) &&
			(!in.OnlyAttached || *s.summarisePolicy(p).AttachmentCount > 0)
	}, s.summarisePolicy)
	return &sdk.ListPoliciesOutput{Policies: policies, Marker: next, IsTruncated: next != nil}, err
}

func (s *Service) listEntitiesForPolicy(in *sdk.ListEntitiesForPolicyInput) (*sdk.ListEntitiesForPolicyOutput, error) {
	p, err := s.findPolicy(aws.ToString(in.PolicyArn))
	if err != nil {
		return nil, err
	}
	out := &sdk.ListEntitiesForPolicyOutput{PolicyRoles: []types.PolicyRole{}, PolicyUsers: []types.PolicyUser{}, PolicyGroups: []types.PolicyGroup{}}
	holders, _ := s.usesOf(p)
	for _, e := range holders {
		switch {
		case in.EntityFilter != "" && Kind(in.EntityFilter) != e.Kind:
		case e.Kind == Role:
			out.PolicyRoles = append(out.PolicyRoles, types.PolicyRole{RoleName: &e.Name, RoleId: &e.ID})
		case e.Kind == User:
			out.PolicyUsers = append(out.PolicyUsers, types.PolicyUser{UserName: &e.Name, UserId: &e.ID})
		default:
			out.PolicyGroups = append(out.PolicyGroups, types.PolicyGroup{GroupName: &e.Name, GroupId: &e.ID})
		}
	}
	return out, nil
}

// PolicyState is a managed policy as it now is.
type PolicyState struct {
	Path, Description, Document string
	// Holders are the names of the entities that it is attached to.
	Holders map[Kind][]string
}

// PolicyState describes a managed policy of the account's own.
func (s *Service) PolicyState(policyARN string) (PolicyState, error) {
	p, err := s.findPolicy(policyARN)
	if err != nil {
		return PolicyState{}, err
	}
	state := PolicyState{Path: p.path, Description: aws.ToString(p.description), Document: p.defaultVersion.document, Holders: map[Kind][]string{}}
	holders, _ := s.usesOf(p)
	for _, e := range holders {
		state.Holders[e.Kind] = append(state.Holders[e.Kind], e.Name)
	}
	return state, nil
}
