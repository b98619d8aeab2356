package main

import (
	"bufio"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestASuiteInAnotherModule does with docs/examples/queues what docs/scenarios.md says that it can do.
func TestASuiteInAnotherModule(t *testing.T) {
	t.Parallel()
	program, snapshots := buildExample(t), t.TempDir()
	execute(t, program, "record", "--snapshots", snapshots, "--procs", "2").requireCode(t, "0")

	t.Run("runs on its own emulator by default", func(t *testing.T) {
		ended := execute(t, program, "run", "--snapshots", snapshots)
		ended.requireCode(t, "0")
		requirePrinted(t, ended, "2 scenarios on embedded", "2 match")
	})
	t.Run("serves that emulator", func(t *testing.T) {
		ended := execute(t, program, "run", "--snapshots", snapshots, "--baselines", "strict", "--target", serveExample(t, program))
		ended.requireCode(t, "0")
		requirePrinted(t, ended, "2 match")
	})
	t.Run("finds the bug of another emulator", func(t *testing.T) {
		flawed := serveTampered("queue-size")
		defer flawed.Close()
		ended := execute(t, program, "run", "--snapshots", snapshots, "--baselines", "strict", "--target", flawed.URL)
		ended.requireCode(t, "1")
		requirePrinted(t, ended, "Attributes.MaximumMessageSize", "queues run --target")
	})
	t.Run("learns on its emulator what a recording would create", func(t *testing.T) {
		ended := execute(t, program, "record", "--target", "aws", "--dry-run", "--snapshots", snapshots)
		ended.requireCode(t, "0")
		requirePrinted(t, ended, "AWS::SQS::Queue")
	})
	t.Run("explores with its emulator as the reference", func(t *testing.T) {
		execute(t, program, "explore", "--target", serveExample(t, program), "--seed", "1", "--count", "1", "--out", t.TempDir()).requireCode(t, "0")
	})
	t.Run("has no probe without the built-in scenarios", func(t *testing.T) {
		ended := execute(t, program, "probe")
		ended.requireCode(t, "2")
		requirePrinted(t, ended, "lacks the built-in suites")
	})
}

func buildExample(t *testing.T) (program string) {
	t.Helper()
	program = filepath.Join(t.TempDir(), "queues.exe")
	build := exec.CommandContext(t.Context(), "go", "build", "-buildvcs=false", "-o", program, ".")
	build.Dir = filepath.Join("..", "..", "docs", "examples", "queues")
	// Whatever the tests were given, the example is built in its own workspace.
	build.Env = append(build.Environ(), "GOWORK=", "GOFLAGS=")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return program
}

// serveExample runs the example's "serve" until the test ends.
func serveExample(t *testing.T, program string) (url string) {
	t.Helper()
	serve := exec.CommandContext(t.Context(), program, "serve", "--listen", "127.0.0.1:0")
	stdout, err := serve.StdoutPipe()
	if err == nil {
		err = serve.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = serve.Wait() }) // the test's context has killed it
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	url, listening := strings.CutPrefix(strings.TrimSpace(line), "listening on ")
	if !listening {
		t.Fatalf("serve printed %q, and not its URL", line)
	}
	return url
}

func requirePrinted(t *testing.T, ended ending, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(ended.stdout+ended.stderr, text) {
			t.Fatalf("want %q in the output, got:\n%s%s", text, ended.stdout, ended.stderr)
		}
	}
}
