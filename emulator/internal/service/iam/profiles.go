package iam

import (
	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/iam/types"

	"github.com/cfn-parity/cfn-parity/internal/wire"
)

func profileOperations() []wire.Operation[*Service] {
	return []wire.Operation[*Service]{
		wire.Op("CreateInstanceProfile", (*Service).createInstanceProfile),
		wire.Op("GetInstanceProfile", (*Service).getInstanceProfile),
		wire.Op("ListInstanceProfiles", (*Service).listInstanceProfiles),
		wire.Op("ListInstanceProfilesForRole", (*Service).listInstanceProfilesForRole),
		wire.Op("DeleteInstanceProfile", func(s *Service, in *holderInput) (*holderOutput, error) {
			return nil, s.Delete(InstanceProfile, in.InstanceProfileName)
		}),
		wire.Op("AddRoleToInstanceProfile", func(s *Service, in *holderInput) (*holderOutput, error) {
			return nil, s.Join(InstanceProfile, in.InstanceProfileName, in.RoleName)
		}),
		wire.Op("RemoveRoleFromInstanceProfile", func(s *Service, in *holderInput) (*holderOutput, error) {
			return nil, s.Leave(InstanceProfile, in.InstanceProfileName, in.RoleName)
		}),
	}
}

func (s *Service) describeProfile(e *Entity) types.InstanceProfile {
	profile := types.InstanceProfile{
		InstanceProfileName: &e.Name, InstanceProfileId: &e.ID, Arn: &e.ARN, Path: &e.Path, CreateDate: &e.created,
		Roles: []types.Role{}, Tags: listTags(e.Tags),
	}
	for _, member := range e.members {
		role := s.summariseRole(member)
		role.Description, role.MaxSessionDuration = nil, nil
		profile.Roles = append(profile.Roles, role)
	}
	return profile
}

func (s *Service) createInstanceProfile(in *sdk.CreateInstanceProfileInput) (*sdk.CreateInstanceProfileOutput, error) {
	e, err := s.Create(InstanceProfile, aws.ToString(in.InstanceProfileName), aws.ToString(in.Path),
		func(e *Entity) error { return addTags(e.Tags, in.Tags) })
	if err != nil {
		return nil, err
	}
	return &sdk.CreateInstanceProfileOutput{InstanceProfile: new(s.describeProfile(e))}, nil
}

func (s *Service) getInstanceProfile(in *sdk.GetInstanceProfileInput) (*sdk.GetInstanceProfileOutput, error) {
	e, err := s.Find(InstanceProfile, aws.ToString(in.InstanceProfileName))
	if err != nil {
		return nil, err
	}
	profile := s.describeProfile(e)
	profile.Tags = append([]types.Tag{}, profile.Tags...)
	return &sdk.GetInstanceProfileOutput{InstanceProfile: &profile}, nil
}

func (s *Service) listInstanceProfiles(in *sdk.ListInstanceProfilesInput) (*sdk.ListInstanceProfilesOutput, error) {
	profiles, next, err := list(s, page{in.Marker, in.MaxItems}, s.entities[InstanceProfile], withPathPrefix(in.PathPrefix), s.describeProfile)
	return &sdk.ListInstanceProfilesOutput{InstanceProfiles: profiles, Marker: next, IsTruncated: next != nil}, err
}

func (s *Service) listInstanceProfilesForRole(in *sdk.ListInstanceProfilesForRoleInput) (*sdk.ListInstanceProfilesForRoleOutput, error) {
	role, err := s.Find(Role, aws.ToString(in.RoleName))
	if err != nil {
		return nil, err
	}
	profiles, next, err := list(s, page{in.Marker, in.MaxItems}, s.entities[InstanceProfile],
		func(profile *Entity) bool { return profile.has(role) }, s.describeProfile)
	return &sdk.ListInstanceProfilesForRoleOutput{InstanceProfiles: profiles, Marker: next, IsTruncated: next != nil}, err
}
