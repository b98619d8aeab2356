package cloudcontrol

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/cloudcontrol/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/drift"
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

func repeated(n int, format string) string {
	operations := make([]string, n)
	for i := range operations {
		operations[i] = strings.ReplaceAll(format, "#", fmt.Sprint(i))
	}
	return "[" + strings.Join(operations, ",") + "]"
}

func aFunction() (*schema.Type, provider.Resource) {
	function, _ := schema.Lookup("AWS::Lambda::Function")
	return function, provider.Resource{Identifier: "f", Attributes: map[string]any{"Arn": "arn"}, Properties: provider.Properties{
		"Role": "r", "Timeout": "3", "Code": map[string]any{"ZipFile": "pass"}, "Environment": map[string]any{"Variables": map[string]any{"a": "1"}},
	}}
}

func TestPatches(t *testing.T) {
	function, found := aFunction()
	for _, c := range []struct{ patch, want string }{
		{`[]`, `{"Code":{"ZipFile":"pass"},"Environment":{"Variables":{"a":"1"}},"Role":"r","Timeout":"3"}`},
		{`[{'op': 'test', 'path': '/Timeout', 'value': 3}, {'op': 'replace', 'path': '/Timeout', 'value': 5}]`, `"Timeout":"5"`},
		{`[{'op': 'add', 'path': '/Code/S3Key', 'value': 'k'}]`, `"Code":{"S3Key":"k"}`},
		{`[{'op': 'replace', 'path': '/FunctionName', 'value': 'f'}]`, `"Role":"r"`},
		{`[{'op': 'remove', 'path': '/FunctionName'}]`, "createOnlyProperties [/properties/FunctionName]"},
		{`[{'op': 'remove', 'path': '/Role'}, {'op': 'remove', 'path': '/Role'}, {'op': 'remove', 'path': '/Code'}]`, "[REMOVE Operation] noSuchPath in source, path provided : //Role"},
		{`[{'op': 'replace', 'path': '', 'value': null}, {'op': 'add', 'path': '/a', 'value': 1}]`, "Operation]"},
		{`[{'op': 'replace', 'path': '', 'value': []}]`, "it is not an object"},
		{`[{'op': 'jump', 'path': '/Role'}]`, "is not a JSON Patch"},
		{`[null]`, "is not a JSON Patch"},
		{`[] []`, "more text after its end"},
		{repeated(60, `{'op': 'copy', 'from': '/Environment', 'path': '/Environment/x#'}`), "[COPY Operation] Unable to complete the copy"},
		{repeated(1001, `{'op': 'add', 'path': '/Role', 'value': '#'}`), "limit of 1000 operations"},
		{`[{'op': 'add', 'path': '/Role', 'value': ` + strings.Repeat("[", 70) + strings.Repeat("]", 70) + `}]`, "limit of 64"},
		{`[{'op': 'remove', 'path': '` + strings.Repeat("/a", 70) + `'}]`, "limit of 64 parts"},
	} {
		properties, err := patched(function, found, strings.ReplaceAll(c.patch, "'", `"`))
		if got := fmt.Sprint(drift.Text(properties), err); !strings.Contains(got, c.want) {
			t.Errorf("%.100s: got %.300s, want %s", c.patch, got, c.want)
		}
	}
}

func TestAPatchKeepsTheWriteOnlyPartOfWhatItChanges(t *testing.T) {
	user, _ := schema.Lookup("AWS::IAM::User")
	found := provider.Resource{Identifier: "u", Properties: provider.Properties{"LoginProfile": map[string]any{"Password": "p"}}}
	properties, err := patched(user, found, `[{"op": "add", "path": "/LoginProfile/PasswordResetRequired", "value": true}]`)
	if got, want := drift.Text(properties), `{"LoginProfile":{"Password":"p","PasswordResetRequired":"true"}}`; got != want {
		t.Errorf("got %s, %v", got, err)
	}
}

// FuzzPatch requires that a patch is refused with one of AWS's errors or applied, and never changes the stored resource.
func FuzzPatch(f *testing.F) {
	f.Add(`[{"op": "add", "path": "/Code/S3Key", "value": "k"}, {"op": "move", "from": "/Role", "path": "/Description"}]`)
	f.Add(`[{"op": "add", "path": "/Tags", "value": [{"Key": "a"}, null]}, {"op": "copy", "from": "/Environment", "path": "/Tags/-"}]`)
	f.Add(`[{"op": "replace", "path": "", "value": {"Timeout": 1e3}}, {"op": "test", "path": "/Timeout", "value": null}]`)
	f.Fuzz(func(t *testing.T, patch string) {
		function, found := aFunction()
		_, err := patched(function, found, patch)
		if _, refused := errors.AsType[*apierr.Error](err); err != nil && !refused {
			t.Errorf("the error is not an API's: %v", err)
		}
		if _, before := aFunction(); !reflect.DeepEqual(found, before) {
			t.Errorf("the stored resource became %v", found)
		}
	})
}

// FuzzDocument reads a text as a desired state and as an identifier.
func FuzzDocument(f *testing.F) {
	f.Add(`{"FunctionName": "f"}`)
	f.Add(`{"Timeout": 3.0, "Layers": ["a", null], "Environment": {"Variables": {"a": true}}, "Other": {"b": [[]]}}`)
	f.Fuzz(func(t *testing.T, text string) {
		function, _ := aFunction()
		desired, err := readObject("DesiredState", text)
		if _, unreadable := identifier(function, text); err != nil {
			if strings.HasPrefix(text, "{") && unreadable == nil {
				t.Errorf("%s was taken as an identifier", text)
			}
			return
		}
		shown := describe(function, provider.Resource{Identifier: "f", Properties: propertiesOf(function, desired)})
		if !json.Valid([]byte(*shown.Properties)) {
			t.Errorf("it is shown as %s", *shown.Properties)
		}
	})
}

func TestRequestsAndTheirTokensExpire(t *testing.T) {
	var rs requests
	start := time.Now()
	add := func(token string, at time.Time) {
		rs.add(&request{ProgressEvent: types.ProgressEvent{RequestToken: &token}, clientToken: token, started: at})
	}
	add("first", start)
	if rs.withClientToken("first", start.Add(35*time.Hour)) == nil || rs.withClientToken("first", start.Add(37*time.Hour)) != nil {
		t.Error("a client token should last for 36 hours")
	}
	if add("late", start.Add(8*24*time.Hour)); rs.byToken["first"] != nil {
		t.Error("a request should last for seven days")
	}
	for i := range maxRequests + 5 {
		add(fmt.Sprint(i), start.Add(8*24*time.Hour))
	}
	if len(rs.all) != maxRequests || len(rs.byToken) != maxRequests || len(rs.byClientToken) != maxRequests {
		t.Errorf("it holds %d, %d and %d", len(rs.all), len(rs.byToken), len(rs.byClientToken))
	}
}

// BenchmarkPatch applies patches that touch the longest list that they can, and fail at their end.
func BenchmarkPatch(b *testing.B) {
	for _, n := range []int{100, 1000} {
		model := map[string]any{"List": make([]any, 20*n)}
		patch := strings.TrimSuffix(repeated(n-1, `{"op": "add", "path": "/List/0", "value": #}`), "]") + `, {"op": "remove", "path": "/None"}]`
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				if _, err := apply(model, patch); err == nil {
					b.Fatal("it applied")
				}
			}
		})
	}
}
