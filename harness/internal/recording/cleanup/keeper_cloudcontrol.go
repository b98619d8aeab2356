package cleanup

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
	"github.com/cfn-parity/cfn-parity/harness/internal/recording/ledger"
)

func desiredState(call transcript.Call) (state document) {
	_ = json.Unmarshal([]byte(pattern.Text(call.Input, "DesiredState")), &state) // what cannot be read creates nothing
	return state
}

// controlledSubjects is subjectsOf for Cloud Control. A new resource may be only a setting of
// another, as a bucket's policy is, so the members of its state count as those of a call would.
func controlledSubjects(call transcript.Call) (subjects []ledger.Thing) {
	typeName := pattern.Text(call.Input, "TypeName")
	if id := pattern.Text(call.Input, "Identifier"); id != "" {
		return []ledger.Thing{{Type: typeName, Name: id, ID: byControl}}
	}
	state := textsByMember(desiredState(call))
	for _, k := range kinds() {
		// A queue's policy calls its queue's URL Queue.
		for _, member := range []string{k.member, k.member + "s", strings.TrimSuffix(k.member, "Url"), strings.TrimSuffix(k.member, "Name") + "s"} {
			for _, name := range state[member] {
				if thing := (ledger.Thing{Type: k.resourceType, Name: name}); strings.HasPrefix(strings.ToLower(typeName), "aws::"+k.service+"::") && !slices.Contains(subjects, thing) {
					subjects = append(subjects, thing)
				}
			}
		}
	}
	return subjects
}

// textsByMember gives the texts of each of a state's own members.
func textsByMember(state document) map[string][]string {
	texts := map[string][]string{}
	for member, value := range state {
		items, isList := value.([]any)
		if !isList {
			items = []any{value}
		}
		for _, item := range items {
			if text, ok := item.(string); ok && text != "" {
				texts[member] = append(texts[member], text)
			}
		}
	}
	return texts
}

// guardRequest refuses to cancel a request that exists and that this play did not make.
func (k *Keeper) guardRequest(ctx context.Context, call transcript.Call) error {
	token := pattern.Text(call.Input, "RequestToken")
	if call.Operation != "cloudcontrol.CancelResourceRequest" || slices.ContainsFunc(k.play.Calls, func(earlier transcript.Call) bool {
		return !earlier.OnlyReads() && pattern.Select(earlier.Reply, "ProgressEvent.RequestToken") == token
	}) {
		return nil
	}
	switch _, err := k.inspector().call(ctx, "cloudcontrol.GetResourceRequestStatus", document{"RequestToken": token}); {
	case isGone(err) || isMalformed(err):
		return nil
	case err != nil:
		return fmt.Errorf("finding out whose request %s is: %w", token, err)
	}
	return fmt.Errorf("%s would touch the request %s, which this scenario did not make", call.Operation, token)
}

// enterRequest writes down a create before it is sent.
func (k *Keeper) enterRequest(call transcript.Call) error {
	thing := ledger.Thing{Type: requestType, Name: pattern.Text(call.Input, "TypeName"), Pending: true}
	state := desiredState(call)
	for _, member := range slices.Sorted(maps.Keys(state)) {
		if name := pattern.Text(state, member); !thing.Unique && strings.HasSuffix(member, "Name") && k.isUnique(name) {
			thing.Name, thing.Unique = thing.Name+" "+name, true
		}
	}
	page := k.cleaner.page
	page.Things = append(page.Things, thing)
	return page.Save()
}

// noteProgress keeps the page in step with what a reply says of a create.
func (k *Keeper) noteProgress(call transcript.Call) {
	page, failure := k.cleaner.page, sdkcall.Reply(call.Reply).Failure()
	event, _ := call.Reply["ProgressEvent"].(document)
	token := pattern.Text(event, "RequestToken")
	i := slices.IndexFunc(page.Things, func(thing ledger.Thing) bool { return thing.Type == requestType && thing.ID == token && token != "" })
	switch last := len(page.Things) - 1; {
	case call.Operation != createResource:
	case failure != nil && (failure.HTTPStatus < http.StatusInternalServerError || failure.NotImplemented()), i >= 0: // refused, or repeated
		page.Things = page.Things[:last]
	case token != "":
		page.Things[last].ID, page.Things[last].Pending, i = token, false, last
	}
	if i >= 0 && hasEnded(event) {
		page.Things = slices.Replace(page.Things, i, i+1, madeByRequest(page.Things[i], event)...)
	} else if call.Operation != createResource {
		return
	}
	_ = page.Save() // if this fails, what was saved before is enough for a sweep
}
