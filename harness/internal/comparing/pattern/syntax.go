package pattern

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// The words of the language.
const (
	Any       = "<any>"
	OneOf     = "$oneOf"
	Unordered = "$unordered"
	Optional  = "$optional"
	Repeat    = "$repeat"

	// These are Any for text of one shape. Known gaps pin ids and times with them.
	AnyUUID  = "<any:uuid>"
	AnyHex   = "<any:hex>"
	AnyTime  = "<any:time>"
	AnyToken = "<any:token>" // eight or more characters, none of them a space
	AnyID    = "<any:id>"    // an ARN, or text with eight hex digits in it

	setOpen      = "<set>"
	setClose     = "</set>"
	setSeparator = ", "
)

var shapes = sync.OnceValue(func() map[string]*regexp.Regexp {
	return map[string]*regexp.Regexp{
		AnyUUID:  regexp.MustCompile(`(?i)^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`),
		AnyHex:   regexp.MustCompile(`(?i)^[0-9a-f]+$`),
		AnyTime:  regexp.MustCompile(`^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:?\d\d)?$`),
		AnyToken: regexp.MustCompile(`^\S{8,}$`),
		AnyID:    regexp.MustCompile(`(?i)^arn:|[0-9a-f]{8}`),
	}
})

// ShapeOf gives the narrowest hole that fits text, and others made up as it was.
func ShapeOf(text string) string {
	// Hex digits may by chance all be decimal ones, so a long number counts as hex.
	if len(text) >= 8 && shapes()[AnyHex].MatchString(text) {
		return AnyHex
	}
	for _, hole := range []string{AnyUUID, AnyTime, AnyToken} {
		if shapes()[hole].MatchString(text) {
			return hole
		}
	}
	return Any
}

// MapText returns a copy of doc with f applied to every string and key. It
// visits members in the order of their names.
func MapText(doc any, f func(string) string) any {
	switch doc := doc.(type) {
	case string:
		return f(doc)
	case []any:
		out := make([]any, len(doc))
		for i, element := range doc {
			out[i] = MapText(element, f)
		}
		return out
	case map[string]any:
		out := make(map[string]any, len(doc))
		for _, key := range sortedKeys(doc) {
			mapped := f(key)
			out[mapped] = MapText(doc[key], f)
		}
		return out
	}
	return doc
}

// Quote returns the pattern that matches exactly text.
func Quote(text string) string {
	text = replaceEach(text, cutVariable, func(name string) string { return "%{%}{" + name + "}" })
	text = replaceEach(text, cutHole, func(hole string) string { return "%{<}" + hole[1:] })
	if isOperator(text) {
		return "%{$}" + text[1:]
	}
	return text
}

// Literal returns the pattern that matches exactly doc.
func Literal(doc any) any { return MapText(doc, Quote) }

// Set returns the pattern for a list inside a message, whose items, themselves
// patterns, may come in any order.
func Set(items []string) string {
	return setOpen + strings.Join(slices.Sorted(slices.Values(items)), setSeparator) + setClose
}

// Operator returns the pattern {name: operand}.
func Operator(name string, operand any) map[string]any { return map[string]any{name: operand} }

func isOperator(key string) bool {
	return key == OneOf || key == Unordered || key == Optional || key == Repeat
}

// operator takes a pattern apart. The name is empty unless it is an operator.
func operator(want any) (name string, operand any) {
	if object, ok := want.(map[string]any); ok && len(object) == 1 {
		for key, value := range object {
			if isOperator(key) {
				return key, value
			}
		}
	}
	return "", want
}

func sortedKeys(object map[string]any) []string { return slices.Sorted(maps.Keys(object)) }
