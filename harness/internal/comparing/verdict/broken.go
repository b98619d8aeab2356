package verdict

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/play"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
)

// causeOf words a difference of the kind Broken.
func causeOf(d result.Difference) string {
	got := gjson.ParseBytes(d.Got)
	cause := got.Str
	if status := got.Get("Error.HTTPStatus"); status.Exists() {
		cause = "HTTP " + status.Raw
	}
	if d.Operation == "" {
		return cause
	}
	return d.Operation + ": " + cause
}

func brokenBy(d result.Difference) sdkcall.Cause {
	if d.Kind != result.Broken || d.Advice {
		return ""
	}
	return sdkcall.Cause(gjson.ParseBytes(d.Got).Str)
}

// Unanswered reports whether a difference suggests that the target has died.
func Unanswered(d result.Difference) bool {
	gateway := d.Kind == result.Broken && gjson.GetBytes(d.Got, "Error.HTTPStatus").Int() > 501
	return gateway || slices.Contains([]sdkcall.Cause{sdkcall.NoAnswer, sdkcall.NoConnection, sdkcall.Dropped}, brokenBy(d))
}

// interrupted reports whether a difference says only that the run was told to end.
func interrupted(d result.Difference) bool { return brokenBy(d) == sdkcall.Interrupted }

// TimedOut reports whether a difference cost the whole of the target's patience.
func TimedOut(d result.Difference) bool {
	return brokenBy(d) == sdkcall.NoAnswer || strings.HasPrefix(string(brokenBy(d)), play.Stays)
}
