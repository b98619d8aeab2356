package definition

import (
	"maps"
	"slices"

	"github.com/cfn-parity/cfn-parity/emulator/internal/dynamicref"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

// AWS reads an ssm reference when it takes the request, like a parameter. It reads a secret only
// when it hands a resource's properties to its provider.

// maxReferenceUses is this emulator's limit on the dynamic references replaced in one pass over a
// template or a resource. AWS documents 60 to a template, without saying how it counts.
const maxReferenceUses = 2000

// lookUp gives the text that takes a dynamic reference's place.
type lookUp func(dynamicref.Reference) (string, error)

// limited fails once lookUp has been asked too often.
func (lookUp lookUp) limited() lookUp {
	uses := 0
	return func(reference dynamicref.Reference) (string, error) {
		if uses++; uses > maxReferenceUses {
			return "", apierr.Validation("Template error: more than %d dynamic references are used, which is this emulator's limit", maxReferenceUses)
		}
		return lookUp(reference)
	}
}

// pinning is plainText that keeps what it reads for the life of the definition. Validation, which
// has no identity, reads nothing.
func (d *Definition) pinning(world World) lookUp {
	read := d.plainText(world)
	return func(reference dynamicref.Reference) (value string, err error) {
		if d.identity == nil {
			return reference.String(), nil
		}
		d.pinned[reference], err = read(reference)
		return d.pinned[reference], err
	}
}

// plainText reads ssm references, and leaves secrets as they are.
func (d *Definition) plainText(world World) lookUp {
	return func(reference dynamicref.Reference) (string, error) {
		if reference.Service != dynamicref.SSM || d.StandIns {
			return reference.String(), nil
		}
		if value, isPinned := d.pinned[reference]; isPinned {
			return value, nil
		}
		return reference.Read(world)
	}
}

func (b *builder) checkSecureReferences(resourceType string, property *Field) error {
	if !hasReference(property.Early.Written) {
		return nil
	}
	allowed := b.identity == nil || dynamicref.AllowsSecure(resourceType, property.Name)
	return checkReferencesAt(resourceType+"/Properties/"+property.Name, property.Early.Written, allowed)
}

// checkReferencesAt goes into objects, since AWS's refusal names the very member.
func checkReferencesAt(path string, value any, secureAllowed bool) error {
	if object, isObject := value.(map[string]any); isObject && hasReference(object) {
		for _, key := range slices.Sorted(maps.Keys(object)) {
			if err := checkReferencesAt(path+"/"+key, object[key], secureAllowed); err != nil {
				return err
			}
		}
		return nil
	}
	_, err := replaceReferences(value, func(reference dynamicref.Reference) (string, error) {
		if reference.Service == dynamicref.SSMSecure && !secureAllowed {
			return "", apierr.Validation("SSM Secure reference is not supported in: [%s]", path)
		}
		return "", nil
	})
	return err
}

// replaceReferences returns value itself if it has no dynamic reference, and otherwise a copy.
func replaceReferences(value any, lookUp lookUp) (_ any, err error) {
	if !hasReference(value) {
		return value, nil
	}
	switch value := value.(type) {
	case []any:
		list := slices.Clone(value)
		for i := range list {
			if list[i], err = replaceReferences(list[i], lookUp); err != nil {
				return nil, err
			}
		}
		return list, nil
	case map[string]any:
		object := maps.Clone(value)
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if object[key], err = replaceReferences(value[key], lookUp); err != nil {
				return nil, err
			}
		}
		return object, nil
	default:
		return dynamicref.Replace(value.(string), lookUp)
	}
}

func hasReference(value any) bool {
	switch value := value.(type) {
	case string:
		return dynamicref.In(value)
	case []any:
		return slices.ContainsFunc(value, hasReference)
	case map[string]any:
		for _, member := range value {
			if hasReference(member) {
				return true
			}
		}
	}
	return false
}
