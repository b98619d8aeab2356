package custom

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

const valid = `{"Status": "SUCCESS", "PhysicalResourceId": "id", "StackId": "s", "RequestId": "r", "LogicalResourceId": "l", "Reason": null}`

var request = Request{StackID: "s", RequestID: "r", LogicalID: "l"}

func TestHowAResponseIsRead(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"null", `"done", "Data": {"N": 1}`, "{id map[N:1] false} <nil>"},
		{"null", `null, "NoEcho": true`, "true} <nil>"},
		{"null", `null, "NoEcho": "true"`, "true} <nil>"},
		{"null", `null, "data": {"N": 1}, "noEcho": true`, "{id map[] false} <nil>"},
		{"Status", "status", "'' is not a valid ResponseStatus"},
		{"PhysicalResourceId", "PhysicalResourceID", "Invalid PhysicalResourceId"},
		{`"id"`, "5", "Value of property PhysicalResourceId must be a string"},
		{"null", "{}", "Value of property Reason must be a string"},
		{"null", "null" + strings.Repeat(" ", MaxResponse-len(valid)), "{id map[] false} <nil>"},
		{"null", "null" + strings.Repeat(" ", MaxResponse-len(valid)+1), "Response object is too long."},
		{`"id"`, `"` + strings.Repeat("x", maxPhysicalID+1) + `"`, "Invalid PhysicalResourceId"},
		{valid, "[]", "it is not a JSON object"},
	} {
		body := strings.Replace(valid, c.old, c.new, 1)
		if got := fmt.Sprintln(request.Read([]byte(body))); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s", body, got, c.want)
		}
	}
}

// FuzzResponse requires that a response which is accepted is JSON, and names a resource.
func FuzzResponse(f *testing.F) {
	f.Add(strings.Replace(valid, "null", `"", "NoEcho": "true", "Data": {"a": [1, null, {"b": true}], "c": "\u00e9"}`, 1))
	f.Add(strings.Replace(valid, "SUCCESS", "FAILED", 1))
	f.Fuzz(func(t *testing.T, body string) {
		if result, err := request.Read([]byte(body)); err == nil && (!json.Valid([]byte(body)) || result.PhysicalID == "" || result.Data == nil) {
			t.Errorf("%s was read as %v", body, result)
		}
	})
}
