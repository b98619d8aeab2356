package target

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/arn"
	"github.com/aws/aws-sdk-go-v2/service/sts"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
)

// ErrUnusable is wrapped by every error that means the target cannot be used.
var ErrUnusable = errors.New("the target cannot be used")

// Kind says what a target is. Its text is the target's default name.
type Kind string

// The kinds of target.
const (
	KindEmbedded Kind = "embedded"
	KindEmulator Kind = "emulator"
	KindAWS      Kind = "aws"
)

// RealAWS is the capability that only AWS has.
const RealAWS = "aws"

// Target is an open target.
type Target struct {
	// Name is the target's identity in markers, baselines, gaps and results.
	Name string
	Kind Kind
	// Endpoint is an emulator's URL, and empty for AWS.
	Endpoint string
	Identity transcript.Identity
	Config   aws.Config
	Clients  *sdkcall.Clients
	// Patience is the longest wait for a status.
	Patience time.Duration
	// FirstPause and LongestPause bound the growing pause between polls.
	FirstPause, LongestPause time.Duration
	// Lag is how long a stale reply may stay so.
	Lag     time.Duration
	Rereads *Rereads
	// Fatal, if set, sees the result of every call of a scenario. An error from
	// it, which should wrap ErrUnusable, ends the whole run.
	Fatal func(sdkcall.Reply, error) error

	capabilities []string
	close        func()
}

// OnAWS opens AWS with a configuration that the caller has vetted.
func OnAWS(ctx context.Context, name string, config aws.Config) (*Target, error) {
	config.HTTPClient = sdkcall.Bounded(awsHTTPClient(config), time.Minute)
	t := &Target{
		Name: name, Kind: KindAWS, Config: config, Clients: sdkcall.New(config),
		Patience: 30 * time.Minute, FirstPause: time.Second, LongestPause: 10 * time.Second, Lag: LagOfAWS,
		capabilities: []string{RealAWS},
	}
	reply, err := t.Clients.Call(ctx, &sts.GetCallerIdentityInput{})
	if failure := reply.Failure(); failure != nil {
		err = failure
	}
	if err != nil {
		return nil, fmt.Errorf("%w: asking STS whose credentials these are: %w", ErrUnusable, err)
	}
	t.identify(reply)
	return t, nil
}

// identify reads a GetCallerIdentity reply. An emulator may have no STS.
func (t *Target) identify(reply sdkcall.Reply) {
	t.Identity = transcript.Identity{Account: "000000000000", Region: t.Config.Region, Partition: "aws"}
	if account, _ := reply["Account"].(string); account != "" {
		t.Identity.Account = account
	}
	t.Identity.CallerARN, _ = reply["Arn"].(string)
	t.Identity.UserID, _ = reply["UserId"].(string)
	if caller, err := arn.Parse(t.Identity.CallerARN); err == nil {
		t.Identity.Partition = caller.Partition
	}
}

// Has reports whether the target has a capability.
func (t *Target) Has(capability string) bool { return slices.Contains(t.capabilities, capability) }

// Close releases the target's connections, and stops a built-in emulator.
func (t *Target) Close() {
	if t.close != nil {
		t.close()
	}
}

// ErrImpatient says that a poll outlasted the target's Patience.
var ErrImpatient = errors.New("gave up waiting")

// Poll calls look, with growing pauses, until it is done or fails.
func (t *Target) Poll(ctx context.Context, look func() (done bool, err error)) error {
	deadline := time.Now().Add(t.Patience)
	for pause := t.FirstPause; ; pause = min(pause*3/2, t.LongestPause) {
		if done, err := look(); done || err != nil {
			return err
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("%w after %s", ErrImpatient, t.Patience)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
	}
}
