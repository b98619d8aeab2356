package main

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

const (
	buildBuggy = "go build -o bin/ ./docs/examples/buggy"
	// printedAddress is where the pages start an emulator. The test lets it pick a free port.
	printedAddress = "127.0.0.1:4600"
	omission       = "…"
)

var (
	consoleBlock = regexp.MustCompile("(?s)```console(\n.*?)\n```")
	elapsedTime  = regexp.MustCompile(`(?m) in \d+\.\ds$`)
	progressLine = regexp.MustCompile(`(?m)^\d+ of \d+ scenarios, about .* left\n`)
)

// TestOutputInTheDocsIsReal types the commands of each "console" block, page by page, and compares
// what they print with the page. A command must succeed, unless "echo $?" follows it.
func TestOutputInTheDocsIsReal(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no shell")
	}
	t.Parallel()
	bin := t.TempDir()
	build := exec.CommandContext(t.Context(), "sh", "-c", strings.Replace(buildBuggy, "bin/", `"$0"`, 1), bin)
	build.Dir = filepath.Join("..", "..")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for file, text := range pages(t) {
		blocks := consoleBlock.FindAllStringSubmatch(text, -1)
		if blocks == nil {
			continue
		}
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			c := newConsole(t, bin)
			for _, block := range blocks {
				steps := strings.Split(block[1], "\n$ ")[1:]
				for i, step := range steps {
					command, want, _ := strings.Cut(step+"\n", "\n")
					got := c.enter(command, want)
					if !showsAsPrinted(got, want) {
						t.Fatalf("$ %s\nprinted:\n%s\nbut the page has:\n%s", command, got, want)
					}
					if c.code != "0" && (i+1 == len(steps) || !strings.HasPrefix(steps[i+1], "echo $?\n")) {
						t.Fatalf("$ %s\nexit code %s, which the page does not show\n%s", command, c.code, got)
					}
				}
			}
		})
	}
}

// showsAsPrinted compares output with a page, apart from how long a run took. An omission
// stands for any part of its line or, on a line of its own, for any lines.
func showsAsPrinted(output, page string) bool {
	steady := func(text string) string {
		return elapsedTime.ReplaceAllString(progressLine.ReplaceAllString(text, ""), " in a while")
	}
	var pattern strings.Builder
	for line := range strings.Lines(steady(page)) {
		if line == omission+"\n" {
			pattern.WriteString(`(?:.*\n)*`)
		} else {
			pattern.WriteString(strings.ReplaceAll(regexp.QuoteMeta(line), omission, ".*"))
		}
	}
	return regexp.MustCompile("^" + pattern.String() + "$").MatchString(steady(output))
}

func TestOnlyAnOmissionLetsOutputDifferFromAPage(t *testing.T) {
	const output = "2 scenarios on mine in 1.5s\n  outcomes: 2 match\nPASS\n"
	for page, want := range map[string]bool{
		"2 scenarios on mine in 0.1s\n  outcomes: 2 match\nPASS\n": true,
		"…\n  outcomes: … match\n…\n":                              true,
		"…\n  outcomes: 3 match\n…\n":                              false,
		"…\n  outcomes: 2 match\n":                                 false,
		"  outcomes: 2 match\n…\n":                                 false,
		"2 scenarios …\nPASS\n":                                    false,
		"":                                                         false,
	} {
		if got := showsAsPrinted(output, page); got != want {
			t.Errorf("%q: got %v, want %v", page, got, want)
		}
	}
}

// console is a reader's shell, in a folder that has what the pages use of a clone.
type console struct {
	t      *testing.T
	folder string
	// server is the command in the background, and address is where it really listens.
	server  *exec.Cmd
	address string
	// code is the last command's exit code.
	code string
}

func newConsole(t *testing.T, bin string) *console {
	c := &console{t: t, folder: t.TempDir(), address: "127.0.0.1:0"}
	docs, err := filepath.Abs(filepath.Join("..", "..", "docs"))
	if err != nil {
		t.Fatal(err)
	}
	for name, target := range map[string]string{"bin": bin, "docs": docs} {
		if err := os.Symlink(target, filepath.Join(c.folder, name)); err != nil {
			t.Fatal(err)
		}
	}
	t.Cleanup(c.stopServer)
	return c
}

// enter gives what a command prints. One in the background is read until it has printed what is wanted.
func (c *console) enter(command, want string) string {
	last := c.code
	c.code = "0"
	switch {
	case command == buildBuggy: // done once, for all pages
		return ""
	case command == "echo $?":
		return last + "\n"
	case command == "kill $!; wait $!":
		c.stopServer()
		return ""
	case strings.HasSuffix(command, " &"):
		return c.startServer(strings.TrimSuffix(command, " &"), want)
	}
	output, err := c.shell(command).CombinedOutput()
	c.code = exitCodeOf(err)
	return strings.ReplaceAll(string(output), c.address, printedAddress)
}

func (c *console) shell(command string) *exec.Cmd {
	cmd := exec.CommandContext(c.t.Context(), "sh", "-c", strings.ReplaceAll(command, printedAddress, c.address))
	cmd.Dir, cmd.Env = c.folder, readersEnvironment(c.folder, "http://"+c.address)
	return cmd
}

func (c *console) startServer(command, want string) (output string) {
	if c.server != nil {
		c.t.Fatalf("$ %s\nthe page has not stopped the emulator that has its port", command)
	}
	c.server = c.shell("exec " + command)
	pipe, err := c.server.StdoutPipe()
	if c.server.Stderr = c.server.Stdout; err == nil {
		err = c.server.Start()
	}
	if err != nil {
		c.t.Fatal(err)
	}
	// A server that prints something else would be read for ever.
	defer time.AfterFunc(time.Minute, func() { pipe.Close() }).Stop()
	for lines := bufio.NewScanner(pipe); !showsAsPrinted(output, want) && lines.Scan(); {
		if address, found := strings.CutPrefix(lines.Text(), "listening on http://"); found {
			c.address = address
		}
		output += strings.ReplaceAll(lines.Text(), c.address, printedAddress) + "\n"
	}
	return output
}

func (c *console) stopServer() {
	if c.server != nil && c.server.Process != nil {
		_ = c.server.Process.Kill()
		_ = c.server.Wait() // it reports the kill
	}
	c.server, c.address = nil, "127.0.0.1:0"
}
