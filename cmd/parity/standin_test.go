package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/cfn-parity/cfn-parity/emulator"
	"github.com/cfn-parity/cfn-parity/harness"
)

const (
	standInAccount = "999988887777"
	standInRegion  = "cn-northwest-1"
	standInSecret  = "made-up-secret-of-the-stand-in"
)

// A standIn plays AWS, as unlike the default emulator as it can: another account,
// region and partition, other ids, slow steps, shuffled events, small pages, throttling and stale reads.
type standIn struct {
	t        *testing.T
	emulator *emulator.Emulator
	// served is the emulator, behind its lag.
	served http.Handler
	server *httptest.Server
	// home holds the configuration, the ledger and, as the working directory, the snapshots.
	home string
	env  []string
	// program is the command that is run on it.
	program string

	busy sync.RWMutex // read-locked by each request
	mu   sync.Mutex
	// intercept sees each request's body first, and reports whether it has answered.
	intercept func(w http.ResponseWriter, body string) bool
	requests  int
}

func newStandIn(t *testing.T, seed uint64) *standIn {
	s := &standIn{t: t, home: t.TempDir(), program: unrecordedCommand}
	s.emulator = emulator.New(emulator.Options{Account: standInAccount, Seed: seed, Pace: time.Millisecond, Shuffle: true, PageSize: 7, StrictReferences: true})
	s.emulator.Throttle(emulator.Throttle{Every: 11})
	s.served = newLagging(s.emulator, int(seed%2), "DescribeStacks", "DescribeStackEvents", "ListExports")
	s.server = httptest.NewServer(s)
	t.Cleanup(s.server.Close)
	s.env = []string{
		"PATH=" + os.Getenv("PATH"), "SYSTEMROOT=" + os.Getenv("SYSTEMROOT"), "TMPDIR=" + os.TempDir(),
		"HOME=" + s.home, "USERPROFILE=" + s.home, "AppData=" + s.home,
		"AWS_ACCESS_KEY_ID=stand-in-key", "AWS_SECRET_ACCESS_KEY=" + standInSecret, "AWS_REGION=" + standInRegion,
		"AWS_EC2_METADATA_DISABLED=true", standInVariable + "=" + s.server.Listener.Addr().String(),
	}
	return s
}

var (
	element    = regexp.MustCompile(`<\w+>[^<]{36,}`)
	usualID    = regexp.MustCompile(`([0-9a-f]{8})-([0-9a-f]{4})-([0-9a-f]{4})-([0-9a-f]{4})-([0-9a-f]{12})`)
	reshapedID = regexp.MustCompile(`0ff1ce([0-9a-f]{8})([0-9a-f]{4})([0-9a-f]{4})([0-9a-f]{4})([0-9a-f]{12})`)
)

func (s *standIn) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.busy.RLock()
	defer s.busy.RUnlock()
	body, _ := io.ReadAll(r.Body)
	s.mu.Lock()
	s.requests++
	answered := s.intercept != nil && s.intercept(w, string(body))
	s.mu.Unlock()
	if answered {
		return
	}
	// Only the query APIs are reshaped: the others carry checksums.
	reshape := bytes.HasPrefix(body, []byte("Action=")) || bytes.Contains(body, []byte("&Action="))
	if reshape {
		body = reshapedID.ReplaceAll(body, []byte("$1-$2-$3-$4-$5"))
	}
	r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	if !reshape {
		s.served.ServeHTTP(w, r)
		return
	}
	reply := httptest.NewRecorder()
	s.served.ServeHTTP(reply, r)
	maps.Copy(w.Header(), reply.Header())
	w.Header().Del("Content-Length")
	w.WriteHeader(reply.Code)
	_, _ = w.Write(element.ReplaceAllFunc(reply.Body.Bytes(), func(text []byte) []byte {
		if bytes.HasPrefix(text, []byte("<EventId>")) {
			return text // scenarios assert the shape that AWS gives these
		}
		return usualID.ReplaceAll(text, []byte("0ff1ce$1$2$3$4$5"))
	}))
}

// onRequest replaces the interceptor, once every request so far has been answered,
// and returns how many there have been.
func (s *standIn) onRequest(intercept func(w http.ResponseWriter, body string) bool) int {
	s.busy.Lock()
	defer s.busy.Unlock()
	s.intercept = intercept
	return s.requests
}

// inventory lists every stack and resource that exists.
func (s *standIn) inventory() (ids []string) {
	reply := httptest.NewRecorder()
	s.emulator.ServeHTTP(reply, httptest.NewRequest(http.MethodGet, "/_parity/inventory", nil))
	var listed map[string][]struct{ Type, ID string }
	if err := json.Unmarshal(reply.Body.Bytes(), &listed); err != nil {
		s.t.Fatal(err)
	}
	for _, item := range slices.Concat(listed["stacks"], listed["resources"]) {
		if !strings.HasPrefix(item.Type, "Custom::") { // One that is retained is nothing in the account, and no call could delete it.
			ids = append(ids, item.Type+" "+item.ID)
		}
	}
	slices.Sort(ids)
	return ids
}

func (s *standIn) mustBeEmpty() {
	s.t.Helper()
	if left := s.inventory(); len(left) > 0 {
		s.t.Errorf("left behind:\n%s", strings.Join(left, "\n"))
	}
}

// onAWS gives the arguments of a command on the stand-in.
func onAWS(command string, more ...string) []string {
	return append([]string{command, "--target", "aws", "--account", standInAccount}, more...)
}

// unrecordedCommand is parity with no snapshots built in, so that these tests do
// not depend on where the shipped ones were recorded.
const unrecordedCommand = "parity-unrecorded"

func mainUnrecorded() {
	harness.Main(harness.Program{Emulator: func() http.Handler { return emulator.New(emulator.Options{StrictReferences: true}) }})
}

func (s *standIn) command(args ...string) *exec.Cmd {
	cmd := exec.Command(s.program, args...)
	cmd.Dir, cmd.Env = s.home, s.env
	return cmd
}

// parity runs the command, requires an exit code, and gives all that it printed.
func (s *standIn) parity(code int, args ...string) string {
	s.t.Helper()
	cmd := s.command(args...)
	output, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		s.t.Fatal(err)
	}
	if got := cmd.ProcessState.ExitCode(); got != code {
		s.t.Errorf("parity %s: exit code %d, want %d\n%s", strings.Join(args, " "), got, code, output)
	}
	return string(output)
}

func (s *standIn) says(output string, phrases ...string) {
	s.t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(output, phrase) {
			s.t.Errorf("no %q in:\n%s", phrase, output)
		}
	}
}

// files gives the content of each JSON file under a folder of the home, by its path there.
func (s *standIn) files(folder string) map[string]string {
	found, root := map[string]string{}, os.DirFS(filepath.Join(s.home, folder))
	err := fs.WalkDir(root, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".json") {
			return err
		}
		data, err := fs.ReadFile(root, path)
		found[path] = string(data)
		return err
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		s.t.Fatal(err)
	}
	return found
}

// write puts a file in the home. Single quotes in it become double ones.
func (s *standIn) write(name, content string) {
	path := filepath.Join(s.home, name)
	err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(strings.ReplaceAll(content, "'", `"`)), 0o644))
	if err != nil {
		s.t.Fatal(err)
	}
}

// copyUntidy copies the scenario files that leave as much behind as they can.
func (s *standIn) copyUntidy() {
	if err := os.CopyFS(filepath.Join(s.home, "untidy"), os.DirFS("testdata/untidy")); err != nil {
		s.t.Fatal(err)
	}
}
