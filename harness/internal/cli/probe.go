package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/runner"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenario"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
)

func (a *app) probeCommand() *cobra.Command {
	var f sessionFlags
	cmd := &cobra.Command{
		Use:   "probe",
		Short: "Find out whether an emulator has the basic things that most scenarios rely on",
		Long: `Tries the basic things that most scenarios rely on, such as naming a stack by its id. For each that
fails, it says whether scenarios can work round it. "run" begins with the same probe when its
target is a URL. The exit code is 1 unless every one of them works.`,
		Example: a.examples("probe --target http://localhost:4566", "probe --target http://localhost:4566 --json -"),
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return a.probe(cmd, &f) },
	}
	f.targetFlags.register(cmd.Flags())
	cmd.Flags().StringVar(&f.json, "json", "", "write what was found to this `file`; - is standard output")
	for _, name := range []string{"account", "profile"} {
		cmd.Flag(name).Hidden = true
	}
	return cmd
}

func (a *app) probe(cmd *cobra.Command, f *sessionFlags) error {
	if f.kind() == target.KindAWS {
		return errors.New("the probe is for emulators: scenarios always go to AWS as they are written")
	}
	s, err := a.newSession(cmd, f, nil)
	if err == nil {
		err = s.connect(cmd.Context())
	}
	if err != nil {
		return err
	}
	defer s.target.Close()
	if err := s.checker.RunProbe(cmd.Context(), s.all); err != nil {
		return err
	}
	found := s.checker.Basics.Probe
	if found == nil {
		return errors.New("this program lacks the built-in suites, which the probe is a part of")
	}
	if f.json != "" {
		if err := writeOutput(s.stdout, f.json, result.LayOut(found, 1)); err != nil {
			return err
		}
	}
	s.printer.Probe(s.target.Name, found)
	if slices.ContainsFunc(found.Basics, func(b result.Basic) bool { return b.State != result.Works }) {
		return errFailed
	}
	return nil
}

// probeFirst probes another's emulator before built-in scenarios run on it. The run's
// other processes are told what the first one found.
func (s *session) probeFirst(ctx context.Context, updatingGaps bool) error {
	s.checker.Basics.Afresh = updatingGaps
	switch {
	case s.target.Kind != target.KindEmulator || !slices.ContainsFunc(s.scenarios, func(d *scenario.Definition) bool { return d.BuiltIn }):
	case runner.IsWorker():
		if err := json.Unmarshal(runner.Briefing(), &s.checker.Basics.Probe); err != nil {
			return fmt.Errorf("reading the first process's probe: %w", err)
		}
	default:
		// The run itself reports a target that has died, or an interrupt, and keeps its results.
		_ = s.checker.RunProbe(ctx, s.all)
	}
	return nil
}

// answerForBasics adds to a run the scenario that shows each broken basic which the run has worked round, so
// that the fault counts against the target even if that scenario was not selected.
func (s *session) answerForBasics(run *result.Run, finished func(*result.Scenario)) {
	byID := scenario.ByID(s.all)
	s.checker.Answer(run, func(played *result.Scenario) {
		played.Repeat = s.repeatCommand(byID[played.Name])
		finished(played)
	})
}
