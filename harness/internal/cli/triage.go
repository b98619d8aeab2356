package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/repro"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/terminal"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/triage"
	"github.com/cfn-parity/cfn-parity/harness/internal/userfile"
)

type triageFlags struct {
	top              int
	json, repro, out string
}

func (a *app) triageCommand() *cobra.Command {
	var flags triageFlags
	cmd := &cobra.Command{
		Use:   "triage RESULTS [EARLIER]",
		Short: "Group differences by cause, or say what regressed since an earlier run",
		Long: `Groups the differences in a results file, which "run --json" writes, by their cause. The most harmful
causes come first, and among those the ones that affect most scenarios.

Given an earlier results file too, it lists what regressed, what was fixed and what changed,
and exits 1 if anything regressed.`,
		Example: a.examples(
			"triage results.json",
			"triage results.json last-week.json",
			"triage results.json --repro SCENARIO --out bug-report"),
		Args: resultsFiles(2),
		RunE: func(cmd *cobra.Command, files []string) error { return runTriage(cmd, flags, files) },
	}
	cmd.Flags().IntVar(&flags.top, "top", 10, "show the first `N` of each list; 0 shows all")
	cmd.Flags().StringVar(&flags.json, "json", "", "also write everything as JSON to this `file`; - is standard output")
	cmd.Flags().StringVar(&flags.repro, "repro", "", "write the templates and an AWS CLI script that show how the scenario `NAME` differs")
	cmd.Flags().StringVar(&flags.out, "out", "", "the `folder` for --repro (default: repro/NAME)")
	return cmd
}

func runTriage(cmd *cobra.Command, flags triageFlags, files []string) error {
	switch {
	case flags.top < 0:
		return errors.New("--top cannot be negative")
	case flags.repro == "" && flags.out != "":
		return errors.New("--out is for --repro")
	case flags.repro != "" && len(files) > 1:
		return errors.New("--repro takes one results file")
	}
	if err := vetOutputs(output{flag: "json", file: flags.json}); err != nil {
		return err
	}
	runs := make([]*result.Run, len(files))
	for i, file := range files {
		var err error
		if runs[i], err = result.Read(file); err != nil {
			return err
		}
		if reason := runs[i].Incomplete; reason != "" {
			fmt.Fprintf(cmd.ErrOrStderr(), "%s is of a run that ended early: %q\n", file, reason)
		}
	}
	printer := terminal.New(cmd.OutOrStdout())
	switch {
	case flags.repro != "":
		return writeRepro(cmd, runs[0], flags)
	case len(runs) == 1:
		analysis := triage.Analyse(runs[0])
		return present(cmd, flags.json, analysis, func() { printer.Analysis(analysis, flags.top) })
	}
	comparison := triage.Compare(runs[0], runs[1])
	if len(comparison.Added) == len(runs[0].Scenarios) {
		return fmt.Errorf("%s and %s have no scenario in common (if they are shards of one run, merge them with report --json first)", files[0], files[1])
	}
	err := present(cmd, flags.json, comparison, func() { printer.Comparison(comparison, flags.top) })
	if err == nil && len(comparison.Regressed) > 0 {
		return errFailed
	}
	return err
}

// present prints findings, and writes them as JSON if a file is named.
func present[T triage.Analysis | triage.Comparison](cmd *cobra.Command, file string, findings T, show func()) error {
	if file != standardOutput {
		show()
	}
	if file == "" {
		return nil
	}
	content, err := userfile.Marshal(findings)
	if err != nil {
		return err
	}
	return deliver(cmd, file, content)
}

func writeRepro(cmd *cobra.Command, run *result.Run, flags triageFlags) error {
	scenario, err := run.Find(flags.repro)
	if err != nil {
		return err
	}
	files, err := repro.Files(run, scenario)
	if err != nil {
		return err
	}
	folder := flags.out
	if folder == "" {
		folder = filepath.Join("repro", repro.Folder(scenario.Name))
	}
	for _, f := range files {
		if err := deliver(cmd, filepath.Join(folder, f.Name), f.Content); err != nil {
			return err
		}
	}
	script := filepath.Join(folder, repro.Script)
	fmt.Fprintf(cmd.OutOrStdout(), "Run it with: bash %s EMULATOR_URL\n", readable.ShellWord(script))
	return os.Chmod(script, 0o755)
}
