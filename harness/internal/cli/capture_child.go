package cli

import (
	"context"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"golang.org/x/term"
)

// childGrace is how long a command has to end after a second signal, before it is killed.
const childGrace = 10 * time.Second

// runChild runs a command on this program's own input and output, and gives its exit code as a shell would.
// It waits for the command whatever signal comes, so that a tool can finish its calls.
func runChild(ctx, abandon context.Context, command []string, environment func(inherited []string) []string) (int, error) {
	cmd := exec.CommandContext(abandon, command[0], command[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.Env = os.Stdin, os.Stdout, os.Stderr, environment(os.Environ())
	cmd.Cancel, cmd.WaitDelay = func() error { return nil }, childGrace
	signals := stopSignals()
	defer close(signals)
	defer signal.Stop(signals)
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	go func() {
		// A terminal sends Ctrl-C to the command too, and Terraform takes a second one as an order to drop everything.
		atTerminal := slices.ContainsFunc([]*os.File{os.Stdin, os.Stdout, os.Stderr}, func(f *os.File) bool { return term.IsTerminal(int(f.Fd())) })
		for received := range signals {
			if received != os.Interrupt || !atTerminal {
				_ = cmd.Process.Signal(received) // it may have ended
			}
		}
	}()
	if err := cmd.Wait(); cmd.ProcessState == nil {
		return 0, err
	}
	if status, known := cmd.ProcessState.Sys().(syscall.WaitStatus); known && status.Signaled() {
		return 128 + int(status.Signal()), nil
	}
	return cmd.ProcessState.ExitCode(), nil
}
