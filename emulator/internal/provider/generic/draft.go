package generic

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/cloud"
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider/rules"
	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
)

// draft works out the values of one resource.
type draft struct {
	handler
	origin  origin
	request provider.Request
	// patterns are those of the type's rules.
	patterns rules.Values
	// service and noun are the second and last parts of the type's name.
	service, noun string
	values        map[string]string
	// item is the place, from 1, of the list item that is being made.
	item int
	// varies is set once a value was random or guessed, and so might differ for the same properties.
	varies bool
}

func (h handler) draft(from origin, request provider.Request) *draft {
	parts := strings.Split(h.schema.Name, "::")
	name := h.schema.Name
	if h.schema.IsCustom() {
		name = "AWS::CloudFormation::CustomResource"
	}
	return &draft{
		handler: h, origin: from, request: request, patterns: rules.ValuesOf(name),
		service: parts[1], noun: parts[len(parts)-1], values: map[string]string{},
	}
}

// random returns the source of one value's randomness.
func (d *draft) random(value string) *cloud.IDs {
	d.varies = true
	return cloud.NewIDs(d.origin.seed, value)
}

// keepIdentity holds on to the attributes that identify a resource, whatever its properties now say.
func (d *draft) keepIdentity(current provider.Resource) {
	for _, name := range d.schema.RefIdentifier {
		if value, ok := current.Attributes[name].(string); ok {
			d.values[name] = value
		}
	}
}

// identifier is what no two resources of the type may share.
func (d *draft) identifier() string {
	return d.composite(rules.IdentifierKey, d.schema.PrimaryIdentifier)
}

// ref is the value of Ref, and the physical id.
func (d *draft) ref() string { return d.composite(rules.RefKey, d.schema.RefIdentifier) }

func (d *draft) composite(key string, members []string) string {
	if value, ok := d.fromRules(key); ok {
		return value
	}
	if len(members) == 0 {
		return d.ownName()
	}
	values := make([]string, len(members))
	for i, member := range members {
		values[i] = d.value(member)
	}
	return strings.Join(values, "|")
}

func (d *draft) attributes() map[string]any {
	attributes := make(map[string]any, len(d.schema.Attributes))
	for name, attribute := range d.schema.Attributes {
		if attribute.IsList() {
			attributes[name] = d.list(name)
		} else {
			attributes[name] = d.value(name)
		}
	}
	return attributes
}

// value returns an attribute, a part of an identifier, or a name that the rules define.
func (d *draft) value(name string) string {
	if value, ok := d.values[name]; ok {
		return value
	}
	value, ok := d.given(name)
	if !ok {
		value, ok = d.fromRules(name)
	}
	if !ok {
		d.varies = true
		value = d.fitToSchema(name, d.guess(name, d.schema.Attributes[name]))
	}
	d.values[name] = value
	return value
}

// known is like value, but makes nothing up for a property that was left out.
func (d *draft) known(name string) (string, bool) {
	if _, isAttribute := d.schema.Attributes[name]; isAttribute {
		return d.value(name), true
	}
	if value, ok := d.given(name); ok {
		return value, true
	}
	return d.fromRules(name)
}

func (d *draft) identifies(name string) bool {
	return slices.Contains(d.schema.PrimaryIdentifier, name) || slices.Contains(d.schema.RefIdentifier, name)
}

// list has one item unless the properties or the rules say otherwise, so that Fn::Select works.
func (d *draft) list(name string) []any {
	if given, ok := attributeValue(d.property(name)); ok {
		if items, isList := given.([]any); isList {
			return items
		}
	}
	items := make([]any, d.length(name))
	for i := range items {
		d.item = i + 1
		place := strconv.Itoa(i) + "."
		item, ok := d.expand(place+name, d.patterns[name])
		if !ok || item == "" {
			item = d.guess(place+singular(name), schema.Attribute{})
		}
		items[i] = item
	}
	return items
}

func (d *draft) length(list string) int {
	const most = 100 // more than AWS gives of anything that a property counts
	written, own := d.fromRules(rules.LengthKey + list)
	if !own {
		written, _ = d.fromRules(rules.LengthKey)
	}
	length, err := strconv.Atoi(written)
	if err != nil {
		return 1
	}
	return min(max(length, 0), most)
}

func singular(name string) string {
	if start, ok := strings.CutSuffix(name, "Addresses"); ok {
		return start + "Address"
	}
	return strings.TrimSuffix(strings.TrimSuffix(name, "List"), "s")
}

// given returns a property that is text, and not empty.
func (d *draft) given(path string) (string, bool) {
	text, _ := d.property(path).(string)
	return text, text != ""
}

// property follows a path whose parts are joined by dots or slashes.
func (d *draft) property(path string) any {
	var at any = map[string]any(d.request.Properties)
	for key := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '.' || r == '/' }) {
		object, _ := at.(map[string]any)
		value, present := object[key]
		switch at = value; at.(type) {
		case string, []any, map[string]any:
		default: // before a deployment, any other value is one that is not known yet
			d.varies = d.varies || present
		}
	}
	return at
}

// attributeValue returns a property if it can be an attribute: a string or a list of strings.
func attributeValue(property any) (any, bool) {
	isText := func(value any) bool {
		_, ok := value.(string)
		return ok
	}
	items, isList := property.([]any)
	return property, isText(property) || isList && !slices.ContainsFunc(items, func(item any) bool { return !isText(item) })
}
