package rules

import (
	"strings"
	"testing"
)

func TestSchedules(t *testing.T) {
	for expression, want := range map[string]bool{
		"rate(1 minute)": true, "rate(15 minutes)": true, "rate(1 minutes)": false, "rate(2 day)": false, "rate(0 hours)": false, "rate(5 weeks)": false,
		"cron(0 12 * * ? *)": true, "cron(0/15 8-17 ? * mon-fri *)": true, "cron(0 8 L JAN,JUL ? 2030)": true, "cron(0 9 ? * 2#1 *)": true, "cron(*/5 * 3W * ? *)": true,
		"cron(0 12 * * *)": false, "cron(0 12 * * * *)": false, "cron(0 12 ? * ? *)": false, "cron(60 12 * * ? *)": false, "cron(0 12 ? * 0 *)": false, "0 12 * * ? *": false,
	} {
		if got := isRate(expression) || isCron(expression); got != want {
			t.Errorf("%s: got %v", expression, got)
		}
	}
}

// FuzzCron requires that an accepted expression leaves either the day of the month or that of the week open.
func FuzzCron(f *testing.F) {
	f.Add("cron(0/15 8-17 ? * mon-fri *)")
	f.Add("cron(0 8 L-2W JAN,JUL ? 2030)")
	f.Fuzz(func(t *testing.T, expression string) {
		if isCron(expression) && strings.Count(expression, "?") != 1 {
			t.Errorf("%s was accepted", expression)
		}
	})
}
