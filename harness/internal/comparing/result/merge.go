package result

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// resultsFile is a run, with the name of the file that it was read from.
type resultsFile struct {
	File string
	Run  *Run
}

// ReadAll reads results files and merges them into one run for each target.
func ReadAll(files []string) ([]*Run, error) {
	parts := make([]resultsFile, len(files))
	for i, file := range files {
		run, err := Read(file)
		if err != nil {
			return nil, err
		}
		parts[i] = resultsFile{file, run}
	}
	return merge(parts)
}

// merge gives one run for each target, in the order first met. It refuses a
// missing or doubled shard, and a scenario that two parts both hold.
func merge(parts []resultsFile) ([]*Run, error) {
	var targets []string
	byTarget := map[string][]resultsFile{}
	for _, part := range parts {
		target := part.Run.Target
		if byTarget[target] == nil {
			targets = append(targets, target)
		}
		byTarget[target] = append(byTarget[target], part)
	}
	runs := make([]*Run, len(targets))
	for i, target := range targets {
		err := checkShards(byTarget[target])
		if err == nil {
			runs[i], err = join(byTarget[target])
		}
		if err != nil {
			return nil, fmt.Errorf("results of %q: %w", target, err)
		}
	}
	return runs, nil
}

// checkShards requires each plan to be complete. There may be several, as when
// the built-in suites and a folder of scenario files are sharded apart.
func checkShards(parts []resultsFile) error {
	files := map[Shard]string{}
	for _, part := range parts {
		if s := part.Run.Shard; s != nil {
			if other, doubled := files[*s]; doubled {
				return fmt.Errorf("shard %d/%d is given twice: %s and %s", s.Index, s.Count, other, part.File)
			}
			files[*s] = part.File
		}
	}
	for _, part := range parts {
		if part.Run.Shard == nil {
			continue
		}
		if missing := missingShards(*part.Run.Shard, files); missing != "" {
			return fmt.Errorf("missing shard %s of the run in %s%s", missing, part.File, otherPlan(part, parts))
		}
	}
	return nil
}

func missingShards(s Shard, files map[Shard]string) string {
	var missing []string
	for s.Index = 1; s.Index <= min(s.Count, maxShards); s.Index++ {
		if _, present := files[s]; !present {
			missing = append(missing, fmt.Sprintf("%d/%d", s.Index, s.Count))
		}
	}
	return strings.Join(missing, ", ")
}

// otherPlan names the likely reason why a shard that was given counts as missing.
func otherPlan(part resultsFile, parts []resultsFile) string {
	i := slices.IndexFunc(parts, func(p resultsFile) bool { return p.Run.Shard != nil && p.Run.Shard.Plan != part.Run.Shard.Plan })
	if i < 0 {
		return ""
	}
	return fmt.Sprintf(" (%s was divided differently: every shard needs the same scenarios, filters and durations)", parts[i].File)
}

func join(parts []resultsFile) (*Run, error) {
	merged := *parts[0].Run
	merged.Shard, merged.Scenarios, merged.Invariants, merged.Probe, merged.Seconds = nil, nil, nil, nil, 0
	files := map[string]string{}
	var broughtIn []Scenario
	for _, part := range parts {
		for _, s := range part.Run.Scenarios {
			if s.BroughtIn {
				broughtIn = append(broughtIn, s)
				continue
			}
			merged.Scenarios = append(merged.Scenarios, s)
			if other, doubled := files[s.Name]; doubled {
				return nil, fmt.Errorf("scenario %q is in both %s and %s (to compare two runs, give each its own --target-name, or use parity triage)", s.Name, other, part.File)
			}
			files[s.Name] = part.File
		}
		merged.Invariants = merged.Invariants.Plus(part.Run.Invariants)
		merged.Probe = merged.Probe.Plus(part.Run.Probe)
		merged.Seconds += part.Run.Seconds
		merged.Incomplete = cmp.Or(merged.Incomplete, part.Run.Incomplete)
		if part.Run.Started.Before(merged.Started) {
			merged.Started = part.Run.Started
		}
	}
	// Several shards may have brought in one scenario. It counts once, at its worst.
	for _, s := range broughtIn {
		if known := merged.Named(s.Name); known == nil {
			merged.Scenarios = append(merged.Scenarios, s)
		} else if s.Fails() && !known.Fails() {
			*known = s
		}
	}
	merged.Settle()
	return &merged, nil
}
