package transform

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// replyWith runs a macro that gives a reply, in which ID stands for the request's id.
func replyWith(t *testing.T, reply string) (fragment string, err error) {
	return runMacro(t.Context(), func(_ context.Context, event []byte) ([]byte, error) {
		return []byte(strings.Replace(reply, "ID", gjson.GetBytes(event, "requestId").Str, 1)), nil
	}, "M", nil)
}

func TestAMacrosReplyIsBounded(t *testing.T) {
	for reply, want := range map[string]string{
		strings.Repeat("[", 6<<20):   "malformed response",
		strings.Repeat(" ", 6<<20+1): "more than 6291456 bytes",
	} {
		if _, err := replyWith(t, reply); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// FuzzMacroReply requires that the fragment of a reply which is accepted is JSON.
func FuzzMacroReply(f *testing.F) {
	f.Add(`{"requestId": "ID", "status": "success", "fragment": {"Resources": {"A": [1, null]}}}`)
	f.Add(`{"requestId": "ID", "status": "failure", "errorMessage": "no"}`)
	f.Fuzz(func(t *testing.T, reply string) {
		if fragment, err := replyWith(t, reply); err == nil && !json.Valid([]byte(fragment)) {
			t.Errorf("the fragment is %q", fragment)
		}
	})
}
