package recorder

import (
	"context"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/play"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenario"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
	"github.com/cfn-parity/cfn-parity/harness/internal/recording/cleanup"
)

// Play plays a scenario once. Its transcript ends with the events that clean-up
// read, which tell of ids, races and resources that the scenario did not look at.
func Play(ctx context.Context, t *target.Target, ledgerDir string, d *scenario.Definition, checkInvariants bool) play.Attempt {
	var keeper *cleanup.Keeper
	player := play.Player{Target: t, Invariants: checkInvariants, NewKeeper: func(record *transcript.Transcript) play.Keeper {
		keeper = cleanup.NewKeeper(t, ledgerDir, record)
		return keeper
	}}
	attempt := player.Play(ctx, d.ID, d.Body)
	attempt.Transcript.Calls = append(attempt.Transcript.Calls, keeper.Events()...)
	return attempt
}
