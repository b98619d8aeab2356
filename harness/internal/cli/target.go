package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/play"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/runner"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
	"github.com/cfn-parity/cfn-parity/harness/internal/recording/awsguard"
	"github.com/cfn-parity/cfn-parity/harness/internal/recording/cleanup"
	"github.com/cfn-parity/cfn-parity/harness/internal/recording/ledger"
)

const regionAlphabet = "abcdefghijklmnopqrstuvwxyz0123456789-"

var errNoEmulator = errors.New("this program has no built-in emulator; give --target a URL, or aws")

// targetName gives the target's identity, without opening it.
func (f *targetFlags) targetName() string { return cmp.Or(f.name, string(f.kind())) }

func (f *targetFlags) kind() target.Kind {
	if kind := target.Kind(f.target); kind == target.KindEmbedded || kind == target.KindAWS {
		return kind
	}
	return target.KindEmulator
}

func (a *app) openTarget(ctx context.Context, f *targetFlags) (*target.Target, error) {
	if err := vetRegion(f.region); err != nil {
		return nil, err
	}
	if f.kind() == target.KindAWS {
		opened, err := awsguard.Open(ctx, awsguard.Options{Name: f.name, Account: f.account, Profile: f.profile, Region: f.region})
		if err == nil && f.patience > 0 {
			opened.Patience = f.patience
		}
		return opened, err
	}
	if f.name == string(target.KindAWS) {
		return nil, errors.New("only --target aws can be named aws")
	}
	options := target.Options{Name: f.name, Region: f.region, Patience: f.patience, Wait: f.wait}
	if f.kind() == target.KindEmulator {
		return target.AtURL(ctx, f.target, options)
	}
	if a.Emulator == nil {
		return nil, errNoEmulator
	}
	return target.Embedded(ctx, a.Emulator(), options)
}

func vetRegion(region string) error {
	if strings.Trim(region, regionAlphabet) != "" {
		return fmt.Errorf("--region %q is not the name of a region, such as eu-west-1", region)
	}
	return nil
}

// ledgerDir gives the ledger's folder, or "" to keep it in memory. AWS always has
// one, and the built-in emulator, which ends with the process, never does.
// Another emulator has one if the flag names it, or if byDefault is set.
func (f *targetFlags) ledgerDir(byDefault bool) (string, error) {
	switch {
	case f.kind() == target.KindEmbedded:
		return "", nil
	case f.ledger == "" && (byDefault || f.kind() == target.KindAWS):
		return ledger.DefaultDir()
	}
	return f.ledger, nil
}

// newPlayer gives a player that cleans up after each play.
func newPlayer(t *target.Target, ledgerDir string) *play.Player {
	return &play.Player{Target: t, NewKeeper: func(record *transcript.Transcript) play.Keeper {
		return cleanup.NewKeeper(t, ledgerDir, record)
	}}
}

// unusable blames the target for an error, unless the user interrupted.
func unusable(ctx context.Context, err error) error {
	switch {
	case ctx.Err() != nil:
		return runner.ErrInterrupted
	case errors.Is(err, target.ErrUnusable):
		return err
	}
	return fmt.Errorf("%w: %w", target.ErrUnusable, err)
}
