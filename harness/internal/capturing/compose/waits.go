package compose

import (
	"cmp"
	"slices"

	"github.com/cfn-parity/cfn-parity/harness/internal/capturing/traffic"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenariofile"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/waiting"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

// A task is work that a call started, with the command's looks at how it was going.
type task struct {
	kind   waiting.Kind
	id, of string
	start  *entry
	// polls are the calls that asked for its status, and tails those that asked for a stack's events.
	polls, tails []sighting
	// reads are all the calls that read it, or a stack nested in it.
	reads []*entry
	// overtaken says that the command acted on the stack again, in a way that needs the work to be under way.
	overtaken bool
}

type sighting struct {
	*entry
	status string
}

// waiter finds the tasks.
type waiter struct {
	*composer
	tasks []*task
	// open has the latest task of each root stack, by its name, and any other by its kind and id.
	open map[string]*task
	// roots gives the name of the root stack that a nested stack or a change set belongs to.
	roots map[string]string
}

// turnPollsIntoWaits puts a wait where the command first saw how a task ended, and drops what it read before that.
func (c *composer) turnPollsIntoWaits() {
	w := &waiter{composer: c, open: map[string]*task{}, roots: nestedStacks(c.Histories)}
	for _, e := range c.entries {
		if e.OnlyReads() {
			w.read(e)
		} else if !e.failed() {
			w.change(e)
		}
	}
	before, after, dropped := map[*entry]*entry{}, map[*entry]*entry{}, map[*entry]bool{}
	for _, t := range w.tasks {
		wait := &entry{wait: &scenariofile.Step{Wait: t.kind.Name, ID: t.id, Of: t.of}}
		end, seen := t.end()
		switch {
		case end.entry != nil && isJustDeleted(end.entry):
			before[end.entry], wait.wait.Status = wait, end.status
			wait.wait.ID, _ = pattern.Select(end.Reply, "Stacks.0.StackId").(string)
		case end.entry != nil:
			before[end.entry], wait.wait.Status = wait, end.status
		case t.overtaken:
			c.note("The command acted on a stack while that was in progress. A replay on a quicker or slower target may come out otherwise.")
		case t.start.setUp:
			after[t.start], wait.wait.Status = wait, "CREATE_COMPLETE"
		default:
			after[t.start] = wait
		}
		for _, read := range t.reads {
			if read == end.entry || !seen {
				break
			}
			dropped[read] = true
		}
	}
	var entries []*entry
	for _, e := range c.entries {
		entries = append(entries, before[e])
		if fleeting := e.OnlyReads() && showsWork(e.Reply) || isJustDeleted(e); !dropped[e] && !fleeting {
			entries = append(entries, e)
		}
		entries = append(entries, after[e])
	}
	c.entries = slices.DeleteFunc(entries, func(e *entry) bool { return e == nil })
}

// end gives the look that first showed how the task ended, and reports whether there was any look. It goes
// by the last, since on AWS the first may still show how the task before it ended.
func (t *task) end() (end sighting, seen bool) {
	looks := t.polls
	if len(looks) == 0 {
		looks = t.tails
	}
	if len(looks) == 0 || t.start.setUp {
		return end, false
	}
	last := len(looks) - 1
	for last > 0 && looks[last-1].status == looks[last].status {
		last--
	}
	if !waiting.Settled(looks[last].status) {
		return end, true
	}
	return looks[last], true
}

// nestedStacks gives the root's name for the name of each nested stack.
func nestedStacks(histories map[string][]any) map[string]string {
	parents, roots := map[string]string{}, map[string]string{}
	for _, history := range histories {
		for _, event := range events.History(history) {
			if event.Type == events.StackType && !event.IsOwn() && event.PhysicalID != "" {
				parents[events.StackName(event.PhysicalID)] = event.StackName
			}
		}
	}
	for child := range parents {
		root := child
		for depth := 0; parents[root] != "" && depth < len(parents); depth++ {
			root = parents[root]
		}
		roots[child] = root
	}
	return roots
}

// rootOf names the root stack that a call is about, if any.
func (w *waiter) rootOf(e *entry) string {
	name := events.StackName(cmp.Or(pattern.Text(e.Input, "StackName"), w.roots[pattern.Text(e.Input, "ChangeSetName")], pattern.Text(e.Reply, "StackName")))
	return cmp.Or(w.roots[name], name)
}

func (w *waiter) begin(key string, t *task) {
	w.open[key], w.tasks = t, append(w.tasks, t)
}

func (w *waiter) change(e *entry) {
	kind := func(name string) waiting.Kind { found, _ := waiting.Named(name); return found }
	switch root := w.rootOf(e); e.name() {
	case "CreateStack", "UpdateStack", "DeleteStack", "ExecuteChangeSet", "ContinueUpdateRollback", "RollbackStack", "CancelUpdateStack":
		if earlier := w.open[root]; earlier != nil {
			earlier.overtaken = e.name() == "CancelUpdateStack" || e.name() == "DeleteStack" && len(earlier.polls) > 0
		}
		w.begin(root, &task{kind: kind("stack"), id: cmp.Or(pattern.Text(e.Reply, "StackId"), pattern.Text(e.Input, "StackName"), root), start: e})
	case "SignalResource":
		if earlier := w.open[root]; earlier != nil {
			earlier.overtaken = true
		}
	case "CreateChangeSet":
		id := pattern.Text(e.Reply, "Id")
		if w.roots[id] = root; e.Input["ChangeSetType"] == "CREATE" {
			delete(w.open, root) // it is a new stack, in review
		}
		w.begin("change-set "+id, &task{kind: kind("change-set"), id: id, start: e})
	case "ExecuteStackRefactor":
		for key, t := range w.open { // it updates stacks with no call on them
			if t.kind.Name == "stack" {
				delete(w.open, key)
			}
		}
		id := pattern.Text(e.Input, "StackRefactorId")
		delete(w.open, "refactor "+id)
		w.begin("refactor-execution "+id, &task{kind: kind("refactor-execution"), id: id, start: e})
	default:
		w.beginOther(e)
	}
}

// beginOther is for the kinds of task whose id comes back under the name by which it is asked for.
func (w *waiter) beginOther(e *entry) {
	for _, kind := range waiting.Kinds() {
		id, of := "", pattern.Text(e.Input, kind.OfMember)
		transcript.EachText(e.Reply, func(member, text string) {
			if member == kind.IDMember {
				id = text
			}
		})
		if id != "" && kind.Name != waiting.Resource && (of != "" || kind.OfMember == "") && w.open[kind.Name+" "+id] == nil {
			w.begin(kind.Name+" "+id, &task{kind: kind, id: id, of: of, start: e})
			return
		}
	}
}

func (w *waiter) read(e *entry) {
	root := w.rootOf(e)
	if t := w.open[root]; t != nil && e.service() == "cloudformation" {
		t.reads = append(t.reads, e)
		switch asked := pattern.Text(e.Input, "StackName"); {
		case events.StackName(asked) != root:
		case e.Operation == t.kind.Operation:
			t.polls, t.id = append(t.polls, sighting{e, statusIn(e, t.kind)}), asked
		case e.Operation == traffic.ListEvents && !e.failed():
			t.tails = append(t.tails, sighting{e, statusInEvents(e)})
		}
	}
	for _, kind := range waiting.Kinds() {
		// A change set may be asked for by its name.
		id := cmp.Or(pattern.Text(e.Reply, "ChangeSetId"), pattern.Text(e.Input, kind.IDMember))
		if t := w.open[kind.Name+" "+id]; t != nil && e.Operation == kind.Operation && !e.failed() {
			t.polls, t.reads = append(t.polls, sighting{e, statusIn(e, kind)}), append(t.reads, e)
			if !waiting.Settled(statusIn(e, kind)) {
				continue
			}
			// Its status may move on when it is executed or deleted. A refactor's execution alone can show a stale one.
			if kind.Name != "refactor-execution" {
				delete(w.open, kind.Name+" "+id)
			}
		}
	}
}

// statusIn is empty for what does not exist.
func statusIn(e *entry, kind waiting.Kind) string {
	status, _ := pattern.Select(e.Reply, kind.Status).(string)
	return status
}

func statusInEvents(e *entry) string {
	if newest := events.Of(pattern.Select(e.Reply, "StackEvents.0")); newest.IsOwn() && newest.Status != "" {
		return newest.Status
	}
	return "IN_PROGRESS"
}

// isJustDeleted reports whether a name still led to a deleted stack, as it does only for a moment.
func isJustDeleted(e *entry) bool {
	name := pattern.Text(e.Input, "StackName")
	return name != "" && !isID(name) && e.name() == "DescribeStacks" && pattern.Select(e.Reply, "Stacks.0.StackStatus") == "DELETE_COMPLETE"
}

// showsWork reports whether a reply caught something in progress, as no replay could be sure to.
func showsWork(reply document) (shown bool) {
	if reply["OperationEvents"] != nil { // they tell of the past
		return false
	}
	transcript.EachText(reply, func(member, text string) {
		shown = shown || hasSuffix(member, "Status") && !waiting.Settled(text)
	})
	return shown
}
