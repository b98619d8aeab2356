package history

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/cfn-parity/cfn-parity/internal/events"
)

// oldestFirst turns a list round unless it shows that it is oldest first, since AWS's are newest first.
// Times decide. Without them, work must begin before it ends.
func oldestFirst(list []*Event) {
	byTime, byStatus := 0, 0
	first := map[[2]string]bool{}
	for i, e := range list {
		if i > 0 {
			byTime += compareTimes(e.Timestamp, list[i-1].Timestamp)
		}
		if key := [2]string{e.StackName, e.LogicalID}; !first[key] {
			first[key] = true
			if byStatus++; events.Settled(e.Status) {
				byStatus -= 2
			}
		}
	}
	if byTime < 0 || byTime == 0 && byStatus <= 0 {
		slices.Reverse(list)
	}
}

var timeOfDay = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d\d:\d\d:\d\d(\.\d+)?$`) })

func compareTimes(a, b string) int {
	first, dated := parseTime(a)
	second, alsoDated := parseTime(b)
	switch {
	case dated && alsoDated:
		return first.Compare(second)
	case timeOfDay().MatchString(a) && timeOfDay().MatchString(b):
		return strings.Compare(a, b)
	}
	return 0
}

// parseTime reads the forms of the AWS CLI, of strftime, of Python's str, and of Windows PowerShell.
func parseTime(text string) (time.Time, bool) {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02 15:04:05Z07:00", "2006-01-02T15:04:05", time.DateTime} {
		if at, err := time.Parse(layout, text); err == nil {
			return at, true
		}
	}
	if digits, found := strings.CutPrefix(text, "/Date("); found {
		milliseconds, err := strconv.ParseInt(strings.TrimSuffix(digits, ")/"), 10, 64)
		return time.UnixMilli(milliseconds), err == nil
	}
	return time.Time{}, false
}

// sortByTime interleaves the stacks. A log whose times have no date keeps its own order.
func sortByTime(all []*Event) {
	times := make(map[*Event]time.Time, len(all))
	for _, e := range all {
		var dated bool
		if times[e], dated = parseTime(e.Timestamp); !dated {
			return
		}
	}
	slices.SortStableFunc(all, func(a, b *Event) int { return times[a].Compare(times[b]) })
}
