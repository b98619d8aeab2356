package audit

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/cfn-parity/cfn-parity/harness"
	_ "github.com/cfn-parity/cfn-parity/suites"
)

// TestMain makes commands of this binary, since a process can run its scenarios only once.
func TestMain(m *testing.M) {
	debug.SetGCPercent(400) // the emulators that the tests serve keep little
	testscript.Main(m, map[string]func(){
		"suites": func() { harness.Main(harness.Program{}) },
		"examples": func() {
			declareExamples()
			harness.Main(harness.Program{})
		},
	})
}

// played is a scenario in a results file.
type played struct {
	Name, Outcome, Reason string
	Labels                []string
	Calls                 []call
	Differences           []difference
}

type call struct {
	Operation     string
	Input         map[string]any
	Reply         struct{ Error *struct{ Code string } }
	Wait, Cleanup bool
}

type difference struct {
	// Call counts from 1.
	Call       int
	Kind, Path string
	Want       json.RawMessage
	Advice     bool
}

var suite struct {
	sync.Once
	scenarios []played
}

// wholeSuite plays every scenario once for all tests, on an emulator that refuses for other reasons.
func wholeSuite(t *testing.T) []played {
	t.Helper()
	if suite.Do(func() { suite.scenarios = runAgainst(t, refusingForOtherReasons(), "suites") }); suite.scenarios == nil {
		t.Fatal("the suites did not run")
	}
	return suite.scenarios
}

// runAgainst runs a command's scenarios as they run on someone else's emulator,
// where only firm facts and the scenarios' own steps can fail.
func runAgainst(t *testing.T, target http.Handler, command string, flags ...string) []played {
	t.Helper()
	server := httptest.NewServer(target)
	defer server.Close()
	file := filepath.Join(t.TempDir(), "results.json")
	args := []string{"run", "--target", server.URL, "--baselines", "off", "--invariants", "off", "--probe=false", "--json", file}
	cmd := exec.CommandContext(t.Context(), command, append(args, flags...)...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "PARITY_") })
	output, _ := cmd.CombinedOutput() // the target is wrong, so the run fails

	var results struct{ Scenarios []played }
	data, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(data, &results)
	}
	if err != nil || len(results.Scenarios) == 0 {
		t.Fatalf("no results: %v\n%s", err, output)
	}
	return results.Scenarios
}
