package rebuild

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"sync"

	"github.com/cfn-parity/cfn-parity/harness/internal/capturing/history"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenariofile"
)

// Request says what to rebuild.
type Request struct {
	History *history.History
	// Episode is the operations to repeat, from [history.Episode].
	Episode []*history.Operation
	// Template is the root's, if the user has it, and Parameters are its values.
	Template   map[string]any
	Parameters map[string]string
}

// builder holds what the parts of one scenario share.
type builder struct {
	Request
	root *stack
	// operations gives the place in Episode of each event's operation.
	operations map[*history.Event]int
	secrets    hidden
	// neighbours are the other stacks that a failure needs, such as one that imports an export.
	neighbours []neighbour
	// realResources says not to use stand-ins, since they would skip the check that failed.
	realResources bool
	// inferred has the notes of what was guessed, and noted the same as a set.
	inferred []string
	noted    map[string]bool
}

// The limits of an episode, beside those of its history.
const (
	maxOperations = 100
	// maxResources is for one stack. AWS allows 500, and an update may swap them all for others.
	maxResources = 1000
	// maxNesting is the emulator's limit too.
	maxNesting = 20
)

// setUp is the operation before the episode's first, which creates the stack as the episode found it.
const setUp = -1

// Scenario gives the file, without its name and its evidence. An error names the event at fault.
func Scenario(request Request) (*scenariofile.File, error) {
	b := &builder{Request: request, operations: map[*history.Event]int{}, noted: map[string]bool{}}
	if err := b.admit(); err != nil {
		return nil, err
	}
	var err error
	if b.root, err = b.readStack(b.History.Root, nil, nil); err != nil {
		return nil, err
	}
	templates, err := b.knownTemplates()
	if err != nil {
		return nil, err
	}
	b.removeSecrets(b.root, templates)
	for s := range b.root.tree {
		if err := b.explain(s); err != nil {
			return nil, err
		}
	}
	if err := b.adoptTemplates(templates); err != nil {
		return nil, err
	}
	for s := range b.root.tree {
		b.inferDependencies(s)
	}
	file := &scenariofile.File{About: b.about(), Steps: b.steps(), Inferred: b.inferred}
	file.Format = file.LowestFormat()
	return file, nil
}

// admit refuses an episode that cannot be rebuilt, and notes the operation of each event.
func (b *builder) admit() error {
	if len(b.Episode) > maxOperations {
		return b.last().Events[0].Errorf("the stack had been unstable for %d operations, and the limit is %d; choose an earlier one with --operation", len(b.Episode), maxOperations)
	}
	for i, o := range b.Episode {
		switch {
		case o.Kind == history.Import && o.StartMissing:
			return o.Events[0].Errorf("the history begins in the middle of an import; save more of it")
		case o.Status() == "REVIEW_IN_PROGRESS":
			return o.Events[0].Errorf("no change set was executed, so nothing happened to the stack; a change set's failure is not among a stack's events")
		case i == 0 && !slices.Contains([]history.Kind{history.Create, history.Update, history.Delete, history.Import}, o.Kind):
			return o.Events[0].Errorf("the history begins with a rollback that the user asked for, and lacks the operation that it goes on from; save more of it")
		}
		for _, e := range o.Events {
			b.operations[e] = i
		}
	}
	return nil
}

func (b *builder) first() *history.Operation { return b.Episode[0] }

func (b *builder) last() *history.Operation { return b.Episode[len(b.Episode)-1] }

// infer tells the user of a guess, once.
func (b *builder) infer(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !b.noted[note] {
		b.noted[note], b.inferred = true, append(b.inferred, note)
	}
}

func (b *builder) about() string {
	o := b.last()
	about := fmt.Sprintf("The %s of the stack %s, which came to %s", o.Kind, b.History.Root.Name, cmp.Or(o.Status(), "no end"))
	if at := o.Events[len(o.Events)-1].Timestamp; at != "" {
		about += " at " + at
	}
	return about + "."
}

// lazyRegexp compiles at first use, so that commands which rebuild nothing do not pay for it.
func lazyRegexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
