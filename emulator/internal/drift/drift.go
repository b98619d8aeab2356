package drift

import (
	"reflect"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
)

// Mask is shown in place of a value that comes from a NoEcho parameter.
const Mask = "****"

// Expected is what a template gave a resource.
type Expected struct {
	// Properties are those that its handler was given. Shown is the same as events show it: with
	// NoEcho values masked, and secrets still as dynamic references.
	Properties, Shown map[string]any
	StackTags         map[string]string
}

// Comparison is how a resource differs from what was expected.
type Comparison struct {
	// Expected and Actual are the parts of the two models that were compared.
	Expected, Actual map[string]any
	Differences      []types.PropertyDifference
	// Secret lists the paths that were not compared, since their values come from a secret.
	Secret []string
}

// Compare compares the properties that a template sets with the actual ones.
func Compare(t *schema.Type, expected Expected, actual map[string]any) Comparison {
	c := comparer{schema: t, masked: map[string]bool{}}
	want := t.Model(t.WithTags(expected.Properties, expected.StackTags))
	c.conceal("", want, expected.Properties, expected.Shown)
	c.root = want
	shown := c.objects(place{shape: t.Shape()}, want, t.Model(actual))
	return Comparison{Expected: c.hide("", want).(map[string]any), Actual: c.hide("", shown).(map[string]any), Differences: c.found, Secret: c.secret}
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

// Differs reports whether there is a difference at or below a property.
func (c Comparison) Differs(property string) bool {
	for _, d := range c.Differences {
		if rest, below := strings.CutPrefix(*d.PropertyPath, "/"+property); below && (rest == "" || rest[0] == '/') {
			return true
		}
	}
	return false
}

// conceal finds the values that a reply must not give away. It takes secrets out of the model, and
// marks NoEcho values to be masked. A list that holds either is concealed whole, since its items can move.
func (c *comparer) conceal(path string, model, given, shown map[string]any) {
	for _, key := range sortedKeys(model) {
		if reflect.DeepEqual(given[key], shown[key]) {
			continue
		}
		inner, isObject := given[key].(map[string]any)
		switch innerShown, showsObject := shown[key].(map[string]any); {
		case isObject && showsObject:
			c.conceal(path+"/"+key, model[key].(map[string]any), inner, innerShown)
		case strings.Contains(Text(shown[key]), "{{resolve:"):
			c.secret = append(c.secret, path+"/"+key)
			delete(model, key)
		default:
			c.masked[path+"/"+key] = true
		}
	}
}
