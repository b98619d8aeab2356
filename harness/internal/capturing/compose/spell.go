package compose

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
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

// passOn notes the values that the template gives to the parameters of its nested stacks.
func (s speller) passOn() {
	for _, resource := range sortedObjects(section(s.template, "Resources")) {
		if resource["Type"] != events.StackType {
			continue
		}
		passed := section(section(resource, "Properties"), "Parameters")
		for _, key := range slices.Sorted(maps.Keys(passed)) {
			for _, found := range s.spell(passed[key]) {
				s.give(parameterOf{key, anyTemplate}, found)
			}
		}
	}
}

// spell gives the ways in which an expression may come out. It gives none for a name that is made from
// its stack's or a resource's, since that is unique already.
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
		case key == "Fn::If" && len(list) == 3:
			return slices.Concat(s.spell(list[1]), s.spell(list[2]))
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
