package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/snapshot"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/verdict"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/report"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/terminal"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/runner"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenario"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
)

// errWorkerDone ends a copy of the process, whose parent does the reporting.
var errWorkerDone = errors.New("the worker has finished")

// session is a command's run of some scenarios on one target. A command calls
// newSession, connect, execute and finish, in that order.
type session struct {
	app     *app
	cmd     *cobra.Command
	flags   *sessionFlags
	printer *terminal.Printer
	// stdout is for a file named "-". If there is one, all else goes to standard error.
	stdout io.Writer
	// all holds every scenario, and scenarios those to run.
	all, scenarios []*scenario.Definition
	shard          *result.Shard
	// checker has no Target or Player until connect.
	checker *verdict.Checker
	target  *target.Target
	// ledger is the ledger's folder, or empty if it is kept in memory.
	ledger string
	// rank, if set, says which scenarios run first.
	rank func(*scenario.Definition) int
	// keepCalls keeps each scenario's calls even if no results file is written.
	keepCalls bool
}

// newSession vets the flags and reads the scenarios. It calls no target.
func (a *app) newSession(cmd *cobra.Command, flags *sessionFlags, paths []string) (*session, error) {
	stdout := cmd.OutOrStdout()
	if flags.json == standardOutput || flags.junit == standardOutput {
		cmd.SetOut(cmd.ErrOrStderr())
	}
	s := &session{
		app: a, cmd: cmd, flags: flags, stdout: stdout, printer: terminal.New(cmd.OutOrStdout()),
		checker: &verdict.Checker{Snapshots: snapshot.Store{Dir: flags.snapshots, Embedded: a.Snapshots}},
	}
	s.printer.Verbose = flags.verbose
	err := flags.vet()
	if err == nil {
		s.all, s.scenarios, err = flags.choose(paths)
	}
	if err == nil {
		err = s.keepShard()
	}
	return s, err
}

// connect opens the target. The caller closes it.
func (s *session) connect(ctx context.Context) (err error) {
	if s.ledger, err = s.flags.ledgerDir(s.cmd.Name() == "record"); err != nil {
		return err
	}
	if s.target, err = s.app.openTarget(ctx, &s.flags.targetFlags); err != nil {
		return err
	}
	s.checker.Target, s.checker.Player = s.target, newPlayer(s.target, s.ledger)
	s.checker.Player.Invariants = s.checker.Invariants != verdict.Off
	return nil
}

// execute runs the scenarios. Perform may run in another process. Finished runs
// in this one, and may change the result before it is kept. If the run ends
// early there is an error and also a run, marked incomplete. In another process
// there is no run.
func (s *session) execute(ctx context.Context, perform runner.Perform, finished func(*result.Scenario) error) (*result.Run, error) {
	run := &result.Run{
		Format: result.Format, Target: s.target.Name, Region: s.target.Identity.Region,
		Version: s.app.version(), Started: time.Now(), Shard: s.shard, Probe: s.checker.Basics.Probe, Scenarios: []result.Scenario{},
	}
	if s.target.Kind == target.KindEmulator {
		run.Endpoint = s.target.Endpoint
	}
	progress := newProgress(s.cmd.ErrOrStderr(), len(s.scenarios))
	err := runner.Run(ctx, runner.Config{
		Scenarios: s.scenarios, Procs: s.procs(), Seed: s.flags.seed, Rank: s.rank, Abandon: s.app.abandon, Briefing: result.JSON(run.Probe),
		Perform: func(ctx context.Context, d *scenario.Definition) (result.Scenario, error) {
			performed, err := perform(ctx, d)
			performed.Repeat = s.repeatCommand(d)
			if s.flags.json == "" && !s.keepCalls {
				performed.Calls = nil
			}
			return performed, err
		},
		Finished: func(performed result.Scenario) error {
			progress.clear()
			err := finished(&performed)
			run.Scenarios = append(run.Scenarios, performed)
			progress.show(len(run.Scenarios))
			return err
		},
	})
	progress.clear()
	if runner.IsWorker() {
		return nil, errWorkerDone
	}
	if ctx.Err() != nil || err == nil && len(run.Scenarios) < len(s.scenarios) {
		err = runner.ErrInterrupted
	}
	if err != nil {
		run.Incomplete = fmt.Sprintf("%v, after %d of %d scenarios", err, len(run.Scenarios), len(s.scenarios))
	}
	s.answerForBasics(run, func(added *result.Scenario) { _ = finished(added) }) // too late to end the run early
	run.Seconds = time.Since(run.Started).Seconds()
	slices.SortFunc(run.Scenarios, func(a, b result.Scenario) int { return strings.Compare(a.Name, b.Name) })
	return run, err
}

func (s *session) procs() int {
	// Another process pays for its start only if it has this many scenarios to run.
	const worthAProcess = 25
	switch {
	case s.flags.procs > 0:
		return s.flags.procs
	case s.flags.kind() == target.KindEmbedded:
		// Two more than the cores, since a few scenarios sleep until a timeout.
		return max(1, min(runtime.GOMAXPROCS(0)+2, len(s.scenarios)/worthAProcess))
	case s.flags.kind() == target.KindAWS: // they mostly wait, and 16 that poll stay under AWS's rate
		return min(max(len(s.scenarios)/10, 4), 16)
	default:
		return 1
	}
}

// repeatCommand gives the command that runs one scenario as this session does.
func (s *session) repeatCommand(d *scenario.Definition) string {
	words := append([]string{s.app.Name, s.cmd.Name()},
		givenFlags(s.cmd, "target", "target-name", "region", "account", "profile", "patience", "snapshots", "baselines", "invariants", "gaps", "probe")...)
	if d.IsFile() {
		return readable.ShellCommand(append(words, d.File)...)
	}
	return readable.ShellCommand(append(words, "--focus", "^"+regexp.QuoteMeta(d.ID)+"$")...)
}

// finish writes the results, and only then sums them up, so that a run whose results
// are lost never says that it passed. It gives the error that the command ends with.
func (s *session) finish(run *result.Run, ended error, sumUp func()) error {
	s.checker.Collect(run, s.all)
	s.printer.Findings(run)
	if err := s.writeResults(run); err != nil {
		return err
	}
	if sumUp(); ended == nil && !run.Passes() {
		return errFailed
	}
	return ended
}

// writeResults writes the files that the flags ask for.
func (s *session) writeResults(run *result.Run) error {
	if s.flags.json != "" {
		if err := writeOutput(s.stdout, s.flags.json, run.Encode()); err != nil {
			return err
		}
	}
	if s.flags.junit == "" {
		return nil
	}
	data, err := report.JUnit([]*result.Run{run})
	if err != nil {
		return err
	}
	return writeOutput(s.stdout, s.flags.junit, data)
}

// silenceWorker leaves all output to the first process.
func silenceWorker(root *cobra.Command) {
	if runner.IsWorker() {
		root.SetOut(io.Discard)
		root.SetErr(io.Discard)
	}
}
