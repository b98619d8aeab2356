package iam

import (
	"cmp"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/iam/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/service/policy"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
	"github.com/cfn-parity/cfn-parity/internal/wire"
)

const defaultSession = 3600

type roleSettings struct {
	trust       *policy.Document
	description *string
	maxSession  int32
}

func roleOperations() []wire.Operation[*Service] {
	return append(boundaryOperations(Role),
		wire.Op("CreateRole", (*Service).createRole),
		wire.Op("GetRole", (*Service).getRole),
		wire.Op("ListRoles", (*Service).listRoles),
		wire.Op("UpdateRole", (*Service).updateRole),
		wire.Op("UpdateAssumeRolePolicy", (*Service).updateAssumeRolePolicy),
	)
}

// SetTrust replaces a role's trust policy.
func (e *Entity) SetTrust(document string) error {
	trust, err := parseTrust(document)
	if err == nil {
		e.role.trust = trust
	}
	return err
}

// SetDetails changes a role's description and its longest session, each unless it is nil.
func (e *Entity) SetDetails(description *string, maxSession *int32) error {
	if maxSession != nil {
		if *maxSession < defaultSession || *maxSession > 43200 {
			return apierr.Validation("1 validation error detected: Value '%d' at 'maxSessionDuration' failed to satisfy constraint: Member must have value between 3600 and 43200", *maxSession)
		}
		e.role.maxSession = *maxSession
	}
	e.role.description = cmp.Or(description, e.role.description)
	return nil
}

// Trust is a role's trust policy.
func (e *Entity) Trust() *policy.Document { return e.role.trust }

// Description is a role's description.
func (e *Entity) Description() string { return aws.ToString(e.role.description) }

// MaxSession is the length of a role's longest session, in seconds.
func (e *Entity) MaxSession() int32 { return cmp.Or(e.role.maxSession, defaultSession) }

// Trusts reports whether a service, such as "cloudformation.amazonaws.com", may assume a role.
func (e *Entity) Trusts(service string) bool { return e.role.trust.Trusts(service) }

// RoleByARN returns the role with an ARN, or nil.
func (s *Service) RoleByARN(roleARN string) *Entity {
	if role, err := s.Find(Role, lastPart(roleARN)); err == nil && strings.EqualFold(role.ARN, roleARN) {
		return role
	}
	return nil
}

// TrustOf returns the trust policy of the role with a name or an ARN, or nil if there is no such role.
func (s *Service) TrustOf(role string) *policy.Document {
	found, _ := s.Find(Role, role)
	if strings.HasPrefix(role, "arn:") {
		found = s.RoleByARN(role)
	}
	if found == nil {
		return nil
	}
	return found.role.trust
}

func lastPart(path string) string { return path[strings.LastIndexByte(path, '/')+1:] }

// summariseRole is a role as listings show it.
func (s *Service) summariseRole(e *Entity) types.Role {
	return types.Role{
		RoleName: &e.Name, RoleId: &e.ID, Arn: &e.ARN, Path: &e.Path, CreateDate: &e.created,
		AssumeRolePolicyDocument: escape(e.role.trust.Stored(s.env.Partition())),
		Description:              e.role.description, MaxSessionDuration: new(e.MaxSession()),
	}
}

func (s *Service) createRole(in *sdk.CreateRoleInput) (*sdk.CreateRoleOutput, error) {
	e, err := s.Create(Role, aws.ToString(in.RoleName), aws.ToString(in.Path), func(e *Entity) error {
		return cmp.Or(e.SetTrust(aws.ToString(in.AssumeRolePolicyDocument)), e.SetDetails(in.Description, in.MaxSessionDuration),
			s.SetBoundary(e, aws.ToString(in.PermissionsBoundary)), addTags(e.Tags, in.Tags))
	})
	if err != nil {
		return nil, err
	}
	return &sdk.CreateRoleOutput{Role: &types.Role{
		RoleName: &e.Name, RoleId: &e.ID, Arn: &e.ARN, Path: &e.Path, CreateDate: &e.created,
		AssumeRolePolicyDocument: escape(*in.AssumeRolePolicyDocument), PermissionsBoundary: e.describeBoundary(), Tags: listTags(e.Tags),
	}}, nil
}

func (s *Service) getRole(in *sdk.GetRoleInput) (*sdk.GetRoleOutput, error) {
	e, err := s.Find(Role, aws.ToString(in.RoleName))
	if err != nil {
		return nil, err
	}
	role := s.summariseRole(e)
	role.PermissionsBoundary, role.Tags, role.RoleLastUsed = e.describeBoundary(), listTags(e.Tags), &types.RoleLastUsed{}
	return &sdk.GetRoleOutput{Role: &role}, nil
}

func (s *Service) listRoles(in *sdk.ListRolesInput) (*sdk.ListRolesOutput, error) {
	roles, next, err := list(s, page{in.Marker, in.MaxItems}, s.entities[Role], withPathPrefix(in.PathPrefix), s.summariseRole)
	return &sdk.ListRolesOutput{Roles: roles, Marker: next, IsTruncated: next != nil}, err
}

func (s *Service) updateRole(in *sdk.UpdateRoleInput) (*sdk.UpdateRoleOutput, error) {
	e, err := s.Find(Role, aws.ToString(in.RoleName))
	if err != nil {
		return nil, err
	}
	return nil, e.SetDetails(in.Description, in.MaxSessionDuration)
}

func (s *Service) updateAssumeRolePolicy(in *sdk.UpdateAssumeRolePolicyInput) (*sdk.UpdateAssumeRolePolicyOutput, error) {
	e, err := s.Find(Role, aws.ToString(in.RoleName))
	if err != nil {
		return nil, err
	}
	return nil, e.SetTrust(aws.ToString(in.PolicyDocument))
}
