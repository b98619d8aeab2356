package emulator_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider/rules"
	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
)

// Each type is made in one stack, renamed by a refactor, retained, and imported into another by the
// identifier that its own Ref, attributes and properties give. Its values must stay the same throughout.
func TestEveryTypeKeepsItsValuesThroughARefactorAndAnImport(t *testing.T) {
	modelled := readModelled(t)
	var names []string
	for _, name := range someTypes() {
		described, _ := schema.Lookup(name)
		if described.Importable() && !strings.Contains(modelled, "Type: "+name+"\n") && !rules.Checks(name) && sampleOf(name, 1) != nil {
			names = append(names, name)
		}
	}
	imported := 0
	for batch := range slices.Chunk(names, 200) { // an import takes 200 resources
		b, m := newTypeBench(t), movable{names: batch, ids: map[string]string{}}
		for i, name := range batch {
			m.ids[name] = fmt.Sprint("R", i)
		}
		first := b.deploy("first", m.template(true))
		made := b.outputs(first)

		b.renameAll(first, m)
		b.update(first, m.template(true), types.StackStatusUpdateComplete, types.Tag{Key: new("k"), Value: new("v")})
		b.requireOutputs(first, made, "a refactor")
		b.delete(first)

		second, entries := b.importAll(&m, made)
		imported += entries
		b.update(second, m.template(true), types.StackStatusUpdateComplete)
		b.requireOutputs(second, made, "an import")
	}
	if t.Logf("%d of %d types were imported", imported, len(names)); imported < inProportion(1500) {
		t.Error("too few have an identifier that a user could learn")
	}
}

// movable is one resource of each of some types, by its present logical id.
type movable struct {
	names []string
	ids   map[string]string
}

func outputKey(typeName string) string { return strings.ReplaceAll(typeName, "::", "") }

// template outputs each resource's Ref, and the attributes that identify it.
func (m movable) template(withOutputs bool) string {
	type document = map[string]any
	resources, outputs := document{}, document{}
	for _, name := range m.names {
		described, _ := schema.Lookup(name)
		values := []any{document{"Ref": m.ids[name]}}
		for _, member := range described.PrimaryIdentifier {
			if attribute, is := described.Attributes[member]; is && !attribute.IsList() {
				values = append(values, document{"Fn::GetAtt": []string{m.ids[name], member}})
			} else {
				values = append(values, "")
			}
		}
		resources[m.ids[name]] = document{"Type": name, "DeletionPolicy": "Retain", "Properties": sampleOf(name, 1)}
		outputs[outputKey(name)] = document{"Value": document{"Fn::Join": []any{"\n", values}}}
	}
	whole := document{"Resources": resources}
	if withOutputs {
		whole["Outputs"] = outputs
	}
	return string(must(json.Marshal(whole)))
}

func (b *typeBench) outputs(id string) map[string]string {
	values := map[string]string{}
	for _, output := range must(b.describe(id)).Outputs {
		values[*output.OutputKey] = *output.OutputValue
	}
	return values
}

func (b *typeBench) requireOutputs(id string, want map[string]string, after string) {
	b.t.Helper()
	for key, got := range b.outputs(id) {
		if got != want[key] {
			b.t.Errorf("after %s %s is %q, and was %q", after, key, got, want[key])
		}
	}
}

func (b *typeBench) renameAll(id string, m movable) {
	b.t.Helper()
	in := &cloudformation.CreateStackRefactorInput{}
	for _, name := range m.names {
		if described, _ := schema.Lookup(name); described.Refactorable() && described.Properties[described.TagProperty].Replacement != schema.Always {
			in.ResourceMappings = append(in.ResourceMappings, types.ResourceMapping{
				Source:      &types.ResourceLocation{StackName: &id, LogicalResourceId: new(m.ids[name])},
				Destination: &types.ResourceLocation{StackName: &id, LogicalResourceId: new("New" + m.ids[name])},
			})
			m.ids[name] = "New" + m.ids[name]
		}
	}
	in.StackDefinitions = []types.StackDefinition{{StackName: &id, TemplateURL: b.upload("template", m.template(true))}}
	refactor := must(b.CreateStackRefactor(b.t.Context(), in)).StackRefactorId
	planned := must(b.DescribeStackRefactor(b.t.Context(), &cloudformation.DescribeStackRefactorInput{StackRefactorId: refactor}))
	if planned.StatusReason != nil {
		b.t.Fatal(*planned.StatusReason)
	}
	must(b.ExecuteStackRefactor(b.t.Context(), &cloudformation.ExecuteStackRefactorInput{StackRefactorId: refactor}))
	b.requireStatus(id, types.StackStatusUpdateComplete)
}

// importAll leaves out the types whose identifier has a part that nothing shows.
func (b *typeBench) importAll(m *movable, made map[string]string) (id string, count int) {
	b.t.Helper()
	in := &cloudformation.CreateChangeSetInput{
		StackName: new("second"), ChangeSetName: new("import"), ChangeSetType: types.ChangeSetTypeImport,
		Capabilities: []types.Capability{types.CapabilityCapabilityNamedIam},
	}
	m.names = slices.DeleteFunc(slices.Clone(m.names), func(name string) bool {
		identifier := identifierOf(name, strings.Split(made[outputKey(name)], "\n"))
		if slices.Contains(slices.Collect(maps.Values(identifier)), "") {
			return true
		}
		in.ResourcesToImport = append(in.ResourcesToImport,
			types.ResourceToImport{LogicalResourceId: new(m.ids[name]), ResourceType: &name, ResourceIdentifier: identifier})
		return false
	})
	in.TemplateURL = b.upload("template", m.template(false))
	change := must(b.CreateChangeSet(b.t.Context(), in))
	if reason := must(b.DescribeChangeSet(b.t.Context(), &cloudformation.DescribeChangeSetInput{ChangeSetName: change.Id})).StatusReason; reason != nil {
		b.t.Fatal(aws.ToString(reason))
	}
	must(b.ExecuteChangeSet(b.t.Context(), &cloudformation.ExecuteChangeSetInput{ChangeSetName: change.Id}))
	b.requireStatus(*change.StackId, types.StackStatusImportComplete)
	return *change.StackId, len(m.names)
}

// identifierOf takes each part from an attribute, a property or the Ref, which comes first in values.
func identifierOf(typeName string, values []string) map[string]string {
	described, _ := schema.Lookup(typeName)
	identifier, ref := map[string]string{}, strings.Split(values[0], "|")
	for i, member := range described.PrimaryIdentifier {
		given, _ := sampleOf(typeName, 1)[member].(string)
		switch at := slices.Index(described.RefIdentifier, member); {
		case values[i+1] != "":
			given = values[i+1]
		case given == "" && at >= 0 && len(ref) == len(described.RefIdentifier):
			given = ref[at]
		}
		identifier[member] = given
	}
	return identifier
}
