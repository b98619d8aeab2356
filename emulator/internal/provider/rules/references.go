package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

// missing reports whether a reference must fail. One that an update keeps is not looked at again,
// since a handler sends the service only what has changed.
func (c *check) missing(typeName, name string) bool {
	return name != "" && c.err == nil && !c.usedBefore(name) && c.Region.Missing(typeName, name)
}

// usedBefore reports whether the properties that an update starts from mention a name.
func (c *check) usedBefore(name string) bool { return mentions(map[string]any(c.old), name) }

// needs refuses each name at a path that is missing. The message has a %s for the name, or none.
func (c *check) needs(path, typeName, message string) {
	for _, name := range texts(c.Properties, path) {
		c.notFound(c.missing(typeName, name), "%s", strings.Replace(message, "%s", name, 1))
	}
}

// find returns the properties of what a name refers to, or nil if the emulator does not hold it.
func (c *check) find(typeName, name string) provider.Properties {
	if name == "" {
		return nil
	}
	found, _ := c.Region.Find(typeName, name)
	return found.Properties
}

// where returns the region's resources of a type that have a value for a property, in order.
func (c *check) where(typeName, property, value string) (found []provider.Resource) {
	if value == "" {
		return nil
	}
	for r := range c.Region.Store.Each(typeName) {
		if r.Properties.Text(property) == value {
			found = append(found, r)
		}
	}
	slices.SortFunc(found, func(a, b provider.Resource) int { return cmp.Compare(a.Identifier, b.Identifier) })
	return found
}

// siblings returns the other resources of the type that have the same values for some properties.
// A resource that is being replaced counts, since both exist until the clean-up.
func (c *check) siblings(property string, more ...string) (found []provider.Resource) {
	for _, r := range c.where(c.Type, property, c.Text(property)) {
		if r.Identifier != c.Identifier && !c.Differs(r.Properties, more...) {
			found = append(found, r)
		}
	}
	return found
}

// otherSiblings is siblings without the resource that is being replaced. It is for a type whose handler
// removes the old resource to make room for the new.
func (c *check) otherSiblings(property string, more ...string) (found []provider.Resource) {
	for _, r := range c.siblings(property, more...) {
		if c.note(c.Type, r.Identifier).declaredAs != c.declaredAs() {
			found = append(found, r)
		}
	}
	return found
}

func (c *check) declaredAs() [2]string { return [2]string{c.StackID, c.LogicalID} }

// note returns what is remembered of a resource. If nothing is, it returns an empty note that is not stored.
func (c *check) note(typeName, identifier string) *note {
	return cmp.Or(c.enforcer.notes[provider.Key{Type: typeName, ID: identifier}], &note{})
}

// parseARN returns an empty ARN for text that is not one.
func parseARN(text string) arn.ARN {
	parsed, _ := arn.Parse(text)
	return parsed
}

// elsewhere reports whether an ARN names another region.
func (c *check) elsewhere(text string) bool {
	region := parseARN(text).Region
	return region != "" && region != c.Region.Env.Region
}

func attribute(r provider.Resource, name string) string {
	return provider.Properties(r.Attributes).Text(name)
}
