package drift

import (
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
)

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
	c.findHidden("", want, expected.Properties, expected.Shown)
	c.root = want
	shown := c.objects(place{shape: t.Shape()}, want, t.Model(actual))
	return Comparison{Expected: c.hide("", want).(map[string]any), Actual: c.hide("", shown).(map[string]any), Differences: c.found, Secret: c.secret}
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
