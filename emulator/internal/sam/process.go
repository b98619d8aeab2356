package sam

import (
	"bufio"
	"bytes"
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

//go:embed translate.py
var script string

const (
	// maxReply is far above AWS's limit on a processed template, so that AWS's refusal comes first.
	maxReply = 16 << 20
	// keptOfStderr is enough for the last line of a traceback.
	keptOfStderr = 1 << 10
)

// process is one Python that runs the script.
type process struct {
	command  *exec.Cmd
	requests io.Writer
	pipes    []io.Closer
	replies  *bufio.Scanner
	stderr   tail
}

func start(python string) (*process, error) {
	p := &process{command: exec.Command(python, "-c", script)} //nolint:noctx // It outlives the request that starts it.
	p.command.Env, p.command.Stderr, p.command.WaitDelay = withoutCredentials(os.Environ()), &p.stderr, time.Second
	p.command.Env = append(p.command.Env, "PYTHONHASHSEED=0") // otherwise, which of a template's mistakes it reports is random
	requests, err := p.command.StdinPipe()
	if err != nil {
		return nil, err
	}
	replies, err := p.command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	p.requests, p.replies, p.pipes = requests, bufio.NewScanner(replies), []io.Closer{requests, replies}
	p.replies.Buffer(nil, maxReply)
	if err := p.command.Start(); err != nil {
		return nil, err
	}
	return p, nil
}

// withoutCredentials hides every place in which boto3 would look for them.
func withoutCredentials(environment []string) []string {
	environment = slices.DeleteFunc(environment, func(variable string) bool { return strings.HasPrefix(strings.ToUpper(variable), "AWS_") })
	return append(environment, "AWS_EC2_METADATA_DISABLED=true",
		"AWS_CONFIG_FILE="+os.DevNull, "AWS_SHARED_CREDENTIALS_FILE="+os.DevNull, "BOTO_CONFIG="+os.DevNull)
}

// ask sends one line and reads one. After an error the process is gone.
func (p *process) ask(request string, limit time.Duration) ([]byte, error) {
	timer := time.AfterFunc(limit, p.kill)
	_, err := io.WriteString(p.requests, request+"\n")
	answered := err == nil && p.replies.Scan()
	inTime := timer.Stop()
	if answered && inTime {
		return bytes.Clone(p.replies.Bytes()), nil
	}
	p.stop()
	switch {
	case !inTime:
		return nil, fmt.Errorf("it took more than %s", limit)
	case errors.Is(p.replies.Err(), bufio.ErrTooLong):
		return nil, fmt.Errorf("its reply has more than %d bytes", maxReply)
	}
	return nil, errors.New(cmp.Or(p.stderr.lastLine(), "it ended without a reply"))
}

// kill also closes the pipes, which a wrapper script's child could hold open.
func (p *process) kill() {
	_ = p.command.Process.Kill() // it may have ended already
	for _, pipe := range p.pipes {
		_ = pipe.Close()
	}
}

func (p *process) stop() {
	p.kill()
	_ = p.command.Wait() // its exit status says less than its stderr
}

// tail keeps the end of what is written to it.
type tail struct{ kept []byte }

func (t *tail) Write(text []byte) (int, error) {
	t.kept = append(t.kept, text...)
	t.kept = t.kept[max(0, len(t.kept)-keptOfStderr):]
	return len(text), nil
}

func (t *tail) lastLine() string {
	text := strings.TrimSpace(string(t.kept))
	return text[strings.LastIndexByte(text, '\n')+1:]
}
