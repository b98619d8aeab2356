package drift

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
)

const widget = `{"typeName": "A::B::Widget", "primaryIdentifier": ["/properties/Name"], "properties": {
	"Name": {"type": "string"}, "Size": {"type": "number"}, "On": {"type": "boolean"}, "Mode": {"type": "string", "default": "slow"},
	"Password": {"type": "string"}, "KmsKeyId": {"type": "string"}, "Policy": {"type": ["object", "string"]},
	"Env": {"type": "object", "patternProperties": {".*": {"type": "string"}}},
	"Steps": {"type": "array", "items": {"type": "string"}},
	"Rules": {"type": "array", "insertionOrder": false, "items": {"type": "object", "properties": {
		"Port": {"type": "integer"}, "Protocol": {"type": "string"}, "Note": {"type": "string"}, "Token": {"type": "string"}}}},
	"Tags": {"type": "array", "items": {"type": "object", "properties": {"Key": {"type": "string"}, "Value": {"type": "string"}}}}},
	"writeOnlyProperties": ["/properties/Password", "/properties/Rules/*/Token"],
	"propertyTransform": {"/properties/Name": "$lowercase(Name) $OR $join([Name, '-[0-9]+'])", "/properties/Rules/*/Protocol": "$uppercase(Protocol)"}}`

// object reads JSON that is written with single quotes, and gives it as a handler gets it.
func object(t *testing.T, text string) map[string]any {
	var value map[string]any
	if err := json.Unmarshal([]byte(strings.NewReplacer("'", `"`, "`", `\"`).Replace(text)), &value); err != nil {
		t.Fatal(text, err)
	}
	return schema.Texts(value).(map[string]any)
}

func summary(c Comparison) string {
	var lines []string
	for _, d := range c.Differences {
		lines = append(lines, fmt.Sprint(d.DifferenceType, " ", *d.PropertyPath, " ", *d.ExpectedValue, " ", *d.ActualValue))
	}
	return strings.ReplaceAll(strings.Join(lines, "; "), `"`, "'")
}

func widgetType(t *testing.T) *schema.Type {
	parsed, _, err := schema.Parse([]byte(widget))
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func TestDifferences(t *testing.T) {
	for name, c := range map[string]struct{ expected, actual, want string }{
		"a value":                   {`{'Size': 1}`, `{'Size': 2}`, "NOT_EQUAL /Size 1 2"},
		"another spelling":          {`{'Size': '1.0', 'On': 'True'}`, `{'Size': 1, 'On': true}`, ""},
		"what is not set":           {`{}`, `{'Size': 2}`, ""},
		"a removal":                 {`{'Size': 0}`, `{}`, "REMOVE /Size 0 null"},
		"a default left out":        {`{'Mode': 'slow', 'On': false, 'Steps': []}`, `{}`, ""},
		"back to the default":       {`{'Mode': 'fast'}`, `{}`, "REMOVE /Mode fast null"},
		"write-only":                {`{'Password': 'a', 'Rules': [{'Port': 1, 'Token': 'a'}]}`, `{'Password': 'b', 'Rules': [{'Port': 1}]}`, ""},
		"a key's other name":        {`{'KmsKeyId': 'alias/a'}`, `{'KmsKeyId': 'arn'}`, ""},
		"a transform":               {`{'Name': 'Big'}`, `{'Name': 'big'}`, ""},
		"a transform's pattern":     {`{'Name': 'Big'}`, `{'Name': 'Big-12'}`, ""},
		"beyond a transform":        {`{'Name': 'Big'}`, `{'Name': 'Big-12x'}`, "NOT_EQUAL /Name Big Big-12x"},
		"a new key of a map":        {`{'Env': {'a': '1'}}`, `{'Env': {'a': '1', 'b': '2'}}`, "ADD /Env/b null 2"},
		"an ordered list":           {`{'Steps': ['a', 'b']}`, `{'Steps': ['b', 'a', 'c']}`, "NOT_EQUAL /Steps/0 a b; NOT_EQUAL /Steps/1 b a; ADD /Steps/2 null c"},
		"an unordered list":         {`{'Rules': [{'Port': 1, 'Protocol': 'tcp'}, {'Port': 2}]}`, `{'Rules': [{'Port': 2, 'Note': 'n'}, {'Port': 1, 'Protocol': 'TCP'}]}`, ""},
		"one item of it":            {`{'Rules': [{'Port': 1}, {'Port': 2}]}`, `{'Rules': [{'Port': 3}, {'Port': 1}]}`, "NOT_EQUAL /Rules/1/Port 2 3"},
		"an item given twice":       {`{'Rules': [{'Port': 1}, {'Port': 1}]}`, `{'Rules': [{'Port': 1}]}`, "REMOVE /Rules/1 {'Port':1} null"},
		"a tag for another":         {`{'Tags': [{'Key': 'a'}]}`, `{'Tags': [{'Key': 'b'}]}`, "REMOVE /Tags/0 {'Key':'a'} null; ADD /Tags/0 null {'Key':'b'}"},
		"a document as text":        {"{'Policy': {'n': 1, 'Action': ['a']}}", "{'Policy': '{`n`: 1, `Action`: `a`}'}", ""},
		"a list in place of a text": {`{'Policy': {'Action': 'a'}}`, `{'Policy': {'Action': ['a', 'b']}}`, "NOT_EQUAL /Policy/Action a ['a','b']"},
	} {
		given := object(t, c.expected)
		if got := summary(Compare(widgetType(t), Expected{Properties: given, Shown: given}, object(t, c.actual))); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestNoSecretIsShown(t *testing.T) {
	given := object(t, `{'Name': 'hush1', 'Env': {'a': 'hush2', 'b': 'plain', 'c': 'hush3'}, 'Steps': ['x', 'hush4']}`)
	shown := object(t, `{'Name': '****', 'Env': {'a': '{{resolve:secretsmanager:s}}', 'b': 'plain', 'c': '****'}, 'Steps': ['x', '****']}`)
	actual := object(t, `{'Name': 'hush1', 'Env': {'a': 'hush5', 'b': 'edited', 'c': 'hush6'}, 'Steps': ['hush4']}`)

	c := Compare(widgetType(t), Expected{Properties: given, Shown: shown}, actual)

	if got, want := summary(c), "NOT_EQUAL /Env/b plain edited; NOT_EQUAL /Env/c **** ****; NOT_EQUAL /Steps **** ****"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if all := Text(c.Expected) + Text(c.Actual); strings.Contains(all, "hush") || fmt.Sprint(c.Secret) != "[/Env/a]" {
		t.Errorf("it shows %s, and leaves out %v", all, c.Secret)
	}
}

func TestNoSecretIsShownWithWhatHoldsIt(t *testing.T) {
	for actual, want := range map[string]string{
		`{}`:                         "REMOVE /Env {'b':'plain','c':'****'} null",
		`{'Env': ['other', 'kind']}`: "NOT_EQUAL /Env {'b':'plain','c':'****'} ['other','kind']",
		`{'Env': {'b': 'plain'}}`:    "REMOVE /Env/c **** null",
	} {
		given := object(t, `{'Env': {'a': 'hush1', 'b': 'plain', 'c': 'hush2'}}`)
		shown := object(t, `{'Env': {'a': '{{resolve:secretsmanager:s}}', 'b': 'plain', 'c': '****'}}`)

		c := Compare(widgetType(t), Expected{Properties: given, Shown: shown}, object(t, actual))

		if got, all := summary(c), Text(c.Expected)+Text(c.Actual); got != want || strings.Contains(all, "hush") {
			t.Errorf("%s: got %q and %s, want %q", actual, got, all, want)
		}
	}
}

func TestADifferenceDeepInUnorderedListsIsFound(t *testing.T) {
	tree, _, err := schema.Parse([]byte(`{"typeName": "A::B::Tree", "primaryIdentifier": ["/properties/Leaf"],
		"definitions": {"Nodes": {"type": "array", "insertionOrder": false, "items": {"type": "object", "properties": {
			"Leaf": {"type": "string"}, "Nodes": {"$ref": "#/definitions/Nodes"}}}}},
		"properties": {"Leaf": {"type": "string"}, "Nodes": {"$ref": "#/definitions/Nodes"}}}`))
	if err != nil {
		t.Fatal(err)
	}
	const depth = 30 // a trial at every level would take days
	ending := func(leaf string) map[string]any {
		return object(t, strings.Repeat("{'Nodes': [", depth)+"{'Leaf': '"+leaf+"'}"+strings.Repeat("]}", depth))
	}

	got := summary(Compare(tree, Expected{Properties: ending("a"), Shown: ending("a")}, ending("b")))

	if want := "NOT_EQUAL " + strings.Repeat("/Nodes/0", depth) + "/Leaf a b"; got != want {
		t.Errorf("got %q", got)
	}
}

// A stack's tags turn the resource's own into a list, whatever the template wrote.
func TestAMaskedValueOfTheWrongShapeStaysMasked(t *testing.T) {
	expected := Expected{Properties: object(t, `{'Tags': {'a': 'hidden'}}`), Shown: object(t, `{'Tags': {'a': '****'}}`), StackTags: map[string]string{"b": "c"}}
	if got := Text(Compare(widgetType(t), expected, expected.Properties).Actual); got != `{"Tags":"****"}` {
		t.Errorf("got %s", got)
	}
}
