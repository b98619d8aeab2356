package compose

import (
	"github.com/cfn-parity/cfn-parity/harness/internal/capturing/traffic"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
	"github.com/cfn-parity/cfn-parity/internal/template"
)

// templates is those that were sent or read, each once.
type templates struct {
	documents []document
	// places gives each text's place among documents.
	places map[string]int
	// declared has every declaration of each parameter's name.
	declared map[string][]template.Parameter
	texts    map[string]bool
	matcher  *template.Matcher
}

func holdsTemplate(member string) bool { return member == "TemplateBody" || member == "Body" }

func (c *composer) templates() *templates {
	t := &templates{
		places: map[string]int{}, declared: map[string][]template.Parameter{}, texts: map[string]bool{},
		matcher: template.NewMatcher(func(work func()) { work() }),
	}
	for _, e := range c.entries {
		transcript.EachText([]any{e.Input, e.Reply}, func(member, text string) {
			if _, seen := t.texts[text]; holdsTemplate(member) && !seen {
				t.texts[text] = t.add(text)
			}
		})
	}
	return t
}

func (t *templates) add(text string) (isTemplate bool) {
	parsed := traffic.ParseTemplate(text)
	if parsed == nil {
		return false
	}
	t.places[text], t.documents = len(t.documents), append(t.documents, plain(parsed))
	header, _ := template.ReadHeader(parsed) // one that is malformed constrains nothing
	for _, parameter := range header.Parameters {
		t.declared[parameter.Name] = append(t.declared[parameter.Name], parameter)
	}
	return true
}

// maxDeclarations bounds how many templates a value is tried on. Those of one command are much alike.
const maxDeclarations = 8

// accepts reports whether a value may stand for another that a parameter had, wherever that passed its checks.
func (t *templates) accepts(parameter, original, value string) bool {
	declared := t.declared[parameter]
	for _, declaration := range declared[:min(len(declared), maxDeclarations)] {
		declaration.AllowedValues = nil // that list changes along with the value
		if declaration.Check(value, t.matcher) != nil && (original == "" || declaration.Check(original, t.matcher) == nil) {
			return false
		}
	}
	return true
}
