package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/gaps"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/snapshot"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/verdict"
	"github.com/cfn-parity/cfn-parity/harness/internal/exploring/search"
	"github.com/cfn-parity/cfn-parity/harness/internal/exploring/story"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/runner"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
	"github.com/cfn-parity/cfn-parity/harness/internal/userfile"
)

const (
	defaultHistories = 100
	// A play takes milliseconds on an emulator, and minutes on AWS.
	shrinkPlaysOnEmulator, shrinkPlaysOnAWS = 300, 20
)

type exploreFlags struct {
	targetFlags
	against, out, gaps        string
	seed                      uint64
	count, procs, shrinkPlays int
	length, budget            time.Duration
}

func (a *app) exploreCommand() *cobra.Command {
	f := new(exploreFlags)
	cmd := &cobra.Command{
		Use:   "explore --out DIR",
		Short: "Search for differences that no scenario covers, and write a small scenario file for each cause",
		Long: `Makes up random histories of a stack: creates, updates, failures and deletes. It plays each on the
target and on a reference, and shrinks whatever differs to a small scenario file that "run" repeats.

If the reference is an emulator, either side may be the one that is wrong. A finding is certain only if the
reference is AWS, or if the target breaks an invariant: a rule that every reply of CloudFormation keeps.
The exit code is 1 if anything was found.`,
		Example: a.examples(
			"explore --target http://localhost:4566 --out findings",
			"explore --target http://localhost:4566 --gaps gaps.json --for 5m --out findings",
			"explore --against aws --account 123456789012 --budget 1h --out findings"),
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if !cmd.Flag("seed").Changed {
				f.seed = 1 + rand.Uint64N(999_999)
			}
			if err := f.vet(cmd); err != nil {
				return err
			}
			return a.explore(cmd, f)
		},
	}
	flags := cmd.Flags()
	f.register(flags)
	flags.StringVar(&f.against, "against", "embedded", "the reference to compare the target with: embedded, aws, or another emulator's `URL`")
	flags.StringVar(&f.out, "out", "", "the `folder` to write a scenario file to for each finding")
	flags.Uint64Var(&f.seed, "seed", 0, "the `number` that the histories come from (default: a new one, which is printed)")
	flags.IntVar(&f.count, "count", 0, "play `N` histories (default 100, unless a time is given)")
	flags.DurationVar(&f.length, "for", 0, "keep starting new histories for this long, such as 5m")
	flags.DurationVar(&f.budget, "budget", 0, "with --against aws, the time after which nothing more is started or shrunk, such as 1h")
	flags.IntVar(&f.shrinkPlays, "shrink-plays", 0, "shrink a finding in at most `N` plays (default 300, or 20 against AWS)")
	flags.StringVar(&f.gaps, "gaps", "", "do not report the causes that this known-gaps `file` lists")
	flags.IntVar(&f.procs, "procs", 0, "play `N` histories at a time, up to 8 (default: one for each core if both are embedded, 4 against AWS, else 1)")
	flags.SortFlags = false
	cmd.Flag("target").Usage = "embedded, or an emulator's `URL`"
	cmd.Flag("account").Usage, cmd.Flag("profile").Usage = "the `id` of the AWS account that --against aws may use", "the AWS `profile` for --against aws"
	return cmd
}

// reference gives the flags of the other side.
func (f *exploreFlags) reference() *targetFlags {
	other := f.targetFlags
	other.target, other.name = f.against, ""
	if other.kind() == target.KindEmulator {
		other.name = "reference"
	}
	// A patience that suits an emulator would cut short every play on AWS, and its clean-up.
	if other.kind() == target.KindAWS && f.kind() == target.KindEmulator {
		other.patience = 0
	}
	return &other
}

func (f *exploreFlags) vet(cmd *cobra.Command) error {
	onAWS := f.reference().kind() == target.KindAWS
	for _, name := range []string{"count", "for", "budget", "shrink-plays", "procs"} {
		if flag := cmd.Flag(name); flag.Changed && (flag.Value.String()[0] == '-' || flag.Value.String() == flag.DefValue) {
			return fmt.Errorf("--%s must be above zero", name)
		}
	}
	switch info, err := os.Stat(f.out); {
	case f.out == "":
		return errors.New("--out must name the folder for the findings")
	case err == nil && !info.IsDir():
		return fmt.Errorf("--out %s is a file, not a folder", f.out)
	case f.kind() == target.KindAWS:
		return errors.New("AWS can only be the reference: give --against aws")
	case f.count > 0 && f.length > 0:
		return errors.New("give --count or --for, not both")
	case onAWS != (f.budget > 0):
		return errors.New("--against aws needs --budget, such as 1h, and no other reference takes one")
	}
	if err := f.vetTimes(); err != nil {
		return err
	}
	return userfile.CanWrite(filepath.Join(f.out, "finding.json"))
}

func (a *app) explore(cmd *cobra.Command, f *exploreFlags) (err error) {
	ctx, e := cmd.Context(), &search.Explorer{Count: f.count, Procs: cmp.Or(f.procs, 1), ShrinkPlays: cmp.Or(f.shrinkPlays, shrinkPlaysOnEmulator)}
	if e.Inventor.Seed = f.seed; f.gaps != "" {
		if e.Gaps, err = gaps.Open(f.gaps, f.targetName(), false); err != nil {
			return err
		}
	}
	for _, side := range []struct {
		opened *search.Side
		flags  *targetFlags
	}{{&e.Target, &f.targetFlags}, {&e.Against, f.reference()}} {
		if *side.opened, err = a.openSide(ctx, side.flags, &e.Inventor.Abilities); err != nil {
			return err
		}
		defer side.opened.Close()
	}
	if !e.Inventor.Abilities.Has(story.Add) {
		return fmt.Errorf("%w: the probe could make no stack with a parameter, a bucket or a topic (see %s probe)", target.ErrUnusable, a.Name)
	}
	f.limit(e)
	relaxCollector()
	log := newExploreLog(a.Name, cmd, f, e)
	e.Found, e.Progress = log.found, log.progress
	ended := make(chan error, 1)
	go func() { ended <- e.Run(ctx) }()
	select {
	case err = <-ended:
		return log.sumUp(err)
	case <-a.abandon.Done():
		return runner.ErrInterrupted
	}
}

// limit gives the run its limits, which for AWS are others.
func (f *exploreFlags) limit(e *search.Explorer) {
	switch {
	case e.Against.Kind == target.KindAWS:
		e.Budget, e.Procs, e.ShrinkPlays = time.Now().Add(f.budget), cmp.Or(f.procs, 4), cmp.Or(f.shrinkPlays, shrinkPlaysOnAWS)
	case e.Against.Kind == target.KindEmbedded && e.Target.Kind == target.KindEmbedded:
		e.Procs = cmp.Or(f.procs, runtime.GOMAXPROCS(0))
	}
	if f.length > 0 {
		e.Until = time.Now().Add(f.length)
	} else if f.budget == 0 {
		e.Count = cmp.Or(f.count, defaultHistories)
	}
}

// openSide opens a target and, if it is someone else's emulator, adds its probe to the abilities.
func (a *app) openSide(ctx context.Context, f *targetFlags, abilities *story.Abilities) (side search.Side, err error) {
	if side.Ledger, err = f.ledgerDir(false); err != nil {
		return side, err
	}
	if side.Target, err = a.openTarget(ctx, f); err != nil || side.Kind != target.KindEmulator {
		return side, err
	}
	all, err := runner.Declared()
	checker := &verdict.Checker{Judge: verdict.Judge{Target: side.Target}, Player: newPlayer(side.Target, side.Ledger), Snapshots: snapshot.Store{Embedded: a.Snapshots}}
	if err == nil {
		err = checker.RunProbe(ctx, all)
	}
	abilities.Probe = abilities.Probe.Plus(checker.Basics.Probe)
	return side, err
}
