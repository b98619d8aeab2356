// Command parity checks that a CloudFormation emulator behaves as AWS does.
package main

import (
	"errors"
	"flag"
	"net/http"
	"net/url"
	"os/exec"

	"github.com/cfn-parity/cfn-parity/emulator"
	"github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/snapshots"
	_ "github.com/cfn-parity/cfn-parity/suites"
)

// version is set by the linker in a release.
var version string

func main() {
	var options emulator.Options
	serve := flag.NewFlagSet("serve", flag.ContinueOnError)
	serve.DurationVar(&options.Pace, "pace", 0, "the real time that each step of an operation takes, such as 500ms")
	serve.BoolVar(&options.Shuffle, "shuffle", false, "interleave the events of independent resources at random")
	serve.Uint64Var(&options.Seed, "id-seed", 0, "generate the same ids and names on every start, from this `number`")
	serve.IntVar(&options.PageSize, "page-size", 0, "give at most `N` items in a page of any listing")
	serve.BoolVar(&options.StrictReferences, "strict-references", false, "fail a resource that refers to something that the emulator has never seen")
	everywhere := flag.NewFlagSet("emulator", flag.ContinueOnError)
	everywhere.Func("sam-python", "let the built-in emulator translate SAM templates with the Python at this `path`, which has aws-sam-translator",
		func(python string) (err error) {
			options.SAMPython, err = exec.LookPath(python)
			return err
		})
	everywhere.Func("lambda-endpoint", "let the built-in emulator invoke the functions of custom resources and macros at this `URL` of a Lambda emulator",
		func(endpoint string) error {
			options.LambdaEndpoint = endpoint
			if u, err := url.Parse(endpoint); err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.RawQuery != "" {
				return errors.New("it must be a URL such as http://127.0.0.1:3001")
			}
			return nil
		})

	harness.Main(harness.Program{
		Version:   version,
		Snapshots: snapshots.FS(),
		Emulator: func() http.Handler {
			chosen := options
			// Only serve parses these flags. The embedded target of every other command is strict.
			chosen.StrictReferences = options.StrictReferences || !serve.Parsed()
			return emulator.New(chosen)
		},
		ServeFlags:    serve,
		EmulatorFlags: everywhere,
	})
}
