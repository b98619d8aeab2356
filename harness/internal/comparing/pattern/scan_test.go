package pattern

import (
	"regexp"
	"testing"
)

func FuzzScanAgreesWithTheGrammar(f *testing.F) {
	variable := regexp.MustCompile(`%\{(\w+|[%<$])\}`)
	hole := regexp.MustCompile(`<any(?::(?:uuid|hex|time|token|id))?>|<[\w-]+:\d+>|</?set>`)
	f.Add("%{%{a_1}%{}%{<}%{$$}%{%}%{a-b}%{")
	f.Add("<<any><any:id><any:x><any:1><a-b:12><:1><a:><a:1 <set></set><")
	f.Fuzz(func(t *testing.T, text string) {
		mark := func(found string) string { return "[" + found + "]" }
		if got, want := replaceEach(text, cutVariable, mark), variable.ReplaceAllString(text, "[$1]"); got != want {
			t.Errorf("variables: got %q, want %q", got, want)
		}
		if got, want := replaceEach(text, cutHole, mark), hole.ReplaceAllString(text, "[$0]"); got != want {
			t.Errorf("holes: got %q, want %q", got, want)
		}
	})
}
