package compose

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/cfn-parity/cfn-parity/harness/internal/capturing/traffic"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
	"github.com/cfn-parity/cfn-parity/internal/events"
	"github.com/cfn-parity/cfn-parity/internal/template"
)

// A piece is a stretch of a name: a literal, the value of a parameter, or [unknown].
type piece struct{ text, parameter string }

// A spelling is one way in which an expression may come out.
type spelling = []piece

// maxSpellings bounds what the branches and parameters of one expression multiply to.
const maxSpellings = 64

// speller works out the names that one template gives.
type speller struct {
	template document
	// place is the template's among all.
	place int
	// given has the spellings that calls and parent templates gave each parameter.
	given map[parameterOf]*spellings
}

// parameterOf is a parameter of the template at a place, or of [anyTemplate] if it is not known which was meant.
type parameterOf struct {
	name  string
	place int
}

const anyTemplate = -1

// spellings is a set that keeps its order.
type spellings struct {
	list []spelling
	has  map[string]bool
}

func (s speller) give(parameter parameterOf, found spelling) {
	if s.given[parameter] == nil {
		s.given[parameter] = &spellings{has: map[string]bool{}}
	}
	key := ""
	for _, p := range found {
		key += p.text + "\n"
	}
	if set := s.given[parameter]; !set.has[key] {
		set.has[key], set.list = true, append(set.list, found)
	}
}

// inTemplates finds the names that templates and Cloud Control give to resources and exports.
func (n *namer) inTemplates() {
	s, placeOf := speller{given: map[parameterOf]*spellings{}}, n.followTemplates()
	for _, e := range n.entries {
		place := placeOf(e)
		for _, parameter := range objectsIn([]any{e.Input["Parameters"], e.Input["ParameterOverrides"]}) {
			if value, given := parameter["ParameterValue"].(string); given {
				key := pattern.Text(parameter, "ParameterKey")
				s.give(parameterOf{key, place}, spelling{{value, key}})
			}
		}
		if desired, isJSON := sdkcall.ParseJSON([]byte(pattern.Text(e.Input, "DesiredState"))); isJSON {
			n.templates.documents = append(n.templates.documents, document{"Resources": document{"": document{"Type": e.Input["TypeName"], "Properties": desired}}})
		}
	}
	// A parent is uploaded after its children.
	for s.place, s.template = range slices.Backward(n.templates.documents) {
		for _, resource := range sortedObjects(section(s.template, "Resources")) {
			passed := section(section(resource, "Properties"), "Parameters")
			for _, key := range slices.Sorted(maps.Keys(passed)) {
				for _, found := range s.spell(passed[key]) {
					if resource["Type"] == events.StackType {
						s.give(parameterOf{key, anyTemplate}, found)
					}
				}
			}
		}
	}
	for s.place, s.template = range n.templates.documents {
		for _, object := range objectsIn(s.template) {
			for key := range object {
				n.keys[key] = true
			}
		}
		for _, expression := range namesIn(s.template) {
			for _, found := range s.spell(expression) {
				if len(found) != 1 || found[0].text != "default" { // the only name that some resources may have
					n.add(found)
				}
			}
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

func sortedObjects(section document) (objects []document) {
	for _, key := range slices.Sorted(maps.Keys(section)) {
		if object, isObject := section[key].(document); isObject {
			objects = append(objects, object)
		}
	}
	return objects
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

// spell gives nothing for a name that is made from its stack's or a resource's, which is unique already.
func (s speller) spell(expression any) []spelling {
	if text, isScalar := template.Text(expression); isScalar {
		return []spelling{{{text: text}}}
	}
	function, _ := expression.(document)
	for key, operand := range function {
		list, _ := operand.([]any)
		switch {
		case key == "Ref":
			return s.ref(operand)
		case key == "Fn::Sub" && list == nil:
			return s.sub(operand, nil)
		case len(list) < 2:
		case key == "Fn::Sub":
			return s.sub(list[0], list[1])
		case key == "Fn::If":
			return slices.Concat(s.spell(list[1]), s.spell(list[len(list)-1]))
		case key == "Fn::Join":
			items, _ := list[1].([]any)
			var joined []any
			for _, item := range items {
				joined = append(joined, list[0], item)
			}
			return s.concat(joined[min(1, len(joined)):])
		case key == "Fn::FindInMap":
			return s.entries(list)
		}
	}
	return nil
}

func (s speller) ref(operand any) []spelling {
	name, _ := operand.(string)
	declaration := section(section(s.template, "Parameters"), name)
	switch {
	case slices.Contains([]string{"AWS::AccountId", "AWS::Region", "AWS::Partition", "AWS::URLSuffix"}, name):
		return []spelling{{{text: unknown}}}
	case declaration == nil || strings.HasPrefix(pattern.Text(declaration, "Type"), "AWS::SSM::"):
		return nil
	}
	var found []spelling
	if value, given := template.Text(declaration["Default"]); given && value != "" {
		found = []spelling{{{value, name}}}
	}
	for _, place := range []int{s.place, anyTemplate} {
		if given := s.given[parameterOf{name, place}]; given != nil {
			found = append(found, given.list...)
		}
	}
	return slices.DeleteFunc(found, func(one spelling) bool { return len(one) == 1 && one[0].text == "" })
}

var subVariable = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{([^!}][^}]*)\}`) })

func (s speller) sub(operand, variables any) []spelling {
	text, _ := operand.(string)
	own, _ := variables.(document)
	var parts []any
	done := 0
	for _, match := range subVariable().FindAllStringSubmatchIndex(text, -1) {
		variable, isOwn := own[text[match[2]:match[3]]]
		if !isOwn {
			variable = document{"Ref": text[match[2]:match[3]]}
		}
		parts, done = append(parts, text[done:match[0]], variable), match[1]
	}
	return s.concat(append(parts, text[done:]))
}

func (s speller) concat(parts []any) []spelling {
	found := []spelling{nil}
	for _, part := range parts {
		var longer []spelling
		endings := s.spell(part)
		for _, start := range found {
			for _, ending := range endings {
				if len(longer) < max(maxSpellings, len(endings), len(found)) {
					longer = append(longer, slices.Concat(start, ending))
				}
			}
		}
		found = longer
	}
	return found
}

// entries gives all that an Fn::FindInMap may find.
func (s speller) entries(operands []any) (found []spelling) {
	mapping, _ := operands[0].(string)
	key, _ := operands[min(2, len(operands)-1)].(string)
	for _, row := range sortedObjects(section(section(s.template, "Mappings"), mapping)) {
		if text, isText := row[key].(string); isText {
			found = append(found, spelling{{text: text}})
		}
	}
	return found
}
