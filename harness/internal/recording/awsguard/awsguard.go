package awsguard

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/ratelimit"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/smithy-go/logging"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
)

// Options say which AWS to open.
type Options struct {
	// Name is the target's name. It defaults to "aws".
	Name    string
	Account string
	// Profile and Region, if empty, come from the SDK's usual sources.
	Profile, Region string
}

// maxAttempts lets a call outlast a minute or two of throttling.
const maxAttempts = 12

// standIn points a configuration that has passed the guards at a stand-in for
// AWS, and gives the pause between polls. Nothing in the program sets it: the
// tests of cmd/parity do, by go:linkname.
var standIn func(*aws.Config) time.Duration

// Open finds credentials as the SDK does, and asks STS whose they are.
func Open(ctx context.Context, options Options) (*target.Target, error) {
	account, err := checkAccount(options.Account)
	if err != nil {
		return nil, err
	}
	cfg, err := load(ctx, options)
	if err != nil {
		return nil, err
	}
	var pause time.Duration
	if standIn != nil {
		pause = standIn(&cfg)
	}
	t, err := target.OnAWS(ctx, cmp.Or(options.Name, string(target.KindAWS)), cfg)
	if err != nil {
		return nil, err
	}
	if t.Identity.Account != account {
		return nil, fmt.Errorf("%w: these credentials belong to account %s, not to %s; nothing was created", target.ErrUnusable, t.Identity.Account, account)
	}
	t.FirstPause, t.LongestPause = cmp.Or(pause, t.FirstPause), cmp.Or(10*pause, t.LongestPause)
	t.Lag = cmp.Or(30*pause, t.Lag)
	t.Fatal = credentialsLost
	return t, nil
}

// checkAccount gives the twelve digits of an account id, which the console shows with hyphens.
func checkAccount(given string) (string, error) {
	if given == "" {
		return "", errors.New("the aws target creates real resources and spends real money: name the account that it may use with --account ID")
	}
	account := strings.ReplaceAll(strings.TrimSpace(given), "-", "")
	if len(account) != 12 || strings.Trim(account, "0123456789") != "" {
		return "", fmt.Errorf("--account %q is not an account id of twelve digits", given)
	}
	return account, nil
}

func load(ctx context.Context, options Options) (aws.Config, error) {
	cfg, err := config.LoadDefaultConfig(ctx,
		config.WithSharedConfigProfile(options.Profile), config.WithRegion(options.Region),
		config.WithRetryer(newRetryer), config.WithLogger(logging.Nop{}))
	if err != nil {
		return cfg, fmt.Errorf("reading the AWS configuration: %w", err)
	}
	if where := override(cfg); where != "" {
		return cfg, fmt.Errorf("%s overrides an endpoint, so what answers may not be AWS: remove it, or name the emulator with --target URL", where)
	}
	if cfg.Region == "" {
		return cfg, errors.New("no AWS region is set: give --region, or set one in the profile or in AWS_REGION")
	}
	cfg.Credentials = labelled{cfg.Credentials}
	return cfg, nil
}

// newRetryer slows down when AWS throttles. It has no retry quota, which a
// long run of throttled polls would use up.
func newRetryer() aws.Retryer {
	return retry.NewAdaptiveMode(func(o *retry.AdaptiveModeOptions) {
		o.StandardOptions = append(o.StandardOptions, func(o *retry.StandardOptions) {
			o.MaxAttempts, o.RateLimiter = maxAttempts, ratelimit.None
		})
	})
}
