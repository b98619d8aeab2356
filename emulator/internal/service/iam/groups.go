package iam

import (
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/iam/types"

	"github.com/cfn-parity/cfn-parity/internal/wire"
)

func groupOperations() []wire.Operation[*Service] {
	return []wire.Operation[*Service]{
		wire.Op("CreateGroup", (*Service).createGroup),
		wire.Op("GetGroup", (*Service).getGroup),
		wire.Op("ListGroups", (*Service).listGroups),
		wire.Op("ListGroupsForUser", (*Service).listGroupsForUser),
		wire.Op("AddUserToGroup", func(s *Service, in *holderInput) (*holderOutput, error) {
			return nil, s.Join(Group, in.GroupName, in.UserName)
		}),
		wire.Op("RemoveUserFromGroup", func(s *Service, in *holderInput) (*holderOutput, error) {
			return nil, s.Leave(Group, in.GroupName, in.UserName)
		}),
	}
}

func describeGroup(e *Entity) types.Group {
	return types.Group{GroupName: &e.Name, GroupId: &e.ID, Arn: &e.ARN, Path: &e.Path, CreateDate: &e.created}
}

func (s *Service) createGroup(in *sdk.CreateGroupInput) (*sdk.CreateGroupOutput, error) {
	e, err := s.Create(Group, aws.ToString(in.GroupName), aws.ToString(in.Path), nil)
	if err != nil {
		return nil, err
	}
	return &sdk.CreateGroupOutput{Group: new(describeGroup(e))}, nil
}

func (s *Service) getGroup(in *sdk.GetGroupInput) (*sdk.GetGroupOutput, error) {
	e, err := s.Find(Group, aws.ToString(in.GroupName))
	if err != nil {
		return nil, err
	}
	users, next, err := list(s, page{in.Marker, in.MaxItems}, e.members, nil, summariseUser)
	return &sdk.GetGroupOutput{Group: new(describeGroup(e)), Users: users, Marker: next, IsTruncated: next != nil}, err
}

func (s *Service) listGroups(in *sdk.ListGroupsInput) (*sdk.ListGroupsOutput, error) {
	groups, next, err := list(s, page{in.Marker, in.MaxItems}, s.entities[Group], withPathPrefix(in.PathPrefix), describeGroup)
	return &sdk.ListGroupsOutput{Groups: groups, Marker: next, IsTruncated: next != nil}, err
}

// listGroupsForUser lists groups in the order in which they were made, as recordings show.
func (s *Service) listGroupsForUser(in *sdk.ListGroupsForUserInput) (*sdk.ListGroupsForUserOutput, error) {
	user, err := s.Find(User, aws.ToString(in.UserName))
	if err != nil {
		return nil, err
	}
	joined := map[string]*Entity{}
	for _, group := range s.entities[Group] {
		if group.has(user) {
			joined[fmt.Sprintf("%019d", group.serial)] = group
		}
	}
	groups, next, err := list(s, page{in.Marker, in.MaxItems}, joined, nil, describeGroup)
	return &sdk.ListGroupsForUserOutput{Groups: groups, Marker: next, IsTruncated: next != nil}, err
}
