package template

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

var plainTemplates = []string{
	"---\n# about\nA:\n  Type: AWS::SQS::Queue # why\n\n  Properties: {Name: a-1, N: -5, L: [1.10, off, 'x y', \"z\",], E: {}}\n",
	"a:\n- b: !GetAtt A.Outputs.B\n  c: http://x/#y\n- - 0x1F\n  - ~\n-\n  d: !Ref 1\n'e': []\na: again",
	"a: !Sub |\n  one ${x}\n\n    # two\n\n# done\nb: >-\n  one\n  two\nc:\n  - |-\n   x\n",
	"a: !If\n  - c\n  - !Join ['', [\n    !Ref AWS::Region, {Ref: x}\n    ]]\n  - !Base64\n    Fn::Sub: x\nb:\n  !Not [!Condition c]\n",
}

// agree reports whether the plain reader read the text, and fails if the library makes something else of it.
func agree(t *testing.T, text string) bool {
	got, read := readPlainYAML(text)
	if !read {
		return false
	}
	if want, err := new(yamlReader).read(text); err != nil || !reflect.DeepEqual(any(got), want) {
		t.Fatalf("%q\n    read %s\nbut the library gives %s", text, JSON(got), outcome(want, err))
	}
	return true
}

func TestUsualYAMLNeedsNoLibrary(t *testing.T) {
	for _, text := range plainTemplates {
		if !agree(t, text) {
			t.Errorf("gave up on %q", text)
		}
	}
}

func TestPlainYAMLAgreesWithTheLibraryAfterRandomEdits(t *testing.T) {
	pieces := strings.Split(" ,  ,\n,\n  ,\n- ,- ,-,: ,:,#, #,',\",[,],{,},!Ref ,!,|,>,|\n ,?,&,*,---,...,a,1,no,<<,\\,%,=", ",")
	pieces = append(pieces, ",", "")
	random, read := rand.New(rand.NewPCG(1, 2)), 0
	const tries = 20_000
	for range tries {
		text := plainTemplates[random.IntN(len(plainTemplates))]
		for range 1 + random.IntN(3) {
			at := random.IntN(len(text) + 1)
			text = text[:at] + pieces[random.IntN(len(pieces))] + text[min(at+random.IntN(4), len(text)):]
		}
		if agree(t, text) {
			read++
		}
	}
	if read < tries/20 {
		t.Errorf("only %d of %d texts were read, so little was compared", read, tries)
	}
}

func FuzzPlainYAML(f *testing.F) {
	for _, text := range plainTemplates {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) { agree(t, text) })
}
