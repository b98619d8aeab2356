package schema

import "strings"

// Type is the schema of one resource type.
type Type struct {
	Name       string
	Properties map[string]Property
	// Open is set when properties beyond those listed are accepted, as a custom resource's are.
	Open bool
	// Attributes are the names that Fn::GetAtt takes.
	Attributes map[string]Attribute
	// ExposesProperties is set when it takes the names of the properties too.
	ExposesProperties bool
	// PrimaryIdentifier and RefIdentifier name the properties or attributes whose values, joined
	// by a bar, identify a resource and are the value of its Ref.
	PrimaryIdentifier []string
	RefIdentifier     []string
	// ARNTemplate is like "arn:${Partition}:sns:${Region}:${Account}:${TopicName}", if known.
	ARNTemplate string
	// Taggable types receive their stack's tags. TagProperty holds the resource's own.
	Taggable    bool
	TagProperty string
	// Updatable is false for a type with no update handler.
	Updatable bool
	// Private is set for a type that an account registered.
	Private bool
	// WriteOnly lists the properties that reading a resource never returns, each like "Code/ZipFile".
	WriteOnly []string
	// Transforms holds, for such a path, the JSONata expression that gives what reading returns.
	Transforms map[string]string
	// rules are those of the Properties object as a whole.
	rules *rules
}

// Property is a member of a resource's Properties, or of an object inside them.
type Property struct {
	Shape
	Required    bool
	Replacement Replacement
	// replacedBy, where set, tells from two values whether the change needs a new resource.
	replacedBy func(before, after any) bool
}

// Attribute is a value that Fn::GetAtt can read.
type Attribute struct {
	Kind Kind
	// Enum lists the values that it can have, where the schema does.
	Enum  []string
	rules *rules
}

// Shape is what the attribute's value looks like.
func (a Attribute) Shape() Shape { return Shape{Kind: a.Kind, Enum: a.Enum, rules: a.rules} }

// IsList reports whether the attribute is a list rather than a string.
func (a Attribute) IsList() bool { return a.Kind == List }

// Shape is what a value must look like. The zero Shape accepts anything.
type Shape struct {
	// Kind is Any for a free-form document, and for a value that may be of several kinds.
	Kind Kind
	// Members are the keys that an Object may have. When nil, it may have any.
	Members map[string]Property
	// Element is the shape of a List's items, or of the values of an Object with no Members.
	Element *Shape
	// Enum lists the values that a scalar can have, where the schema does.
	Enum  []string
	rules *rules
	// open allows keys beyond Members, and copied says that no other Shape shares them.
	open, copied bool
}

// rules are the rest of what a schema says of a value.
type rules struct {
	// kinds are those that the value may have. When nil, it may have any.
	kinds []Kind
	// limits are the schema's. Those of service apply only when the resource is made.
	limits, service     *limits
	required            []string
	dependencies        map[string][]string
	keyed               []keyedShape
	unique, unordered   bool
	fallback            any
	allOf, anyOf, oneOf []Shape
}

// keyedShape is the shape of an object's values whose keys match a pattern.
type keyedShape struct {
	key *pattern
	Shape
}

// Kind is the JSON type of a value.
type Kind uint8

// The kinds of value.
const (
	Any Kind = iota
	String
	Integer
	Number
	Boolean
	List
	Object
)

// Shape is what a resource's Properties must look like.
func (t *Type) Shape() Shape {
	return Shape{Kind: Object, Members: t.Properties, open: t.Open, rules: t.rules}
}

// IsCustom reports whether the type is a custom resource.
func (t *Type) IsCustom() bool {
	return t.Name == customResource || strings.HasPrefix(t.Name, customPrefix)
}
