package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/snapshot"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/catalogue"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
)

type listFlags struct {
	selectionFlags
	ids       bool
	catalogue bool
	revisions bool
}

func (a *app) listCommand() *cobra.Command {
	var f listFlags
	cmd := &cobra.Command{
		Use:   "list [PATH...]",
		Short: "List scenarios with their labels, markers and evidence",
		Long: `Lists the built-in scenarios, or the scenario files under PATH. For each it shows the labels that
--label-filter selects by, any markers (such as a reason to skip it), and what its expectations rest on.
It also lists the snapshots that are out of date or unused. To learn all this, it plays the
built-in scenarios on the built-in emulator.`,
		Example: a.examples("list --label-filter terraform", "list --ids", "list --catalogue > catalogue.md"),
		RunE:    func(cmd *cobra.Command, paths []string) error { return a.list(cmd, &f, paths) },
	}
	f.register(cmd.Flags())
	cmd.Flags().BoolVar(&f.ids, "ids", false, "print only the ids, and play nothing")
	cmd.Flags().BoolVar(&f.catalogue, "catalogue", false, "print Markdown, with the facts' sources and the operations and statuses reached")
	cmd.Flags().BoolVar(&f.revisions, "revisions", false, `print the table of package revision, for "make snapshots"`)
	cmd.Flag("revisions").Hidden = true
	cmd.MarkFlagsMutuallyExclusive("ids", "catalogue")
	return cmd
}

func (a *app) list(cmd *cobra.Command, f *listFlags, paths []string) error {
	if err := requireFolder("--snapshots", f.snapshots); err != nil {
		return err
	}
	all, selected, err := f.choose(paths)
	if err != nil {
		return err
	}
	listing, err := catalogue.New(all, selected, snapshot.Store{Dir: f.snapshots, Embedded: a.Snapshots})
	if err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	if f.ids {
		for _, entry := range listing.Entries {
			fmt.Fprintln(out, entry.ID)
		}
		return nil
	}
	if a.Emulator != nil && (f.catalogue || len(paths) == 0) {
		if err := a.inspect(cmd.Context(), listing); err != nil {
			return err
		}
	}
	switch {
	case f.catalogue:
		listing.WriteMarkdown(out, cmd.CommandPath()+" --catalogue")
	case f.revisions:
		listing.WriteRevisions(out)
	default:
		listing.WriteText(out, time.Now())
	}
	return nil
}

func (a *app) inspect(ctx context.Context, listing *catalogue.Catalogue) error {
	embedded, err := target.Embedded(ctx, a.Emulator(), target.Options{})
	if err != nil {
		return err
	}
	defer embedded.Close()
	return listing.Inspect(ctx, *newPlayer(embedded, ""))
}
