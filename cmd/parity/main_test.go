package main

import (
	"bytes"
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"
)

// TestMain puts this binary on PATH under each command's name, so that tests
// meet it as a user does.
func TestMain(m *testing.M) {
	testscript.Main(tidy{m}, map[string]func(){
		"parity":          main,
		"probe":           probeMain,
		unrecordedCommand: mainUnrecorded,
	})
}

// tidy runs the tests, and the commands that they start, with a temporary folder that it then removes.
type tidy struct{ *testing.M }

func (m tidy) Run() int {
	folder, err := os.MkdirTemp("", "parity")
	if err := errors.Join(err, os.Setenv("TMPDIR", folder)); err != nil {
		panic(err)
	}
	defer os.RemoveAll(folder)
	debug.SetGCPercent(400) // the emulators that the tests serve keep little
	return m.M.Run()
}

var full = flag.Bool("full", false, "run each test on all that it can take, and not on a sample: every suite, 20 seeds, 50 kills")

// sized gives the size of a test: a sample, or with -full the whole.
func sized[T any](sample, whole T) T {
	if *full {
		return whole
	}
	return sample
}

// unprobed is the flag for a run of built-in scenarios in a test that is not about the probe.
// The probe plays twenty scenarios first, so only -full keeps it.
func unprobed() string { return sized("--probe=false", "--probe=true") }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "script"),
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("AWS_EC2_METADATA_DISABLED", "true")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits":    scriptExits,
			"emulator": scriptEmulator,
		},
	})
}

// scriptExits is exec with an exact exit code: "exits 2 parity run nowhere".
func scriptExits(ts *testscript.TestScript, _ bool, args []string) {
	if got := exitCodeOf(ts.Exec(args[1], args[2:]...)); got != args[0] {
		ts.Fatalf("exit code %s, want %s", got, args[0])
	}
}

// scriptEmulator serves a fresh emulator at $URL, with the named tamperings.
func scriptEmulator(ts *testscript.TestScript, _ bool, names []string) {
	server := serveTampered(names...)
	ts.Defer(server.Close)
	ts.Setenv("URL", server.URL)
}

func exitCodeOf(err error) string {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return strconv.Itoa(exit.ExitCode())
	}
	if err != nil {
		return err.Error()
	}
	return "0"
}

// ending is how a command ended.
type ending struct {
	code           string
	stdout, stderr string
}

func execute(t *testing.T, program string, args ...string) ending {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	code := exitCodeOf(cmd.Run())
	return ending{code, stdout.String(), stderr.String()}
}

func (e ending) requireCode(t *testing.T, want string) {
	t.Helper()
	if e.code != want {
		t.Fatalf("exit code %s, want %s\n%s%s", e.code, want, e.stdout, e.stderr)
	}
}

// runForResults runs scenarios of the probe program and reads the JSON results.
func runForResults(t *testing.T, args ...string) (ending, gjson.Result) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "results.json")
	ended := execute(t, "probe", append([]string{"run", "--json", file}, args...)...)
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatalf("%v\n%s%s", err, ended.stdout, ended.stderr)
	}
	return ended, gjson.ParseBytes(data)
}
