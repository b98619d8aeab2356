package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/aws/smithy-go"
	"github.com/spf13/cobra"

	"github.com/cfn-parity/cfn-parity/harness/internal/capturing/history"
	"github.com/cfn-parity/cfn-parity/harness/internal/capturing/rebuild"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenario"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenariofile"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
	"github.com/cfn-parity/cfn-parity/harness/internal/userfile"
)

type captureFlags struct {
	targetFlags
	events, parameters              []string
	stack, template, operation, out string
	list                            bool
}

func (a *app) captureCommand() *cobra.Command {
	f := new(captureFlags)
	cmd := &cobra.Command{
		Use:   "capture [flags] [-- COMMAND...]",
		Short: "Turn a tool's work, or a stack's history, into a scenario",
		Long: `Writes a scenario file in one of two ways.

From a tool: give its command after --. It runs behind a proxy to --target, and its output and exit code
pass through. The scenario makes the same calls under other names, and expects the same answers.

From a stack's events: give --events, or --stack and a --target. The scenario repeats one operation of
the stack. It makes the same resources fail, and expects the same rollback to follow. Check an emulator
with it by "run", or try a recovery after "serve --load".`,
		Example: a.examples(
			"capture --out deploy.json -- aws cloudformation deploy --stack-name app --template-file app.yaml",
			"capture --out deploy.json --target aws --account 123456789012 -- cdk deploy",
			"capture --events events.json --out failure.json",
			"capture --events events.json --template app.yaml --parameter Stage=prod --out failure.json",
			"capture --stack app --target aws --account 123456789012 --out failure.json"),
		Args: func(cmd *cobra.Command, args []string) error {
			switch dash := cmd.ArgsLenAtDash(); {
			case len(args) > 0 && dash != 0:
				return fmt.Errorf("%q is not a flag: a command to capture goes after --", args[0])
			case len(args) == 0 && dash == 0:
				return errors.New("give a command after --")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, command []string) error {
			if len(command) > 0 {
				return a.captureTool(cmd.Context(), cmd.ErrOrStderr(), f, command)
			}
			if f.out == standardOutput {
				return a.capture(cmd.Context(), cmd.OutOrStdout(), cmd.ErrOrStderr(), f)
			}
			return a.capture(cmd.Context(), cmd.OutOrStdout(), cmd.OutOrStdout(), f)
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&f.events, "events", nil, "a `file` with the output of describe-stack-events; - is standard input; repeat it for nested stacks")
	flags.StringVar(&f.stack, "stack", "", "the `name` or id of a stack to read from --target, or to choose in --events")
	flags.StringVar(&f.template, "template", "", "the stack's template `file` (default: one made from the events)")
	flags.StringArrayVar(&f.parameters, "parameter", nil, "a parameter of the template, as `KEY=VALUE`; may be repeated")
	flags.StringVar(&f.operation, "operation", "", "the `number` or OperationId of the operation (default: the last that failed)")
	flags.BoolVar(&f.list, "list", false, "list the operations, and write nothing")
	flags.StringVar(&f.out, "out", "", "write the scenario to this `file`; - is standard output")
	f.registerForReading(flags)
	flags.SortFlags = false
	return cmd
}

func (f *captureFlags) vet() error {
	switch {
	case f.events == nil && (f.stack == "" || f.kind() == target.KindEmbedded):
		return errors.New("give --events FILE, or --stack NAME with a --target to read it from, or a command after --")
	case f.out == "" && !f.list:
		return errors.New("give --out FILE for the scenario")
	case f.parameters != nil && f.template == "" && f.events != nil:
		return errors.New("--parameter needs --template")
	}
	for _, input := range append([]string{f.template}, f.events...) {
		if sameFile(input, f.out) {
			return fmt.Errorf("--out would overwrite %s", input)
		}
	}
	return vetOutputs(output{"out", f.out, userfile.Scenario})
}

func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, otherErr := os.Stat(b)
	return err == nil && otherErr == nil && os.SameFile(first, second)
}

func (a *app) capture(ctx context.Context, stdout, notes io.Writer, f *captureFlags) error {
	if err := f.vet(); err != nil {
		return err
	}
	request, err := f.request()
	if err != nil {
		return err
	}
	var evidence result.Evidence
	if request.History, evidence, err = a.history(ctx, f); err != nil {
		return err
	}
	operations := request.History.Operations()
	if f.list {
		for _, o := range operations {
			fmt.Fprintln(stdout, readable.Text(o.String()))
		}
		return nil
	}
	if request.Episode, err = history.Episode(operations, f.operation); err != nil {
		return fmt.Errorf("--operation: %w", err)
	}
	file, err := rebuild.Scenario(request)
	if err != nil {
		return errors.New(readable.Text(err.Error()))
	}
	file.Evidence, file.Source = evidence.Kind, evidence.Source
	file.Name = capturedName(f.out, request.History.Root.Name)
	text, err := file.Marshal()
	if err != nil {
		return err
	}
	if err := writeOutput(stdout, f.out, text); err != nil {
		return err
	}
	a.describeCapture(notes, f.out, file, request.Episode[len(request.Episode)-1], len(operations))
	return nil
}

// capturedName names a scenario after its file, or else after its subject.
func capturedName(path, subject string) string {
	title := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	return "captured/" + cmp.Or(scenario.Slug(title), scenario.Slug(subject), "stack")
}

func (f *captureFlags) request() (request rebuild.Request, err error) {
	request.Parameters = map[string]string{}
	for i, parameter := range f.parameters {
		key, value, found := strings.Cut(parameter, "=")
		if !found {
			return request, fmt.Errorf("--parameter number %d is not KEY=VALUE", i+1)
		}
		request.Parameters[key] = value
	}
	if f.template == "" {
		return request, nil
	}
	body, err := userfile.Kind{Name: "template", MaxMiB: 1}.ReadText(f.template)
	if err != nil {
		return request, err
	}
	if request.Template, err = rebuild.ParseTemplate(string(body)); err != nil {
		return request, fmt.Errorf("%s: %w", userfile.NameOf(f.template), err)
	}
	return request, nil
}

// history also says what the events are worth. An emulator's make only a baseline.
func (a *app) history(ctx context.Context, f *captureFlags) (*history.History, result.Evidence, error) {
	evidence := result.Evidence{Kind: result.History}
	if f.events != nil {
		h, err := history.Read(f.events, f.stack)
		evidence.Source = "the events saved in " + filepath.Base(userfile.NameOf(f.events[0]))
		return h, evidence, err
	}
	t, err := a.openTarget(ctx, &f.targetFlags)
	if err != nil {
		return nil, evidence, err
	}
	defer t.Close()
	h, err := history.Fetch(ctx, t.Config, f.stack)
	if refusal, refused := errors.AsType[smithy.APIError](err); refused && refusal.ErrorCode() == "ValidationError" {
		return nil, evidence, fmt.Errorf("--stack: %s (a deleted stack answers only to its id)", readable.Text(refusal.ErrorMessage()))
	} else if err != nil {
		return nil, evidence, unusable(ctx, err)
	}
	if evidence.Source = "the stack " + h.Root.Name + " on AWS"; t.Kind != target.KindAWS {
		evidence = result.Evidence{Kind: result.Baseline, Source: t.Name}
	}
	return h, evidence, nil
}

func (a *app) describeCapture(out io.Writer, path string, file *scenariofile.File, chosen *history.Operation, operations int) {
	fmt.Fprintf(out, "Captured operation %d of %d. %s\n", chosen.Number, operations, readable.Text(file.About))
	if !chosen.Failed() {
		fmt.Fprintln(out, "Nothing failed in it.")
	}
	fmt.Fprintln(out, "\nInferred:")
	for _, note := range file.Inferred {
		fmt.Fprintln(out, " ", readable.Text(note))
	}
	if path != standardOutput {
		fmt.Fprintf(out, "\nCheck it:       %s\nTry a recovery: %s\n", readable.ShellCommand(a.Name, "run", path), readable.ShellCommand(a.Name, "serve", "--load", path))
	}
}
