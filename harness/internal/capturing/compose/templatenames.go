package compose

import (
	"maps"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/capturing/traffic"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
	"github.com/cfn-parity/cfn-parity/internal/events"
	"github.com/cfn-parity/cfn-parity/internal/template"
)

// inTemplates finds the names that templates and Cloud Control give to resources and exports.
func (n *namer) inTemplates() {
	s, placeOf := speller{given: map[parameterOf]*spellings{}}, n.followTemplates()
	hasOwnValues := map[int]bool{}
	for _, e := range n.entries {
		place := placeOf(e)
		for _, parameter := range objectsIn([]any{e.Input["Parameters"], e.Input["ParameterOverrides"]}) {
			if value, given := parameter["ParameterValue"].(string); given {
				key := pattern.Text(parameter, "ParameterKey")
				s.give(parameterOf{key, place}, spelling{{value, key}})
				hasOwnValues[place] = true
			}
		}
		if desired, isJSON := sdkcall.ParseJSON([]byte(pattern.Text(e.Input, "DesiredState"))); isJSON {
			n.templates.documents = append(n.templates.documents, document{"Resources": document{"": document{"Type": e.Input["TypeName"], "Properties": desired}}})
		}
	}
	// A parent is uploaded after its children.
	for s.place, s.template = range slices.Backward(n.templates.documents) {
		s.passOn()
	}
	// The many versions of one template mostly spell their names alike, and each name may have many spellings.
	spelt := map[[2]string]bool{}
	for s.place, s.template = range n.templates.documents {
		for _, object := range objectsIn(s.template) {
			for key := range object {
				n.keys[key] = true
			}
		}
		scope := template.JSON([]any{s.template["Parameters"], s.template["Mappings"]})
		for _, expression := range namesIn(s.template) {
			if key := [2]string{scope, template.JSON(expression)}; hasOwnValues[s.place] || !spelt[key] {
				spelt[key] = true
				n.addSpellings(s.spell(expression))
			}
		}
	}
}

func (n *namer) addSpellings(all []spelling) {
	for _, found := range all {
		if len(found) != 1 || found[0].text != "default" { // the only name that some resources may have
			n.add(found)
		}
	}
}

// followTemplates gives a function that is shown each call in turn, and says which template it deploys.
// To try each value on every template would cost the square of their number.
func (n *namer) followTemplates() func(*entry) (place int) {
	uploads, keepsValues := map[traffic.Object]string{}, map[string]bool{}
	stackOf := func(e *entry) string {
		return events.StackName(pattern.Text(e.Input, "StackName")) + pattern.Text(e.Input, "StackSetName")
	}
	for _, e := range n.entries {
		for _, parameter := range objectsIn(e.Input["Parameters"]) {
			keepsValues[stackOf(e)] = keepsValues[stackOf(e)] || parameter["UsePreviousValue"] == true
		}
	}
	return func(e *entry) int {
		if e.Operation == "s3.PutObject" {
			uploads[objectOf(e.Input)] = pattern.Text(e.Input, "Body")
		}
		text := pattern.Text(e.Input, "TemplateBody")
		for _, reference := range traffic.ReferencesIn(pattern.Text(e.Input, "TemplateURL"), n.Identity) {
			text = uploads[reference.Object]
		}
		// A later call may keep these values for another template.
		if place, known := n.templates.places[text]; known && !keepsValues[stackOf(e)] {
			return place
		}
		return anyTemplate
	}
}

// namesIn gives the expressions of a template's names.
func namesIn(t document) (expressions []any) {
	for _, resource := range sortedObjects(section(t, "Resources")) {
		properties := section(resource, "Properties")
		for _, property := range slices.Sorted(maps.Keys(properties)) {
			if isNameOf(pattern.Text(resource, "Type"), property) {
				expressions = append(expressions, properties[property])
			}
		}
	}
	for _, output := range sortedObjects(section(t, "Outputs")) {
		expressions = append(expressions, section(output, "Export")["Name"])
	}
	return expressions
}

// isNameOf goes by AWS's habit: a Queue has a QueueName, a DBInstance a DBInstanceIdentifier, and a Rule a Name.
func isNameOf(resourceType, property string) bool {
	kind := resourceType[strings.LastIndex(resourceType, ":")+1:]
	// These are named only within something else, or not by the user's choice.
	if strings.HasPrefix(resourceType, "Custom::") || resourceType == "AWS::Lambda::Alias" || strings.HasPrefix(resourceType, "AWS::Route53::") ||
		hasSuffix(kind, "Stage", "LogStream", "CustomResource") || strings.HasPrefix(resourceType, "AWS::IAM::") && strings.HasSuffix(kind, "Policy") && kind != "ManagedPolicy" {
		return false
	}
	stem := strings.TrimSuffix(strings.TrimSuffix(property, "Name"), "Identifier")
	return stem != property && strings.HasSuffix(kind, stem)
}
