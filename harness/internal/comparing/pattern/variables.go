package pattern

import (
	"fmt"
	"strings"
)

// Variables gives the value of %{name}. A nil Variables has none.
type Variables func(name string) (value string, ok bool)

// Values is the Variables that a map holds.
func Values(values map[string]string) Variables {
	return func(name string) (string, bool) {
		value, ok := values[name]
		return value, ok
	}
}

// UndefinedError says that a document uses a variable that has no value.
type UndefinedError struct{ Name string }

func (e *UndefinedError) Error() string { return fmt.Sprintf("%%{%s} has no value", e.Name) }

// Fill returns a copy of a request with its variables and escapes filled in, in
// keys as well as values. It is not for patterns, which a [Matcher] fills itself.
func (v Variables) Fill(doc any) (any, error) {
	var first error
	filled := MapText(doc, func(text string) string {
		text, err := v.FillText(text)
		if first == nil {
			first = err
		}
		return text
	})
	return filled, first
}

// FillText is [Variables.Fill] for one string.
func (v Variables) FillText(text string) (string, error) {
	if !strings.Contains(text, "%{") {
		return text, nil
	}
	var err error
	filled := replaceEach(text, cutVariable, func(name string) string {
		if value, ok := v.lookUp(name); ok {
			return value
		}
		if err == nil {
			err = &UndefinedError{name}
		}
		return "%{" + name + "}"
	})
	return filled, err
}

func (v Variables) lookUp(name string) (value string, ok bool) {
	if isEscape(name) {
		return name, true
	}
	if v == nil {
		return "", false
	}
	return v(name)
}
