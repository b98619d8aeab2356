package eval

import (
	"reflect"
	"strings"
	"testing"

	"github.com/cfn-parity/cfn-parity/internal/template"
)

// names knows what it holds and nothing else.
type names map[string]any

func (n names) Ref(name string) (any, error)           { return n[name], nil }
func (n names) Attribute(id, name string) (any, error) { return n[id+"."+name], nil }
func (n names) Import(name string) (any, error)        { return n["export:"+name], nil }
func (n names) Zones(region string) any                { return []any{region + "a"} }

func (n names) StackOutput(r OutputReference) (any, error) {
	return n["output:"+r.RoleARN+"/"+r.Region+"/"+r.StackName+"/"+r.OutputName], nil
}

func testEvaluator(t testing.TB, scope Scope) *Evaluator {
	document, err := template.Parse(`
Mappings: {Sizes: {dev: {Disk: 8, Zones: [a, b]}}}
Conditions:
  Dev: !Equals [!Ref Stage, dev]
  Prod: !Not [!Condition Dev]
  Open: !Equals [!Ref Later, x]
  Loop: !Not [!Condition Loop]`)
	if err != nil {
		t.Fatal(err)
	}
	e := Evaluator{Scope: scope, Extensions: true}
	e.Mappings, _ = template.ReadMappings(document)
	e.Conditions = NewConditions(document.Get("Conditions").(template.Object), e)
	return &e
}

func evaluate(t *testing.T, expression string) string {
	document, err := template.Parse("value: " + expression)
	if err != nil {
		t.Fatalf("%s: %v", expression, err)
	}
	scope := names{"Stage": "dev", "List": []any{"x", "y"}, "Db.Endpoint.Port": "5432", "export:dev-vpc": "vpc-1"}
	value, err := testEvaluator(t, scope).Value(document.Get("value"))
	if err != nil {
		return err.Error()
	}
	return template.JSON(Plain(value, asCall))
}

func asCall(p Pending) any { return map[string]any{p.Function: Plain(p.Argument, asCall)} }

func TestValues(t *testing.T) {
	for expression, want := range map[string]string{
		`{a: 1, b: [true, !Ref "AWS::NoValue"], c: !Ref "AWS::NoValue"}`: `{"a":"1","b":["true"]}`,
		`{Condition: Dev}`:                                                    `{"Condition":"Dev"}`,
		`!GetAtt Db.Endpoint.Port`:                                            `"5432"`,
		`{"Fn::GetAtt": Db.Endpoint.Port}`:                                    `"5432"`,
		`!Join ["-", [a, 1, !Ref "AWS::NoValue", !Ref Stage]]`:                `"a-1-dev"`,
		`!Join [",", []]`:                                                     `""`,
		`!Join ["", !Ref List]`:                                               `"xy"`,
		`!Split ["|", "a||b|"]`:                                               `["a","","b",""]`,
		`!Select ["1", [!Ref "AWS::NoValue", b]]`:                             `"b"`,
		`!Select [0, [a, !Ref Later]]`:                                        `"a"`,
		`!Select [0, !GetAZs r-]`:                                             `"r-a"`,
		`!Sub "${Stage}:${ Db.Endpoint.Port }:${!Stage}:${"`:                  `"dev:5432:${Stage}:${"`,
		`!Sub ["${Stage}${N}", {Stage: mine, N: 2}]`:                          `"mine2"`,
		`{"Fn::ImportValue": !Sub "${Stage}-vpc"}`:                            `"vpc-1"`,
		`!Base64 hello`:                                                       `"aGVsbG8="`,
		`!Cidr [10.0.0.7/16, 3, 8]`:                                           `["10.0.0.0/24","10.0.1.0/24","10.0.2.0/24"]`,
		`!Cidr ["2001:db8::/56", 2, 64]`:                                      `["2001:db8::/64","2001:db8:0:1::/64"]`,
		`!Cidr [255.255.255.0/24, 2, 7]`:                                      `["255.255.255.0/25","255.255.255.128/25"]`,
		`!FindInMap [Sizes, !Ref Stage, Zones]`:                               `["a","b"]`,
		`!FindInMap [Sizes, prod, Disk, {DefaultValue: 2}]`:                   `"2"`,
		`!If [Prod, !FindInMap [None, such, thing], small]`:                   `"small"`,
		`!And [!Condition Prod, !Condition Open]`:                             `"false"`,
		`!Or [!Condition Open, !Equals [1, "1"]]`:                             `"true"`,
		`!Equals ["", !Ref "AWS::NoValue"]`:                                   `"true"`,
		`!Contains [!Ref List, y]`:                                            `"true"`,
		`!EachMemberEquals [!Ref List, y]`:                                    `"false"`,
		`!EachMemberIn [!Ref List, [w, x, y]]`:                                `"true"`,
		`!Length [a, !Ref Later]`:                                             `"2"`,
		`!ToJsonString {z: 1, a: [true, !Ref Stage], n: !Ref "AWS::NoValue"}`: `"{\"z\":1,\"a\":[true,\"dev\"]}"`,

		`!Join ["-", [!Ref Stage, !Ref Later]]`:    `{"Fn::Join":["-",["dev",{"Ref":"Later"}]]}`,
		`!Sub "${!x}${Stage}/${Later}/${Q.Arn}"`:   `{"Fn::Sub":"${!x}dev/${Later}/${Q.Arn}"}`,
		`!Sub ["${A}${B}", {A: a, B: !Ref Later}]`: `{"Fn::Sub":["a${B}",{"B":{"Ref":"Later"}}]}`,
		`!If [Open, !Ref Stage, b]`:                `{"Fn::If":["Open","dev","b"]}`,
	} {
		if got := evaluate(t, expression); got != want {
			t.Errorf("%s:\n got %s\nwant %s", expression, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	doubling := "abcdefgh"
	for range 20 {
		doubling = `!Sub ["${a}${a}", {a: ` + doubling + `}]`
	}
	for expression, want := range map[string]string{
		`!Ref [a]`:                         "every Ref object must have a single String value",
		`!GetAtt [Db, Endpoint, Port]`:     "every Fn::GetAtt object requires two non-empty parameters",
		`!GetAtt Db`:                       "every Fn::GetAtt object requires two non-empty parameters",
		`!GetAtt [!Ref Later]`:             "every Fn::GetAtt object requires two non-empty parameters",
		`!Join ["-", [[a]]]`:               "every Fn::Join object requires two parameters",
		`!Join ["-", !Ref Stage]`:          "every Fn::Join object requires two parameters",
		`!Split [",", !Ref List]`:          "every Fn::Split object requires two parameters",
		`!Select [first, [a]]`:             "Fn::Select requires a list argument with two elements",
		`!Select [2, !Ref List]`:           "Fn::Select  cannot select nonexistent value at index 2",
		`!Sub "${List}"`:                   "variable List in Fn::Sub expression does not resolve to a string",
		`!Sub "${a-b}"`:                    "variable names in Fn::Sub syntax must contain only",
		`!Sub [a, b]`:                      "One or more Fn::Sub intrinsic functions",
		`!Sub ["${a}", {a: [b]}]`:          "every value of the context object",
		`!Base64 [a]`:                      "every Fn::Base64 object must have a String-typed value",
		`!Cidr [10.0.0.0/24, 3, 7]`:        "cannot fit 3 blocks",
		`!FindInMap [Sizes, prod, Disk]`:   "Unable to get mapping for Sizes::prod::Disk",
		`!FindInMap [None, !Ref Later, k]`: "Mapping named 'None' is not present",
		`!If [Nope, a, b]`:                 "unresolved condition dependency Nope in Fn::If",
		`!If [Loop, a, b]`:                 "Circular dependency between conditions: [Loop]",
		`!Equals [!Ref List, ""]`:          "every Fn::Equals object requires a list of 2 string parameters.",
		`!And [!Condition Dev]`:            "at least 2 and at most 10",
		`!Not [text]`:                      "Conditions can only be boolean operations",
		`{"Fn::Upper": a}`:                 "Encountered unsupported function: Fn::Upper",
		doubling:                           "a function builds a string of more than",
	} {
		if got := evaluate(t, expression); !strings.Contains(got, want) {
			t.Errorf("%.60s:\n got %.200s\nwant %s", expression, got, want)
		}
	}
}

func TestALargeValueCannotBeRepeatedWithoutEnd(t *testing.T) {
	var list []any
	for range 100 {
		list = append(list, template.Object{{Key: "Ref", Value: "Large"}})
	}
	_, err := testEvaluator(t, names{"Large": strings.Repeat("x", maxStringBytes)}).Value(list)
	if err == nil || !strings.Contains(err.Error(), "bytes in all") {
		t.Errorf("got %v", err)
	}
}

// Substituting in two steps, as AWS::LanguageExtensions does, gives what one step would.
func FuzzSub(f *testing.F) {
	f.Add("${A}-${B}-${!A}-${", "${B}")
	f.Add("${A}{B}${B}", "$")
	f.Add("${B}${A}!}", "${")
	f.Fuzz(func(t *testing.T, text, a string) {
		call := template.Object{{Key: "Fn::Sub", Value: text}}
		whole := testEvaluator(t, names{"A": a, "B": "b"})
		want, err := whole.Value(call)
		if err != nil {
			return
		}
		half, err := testEvaluator(t, names{"A": a}).Value(call)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := whole.Value(Document(half)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("by way of %v: got %q, %v; want %q", half, got, err, want)
		}
	})
}
