package story

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/cfn-parity/cfn-parity/internal/events"
)

// A template has at most these two parameters, one condition and, if it is nested, one output.
const (
	textParameter = "Text"
	flagParameter = "Flag"
	conditionName = "On"
	childOutput   = "Out"
)

// writer writes the templates of a design.
type writer struct {
	design
	ordered bool
	// upload stores a nested template, and gives its URL.
	upload func(id, template string) string
}

// template writes that of a nested stack, or with "" the root's.
func (w writer) template(id string, withOutput bool) string {
	all, resources, outputs, previous := w.within(id), document{}, document{}, ""
	for _, r := range all {
		resources[r.id] = w.resource(r, previous)
		if w.isActive(r) || id != "" {
			previous = r.id
		}
		if r.output || r.export {
			outputs[r.id] = outputOf(r)
		}
	}
	template := document{"Resources": resources}
	if id == "" && w.gate != "" {
		resources[w.gate] = gate(previous)
	}
	if withOutput {
		outputs[childOutput] = document{"Value": reference(all[0])}
	}
	if len(outputs) > 0 {
		template["Outputs"] = outputs
	}
	if parameters := w.parameters(id); len(parameters) > 0 {
		template["Parameters"] = parameters
	}
	if id == "" && w.usesCondition() {
		template["Conditions"] = document{conditionName: document{"Fn::Equals": []any{document{"Ref": flagParameter}, "set"}}}
	}
	return asYAML(template)
}

func asYAML(template document) string {
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := encoder.Encode(template); err != nil {
		panic(err) // it holds only text, lists and objects
	}
	return text.String()
}

func (d design) parameters(id string) document {
	parameters := document{}
	if d.usesText(id) {
		parameters[textParameter] = document{"Type": "String"}
	}
	if id == "" && d.usesCondition() {
		parameters[flagParameter] = document{"Type": "String"}
	}
	return parameters
}

// parameterValues gives the value of each parameter that the root's template has.
func (d design) parameterValues() map[string]string {
	values := map[string]string{}
	if d.usesText("") {
		values[textParameter] = "text" + strconv.Itoa(d.text+1)
	}
	if d.usesCondition() {
		values[flagParameter] = "set"
		if d.off {
			values[flagParameter] = "clear"
		}
	}
	return values
}

func (d design) usesText(id string) bool {
	return slices.ContainsFunc(d.within(id), func(r resource) bool { return r.source == UseParameter })
}

func (d design) usesCondition() bool {
	return slices.ContainsFunc(d.within(""), func(r resource) bool { return r.conditional || r.source == Choose })
}

func (w writer) resource(r resource, previous string) document {
	written := w.typeAndProperties(r)
	if other, refers := w.referent(r); w.ordered && previous != "" && (!refers || other.id != previous) {
		written["DependsOn"] = previous
	}
	if r.conditional {
		written["Condition"] = conditionName
	}
	if r.metadata > 0 {
		written["Metadata"] = document{"Note": "note" + strconv.Itoa(r.metadata)}
	}
	if r.deletionPolicy != "" {
		written["DeletionPolicy"] = string(r.deletionPolicy)
	}
	if r.retainReplaced {
		written["UpdateReplacePolicy"] = "Retain"
	}
	return written
}

func (w writer) typeAndProperties(r resource) document {
	if r.kind == nil {
		properties := document{"TemplateURL": w.upload(r.id, w.template(r.id, w.needsOutput(r)))}
		if w.usesText(r.id) {
			properties["Parameters"] = document{textParameter: w.value(r)}
		}
		return document{"Type": events.StackType, "Properties": properties}
	}
	properties := r.kind.properties(r.name, w.value(r))
	if r.rejected { // This fits the schema, so it passes validation, and SSM then refuses it.
		properties["Value"], properties["AllowedPattern"] = "letters", "^[0-9]+$"
	}
	return document{"Type": r.kind.resourceType, "Properties": properties}
}

func (d design) value(r resource) any {
	literal := strings.ToLower(r.id) + "-value" + strconv.Itoa(r.value)
	switch other, refers := d.referent(r); {
	case refers && r.source == ReferAttribute && other.kind != nil:
		return document{"Fn::GetAtt": []any{other.id, other.kind.attribute}}
	case refers:
		return reference(other)
	case r.source == UseParameter:
		return document{"Ref": textParameter}
	case r.source == Choose:
		return document{"Fn::If": []any{conditionName, literal, literal + "-otherwise"}}
	}
	return literal
}

// referent gives the resource that r's value comes from, if it is there to be referred to and the value is used.
func (d design) referent(r resource) (resource, bool) {
	if r.source != Refer && r.source != ReferAttribute || r.rejected || r.kind == nil && !d.usesText(r.id) {
		return resource{}, false
	}
	for _, other := range d.within(r.in) {
		if other.id == r.id {
			break
		}
		if other.id == r.of {
			return other, !other.conditional
		}
	}
	return resource{}, false
}

// needsOutput reports whether anything refers to a nested stack.
func (d design) needsOutput(child resource) bool {
	siblings := d.within(child.in)
	return child.output || child.export || child.in != "" && siblings[0].id == child.id && d.needsOutput(*d.find(child.in)) ||
		slices.ContainsFunc(siblings, func(r resource) bool {
			other, refers := d.referent(r)
			return refers && other.id == child.id
		})
}

func reference(r resource) document {
	if r.kind == nil {
		return document{"Fn::GetAtt": []any{r.id, "Outputs." + childOutput}}
	}
	return document{"Ref": r.id}
}

func outputOf(r resource) document {
	output := document{"Value": reference(r)}
	if r.conditional {
		output["Condition"] = conditionName
	}
	if r.export {
		output["Export"] = document{"Name": exportName(r.id)}
	}
	return output
}

func exportName(id string) string { return prefix + "-export-" + strings.ToLower(id) }

func gate(previous string) document {
	gate := document{"Type": "AWS::CloudFormation::WaitCondition", "CreationPolicy": document{"ResourceSignal": document{"Timeout": "PT10M"}}}
	if previous != "" {
		gate["DependsOn"] = previous
	}
	return gate
}
