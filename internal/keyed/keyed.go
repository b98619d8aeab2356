package keyed

import "strings"

// maxRepeats bounds the members that one repeated key adds, whose names grow ever longer.
const maxRepeats = 500

// Object maps the key of each element to its value. A key that comes twice must
// not pass for either value, so it maps to the list of them. The object also gains
// the member "KEY (again)", which shows even where any value would do.
func Object[E any](list []E, entry func(E) (key string, value any)) map[string]any {
	values := map[string][]any{}
	for _, element := range list {
		key, value := entry(element)
		values[key] = append(values[key], value)
	}
	object := make(map[string]any, len(values))
	for key, given := range values {
		for i, value := range given[:min(len(given), maxRepeats)] {
			object[key+strings.Repeat(" (again)", i)] = value
		}
		if len(given) > 1 && key != "" { // elements with no key repeat none
			object[key] = given
		}
	}
	return object
}
