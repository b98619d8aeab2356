package rebuild

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/internal/template"
)

var secretName = lazyRegexp(`(?i)(passwords?|passwd|passphrase|secret|secret_?string|token|(api|access|private|secret|licen[sc]e)_?key|credentials?)$`)

// removeSecrets masks every template that is known, whether or not the scenario will use it, since
// a reason may quote any. Children come first, as what they keep secret is so in their parents too.
func (b *builder) removeSecrets(s *stack, templates map[*stack]*realTemplate) {
	for _, r := range s.resources {
		if r.child != nil {
			b.removeSecrets(r.child, templates)
		}
	}
	t := templates[s]
	if t == nil {
		return
	}
	masker{t, &b.secrets}.all(func(id string) *realTemplate {
		if r := s.byID[id]; r != nil {
			return templates[r.child]
		}
		return nil
	})
	b.noteSecretsPassed(s, templates)
}

// noteSecretsPassed learns a NoEcho value from a child that was given it and does not hide it.
func (b *builder) noteSecretsPassed(s *stack, templates map[*stack]*realTemplate) {
	for _, r := range s.resources {
		if child := templates[r.child]; child != nil {
			for name, value := range templates[s].passed(r.id) {
				if slices.ContainsFunc(names(value), templates[s].isNoEcho) {
					b.secrets.add(child.parameters[name])
				}
			}
		}
	}
}

func (t *realTemplate) isNoEcho(parameter string) bool {
	return strings.EqualFold(fmt.Sprint(t.peek("Parameters").peek(parameter)["NoEcho"]), "true")
}

// masker takes the secrets out of one template.
type masker struct {
	*realTemplate
	taken *hidden
}

// all masks the whole template. childOf gives the template of a nested stack, or nil if it is not known.
func (m masker) all(childOf func(id string) *realTemplate) {
	for name := range m.peek("Parameters") {
		if m.isNoEcho(name) || secretName().MatchString(name) {
			m.parameter(name)
		}
	}
	for id := range m.peek("Resources") {
		m.passedTo(m.passed(id), childOf(id))
	}
	for section, value := range m.document {
		if section != "Parameters" && section != "Conditions" {
			m.named(value)
		}
	}
}

// parameter leaves alone a choice among published values, which conditions may turn on.
func (m masker) parameter(name string) {
	declaration := m.peek("Parameters").peek(name)
	if declaration == nil || declaration["AllowedValues"] != nil && !m.isNoEcho(name) {
		return
	}
	// What is left of the declaration must accept the mask.
	plain, take := object{"Type": "String", "NoEcho": true}, m.literal
	if strings.Contains(fmt.Sprint(declaration["Type"]), "List") {
		plain["Type"], take = "CommaDelimitedList", m.items
	}
	if value, given := m.parameters[name]; given {
		m.parameters[name] = take(value)
	}
	if value, given := template.Text(declaration["Default"]); given {
		plain["Default"] = take(value)
	}
	m.peek("Parameters")[name] = plain
}

// literal keeps what conditions test for, and what only points to a secret.
func (m masker) literal(text string) string {
	if slices.Contains([]string{"", "true", "false"}, strings.ToLower(text)) || strings.Contains(text, "{{resolve:") {
		return text
	}
	m.taken.add(text)
	return mask
}

func (m masker) items(list string) string {
	items := strings.Split(list, ",")
	for i, item := range items {
		items[i] = m.literal(strings.TrimSpace(item))
	}
	return strings.Join(items, ",")
}

// passedTo masks what a nested stack keeps secret. If its template is not known, any literal may be.
func (m masker) passedTo(passed document, child *realTemplate) {
	for name, value := range passed {
		if text, isLiteral := template.Text(value); child == nil && isLiteral && !secretName().MatchString(name) {
			passed[name] = masker{m.realTemplate, new(hidden)}.literal(text)
		} else if child != nil && child.isNoEcho(name) {
			passed[name] = m.expression(value)
		}
	}
}

// named masks the members whose names end like a secret's, and pairs such as {"Name": "DB_PASSWORD", "Value": …}.
func (m masker) named(value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			m.named(item)
		}
	case object:
		for key, member := range value {
			name := key
			if strings.EqualFold(key, "Value") || key == "ParameterValue" {
				name = strings.Join(texts([]any{value["Name"], value["name"], value["Key"], value["ParameterKey"]}), "")
			}
			if secretName().MatchString(name) && !isARN(member) {
				value[key] = m.expression(member)
			}
			m.named(member)
		}
	}
}

func isARN(value any) bool {
	if function, isObject := value.(object); isObject {
		value = function["Fn::Sub"]
	}
	start := texts(value)
	return len(start) > 0 && strings.HasPrefix(start[0], "arn:")
}

// expression masks all that a secret is made of: literals, parameters and the entries of mappings.
// An object that is no function is not a secret, though it may be named like one.
func (m masker) expression(value any) any {
	switch value := value.(type) {
	case nil, bool:
	case []any:
		for i := range value {
			value[i] = m.expression(value[i])
		}
	case object:
		for function, operand := range value {
			value[function] = m.operand(function, operand)
		}
	default:
		if text, isScalar := template.Text(value); isScalar {
			return m.literal(text)
		}
	}
	return value
}

func (m masker) operand(function string, operand any) any {
	list, _ := operand.([]any)
	switch {
	case function == "Ref":
		m.parameter(fmt.Sprint(operand))
	case function == "Fn::Base64":
		return m.expression(operand)
	case function == "Fn::Sub" && list == nil:
		return m.substituted(operand)
	case len(list) < 2:
	case function == "Fn::Sub":
		list[0] = m.substituted(list[0])
		variables, _ := list[1].(object)
		for name := range variables {
			variables[name] = m.expression(variables[name])
		}
	case slices.Contains([]string{"Fn::If", "Fn::Join", "Fn::Select", "Fn::Split"}, function):
		m.expression(list[1:])
	case function == "Fn::FindInMap" && len(list) > 2:
		m.entries(object(m.peek("Mappings")), list[:3])
	}
	return operand
}

func (m masker) substituted(operand any) any {
	text, isText := operand.(string)
	if !isText {
		return operand
	}
	for _, name := range names(object{"Fn::Sub": text}) {
		m.parameter(name)
	}
	if strings.Contains(text, "{{resolve:") {
		return text
	}
	return aroundVariables(text, m.literal)
}

// entries masks whatever some keys may lead to. One that is computed may lead anywhere.
func (m masker) entries(value any, keys []any) any {
	if len(keys) == 0 {
		return m.expression(value)
	}
	level, _ := value.(object)
	wanted, isLiteral := template.Text(keys[0])
	for key := range level {
		if !isLiteral || key == wanted {
			level[key] = m.entries(level[key], keys[1:])
		}
	}
	return value
}

// IsSecretName reports whether a name ends like a secret's.
func IsSecretName(name string) bool { return secretName().MatchString(name) }

// FindSecrets gives the literals that the templates use as secrets, and the names of the parameters that
// they use so. It does not know which template is nested in which, so it takes a parameter that is NoEcho
// in one to be NoEcho in every nested stack.
func FindSecrets(templates []map[string]any) (literals []string, parameters map[string]bool) {
	parameters, anyChild := map[string]bool{}, &realTemplate{document: document{}}
	for _, body := range templates {
		t := &realTemplate{document: body}
		for name, declaration := range t.peek("Parameters") {
			if t.isNoEcho(name) {
				anyChild.section("Parameters")[name] = declaration
			}
		}
	}
	for _, body := range templates {
		t := &realTemplate{document: document(body).clone()}
		m := masker{t, new(hidden)}
		m.all(func(string) *realTemplate { return anyChild })
		for name := range t.peek("Parameters") {
			if t.isNoEcho(name) { // as masking leaves every parameter that it takes
				parameters[name] = true
			}
		}
		literals = append(append(literals, m.taken.long...), slices.Sorted(maps.Keys(m.taken.short))...)
	}
	return literals, parameters
}
