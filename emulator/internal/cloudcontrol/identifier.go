package cloudcontrol

import (
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider/rules"
	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

// identifier reads a primary identifier, which is its parts joined by bars, or else a JSON object of them.
func identifier(t *schema.Type, text string) (string, error) {
	if !strings.HasPrefix(text, "{") {
		return text, nil
	}
	object, err := readObject("Identifier", text)
	if err != nil {
		return "", err
	}
	given := provider.Properties(schema.Texts(object).(map[string]any))
	var parts []string
	for _, name := range t.PrimaryIdentifier {
		if given.Text(name) != "" {
			parts = append(parts, given.Text(name))
		}
	}
	switch {
	case len(parts) == len(t.PrimaryIdentifier) && len(parts) == len(given):
		return strings.Join(parts, "|"), nil
	case len(parts) < len(given) && knowsAll(t, given):
		return "", apierr.NotImplemented("Finding a resource by a secondary identifier")
	}
	return "", invalid("Identifier %s is not valid for identifier [/properties/%s]", text, strings.Join(t.PrimaryIdentifier, ", /properties/"))
}

func knowsAll(t *schema.Type, members map[string]any) bool {
	for name := range members {
		_, isProperty := t.Properties[name]
		if _, isAttribute := t.Attributes[name]; !isProperty && !isAttribute {
			return false
		}
	}
	return true
}

// storedByName reports whether the store holds a type's resources by what must be unique of them, such as
// a security group's VPC and name, and not by the primary identifier that callers know.
func storedByName(t *schema.Type) bool { return rules.ValuesOf(t.Name)[rules.IdentifierKey] != "" }

// primaryIdentifier is what callers know a resource by.
func primaryIdentifier(t *schema.Type, r provider.Resource) string {
	if !storedByName(t) || r.Attributes[t.PrimaryIdentifier[0]] == nil {
		return r.Identifier
	}
	model := provider.Properties(modelOf(t, r))
	parts := make([]string, len(t.PrimaryIdentifier))
	for i, name := range t.PrimaryIdentifier {
		parts[i] = model.Text(name)
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "|")
}

// storeID gives the store's identifier for a primary identifier. For a type that is stored by name,
// the first part of the primary identifier is enough to find the resource.
func (a *API) storeID(t *schema.Type, id string) string {
	if !storedByName(t) {
		return id
	}
	first, _, _ := strings.Cut(id, "|")
	for _, held := range a.Dispatcher.List(provider.Request{Type: t.Name}) {
		found, _ := a.Dispatcher.Read(provider.Request{Type: t.Name, Identifier: held}) // it was just listed
		if name := t.PrimaryIdentifier[0]; found.Attributes[name] == first || found.Properties[name] == id {
			return held
		}
	}
	return id
}
