package iam

import (
	"cmp"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/service/iam/types"

	"github.com/cfn-parity/cfn-parity/internal/wire"
)

// holderInput is the input of the operations that IAM repeats for each kind of entity, such as
// PutRolePolicy, PutUserPolicy and PutGroupPolicy.
type holderInput struct {
	RoleName, UserName, GroupName, InstanceProfileName string
	PolicyName, PolicyDocument, PolicyArn              string
	PermissionsBoundary                                string
	Tags                                               []types.Tag
	TagKeys                                            []string
	Marker                                             *string
	MaxItems                                           *int32
}

// holderOutput is the output of the same operations.
type holderOutput struct {
	RoleName, UserName, GroupName, PolicyName string
	PolicyDocument                            *string
	PolicyNames                               []string
	AttachedPolicies                          []types.AttachedPolicy
	Tags                                      []types.Tag
	IsTruncated                               *bool
	Marker                                    *string
}

type holderFunc func(s *Service, e *Entity, in *holderInput) (*holderOutput, error)

// holderOp makes the operation whose name is pattern with the kind filled in.
func holderOp(kind Kind, pattern string, do holderFunc) wire.Operation[*Service] {
	return wire.Op(fmt.Sprintf(pattern, kind), func(s *Service, in *holderInput) (*holderOutput, error) {
		e, err := s.Find(kind, cmp.Or(in.RoleName, in.UserName, in.GroupName, in.InstanceProfileName))
		if err != nil {
			return nil, err
		}
		return do(s, e, in)
	})
}

func holderOperations(kind Kind) []wire.Operation[*Service] {
	return []wire.Operation[*Service]{
		holderOp(kind, "Delete%s", func(s *Service, e *Entity, _ *holderInput) (*holderOutput, error) {
			return nil, s.Delete(kind, e.Name)
		}),
		holderOp(kind, "Put%sPolicy", func(_ *Service, e *Entity, in *holderInput) (*holderOutput, error) {
			return nil, e.PutPolicy(in.PolicyName, in.PolicyDocument)
		}),
		holderOp(kind, "Delete%sPolicy", func(_ *Service, e *Entity, in *holderInput) (*holderOutput, error) {
			return nil, e.DeletePolicy(in.PolicyName)
		}),
		holderOp(kind, "Attach%sPolicy", func(s *Service, e *Entity, in *holderInput) (*holderOutput, error) {
			return nil, s.Attach(e, in.PolicyArn)
		}),
		holderOp(kind, "Detach%sPolicy", func(_ *Service, e *Entity, in *holderInput) (*holderOutput, error) {
			return nil, e.Detach(in.PolicyArn)
		}),
		holderOp(kind, "Get%sPolicy", (*Service).getInlinePolicy),
		holderOp(kind, "List%sPolicies", (*Service).listInlinePolicies),
		holderOp(kind, "ListAttached%sPolicies", (*Service).listAttachedPolicies),
	}
}

func boundaryOperations(kind Kind) []wire.Operation[*Service] {
	set := func(s *Service, e *Entity, in *holderInput) (*holderOutput, error) {
		return nil, s.SetBoundary(e, in.PermissionsBoundary)
	}
	return []wire.Operation[*Service]{holderOp(kind, "Put%sPermissionsBoundary", set), holderOp(kind, "Delete%sPermissionsBoundary", set)}
}
