package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/gaps"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/verdict"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/runner"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenario"
)

type runFlags struct {
	sessionFlags
	baselines, invariants     verdict.Policy
	gaps                      string
	updateGaps, allowProgress bool
	probe                     bool
	repeat                    int
}

func (a *app) runCommand() *cobra.Command { return a.runCommandWith(new(runFlags)) }

func (a *app) runCommandWith(f *runFlags) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run [PATH...]",
		Short: "Check a target against the built-in suites, or the scenario files under PATH",
		Long: `Plays each scenario on the target. It compares the replies with what is known of AWS and with the
scenario's snapshot, and checks the invariants: rules that every reply of CloudFormation keeps.
The exit code is 1 if a scenario fails.

To pass in CI with an emulator that still differs, write its differences to a known-gaps file with
--gaps FILE --update-gaps, and commit that. A run with --gaps FILE then fails only when they change.

--baselines and --invariants say how a difference counts: strict fails the run, advice is
only reported, and off is not checked.`,
		Example: a.examples(
			"run",
			"run --target http://localhost:4566 --label-filter nested",
			"run --target http://localhost:4566 --gaps gaps.json --update-gaps",
			"run --shard 2/4 --json shard2.json",
			"run my-scenarios/"),
		RunE: func(cmd *cobra.Command, paths []string) error {
			relaxCollector()
			s, err := a.openRun(cmd, f, paths)
			if err != nil {
				return err
			}
			defer s.target.Close()
			return s.check(f)
		},
	}
	flags := cmd.Flags()
	f.register(flags)
	flags.Var(&f.baselines, "baselines", "how to count a difference from a baseline, a snapshot recorded on an emulator (default: strict on that same emulator, else advice)")
	flags.Var(&f.invariants, "invariants", "how to count a reply that breaks an invariant (default: strict for the built-in suites on an emulator, else advice)")
	flags.StringVar(&f.gaps, "gaps", "", "accept the differences that this known-gaps `file` lists")
	flags.BoolVar(&f.updateGaps, "update-gaps", false, "rewrite the known-gaps file with the differences that this run finds")
	flags.BoolVar(&f.allowProgress, "allow-progress", false, "do not fail a scenario just because some of its known gaps are fixed")
	flags.BoolVar(&f.probe, "probe", true, "first find an emulator's broken basics, and work round them (see the probe command); --probe=false sends every call as written")
	flags.IntVar(&f.repeat, "repeat", 1, "run each scenario `N` times, and report those that vary as flaky")
	return cmd
}

// openRun reads every input before it calls the target.
func (a *app) openRun(cmd *cobra.Command, f *runFlags, paths []string) (*session, error) {
	switch {
	case f.repeat < 1:
		return nil, errors.New("--repeat must be at least 1")
	case f.updateGaps && f.gaps == "":
		return nil, errors.New("--update-gaps needs --gaps FILE")
	case f.allowProgress && f.gaps == "":
		return nil, errors.New("--allow-progress needs --gaps FILE")
	case f.gaps != "" && slices.Contains([]string{filepath.Clean(f.json), filepath.Clean(f.junit)}, filepath.Clean(f.gaps)):
		return nil, fmt.Errorf("%s cannot hold both the known gaps and the results", f.gaps)
	}
	s, err := a.newSession(cmd, &f.sessionFlags, paths)
	if err != nil {
		return nil, err
	}
	s.checker.Baselines, s.checker.Invariants, s.checker.Repeat = f.baselines, f.invariants, f.repeat
	s.checker.AllowProgress = f.allowProgress
	s.keepCalls = f.updateGaps // causes are found from them
	if f.gaps != "" {
		if s.checker.Gaps, err = gaps.Open(f.gaps, f.targetName(), f.updateGaps); err != nil {
			return nil, err
		}
	}
	if err := s.vetSnapshots(); err != nil {
		return nil, err
	}
	if err := s.connect(cmd.Context()); err != nil || !f.probe {
		return s, err
	}
	return s, s.probeFirst(cmd.Context(), f.updateGaps)
}

// vetSnapshots checks the user's folder of snapshots, if there is one.
func (s *session) vetSnapshots() error {
	if s.flags.snapshots == "" || runner.IsWorker() {
		return nil
	}
	if err := requireFolder("--snapshots", s.flags.snapshots); err != nil {
		return err
	}
	return s.readSnapshots()
}

// readSnapshots finds one that is malformed, before anything is created.
func (s *session) readSnapshots() error {
	for _, d := range s.scenarios {
		if _, err := s.checker.Snapshots.Load(d.ID, d.Formerly...); err != nil {
			return err
		}
	}
	return nil
}

// requireFolder passes a flag that was not given.
func requireFolder(flag, path string) error {
	if info, err := os.Stat(path); path != "" && (err != nil || !info.IsDir()) {
		return fmt.Errorf("%s %s: no such folder", flag, path)
	}
	return nil
}

func (s *session) check(f *runFlags) error {
	var stalls stallCounter
	byID := scenario.ByID(s.all)
	run, ended := s.execute(s.cmd.Context(), s.checker.Check, func(finished *result.Scenario) error {
		if !f.updateGaps {
			s.checker.ApplyGaps(byID[finished.Name], finished)
			s.printer.Scenario(finished)
		}
		return stalls.add(finished)
	})
	if run == nil {
		return ended
	}
	if f.updateGaps {
		ended = s.updateGaps(run, ended)
	}
	return s.finish(run, ended, func() {
		if file := s.checker.Gaps; file.IsOld() {
			fmt.Fprintf(s.cmd.OutOrStdout(), "Note: %s is from an earlier release, so what has been added or revised since cannot fail this run.\n"+
				"Run once with --update-gaps, and commit the file, to be held to that too.\n\n", readable.Text(file.Path))
		}
		s.noteProgress(run)
		s.printer.Summary(run)
	})
}

// noteProgress says how many scenarios pass only because --allow-progress is given.
func (s *session) noteProgress(run *result.Run) {
	count := 0
	for i := range run.Scenarios {
		if strings.HasPrefix(run.Scenarios[i].Reason, verdict.Progress) {
			count++
		}
	}
	if count > 0 {
		fmt.Fprintf(s.cmd.OutOrStdout(), "Progress: %s did better than %s says, and may fall back unnoticed.\n"+
			"Run once with --update-gaps, and commit the file, to be held to it.\n\n", readable.Count(count, "scenario"), readable.Text(s.checker.Gaps.Path))
	}
}

// updateGaps leaves the file alone if the run ended early, since a dying
// target's errors are not gaps.
func (s *session) updateGaps(run *result.Run, ended error) error {
	if ended != nil {
		return fmt.Errorf("%w; the known gaps were not updated", ended)
	}
	summary, err := s.checker.UpdateGaps(run, s.all)
	if err != nil {
		run.Incomplete = err.Error()
		return err
	}
	for i := range run.Scenarios {
		s.printer.Scenario(&run.Scenarios[i])
	}
	fmt.Fprintln(s.cmd.OutOrStdout(), summary)
	return nil
}
