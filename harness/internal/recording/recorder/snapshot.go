package recorder

import (
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/snapshot"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
)

// recordSnapshot records a scenario in Go.
func (j *job) recordSnapshot() error {
	d, store := j.definition, j.Checker.Snapshots
	old, err := store.Load(d.ID, d.Formerly...)
	if err != nil {
		return err
	}
	if old != nil && old.Kind == result.AWS && !j.onAWS() {
		j.end(result.Skipped, keptValidated)
		return nil
	}
	first, err := j.play(d, func(*transcript.Transcript) snapshot.Expected { return snapshot.Expected{} })
	if err != nil {
		return err
	}
	passed := j.passes(first)
	played, refuted := j.result, j.refutations(first.Transcript)
	switch {
	case refuted != nil:
		defer j.keepRefutations(refuted)
	case passed || j.mayDiffer():
		defer j.keepDifferences(played)
	default:
		return nil
	}
	// On AWS, even a snapshot with no checks says that the facts were confirmed.
	if len(first.Transcript.Observations) == 0 && !j.onAWS() && (old == nil || first.Transcript.Stopped) {
		j.end(result.Match, FactsOnly)
		return nil
	}
	snap, err := snapshot.New(first.Transcript, j.origin())
	if err != nil {
		return err
	}
	snap.Refute(first.Transcript, refuted)
	return j.verifyAndSave(snap, played)
}

func (j *job) verifyAndSave(snap *snapshot.Snapshot, first result.Scenario) error {
	if err := j.refuseSecrets(stored(snap)); err != nil {
		return err
	}
	if j.Verify {
		second, err := j.play(j.definition, snap.Expected)
		if err != nil || (j.onAWS() || !j.differsAlike(first, second)) && !j.verified(second, optionFor) {
			return err
		}
	}
	return j.save(snap)
}

func (j *job) save(snap *snapshot.Snapshot) error {
	// A built-in snapshot is not what is replaced, so beside one the file is still new.
	old, _ := snapshot.Store{Dir: j.Checker.Snapshots.Dir}.Load(j.definition.ID, j.definition.Formerly...) // already read once
	written, err := j.Checker.Snapshots.Save(snap, j.definition.Formerly...)
	if err != nil {
		j.fatal = err // no other snapshot could be kept either
		return err
	}
	var changes []result.Difference
	if old != nil {
		changes = review(old, snap)
	}
	switch {
	case len(changes) > 0:
		j.recorded(Changed, snap.Evidence(), changes)
	case written:
		j.recorded(Added, snap.Evidence(), nil)
	default:
		j.recorded(Unchanged, snap.Evidence(), nil)
	}
	return nil
}
