package report

import (
	"fmt"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
)

// gist says in one line why a scenario has its outcome.
func gist(s *result.Scenario) string {
	if s.Blocked != nil {
		return "blocked: " + readable.Clip(readable.Text(s.Blocked.Says), 300)
	}
	if i := slices.IndexFunc(s.Differences, func(d result.Difference) bool { return !d.Known && !d.Advice }); i >= 0 {
		return headline(s.Differences[i])
	}
	return readable.Clip(readable.Text(s.Reason), 300)
}

// headline adds the two statuses to that of a wait, which has no path to tell it from others.
func headline(d result.Difference) string {
	if d.Kind != result.WrongStatus || d.Got == nil {
		return readable.Headline(d)
	}
	status := func(value []byte) string { return readable.Clip(readable.Text(gjson.ParseBytes(value).String()), 60) }
	return fmt.Sprintf("%s (%s, not %s)", readable.Headline(d), status(d.Got), status(d.Want))
}
