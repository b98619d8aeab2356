package cli

import (
	"context"
	"fmt"
	"os"

	"github.com/onsi/ginkgo/v2"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/terminal"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/runner"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenario"
)

// Test is the command "run" for "go test" and "ginkgo". It takes its flags from
// the environment, and leaves reporting to Ginkgo, whose own flags may narrow the selection further.
func Test(t ginkgo.GinkgoTestingT, program Program) {
	s, err := (&app{Program: program}).openTest()
	if err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", program.Name, err)
		t.Fail()
		return
	}
	defer s.target.Close()
	run := &result.Run{Incomplete: "Ginkgo may have run only a part"}
	runner.Test(t, s.scenarios, func(ctx context.Context, d *scenario.Definition) (result.Scenario, error) {
		finished, err := s.checker.Check(ctx, d)
		finished.Repeat, finished.Calls = s.repeatCommand(d), nil
		s.checker.ApplyGaps(d, &finished)
		run.Scenarios = append(run.Scenarios, finished)
		return finished, err
	}, terminal.Describe)
	s.answerForBasics(run, func(added *result.Scenario) {
		s.checker.ApplyGaps(scenario.ByID(s.all)[added.Name], added)
		if s.printer.Scenario(added); added.Fails() {
			t.Fail()
		}
	})
	// A finding belongs to no one spec.
	s.checker.Collect(run, s.all)
	if s.printer.Findings(run); run.FailedFindings() > 0 {
		t.Fail()
	}
}

func (a *app) openTest() (*session, error) {
	var flags runFlags
	cmd := a.runCommandWith(&flags)
	cmd.Flags().AddGoFlagSet(a.EmulatorFlags)
	cmd.SetContext(context.Background())
	if err := flagsFromEnvironment(cmd.Flags()); err != nil {
		return nil, err
	}
	return a.openRun(cmd, &flags, nil)
}
