package pattern

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Validate reports a misused operator or <set>, too many placeholders, or a variable that vars lacks
// (as an [*UndefinedError]).
func Validate(want any, vars Variables) error {
	if holesIn(want) > maxHoles {
		return fmt.Errorf("the pattern has more than %d placeholders", maxHoles)
	}
	return validate(want, vars, make(path, 0, 8), nil)
}

// maxHoles bounds the placeholders in one pattern. A few bytes each in a file,
// they take hundreds while they are matched.
const maxHoles = 100_000

func holesIn(want any) (count int) {
	switch want := want.(type) {
	case string:
		return holesInText(want)
	case []any:
		for _, element := range want {
			count += holesIn(element)
		}
	case map[string]any:
		for key, member := range want {
			count += holesInText(key) + holesIn(member)
		}
	}
	return count
}

func holesInText(text string) (count int) {
	for _, hole, rest := cutHole(text); hole != ""; _, hole, rest = cutHole(rest) {
		count++
	}
	return count
}

// validate checks want, where only the counting operators in allowed may stand.
func validate(want any, vars Variables, at path, allowed []string) error {
	switch want := want.(type) {
	case string:
		return at.wrap(validateText(want, vars))
	case []any:
		for i, element := range want {
			if err := validate(element, vars, append(at, step{isElement: true, index: i}), []string{Optional, Repeat}); err != nil {
				return err
			}
		}
	case map[string]any:
		if name, operand := operator(want); name != "" {
			return validateOperator(name, operand, vars, at, allowed)
		}
		// Of several faults, the one under the first key is reported, so that the error is always the same.
		var first error
		var firstKey string
		for key, member := range want {
			if err := validateMember(key, member, vars, at); err != nil && (first == nil || key < firstKey) {
				first, firstKey = err, key
			}
		}
		return first
	}
	return nil
}

func validateMember(key string, member any, vars Variables, at path) error {
	if isOperator(key) {
		return at.wrap(fmt.Errorf("%s must be the only key of its object", key))
	}
	if err := validateText(key, vars); err != nil {
		return at.wrap(err)
	}
	return validate(member, vars, append(at, step{key: key}), []string{Optional})
}

func validateOperator(name string, operand any, vars Variables, at path, allowed []string) error {
	list, isList := operand.([]any)
	switch {
	case name == Optional || name == Repeat:
		if !slices.Contains(allowed, name) {
			return at.wrap(fmt.Errorf("%s cannot stand here", name))
		}
	case !isList:
		return at.wrap(fmt.Errorf("%s takes a list", name))
	case name == OneOf:
		if len(list) == 0 {
			return at.wrap(fmt.Errorf("%s needs at least one choice", name))
		}
		for _, choice := range list {
			if err := validate(choice, vars, at, nil); err != nil {
				return err
			}
		}
		return nil
	}
	return validate(operand, vars, at, nil)
}

func validateText(text string, vars Variables) error {
	for _, name, rest := cutVariable(text); name != ""; _, name, rest = cutVariable(rest) {
		if _, ok := vars.lookUp(name); !ok {
			return &UndefinedError{name}
		}
	}
	for strings.Contains(text, setOpen) {
		_, rest, _ := strings.Cut(text, setOpen)
		items, after, closed := strings.Cut(rest, setClose)
		if !closed || strings.Contains(items, setOpen) {
			return errors.New("<set> is not closed by </set> (write %{<}set> for the text itself)")
		}
		text = after
	}
	return nil
}

// wrap places an error. To keep validating cheap, its steps get their labels only now.
func (p path) wrap(err error) error {
	if err == nil || len(p) == 0 {
		return err
	}
	var labelled path
	for _, s := range p {
		if s.isElement {
			labelled = labelled.element(s.index, s.index)
		} else {
			labelled = labelled.member(s.key, s.key)
		}
	}
	return fmt.Errorf("at %s: %w", labelled, err)
}
