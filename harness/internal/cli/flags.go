package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/cfn-parity/cfn-parity/harness/internal/userfile"
)

// selectionFlags choose scenarios and their snapshots.
type selectionFlags struct {
	focus       []string
	labelFilter string
	snapshots   string
}

func (f *selectionFlags) register(flags *pflag.FlagSet) {
	flags.StringArrayVar(&f.focus, "focus", nil, "only scenarios whose id or title matches this `regexp`; may be repeated")
	flags.StringVar(&f.labelFilter, "label-filter", "", "only scenarios whose labels pass this `expression`, such as 'nested && !needs'")
	flags.StringVar(&f.snapshots, "snapshots", "", "a `folder` of snapshots, which are used in preference to the built-in ones")
}

// targetFlags choose the target.
type targetFlags struct {
	target   string
	name     string
	region   string
	account  string
	profile  string
	ledger   string
	wait     time.Duration
	patience time.Duration
}

func (f *targetFlags) register(flags *pflag.FlagSet) {
	f.registerForReading(flags)
	flags.StringVar(&f.ledger, "ledger", "", "the `folder` in which runs note what they create, so that sweep can delete it after a crash (default: one in your configuration folder)")
	flags.DurationVar(&f.wait, "wait", 0, "how long to wait for a target that is starting, such as 60s")
	flags.DurationVar(&f.patience, "patience", 0, "how long to wait for a reply, or for an operation to end (default 30s, or 30m on AWS)")
}

// registerForReading is for a command that creates nothing and waits for nothing.
func (f *targetFlags) registerForReading(flags *pflag.FlagSet) {
	flags.StringVar(&f.target, "target", "embedded", "an emulator's `URL`, aws, or embedded for the built-in emulator")
	flags.StringVar(&f.name, "target-name", "", "a `name` for the target, by which results, baselines, known gaps and markers refer to it (default embedded, aws or emulator)")
	flags.StringVar(&f.region, "region", "", "the `region` (default us-east-1, or on AWS the profile's)")
	flags.StringVar(&f.account, "account", "", "the `id` of the AWS account that --target aws may use")
	flags.StringVar(&f.profile, "profile", "", "the AWS `profile` for --target aws")
}

// sessionFlags are shared by the commands that run scenarios.
type sessionFlags struct {
	selectionFlags
	targetFlags
	procs     int
	seed      int64
	shard     string
	durations string
	json      string
	junit     string
	verbose   bool
}

func (f *sessionFlags) register(flags *pflag.FlagSet) {
	f.targetFlags.register(flags)
	f.selectionFlags.register(flags)
	flags.IntVar(&f.procs, "procs", 0, "run `N` scenarios at a time (default: two more than the cores if embedded, 4 to 16 on AWS, else 1)")
	flags.Int64Var(&f.seed, "seed", 0, "shuffle the scenarios; the same `number` gives the same order")
	flags.StringVar(&f.shard, "shard", "", "split the scenarios into N parts and run part K, given as `K/N`")
	flags.StringVar(&f.durations, "durations", "", "make the shards equally long, by the times in this earlier results `file`")
	flags.StringVar(&f.json, "json", "", "write the results to this `file`; - is standard output")
	flags.StringVar(&f.junit, "junit", "", "write a JUnit report to this `file`; - is standard output")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "show every scenario and every difference")
	flags.SortFlags = false
}

// maxProcs keeps a slip of the finger from starting thousands of processes.
const maxProcs = 128

func (f *sessionFlags) vet() error {
	switch {
	case f.procs < 0 || f.procs > maxProcs:
		return errors.New("--procs must be from 1 to 128")
	case f.durations != "" && f.shard == "":
		return errors.New("--durations balances shards, so it needs --shard")
	}
	return cmp.Or(f.vetTimes(), vetOutputs(f.outputs()...))
}

func (f *sessionFlags) outputs() []output {
	return []output{{"json", f.json, userfile.Results}, {flag: "junit", file: f.junit}}
}

// flagsFromEnvironment gives each flag that was not on the command line the
// value of its PARITY_ variable.
func flagsFromEnvironment(flags *pflag.FlagSet) error {
	var problems []error
	flags.VisitAll(func(flag *pflag.Flag) {
		variable := "PARITY_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		value := os.Getenv(variable)
		if value == "" || flag.Changed || flag.Name == "help" || flag.Name == "version" {
			return
		}
		if err := flags.Set(flag.Name, value); err != nil {
			problems = append(problems, fmt.Errorf("%s: %w", variable, err))
		}
	})
	return errors.Join(problems...)
}

func (f *targetFlags) vetTimes() error {
	if f.wait < 0 || f.patience < 0 {
		return errors.New("--wait and --patience cannot be negative")
	}
	return nil
}

// givenFlags spells out those of the named flags that the user gave, for a command that repeats this one.
func givenFlags(cmd *cobra.Command, names ...string) (words []string) {
	for _, name := range names {
		switch flag := cmd.Flags().Lookup(name); {
		case flag == nil || !flag.Changed:
		case flag.NoOptDefVal != "": // a switch's value would otherwise be taken for an argument
			words = append(words, "--"+name+"="+flag.Value.String())
		default:
			words = append(words, "--"+name, flag.Value.String())
		}
	}
	return words
}
