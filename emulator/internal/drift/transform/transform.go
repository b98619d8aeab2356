package transform

import (
	"reflect"
	"regexp"
	"regexp/syntax"
	"strings"
)

const (
	// maxLength bounds a transform, and any text that it builds.
	maxLength = 16 << 10
	// maxWork bounds the characters and items that all the alternatives of a transform handle together.
	maxWork = 256 << 10
)

// budget is the work that a transform may still do. It is negative once that has run out.
type budget int

// spend charges for the whole of a value, and reports whether there was enough.
func (b *budget) spend(value any) bool {
	*b--
	switch value := value.(type) {
	case string:
		*b -= budget(len(value))
	case []any:
		for _, item := range value {
			if !b.spend(item) {
				break
			}
		}
	case map[string]any:
		for _, member := range value {
			if !b.spend(member) {
				break
			}
		}
	}
	return *b >= 0
}

// Allows reports whether a transform turns the expected value into the actual one. Names in it are
// looked up in the expected object that holds the property, and then in the whole model. Text that
// it gives is also tried as a regular expression. An alternative that cannot be read allows nothing.
func Allows(transform string, parent, model map[string]any, actual any) bool {
	if len(transform) > maxLength {
		return false
	}
	left := new(budget(maxWork))
	for alternative := range strings.SplitSeq(transform, "$OR") {
		if value, err := evaluate(alternative, parent, model, left); err == nil && value != nil && fits(value, actual, left) {
			return true
		}
	}
	return false
}

func fits(value, actual any, left *budget) bool {
	want, isScalar := text(value)
	got, gotScalar := text(actual)
	if !isScalar || !gotScalar {
		return reflect.DeepEqual(value, actual) || value == null{} && actual == nil
	}
	if want == got {
		return true
	}
	_, isText := value.(string)
	return isText && matches(want, got, left)
}

// matches charges for a pattern before it compiles it, since a few counted repeats make a huge program.
func matches(pattern, subject string, left *budget) bool {
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return false
	}
	if *left -= budget(sizeOf(parsed) * (1 + len(subject)/64)); *left < 0 {
		return false
	}
	compiled, err := regexp.Compile("^(?:" + pattern + ")$")
	return err == nil && compiled.MatchString(subject)
}

// sizeOf is about how many instructions a pattern compiles to.
func sizeOf(pattern *syntax.Regexp) int {
	size := 1 + len(pattern.Rune)
	for _, part := range pattern.Sub {
		size += sizeOf(part)
	}
	return size * max(1, pattern.Min, pattern.Max)
}
