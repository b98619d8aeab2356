package drift

import (
	"reflect"
	"slices"
	"strings"
)

// Mask is shown in place of a value that comes from a NoEcho parameter.
const Mask = "****"

// findHidden finds the values that a reply must not give away. It takes secrets out of the model, and
// marks NoEcho values to be masked. A list that holds either is concealed whole, since its items can move.
func (c *comparer) findHidden(path string, model, given, shown map[string]any) {
	for _, key := range sortedKeys(model) {
		if reflect.DeepEqual(given[key], shown[key]) {
			continue
		}
		inner, isObject := given[key].(map[string]any)
		innerModel, modelsObject := model[key].(map[string]any)
		switch innerShown, showsObject := shown[key].(map[string]any); {
		case isObject && showsObject && modelsObject:
			c.findHidden(path+"/"+key, innerModel, inner, innerShown)
		case strings.Contains(Text(shown[key]), "{{resolve:"):
			c.secret = append(c.secret, path+"/"+key)
			delete(model, key)
		default:
			c.masked[path+"/"+key] = true
		}
	}
}

// hide gives a value as a reply may show it: without what comes from secrets, and with NoEcho values masked.
func (c *comparer) hide(path string, value any) any {
	if c.masked[path] && value != nil {
		return Mask
	}
	object, isObject := value.(map[string]any)
	if !isObject || len(c.masked)+len(c.secret) == 0 {
		return value
	}
	shown := make(map[string]any, len(object))
	for key, member := range object {
		if !slices.Contains(c.secret, path+"/"+key) {
			shown[key] = c.hide(path+"/"+key, member)
		}
	}
	return shown
}
