package gaps

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
)

// signature is a target's own way of saying that it lacks an operation. Every
// part that is given must hold.
type signature struct {
	Code    string `json:"code,omitempty"`
	Message string `json:"message,omitempty"` // a part of the message
	Status  int    `json:"status,omitempty"`
	Reason  string `json:"reason,omitempty"`
}

func (s signature) fits(reply json.RawMessage) bool {
	failure := gjson.GetBytes(reply, "Error")
	return failure.IsObject() &&
		(s.Code == "" || s.Code == failure.Get("Code").Str) &&
		(s.Status == 0 || int64(s.Status) == failure.Get("HTTPStatus").Int()) &&
		strings.Contains(failure.Get("Message").Str, s.Message)
}

// MarkUnsupported turns differences that come of such an error into "unsupported".
func (f *File) MarkUnsupported(s *result.Scenario) {
	if f == nil {
		return
	}
	found := false
	for i, d := range s.Differences {
		call, _ := s.CallOf(d)
		if slices.ContainsFunc(f.Unsupported, func(sig signature) bool { return sig.fits(d.Got) || sig.fits(call.Reply) }) {
			s.Differences[i].Kind, found = result.NotImplemented, true
		}
	}
	switch {
	case found && s.Observed != "":
		s.Observed = result.Observe(s.Differences)
	case found:
		s.Outcome = result.Observe(s.Differences)
	}
}
