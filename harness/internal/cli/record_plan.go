package cli

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/play"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/runner"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenario"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenariofile"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
	"github.com/cfn-parity/cfn-parity/harness/internal/recording/cleanup"
	"github.com/cfn-parity/cfn-parity/harness/internal/recording/estimate"
	"github.com/cfn-parity/cfn-parity/harness/internal/recording/recorder"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

// trialPlay plays a scenario on the built-in emulator, to learn its requests at no
// cost. The attempt has no transcript in a program that has no emulator.
type trialPlay func(*scenario.Definition) play.Attempt

// prepareRecording applies --missing, --budget and --dry-run. The first process does it for all.
func (s *session) prepareRecording(f *recordFlags) error {
	if !f.missing && f.budget == 0 && !f.dryRun || runner.IsWorker() {
		return nil
	}
	ctx := s.cmd.Context()
	try := func(*scenario.Definition) play.Attempt { return play.Attempt{} }
	if s.app.Emulator != nil {
		embedded, err := s.app.openTarget(ctx, &targetFlags{target: string(target.KindEmbedded)})
		if err != nil {
			return err
		}
		defer embedded.Close()
		tried := map[string]play.Attempt{}
		try = func(d *scenario.Definition) play.Attempt {
			if tried[d.ID].Transcript == nil {
				tried[d.ID] = recorder.Play(ctx, embedded, "", d, false)
			}
			return tried[d.ID]
		}
	}
	if f.missing || f.budget > 0 {
		s.scenarios = slices.DeleteFunc(slices.Clone(s.scenarios), func(d *scenario.Definition) bool { return s.isRecorded(d, try) })
	}
	if f.budget > 0 {
		if err := s.keepWithinBudget(f, try); err != nil {
			return err
		}
	}
	if f.dryRun {
		s.printPlan(f, try)
	}
	return ctx.Err()
}

// isRecorded reports whether recording on this target would add nothing.
func (s *session) isRecorded(d *scenario.Definition, try trialPlay) bool {
	suffices := func(e result.Evidence) bool {
		return e.Kind == result.AWS || e.Kind == result.Baseline && e.Source == s.flags.targetName()
	}
	if skipReasonOn(d, &s.flags.targetFlags) != "" {
		return true
	}
	if d.IsFile() {
		file, err := scenariofile.Read(d.File)
		return err == nil && suffices(d.Evidence()) && recorder.IsComplete(file)
	}
	snap, _ := s.checker.Snapshots.Load(d.ID, d.Formerly...) // already read once
	if snap != nil && !suffices(snap.Evidence()) || snap == nil && s.flags.kind() == target.KindAWS {
		return false
	}
	played := try(d).Transcript
	switch {
	case played == nil || played.Stopped:
		return snap != nil
	case snap == nil:
		return len(played.Observations) == 0
	}
	return !snap.IsStale(played)
}

func (s *session) printPlan(f *recordFlags, try trialPlay) {
	out, all, count := s.cmd.OutOrStdout(), map[string]bool{}, 0
	for _, d := range s.scenarios {
		if reason := skipReasonOn(d, &f.targetFlags); reason != "" {
			fmt.Fprintf(out, "%s\n  skipped: %s\n", readable.Text(d.ID), readable.Text(reason))
			continue
		}
		played := try(d).Transcript
		types := typesIn(d, played)
		maps.Copy(all, types)
		line := strings.Join(slices.Sorted(maps.Keys(types)), " ")
		if played == nil || played.Stopped {
			line += " (there may be more: it did not play to its end on the built-in emulator)"
		}
		if fmt.Fprintln(out, readable.Text(d.ID)); line != "" {
			fmt.Fprintln(out, " ", readable.Text(strings.TrimSpace(line)))
		}
		count++
	}
	times := "once"
	if f.verify {
		times = "twice"
	}
	fmt.Fprintf(out, "\nWould play %s %s on %s, with these resource types:\n", readable.Count(count, "scenario"), times, readable.Text(f.targetName()))
	for _, name := range slices.Sorted(maps.Keys(all)) {
		fmt.Fprintln(out, " ", readable.Text(name))
	}
	if f.kind() == target.KindAWS {
		minutes := int(math.Ceil(estimate.Total(s.jobs(f, try), s.procs()).Minutes()))
		fmt.Fprintf(out, "That would take about %s, with --procs %d.\n", readable.Count(minutes, "minute"), s.procs())
	}
	fmt.Fprintln(out, "Nothing was created or written.")
}

// skipReasonOn is what can be said of a skip without calling the target: AWS has
// one capability, and an emulator may have any other.
func skipReasonOn(d *scenario.Definition, f *targetFlags) string {
	hopeful := *d
	hopeful.Markers = slices.DeleteFunc(slices.Clone(d.Markers), func(m scenario.Marker) bool {
		return m.Kind == scenario.Needs && (m.Subject == target.RealAWS) == (f.kind() == target.KindAWS)
	})
	return hopeful.SkipReason(&target.Target{Name: f.targetName(), Kind: f.kind()})
}

// typesIn gives the resource types that a scenario declares, or was seen to create.
func typesIn(d *scenario.Definition, played *transcript.Transcript) map[string]bool {
	types := map[string]bool{}
	for _, label := range d.Labels {
		if strings.Count(label, "::") >= 2 {
			types[label] = true
		}
	}
	if played == nil {
		return types
	}
	for _, call := range played.Calls {
		if call.Reply["Error"] == nil {
			types[cleanup.Creates(call)] = true
		}
		for _, event := range events.History(call.Reply["StackEvents"]) {
			types[event.Type] = true
		}
	}
	if played.Stopped {
		for _, template := range transcript.SentTemplates(played.Calls) {
			for _, resource := range template {
				types[resource.Type] = true
			}
		}
	}
	delete(types, "")
	return types
}
