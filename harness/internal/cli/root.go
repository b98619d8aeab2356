package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"net/http"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/runner"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
)

// Exit codes.
const (
	exitOK       = 0
	exitFailed   = 1
	exitUsage    = 2
	exitUnusable = 3
	// exitInterrupted is what a shell gives a program that Ctrl-C ended.
	exitInterrupted = 130
)

// errFailed ends a command that has already shown a parity failure.
var errFailed = errors.New("a parity failure")

// Program is what a binary brings to the command line.
type Program struct {
	// Name is the command's name.
	Name    string
	Version string
	// Snapshots holds the embedded snapshots. It may be nil.
	Snapshots fs.FS
	// Emulator makes the built-in emulator. It may be nil.
	Emulator func() http.Handler
	// ServeFlags are further flags of the command serve. It may be nil.
	ServeFlags *flag.FlagSet
	// EmulatorFlags are further flags of every command that can start the emulator. It may be nil.
	EmulatorFlags *flag.FlagSet
}

// app is what every command shares.
type app struct {
	Program
	// abandon ends at a second interrupt.
	abandon context.Context
}

// Main runs the command that args name, and gives its exit code.
func Main(program Program, args []string) int {
	ctx, abandon := watchSignals()
	root := (&app{program, abandon}).rootCommand()
	root.SetArgs(args)
	silenceWorker(root)
	return exitCode(root.ExecuteContext(ctx), root)
}

func (a *app) commands() []*cobra.Command {
	return []*cobra.Command{
		a.triageCommand(),
		a.reportCommand(),
		a.runCommand(),
		a.probeCommand(),
		a.exploreCommand(),
		a.recordCommand(),
		a.captureCommand(),
		a.sweepCommand(),
		a.listCommand(),
		a.serveCommand(),
		a.versionCommand(),
	}
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   a.Name,
		Short: "Check that an emulator behaves as AWS does",
		Long: `Checks that a CloudFormation emulator behaves as AWS does.

A scenario is a series of API calls. "record" plays it and keeps the replies as a snapshot.
"run" plays it on a target, which is AWS or any emulator, and reports what differs. To see that
work on the built-in emulator, give "run" with no flags.

Exit codes: 0 all as expected, 1 a parity failure, 2 bad usage or input, 3 the target could not be used.
Every flag can also be set by a variable: PARITY_TARGET_NAME for --target-name, and so on.`,
		Version:           a.version(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error { return flagsFromEnvironment(cmd.Flags()) },
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w (see %s --help)", err, cmd.CommandPath())
	})
	root.AddCommand(a.commands()...)
	for _, cmd := range root.Commands() {
		if cmd.Name() == "serve" || cmd.Flags().Lookup("target") != nil {
			cmd.Flags().AddGoFlagSet(a.EmulatorFlags)
		}
		completeFlags(cmd)
	}
	refuseUnknownTopics(root)
	return root
}

// refuseUnknownTopics makes bad usage of "help typo" and "completion typo",
// which cobra answers with help and exit code 0.
func refuseUnknownTopics(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Args = func(_ *cobra.Command, topic []string) error {
				_, _, err := root.Find(topic)
				return err
			}
		case "completion":
			cmd.Args = cobra.ArbitraryArgs
			cmd.RunE = func(*cobra.Command, []string) error {
				return errors.New("completion needs a shell: bash, fish, powershell or zsh")
			}
		}
	}
}

// examples gives the examples of a command's help.
func (a *app) examples(commands ...string) string {
	return "  " + a.Name + " " + strings.Join(commands, "\n  "+a.Name+" ")
}

func exitCode(err error, root *cobra.Command) int {
	if code, isAnothers := errors.AsType[passedOn](err); isAnothers {
		return int(code)
	}
	switch {
	case err == nil || errors.Is(err, errWorkerDone):
		return exitOK
	case errors.Is(err, errFailed):
		return exitFailed
	}
	root.PrintErrf("%s: %v\n", root.Name(), err)
	switch {
	case errors.Is(err, runner.ErrInterrupted) || errors.Is(err, context.Canceled):
		return exitInterrupted
	case errors.Is(err, target.ErrUnusable):
		return exitUnusable
	default:
		return exitUsage
	}
}
