package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/terminal"
	"github.com/cfn-parity/cfn-parity/harness/internal/exploring/search"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/runner"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
	"github.com/cfn-parity/cfn-parity/harness/internal/userfile"
)

// exploreLog writes each finding, and says how the search goes.
type exploreLog struct {
	program  string
	cmd      *cobra.Command
	flags    *exploreFlags
	explorer *search.Explorer
	line     *progress
}

func newExploreLog(program string, cmd *cobra.Command, f *exploreFlags, e *search.Explorer) *exploreLog {
	fmt.Fprintf(cmd.OutOrStdout(), "Exploring %s against %s, with --seed %d.\n", readable.Text(e.Target.Name), e.Against.Name, f.seed)
	if probe := e.Inventor.Abilities.Probe; probe != nil && probe.GaveUp != "" {
		fmt.Fprintf(cmd.OutOrStdout(), "The probe gave up: %s.\n", readable.Text(probe.GaveUp))
	}
	var leftOut []string
	for _, feature := range e.Inventor.LeftOut() {
		leftOut = append(leftOut, string(feature))
	}
	if leftOut != nil {
		fmt.Fprintf(cmd.OutOrStdout(), "The probe rules out: %s.\n", strings.Join(leftOut, ", "))
	}
	fmt.Fprintln(cmd.OutOrStdout())
	return &exploreLog{program, cmd, f, e, newProgress(cmd.ErrOrStderr(), e.Count)}
}

// progress is short, since a line that wraps cannot be written over.
func (l *exploreLog) progress() {
	tally := l.explorer.Tally
	done := histories(tally.Histories)
	if count := l.explorer.Count; count > 0 {
		done = fmt.Sprintf("%d of %s", tally.Histories, histories(count))
	}
	l.line.clear()
	l.line.say(fmt.Sprintf("%s, %s, %s", done, readable.Count(tally.Plays, "play"), readable.Count(tally.Findings, "finding")))
}

func histories(count int) string {
	return strings.Replace(readable.Count(count, "history"), "ys", "ies", 1)
}

func (l *exploreLog) found(f *search.Finding) error {
	file, err := l.write(f)
	if err != nil {
		return err
	}
	repeat := append([]string{l.program, "run", file}, givenFlags(l.cmd, "target", "target-name", "region", "patience")...)
	settle := ""
	if f.Invariant != "" {
		repeat = append(repeat, "--invariants", "strict")
	} else if !f.IsProof() {
		repeat = append(repeat, "--baselines", "strict")
		settle = readable.ShellCommand(l.program, "record", file, "--target", "aws", "--account", "ID")
	}
	l.line.clear()
	terminal.New(l.cmd.OutOrStdout()).Lead(f.Lead,
		readable.Detail{Label: "moves", Text: fmt.Sprintf("%s (%s)", f.Story, readable.Count(f.Calls(), "call"))},
		readable.Detail{Label: "repeat", Text: readable.ShellCommand(repeat...)},
		readable.Detail{Label: "settle", Text: settle})
	return nil
}

// write never replaces a file, which may have been recorded on AWS since. It numbers the name instead.
func (l *exploreLog) write(f *search.Finding) (file string, err error) {
	for name, number := f.File.Name, 2; ; number++ {
		text, err := f.File.Marshal()
		if err != nil {
			return "", err
		}
		file = filepath.Join(l.flags.out, path.Base(f.File.Name)+".json")
		switch existing, err := os.ReadFile(file); {
		case errors.Is(err, fs.ErrNotExist):
			return file, userfile.Write(file, text)
		case err != nil || bytes.Equal(existing, text):
			return file, err
		}
		f.File.Name = fmt.Sprintf("%s-%d", name, number)
	}
}

// sumUp gives the error that the command ends with.
func (l *exploreLog) sumUp(ended error) error {
	l.line.clear()
	out, tally := l.cmd.OutOrStdout(), l.explorer.Tally
	note := func(count int, noun, format string, args ...any) {
		if count > 0 {
			fmt.Fprintf(out, "  "+format+"\n", append([]any{readable.Count(count, noun)}, args...)...)
		}
	}
	statuses, transitions, pairs := l.explorer.Inventor.Coverage.Counts()
	fmt.Fprintf(out, "%s in %s, which reached %d statuses, %d transitions and %d pairs of features, in %s.\n", readable.Count(tally.Findings, "finding"),
		histories(tally.Histories), statuses, transitions, pairs, time.Since(l.line.started).Round(100*time.Millisecond))
	note(tally.Listed, "cause", "%s passed over, since %s lists them", readable.Text(l.flags.gaps))
	note(len(tally.Lacking), "operation", "%s that the target lacks: %s", readable.Text(strings.Join(tally.Lacking, ", ")))
	note(tally.Unrepeated, "difference", "%s did not come again, as in a race")
	note(tally.Untidy, "play", "%s failed to clean up, and may have left something on an emulator")
	unusable := 0
	for _, why := range slices.Sorted(maps.Keys(tally.Unusable)) {
		unusable += tally.Unusable[why]
		note(tally.Unusable[why], "play", "%s stopped on the reference: %s", readable.Text(why))
	}
	switch {
	case errors.Is(ended, context.Canceled):
		return runner.ErrInterrupted
	case errors.Is(ended, search.ErrCornered):
		fmt.Fprintf(out, "  It ended early: %v.\n", ended)
	case ended != nil:
		return ended
	case unusable > 0 && unusable == tally.Histories:
		return fmt.Errorf("%w: the reference played no history to its end", target.ErrUnusable)
	}
	if tally.Findings > 0 {
		return errFailed
	}
	return nil
}
