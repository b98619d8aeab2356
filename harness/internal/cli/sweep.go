package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
	"github.com/cfn-parity/cfn-parity/harness/internal/recording/cleanup"
	"github.com/cfn-parity/cfn-parity/harness/internal/recording/ledger"
)

type sweepFlags struct {
	targetFlags
	dryRun bool
}

func (a *app) sweepCommand() *cobra.Command {
	f := new(sweepFlags)
	cmd := &cobra.Command{
		Use:   "sweep",
		Short: "Delete what an interrupted run left behind",
		Long: `Deletes what an interrupted run created and did not delete. It goes by the ledger, a folder in which
a run notes each stack or resource before it creates it, and it lists everything first.

It leaves alone the runs that are still going, and other targets, accounts and regions.
Without --target, it only says where there is something to sweep.`,
		Example: a.examples(
			"sweep",
			"sweep --target aws --account 123456789012 --dry-run",
			"sweep --target http://localhost:4566"),
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.sweep(cmd.Context(), cmd.OutOrStdout(), f) },
	}
	f.register(cmd.Flags())
	cmd.Flags().BoolVar(&f.dryRun, "dry-run", false, "list what would be deleted, and delete nothing")
	return cmd
}

func (a *app) sweep(ctx context.Context, out io.Writer, f *sweepFlags) error {
	dir, err := f.ledger, error(nil)
	if dir == "" {
		if dir, err = ledger.DefaultDir(); err != nil {
			return err
		}
	}
	var t *target.Target
	if f.kind() != target.KindEmbedded {
		if t, err = a.openTarget(ctx, &f.targetFlags); err != nil {
			return err
		}
		defer t.Close()
	}
	// A damaged page is reported at the end, and does not keep the others from being swept.
	pages, inUse, unreadable := ledger.Abandoned(dir)
	var here []*ledger.Page
	elsewhere := map[ledger.Place]bool{}
	for _, page := range pages {
		defer page.Release()
		if t != nil && page.Place == cleanup.PlaceOf(t) {
			here = append(here, page)
		} else if !elsewhere[page.Place] {
			elsewhere[page.Place] = true
			fmt.Fprintln(out, readable.Text(fmt.Sprintf("Left on the target %s, in account %s and region %s: give those to sweep it.", page.Target, page.Account, page.Region)))
		}
	}
	if inUse > 0 {
		fmt.Fprintf(out, "Still running, and left alone: %s.\n", readable.Count(inUse, "scenario"))
	}
	if len(here) == 0 {
		if len(elsewhere) == 0 && unreadable == nil {
			fmt.Fprintf(out, "Nothing to sweep in %s.\n", dir)
		}
		return unreadable
	}
	err = sweepPages(ctx, out, t, here, f.dryRun)
	if unreadable != nil && (err == nil || errors.Is(err, errFailed)) {
		return unreadable
	}
	return err
}

// sweepPages lists everything before it deletes anything.
func sweepPages(ctx context.Context, out io.Writer, t *target.Target, pages []*ledger.Page, dryRun bool) error {
	found := 0
	for _, page := range pages {
		cleaner := cleanup.NewCleaner(t, page)
		things, err := cleaner.Remaining(ctx)
		// A refusal concerns this page alone.
		_, refused := errors.AsType[*sdkcall.Failure](err)
		if err != nil && (!refused || errors.Is(err, target.ErrUnusable)) {
			return unusable(ctx, err)
		}
		fmt.Fprintln(out, readable.Text(page.Scenario))
		if refused {
			fmt.Fprintln(out, "  what it left could not be listed:", readable.Text(err.Error()))
		}
		for _, thing := range things {
			fmt.Fprintln(out, " ", readable.Text(thing.String()))
		}
		for _, thing := range cleaner.Doubtful(ctx) {
			fmt.Fprintf(out, "  %s is left alone: it may be ours, but its name does not prove it\n", readable.Text(thing.String()))
		}
		found += len(things)
	}
	if dryRun {
		fmt.Fprintf(out, "\nWould delete %s. Nothing was deleted.\n", readable.Count(found, "thing"))
		return nil
	}
	failed := false
	for _, page := range pages {
		err := cleanup.NewCleaner(t, page).Clean(ctx)
		if errors.Is(err, target.ErrUnusable) || err != nil && ctx.Err() != nil {
			return unusable(ctx, err)
		}
		if err != nil {
			failed = true
			fmt.Fprintf(out, "\nNot swept: %s\n  %s\n  Sweep again, or delete it yourself and then remove %s\n",
				readable.Text(page.Scenario), readable.Text(err.Error()), page.Path())
		}
	}
	if failed {
		return errFailed
	}
	fmt.Fprintf(out, "\nDeleted %s.\n", readable.Count(found, "thing"))
	return nil
}
