package iam

import (
	"cmp"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/iam/types"

	"github.com/cfn-parity/cfn-parity/internal/wire"
)

func userOperations() []wire.Operation[*Service] {
	return append(boundaryOperations(User),
		wire.Op("CreateUser", (*Service).createUser),
		wire.Op("GetUser", (*Service).getUser),
		wire.Op("ListUsers", (*Service).listUsers),
		wire.Op("GetLoginProfile", (*Service).getLoginProfile),
	)
}

func summariseUser(e *Entity) types.User {
	return types.User{UserName: &e.Name, UserId: &e.ID, Arn: &e.ARN, Path: &e.Path, CreateDate: &e.created}
}

func describeUser(e *Entity) *types.User {
	user := summariseUser(e)
	user.PermissionsBoundary, user.Tags = e.describeBoundary(), listTags(e.Tags)
	return &user
}

func (s *Service) createUser(in *sdk.CreateUserInput) (*sdk.CreateUserOutput, error) {
	e, err := s.Create(User, aws.ToString(in.UserName), aws.ToString(in.Path), func(e *Entity) error {
		return cmp.Or(s.SetBoundary(e, aws.ToString(in.PermissionsBoundary)), addTags(e.Tags, in.Tags))
	})
	if err != nil {
		return nil, err
	}
	return &sdk.CreateUserOutput{User: describeUser(e)}, nil
}

func (s *Service) getUser(in *sdk.GetUserInput) (*sdk.GetUserOutput, error) {
	if in.UserName == nil {
		caller := &Entity{Name: defaultUser, ID: DefaultUserID(s.env), ARN: DefaultUserARN(s.env), Path: "/", created: s.now()}
		return &sdk.GetUserOutput{User: describeUser(caller)}, nil
	}
	e, err := s.Find(User, *in.UserName)
	if err != nil {
		return nil, err
	}
	return &sdk.GetUserOutput{User: describeUser(e)}, nil
}

func (s *Service) listUsers(in *sdk.ListUsersInput) (*sdk.ListUsersOutput, error) {
	users, next, err := list(s, page{in.Marker, in.MaxItems}, s.entities[User], withPathPrefix(in.PathPrefix), summariseUser)
	return &sdk.ListUsersOutput{Users: users, Marker: next, IsTruncated: next != nil}, err
}

func (s *Service) getLoginProfile(in *sdk.GetLoginProfileInput) (*sdk.GetLoginProfileOutput, error) {
	e, err := s.Find(User, aws.ToString(in.UserName))
	if err != nil {
		return nil, err
	}
	if e.Login == nil {
		return nil, noSuchEntity("Login Profile for User %s cannot be found.", e.Name)
	}
	return &sdk.GetLoginProfileOutput{LoginProfile: &types.LoginProfile{UserName: &e.Name, CreateDate: &e.created, PasswordResetRequired: e.Login.ResetRequired}}, nil
}

// Login is a user's console sign-in. The password is not kept.
type Login struct{ ResetRequired bool }
