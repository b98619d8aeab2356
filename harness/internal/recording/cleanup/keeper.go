package cleanup

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
	"github.com/cfn-parity/cfn-parity/harness/internal/recording/ledger"
)

// Keeper keeps the ledger page of one play.
type Keeper struct {
	cleaner *Cleaner
	play    *transcript.Transcript
	// entered says that the call under way creates the last thing on the page.
	entered bool
	// refused names the stacks whose creation an emulator refused. A faulty one makes them all the same.
	refused []string
}

// PlaceOf says where a target creates things.
func PlaceOf(t *target.Target) ledger.Place {
	return ledger.Place{Target: t.Name, Account: t.Identity.Account, Region: t.Identity.Region}
}

// NewKeeper watches a play. Its page is in the ledger folder, or in memory if that is empty.
func NewKeeper(t *target.Target, ledgerDir string, play *transcript.Transcript) *Keeper {
	return &Keeper{cleaner: NewCleaner(t, ledger.NewPage(ledgerDir, PlaceOf(t), play.Scenario)), play: play}
}

// Before writes on the page what a call will create. It fails, and the call must not be sent, if
// the page cannot be saved or if the call would change something that the play did not create.
func (k *Keeper) Before(ctx context.Context, call transcript.Call) error {
	k.entered = false
	if call.OnlyReads() {
		return nil
	}
	if k.cleaner.target.Kind == target.KindAWS {
		if err := k.guard(ctx, call); err != nil {
			return err
		}
	}
	if err := k.enterRefactorStacks(ctx, call); err != nil {
		return err
	}
	if err := k.beforeSetChanges(ctx, call); err != nil {
		return err
	}
	if call.Operation == createResource {
		return k.enterRequest(call)
	}
	created, name := createdBy(call, k.play.Identity)
	if name == "" {
		return nil
	}
	thing := ledger.Thing{Type: created.resourceType, Name: name, Unique: k.isUnique(name), Pending: true}
	if thing.Type == registryType {
		thing.ID = pattern.Text(call.Input, "Type")
	}
	if !thing.Unique {
		// Some calls succeed on a name that is taken, and that proves nothing.
		exists, err := k.inspector().exists(ctx, thing)
		if exists {
			return nil
		}
		if err != nil && k.cleaner.target.Kind == target.KindAWS {
			return fmt.Errorf("finding out whether %s exists: %w", thing, err)
		}
	}
	page := k.cleaner.page
	page.Things, k.entered = append(page.Things, thing), true
	return page.Save()
}

// inspector gives a separate cleaner for the questions that are asked during a play, so that one
// which fails does not halt the clean-up afterwards.
func (k *Keeper) inspector() *Cleaner { return NewCleaner(k.cleaner.target, k.cleaner.page) }

func (k *Keeper) isUnique(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(k.play.UIDs, func(uid string) bool { return uid != "" && strings.Contains(name, uid) })
}

// After notes how a call that creates something was answered.
func (k *Keeper) After(call transcript.Call) {
	if strings.HasPrefix(call.Operation, "cloudcontrol.") {
		k.noteProgress(call)
	}
	failure := sdkcall.Reply(call.Reply).Failure()
	if !k.entered || call.Reply == nil || failure != nil && failure.HTTPStatus >= http.StatusInternalServerError && !failure.NotImplemented() {
		return
	}
	page := k.cleaner.page
	thing := page.Things[len(page.Things)-1]
	page.Things = page.Things[:len(page.Things)-1]
	if failure == nil {
		thing.Pending = false
		if id := pattern.Text(call.Reply, "StackId"); isStack(thing) && id != "" {
			thing = stackThing(id)
		}
	}
	if failure != nil && thing.Unique && isStack(thing) && k.cleaner.target.Kind == target.KindEmulator {
		k.refused = append(k.refused, thing.Name)
	}
	// If a unique name is taken, the SDK has retried a create that had in fact worked.
	repeated := failure != nil && thing.Unique && strings.Contains(failure.Code, "Already") &&
		!slices.ContainsFunc(page.Things, func(earlier ledger.Thing) bool { return earlier.Name == thing.Name })
	if repeated || failure == nil && !slices.ContainsFunc(page.Things, thing.Is) {
		page.Things = append(page.Things, thing)
	}
	_ = page.Save() // if this fails, what Before saved is enough for a sweep
}

// CleanUp deletes what the play created.
func (k *Keeper) CleanUp(ctx context.Context) error {
	page := k.cleaner.page
	if slices.ContainsFunc(page.Things, func(thing ledger.Thing) bool { return thing.Pending }) {
		time.Sleep(3 * k.cleaner.target.FirstPause) // a call that was cut off may still take effect
	}
	for _, name := range k.refused {
		if slices.ContainsFunc(page.Things, func(thing ledger.Thing) bool { return thing.Name == name }) {
			continue
		}
		if stack, lives := k.inspector().liveStack(ctx, name); lives {
			page.Things = append(page.Things, stack)
		}
	}
	err := k.cleaner.Clean(ctx)
	if err != nil && page.Path() != "" {
		return fmt.Errorf("%w\nthe sweep command tries again, from %s", err, page.Path())
	}
	return err
}

// Events gives, as calls, the events of every stack that clean-up looked at.
// They name each id that the target made up, which the scenario's own calls may not.
func (k *Keeper) Events() []transcript.Call {
	var calls []transcript.Call
	for _, id := range slices.Sorted(maps.Keys(k.cleaner.events)) {
		calls = append(calls, transcript.Call{
			Operation: "cloudformation.DescribeStackEvents", Purpose: transcript.Cleanup,
			Reply: document{"StackEvents": k.cleaner.events[id]},
		})
	}
	return calls
}
