package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/report"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/terminal"
	"github.com/cfn-parity/cfn-parity/harness/internal/userfile"
)

const defaultPage = "parity-report.html"

type reportFlags struct {
	html, markdown, junit, json string
	check                       bool
}

func (a *app) reportCommand() *cobra.Command {
	var flags reportFlags
	cmd := &cobra.Command{
		Use:   "report RESULTS...",
		Short: "Merge shards, compare targets, and write HTML, Markdown or JUnit",
		Long: `Reads the results files that "run --json" wrote. Files of one target are merged, and a
missing or doubled shard is an error. Files of several targets are compared side by side.

With no output flag it writes ` + defaultPage + `. To write to standard output, give - as the file.`,
		Example: a.examples(
			"report results.json",
			"report shard-*.json --json merged.json --markdown summary.md --check",
			"report moto.json embedded.json --html scoreboard.html"),
		Args: resultsFiles(-1),
		RunE: func(cmd *cobra.Command, files []string) error { return writeReports(cmd, flags, files) },
	}
	cmd.Flags().StringVar(&flags.html, "html", "", "write one self-contained page to this `file`")
	cmd.Flags().StringVar(&flags.markdown, "markdown", "", "write a summary for a pull request or a job to this `file`")
	cmd.Flags().StringVar(&flags.junit, "junit", "", "write JUnit XML to this `file`")
	cmd.Flags().StringVar(&flags.json, "json", "", "write the merged results of one target to this `file`")
	cmd.Flags().BoolVar(&flags.check, "check", false, "exit 1 if any of the runs failed")
	return cmd
}

// resultsFiles requires at least one argument and, unless most is negative, no more than that.
func resultsFiles(most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) == 0:
			return fmt.Errorf("%s needs a results file: write one with %q", cmd.Name(), cmd.Root().Name()+" run --json FILE")
		case most >= 0 && len(args) > most:
			return fmt.Errorf("%s takes at most %d results files: merge shards first, with %q", cmd.Name(), most, cmd.Root().Name()+" report --json FILE")
		}
		return nil
	}
}

// reportOutput is a file to write, and the way to make its content.
type reportOutput struct {
	output
	render func([]*result.Run) ([]byte, error)
}

func (f reportFlags) outputs() ([]reportOutput, error) {
	outputs := slices.DeleteFunc([]reportOutput{
		{output{"json", f.json, userfile.Results}, mergedResults},
		{output{flag: "html", file: f.html}, report.HTML},
		{output{flag: "markdown", file: f.markdown}, report.Markdown},
		{output{flag: "junit", file: f.junit}, report.JUnit},
	}, func(o reportOutput) bool { return o.file == "" })
	if len(outputs) == 0 {
		outputs = append(outputs, reportOutput{output{flag: "html", file: defaultPage}, report.HTML})
	}
	var files []output
	for _, o := range outputs {
		files = append(files, o.output)
	}
	return outputs, vetOutputs(files...)
}

func mergedResults(runs []*result.Run) ([]byte, error) {
	if len(runs) > 1 {
		return nil, fmt.Errorf("--json holds one target, but these results are of %q and %q", runs[0].Target, runs[1].Target)
	}
	return runs[0].Encode(), nil
}

func writeReports(cmd *cobra.Command, flags reportFlags, files []string) error {
	outputs, err := flags.outputs()
	if err != nil {
		return err
	}
	runs, err := result.ReadAll(files)
	if err != nil {
		return err
	}
	for _, o := range outputs {
		content, err := o.render(runs)
		if err != nil {
			return err
		}
		if err := deliver(cmd, o.file, content); err != nil {
			return err
		}
	}
	if !slices.ContainsFunc(outputs, func(o reportOutput) bool { return o.file == standardOutput }) {
		for _, run := range runs {
			terminal.New(cmd.OutOrStdout()).Summary(run)
		}
	}
	if flags.check && slices.ContainsFunc(runs, func(r *result.Run) bool { return !r.Passes() }) {
		return errFailed
	}
	return nil
}
