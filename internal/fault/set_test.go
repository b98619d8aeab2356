package fault

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestASetRefusesAFaultPastItsLimit(t *testing.T) {
	var set Set
	for range maxEntries {
		if _, err := set.AddRule(Rule{}); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := set.AddThrottle(Throttle{}); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("got %v", err)
	}
}

// Unbounded, this match would not end.
func TestManyWildcardsGiveUp(t *testing.T) {
	if matches(strings.Repeat("*a", 100)+"*b*", strings.Repeat("a", 255)) {
		t.Error("it matched")
	}
}

// A rule that is accepted spares the first After calls, strikes at most Times, and stops once lifted.
func FuzzRule(f *testing.F) {
	f.Add(`{"stack":"s*","logicalId":"/Child/Q?eue","action":"update","after":1,"times":2}`)
	f.Add(`{"type":"*\\","when":"end","hang":true}`)
	f.Add(`{"action":"read","attribute":"Arn","late":true}`)
	f.Fuzz(func(t *testing.T, body string) {
		var rule Rule
		var set Set
		if json.Unmarshal([]byte(body), &rule) != nil {
			return
		}
		id, err := set.AddRule(rule)
		if err != nil {
			if !set.Empty() {
				t.Errorf("%s was refused, yet is in force", body)
			}
			return
		}
		work := Work{Stacks: []string{"stack"}, Path: "/Child/Queue", Type: "AWS::SQS::Queue", Action: Rollback, When: Call}
		strikes := 0
		for call := range 5 {
			if _, struck := set.Strike(work); struck {
				if strikes++; call < rule.After || rule.Times > 0 && strikes > rule.Times {
					t.Errorf("%s struck call %d", body, call)
				}
			}
		}
		set.Lift(id)
		if _, struck := set.Strike(work); struck {
			t.Errorf("%s struck after it was lifted", body)
		}
	})
}
