package emulator_test

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/cloud"
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider/rules"
	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
)

func readModelled(t *testing.T) string {
	text, err := os.ReadFile("testdata/modelled.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

var full = flag.Bool("full", false, "take every resource type through drift, Cloud Control, a refactor and an import, and not a sample")

// someTypes gives the names of a seeded eighth of the published types, or with -full of all of them.
func someTypes() []string {
	names := slices.Sorted(maps.Keys(maps.Collect(schema.Published())))
	if *full {
		return names
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	return names[:len(names)/8]
}

// inProportion gives the least count that [someTypes] should yield, where all types must yield so many.
func inProportion(ofAll int) int {
	if *full {
		return ofAll
	}
	return ofAll / 9
}

func TestEveryModelledTypeIsCreatedReplacedAndDeleted(t *testing.T) {
	b := newTypeBench(t)
	b.upload("widget.zip", widgetPackage(t, true))
	b.upload("child.yaml", "Resources: {Key: {Type: AWS::KMS::Key}}")
	withGeneration := func(n string) string {
		return strings.Replace(readModelled(t), "{Type: Number}", "{Type: Number, Default: "+n+"}", 1)
	}
	b.createReplaceDelete(withGeneration("1"), withGeneration("2"))
}

// A type whose service has rules of its own needs better samples, which the tests of those rules have.
func TestEveryOtherTypeIsCreatedReplacedAndDeleted(t *testing.T) {
	modelled := readModelled(t)
	var names []string
	for name := range schema.Published() {
		if !strings.Contains(modelled, "Type: "+name+"\n") && !rules.Checks(name) && sampleOf(name, 1) != nil && sampleOf(name, 2) != nil {
			names = append(names, name)
		}
	}
	if len(names) < 1650 {
		t.Errorf("only %d types have samples", len(names))
	}
	for batch := range slices.Chunk(names, 200) { // a template holds 200 outputs
		newTypeBench(t).createReplaceDelete(sampleTemplate(t, batch, 1), sampleTemplate(t, batch, 2))
	}
}

// createReplaceDelete requires that the second template replaces every resource whose type has a
// create-only property, and that deleting the stack leaves nothing.
func (b *typeBench) createReplaceDelete(first, second string) {
	b.t.Helper()
	before := b.inventory()
	id := b.deploy("all", first)
	b.update(id, second, types.StackStatusUpdateComplete)

	replaced, declared := map[string]bool{}, map[string]bool{}
	for _, event := range b.events(id) {
		declared[*event.ResourceType] = true
		if event.ResourceStatus == types.ResourceStatusDeleteComplete {
			replaced[*event.ResourceType] = true
		}
	}
	for name := range declared {
		if described, _ := schema.Lookup(name); !replaced[name] && createOnly(described) != "" {
			b.t.Errorf("a new %s did not replace %s", createOnly(described), name)
		}
	}
	b.delete(id)
	if after := b.inventory(); after != before {
		b.t.Errorf("left behind: %v", after)
	}
}

// createOnly returns the first property that can be changed so as to replace the resource, or "".
// There is none if the type's identifier has only one possible value.
func createOnly(described *schema.Type) string {
	if id := described.PrimaryIdentifier; len(id) == 1 && len(described.Properties[id[0]].Enum) == 1 {
		return ""
	}
	for _, name := range slices.Sorted(maps.Keys(described.Properties)) {
		if property := described.Properties[name]; property.Replacement == schema.Always && len(property.Enum) != 1 {
			return name
		}
	}
	return ""
}

// sampleTemplate has one resource of each type, and an output that reads all of its attributes.
func sampleTemplate(t *testing.T, names []string, generation int) string {
	type document = map[string]any
	resources, outputs := document{}, document{}
	for i, name := range names {
		described, _ := schema.Lookup(name)
		id := fmt.Sprint("R", i)
		values := []any{document{"Ref": id}}
		for attribute, shape := range described.Attributes {
			value := document{"Fn::GetAtt": []string{id, attribute}}
			if shape.IsList() {
				value = document{"Fn::Join": []any{",", value}}
			}
			values = append(values, value)
		}
		resources[id] = document{"Type": name, "Properties": sampleOf(name, generation)}
		outputs[id] = document{"Value": document{"Fn::Join": []any{" ", values}}}
	}
	text, err := json.Marshal(document{"Resources": resources, "Outputs": outputs})
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// sampleOf returns a type's least properties, or nil if its schema is too intricate for the sampler.
// The second generation has another value for a create-only property.
func sampleOf(name string, generation int) map[string]any {
	described, _ := schema.Lookup(name)
	samples := sampler{random: cloud.NewIDs(uint64(generation), name)}
	properties := samples.object(described.Shape())
	if changed := createOnly(described); changed != "" && generation > 1 {
		properties[changed] = samples.value(described.Properties[changed].Shape)
		if reflect.DeepEqual(properties[changed], sampleOf(name, 1)[changed]) {
			return nil
		}
	}
	if described.Check(properties) != nil || described.Violations(properties) != nil {
		return nil
	}
	return properties
}

// sampler makes the least values that fit a schema.
type sampler struct {
	random *cloud.IDs
	depth  int
}

func (s sampler) value(shape schema.Shape) any {
	s.depth++
	switch shape.Kind {
	case schema.Object:
		return s.object(shape)
	case schema.List:
		items := []any{s.value(*shape.Element)}
		for len(items) < 3 && s.depth < 3 && !shape.Accepts(items) {
			items = append(items, s.value(*shape.Element))
		}
		return items
	}
	text, _ := shape.Example(s.random)
	if !shape.Accepts(text) {
		return map[string]any{"Key": text}
	}
	return text
}

// object has the required members and, if those are too few, the plainest one that makes it fit.
func (s sampler) object(shape schema.Shape) map[string]any {
	if shape.Element != nil {
		return map[string]any{"Key": s.value(*shape.Element)}
	}
	object, names := map[string]any{}, slices.Sorted(maps.Keys(shape.Members))
	for _, name := range names {
		if shape.Members[name].Required {
			object[name] = s.value(shape.Members[name].Shape)
		}
	}
	if s.depth > 4 || shape.Accepts(object) && (len(object) > 0 || s.depth == 0) { // some shapes hold themselves
		return object
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(shape.Members[a].Kind, shape.Members[b].Kind) })
	for _, name := range names {
		if object[name] == nil {
			if object[name] = s.value(shape.Members[name].Shape); shape.Accepts(object) {
				break
			}
			delete(object, name)
		}
	}
	return object
}
