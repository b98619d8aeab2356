package cli

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/verdict"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
	"github.com/cfn-parity/cfn-parity/harness/internal/recording/recorder"
)

// defaultSnapshots is where a checkout keeps the snapshots that get built in.
const defaultSnapshots = "snapshots"

type recordFlags struct {
	sessionFlags
	verify, missing, dryRun bool
	summary                 string
	budget                  time.Duration
}

func (a *app) recordCommand() *cobra.Command {
	f := new(recordFlags)
	cmd := &cobra.Command{
		Use:   "record [PATH...]",
		Short: "Record snapshots of the built-in suites, or fill in the scenario files under PATH",
		Long: `Plays each scenario twice, and keeps the target's replies if both plays agree and hold no secret.

Snapshots go to --snapshots (default ./snapshots). Scenario files are rewritten in place.
A snapshot from AWS is a recording, and a match with it is parity. A snapshot from an emulator is only
a baseline: it shows when that emulator changes, and it never replaces a recording.

--target aws creates real resources, and deletes them again. Try --dry-run first.`,
		Example: a.examples(
			"record --target aws --dry-run",
			"record --target aws --account 123456789012 --missing",
			"record --target aws --account 123456789012 --budget 20m",
			"record --target http://localhost:4566 --target-name mine --snapshots baselines",
			"record my-scenarios/"),
		RunE: func(cmd *cobra.Command, paths []string) error {
			if f.budget < 0 || f.budget > 0 && f.kind() != target.KindAWS {
				return errors.New("--budget takes a time above zero, and is for --target aws")
			}
			f.snapshots = cmp.Or(f.snapshots, defaultSnapshots)
			relaxCollector()
			s, err := a.newSession(cmd, &f.sessionFlags, paths)
			if err != nil {
				return err
			}
			s.checker.Invariants = verdict.Advice
			return s.record(f, len(paths) == 0)
		},
	}
	flags := cmd.Flags()
	f.register(flags)
	flags.BoolVar(&f.missing, "missing", false, "record only the scenarios whose snapshot is absent, out of date, or a baseline from another target")
	flags.DurationVar(&f.budget, "budget", 0, "on AWS, like --missing, but record only as much as fits in this time, such as 20m, most informative first")
	flags.BoolVar(&f.verify, "verify", true, "play each scenario again, and write nothing unless it matches")
	flags.StringVar(&f.summary, "summary", "recording.md", "on AWS, write to this Markdown `file` which facts AWS confirmed or refuted, and which scenarios stopped early")
	flags.BoolVar(&f.dryRun, "dry-run", false, "list the scenarios and the resource types that they create, estimate the time, and leave the target alone")
	return cmd
}

func (s *session) record(f *recordFlags, builtIn bool) error {
	ctx, out := s.cmd.Context(), s.cmd.OutOrStdout()
	if err := vetOutputs(append(f.outputs(), output{flag: "summary", file: f.summary})...); err != nil {
		return err
	}
	if builtIn {
		if err := s.readSnapshots(); err != nil {
			return err
		}
	}
	if !f.dryRun {
		if err := s.connect(ctx); err != nil {
			return err
		}
		defer s.target.Close()
	}
	if err := s.prepareRecording(f); err != nil || f.dryRun {
		return err
	}
	if len(s.scenarios) == 0 {
		fmt.Fprintln(out, "Nothing is missing.")
		return nil
	}
	record := (&recorder.Recorder{Checker: s.checker, Ledger: s.ledger, Verify: f.verify}).Record
	if f.budget > 0 {
		s.rank = headlineFirst
	}
	var stalls stallCounter
	run, ended := s.execute(ctx, until(f.budget, record), func(finished *result.Scenario) error {
		s.printRecorded(out, finished)
		return stalls.add(finished)
	})
	if run == nil {
		return ended
	}
	var unwritten error
	ended = s.finish(run, ended, func() {
		if s.printRecording(out, run, builtIn); s.target.Kind == target.KindAWS {
			unwritten = s.sumUpLessons(out, run, f.summary)
		}
	})
	return cmp.Or(unwritten, ended)
}
