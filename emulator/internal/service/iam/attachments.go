package iam

import (
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/iam/types"
)

// Attach attaches a managed policy.
func (s *Service) Attach(e *Entity, policyARN string) error {
	if err := s.checkAttachable(policyARN); err != nil || slices.Contains(e.attached, policyARN) {
		return err
	}
	if len(e.attached) == e.Kind.maxAttached() {
		return overQuota("PoliciesPer"+string(e.Kind), len(e.attached))
	}
	e.attached = append(e.attached, policyARN)
	return nil
}

// Attached lists the ARNs of an entity's managed policies.
func (e *Entity) Attached() []string { return slices.Clone(e.attached) }

// Detach undoes Attach.
func (e *Entity) Detach(policyARN string) error {
	i := slices.Index(e.attached, policyARN)
	if i < 0 {
		return noSuchEntity("Policy %s was not found.", policyARN)
	}
	e.attached = slices.Delete(e.attached, i, i+1)
	return nil
}

func (s *Service) listAttachedPolicies(e *Entity, in *holderInput) (*holderOutput, error) {
	all := map[string]string{}
	for _, policyARN := range e.attached {
		all[policyARN] = policyARN
	}
	policies, next, err := list(s, page{in.Marker, in.MaxItems}, all, nil, func(policyARN string) types.AttachedPolicy {
		return types.AttachedPolicy{PolicyArn: &policyARN, PolicyName: new(lastPart(policyARN))}
	})
	return &holderOutput{AttachedPolicies: policies, Marker: next, IsTruncated: new(next != nil)}, err
}

// SetBoundary sets a permissions boundary, or with an empty ARN removes it.
func (s *Service) SetBoundary(e *Entity, policyARN string) error {
	if policyARN != "" && s.checkAttachable(policyARN) != nil {
		return noSuchEntity("Scope ARN: %s does not exist or is not attachable.", policyARN)
	}
	e.Boundary = policyARN
	return nil
}

func (e *Entity) describeBoundary() *types.AttachedPermissionsBoundary {
	if e.Boundary == "" {
		return nil
	}
	return &types.AttachedPermissionsBoundary{PermissionsBoundaryArn: &e.Boundary, PermissionsBoundaryType: "Policy"}
}
