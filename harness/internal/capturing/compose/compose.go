package compose

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/cfn-parity/cfn-parity/harness/internal/capturing/traffic"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenariofile"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
)

// errEmpty says that there is nothing to make a scenario of.
var errEmpty = errors.New("the command made no call that a scenario can replay")

// An entry is a call or a wait that will become a step, unless a later stage drops it.
type entry struct {
	transcript.Call
	wait *scenariofile.Step
	// setUp says that the command did not make the call: the scenario does, to have what the command found.
	setUp bool
	// unchecked says that only how the call ends is expected, and not its reply.
	unchecked bool
	// inherited says that it is about something that the scenario sets up, which has a shorter past than the original.
	inherited bool
	// paged says that the reply is every page of a listing, and cutShort that the command stopped before the last.
	paged, cutShort bool
}

func (e *entry) failed() bool { return sdkcall.Reply(e.Reply).Failure() != nil }

// name gives the operation without its service.
func (e *entry) name() string { return e.Operation[strings.Index(e.Operation, ".")+1:] }

func (e *entry) service() string { return strings.TrimSuffix(e.Operation, "."+e.name()) }

type composer struct {
	*traffic.Capture
	entries []*entry
	// uids are the random parts that names were given.
	uids  []string
	notes []string
	noted map[string]bool
}

func (c *composer) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !c.noted[text] {
		c.noted[text], c.notes = true, append(c.notes, text)
	}
}

func (c *composer) omit(e *entry, why string) {
	c.Omitted[traffic.Omission{Operation: e.Operation, Why: why}]++
}

// Scenario fills in the steps of a file that has its name and evidence, and gives its text. Even if it fails,
// it notes in the file's Inferred where the scenario departs from what the command did. It keeps the
// credentials, which are the target's, out of the file. It changes the capture, which cannot be used again.
func Scenario(file *scenariofile.File, capture *traffic.Capture, credentials aws.Credentials) ([]byte, error) {
	c := &composer{Capture: capture, noted: map[string]bool{}}
	if c.Full {
		c.note("The scenario ends early: %v.", traffic.ErrFull)
	}
	if len(c.Unread) > 0 {
		c.note("The events of %s could not be read. They are not checked, and a call about a resource there may not replay.", listed(c.Unread))
	}
	c.gather()
	c.keepOwn()
	hide := c.hideSecrets(credentials)
	c.makeNamesUnique()
	c.turnPollsIntoWaits()
	c.dropRepeats()
	err := c.write(file, credentials)
	for _, note := range append(c.notes, c.omissions()...) {
		file.Inferred = append(file.Inferred, hide(note))
	}
	if err != nil {
		return nil, err
	}
	if len(file.Steps) == 0 {
		return nil, errEmpty
	}
	file.Format = scenariofile.Format
	return marshal(file)
}

// omissions has a line for each reason, with the operations that were left out for it.
func (c *composer) omissions() (lines []string) {
	byReason := map[string][]string{}
	for _, omission := range slices.SortedFunc(maps.Keys(c.Omitted), func(a, b traffic.Omission) int { return cmp.Compare(a.Operation, b.Operation) }) {
		byReason[omission.Why] = append(byReason[omission.Why], fmt.Sprintf("%s (%d)", omission.Operation, c.Omitted[omission]))
	}
	for _, why := range slices.Sorted(maps.Keys(byReason)) {
		lines = append(lines, fmt.Sprintf("Passed on and left out, since %s: %s.", why, strings.Join(byReason[why], ", ")))
	}
	return lines
}

// marshal keeps the start of a scenario that is too long for a file, since the command may not be one to run twice.
func marshal(file *scenariofile.File) ([]byte, error) {
	text, whole := file.Marshal()
	notes, steps := file.Inferred, len(file.Steps)
	for err := whole; err != nil; text, err = file.Marshal() {
		if file.Steps = file.Steps[:len(file.Steps)*2/3]; len(file.Steps) == 0 {
			return nil, whole
		}
		file.Inferred = append(slices.Clip(notes), fmt.Sprintf("Only the first %d of %d steps are kept: %v", len(file.Steps), steps, whole))
	}
	return text, nil
}

// changeTexts changes every string that can reach the file.
func (c *composer) changeTexts(change func(member, text string) string) {
	for _, e := range c.entries {
		e.Input, e.Reply = mapTexts(e.Input, "", change).(document), mapTexts(e.Reply, "", change).(document)
	}
	histories := map[string][]any{}
	for id, history := range c.Histories {
		histories[change("StackId", id)] = mapTexts(history, "", change).([]any)
	}
	c.Histories = histories
	for _, earlier := range c.Earlier {
		earlier.Resources = mapTexts(earlier.Resources, "", change).([]any)
	}
}

// changeKeys changes the keys of maps that users fill, such as tags. It leaves a key that has only letters,
// which may be a member of the API's.
func (c *composer) changeKeys(change func(key string) string) {
	for _, e := range c.entries {
		for _, object := range objectsIn([]any{e.Input, e.Reply}) {
			for _, key := range slices.Collect(maps.Keys(object)) {
				if changed := change(key); changed != key && strings.ContainsFunc(key, func(r rune) bool { return r < 'A' || r == '_' }) {
					object[changed] = object[key]
					delete(object, key)
				}
			}
		}
	}
}

func hasSuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}

// listed joins names for a note, and counts those past the first few.
func listed(names []string) string {
	const most = 12
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
