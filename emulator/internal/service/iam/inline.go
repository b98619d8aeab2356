package iam

import (
	"cmp"
	"strings"
)

type inlinePolicy struct{ name, document string }

// InlinePolicies returns an entity's inline policies by name.
func (e *Entity) InlinePolicies() map[string]string {
	documents := make(map[string]string, len(e.inline))
	for _, p := range e.inline {
		documents[p.name] = p.document
	}
	return documents
}

// HasPolicy reports whether the entity has an inline policy with a name.
func (e *Entity) HasPolicy(name string) bool {
	_, has := e.inline[strings.ToLower(name)]
	return has
}

// PutPolicy adds or replaces an inline policy.
func (e *Entity) PutPolicy(name, document string) error {
	if err := cmp.Or(checkName("policyName", name, 128), checkPermissions(document, partitionOf(e.ARN))); err != nil {
		return err
	}
	size := policySize(document)
	for _, other := range e.inline {
		if !strings.EqualFold(other.name, name) {
			size += policySize(other.document)
		}
	}
	if size > e.Kind.maxInlineSize() {
		return conflict("LimitExceeded", "Maximum policy size of %d bytes exceeded for %s %s", e.Kind.maxInlineSize(), e.Kind.traits().noun, e.Name)
	}
	e.inline[strings.ToLower(name)] = inlinePolicy{name, document}
	return nil
}

// DeletePolicy deletes an inline policy.
func (e *Entity) DeletePolicy(name string) error {
	if !e.HasPolicy(name) {
		return e.noSuchPolicy(name)
	}
	delete(e.inline, strings.ToLower(name))
	return nil
}

func (e *Entity) noSuchPolicy(name string) error {
	return noSuchEntity("The %s policy with name %s cannot be found.", e.Kind.traits().noun, name)
}

func (s *Service) getInlinePolicy(e *Entity, in *holderInput) (*holderOutput, error) {
	found, has := e.inline[strings.ToLower(in.PolicyName)]
	if !has {
		return nil, e.noSuchPolicy(in.PolicyName)
	}
	return &holderOutput{RoleName: in.RoleName, UserName: in.UserName, GroupName: in.GroupName, PolicyName: found.name, PolicyDocument: escape(found.document)}, nil
}

func (s *Service) listInlinePolicies(e *Entity, in *holderInput) (*holderOutput, error) {
	names, next, err := list(s, page{in.Marker, in.MaxItems}, e.inline, nil, func(p inlinePolicy) string { return p.name })
	return &holderOutput{PolicyNames: names, Marker: next, IsTruncated: new(next != nil)}, err
}
