package rebuild

import (
	"maps"
	"slices"
)

// IsSecretName reports whether a name ends like a secret's.
func IsSecretName(name string) bool { return secretName().MatchString(name) }

// FindSecrets gives the literals that templates make secrets of, and the names of the parameters
// that they do. Not knowing which is nested in which, it takes a name that is NoEcho in one to be so in all.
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
