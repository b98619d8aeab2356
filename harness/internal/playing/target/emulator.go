package target

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/sts"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
)

const (
	// DefaultRegion is the region of an emulator unless another is named.
	DefaultRegion = "us-east-1"
	// DefaultPatience is the longest wait for an emulator's reply or status.
	DefaultPatience = 30 * time.Second
	// greetingTimeout is how long a target has to show that it is there.
	greetingTimeout = 4 * time.Second
)

// Options say how to use an emulator. The zero value works.
type Options struct {
	Name     string
	Region   string
	Patience time.Duration
	// Wait is how long to keep trying a target that is still starting.
	Wait time.Duration
}

// Embedded opens a handler. It also serves that on a free loopback port, for other
// programs that are given its URLs, such as the code behind a custom resource.
func Embedded(ctx context.Context, handler http.Handler, options Options) (*Target, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("%w: starting the built-in emulator: %w", ErrUnusable, err)
	}
	server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }() // ends with ErrServerClosed
	options.Name = cmp.Or(options.Name, string(KindEmbedded))
	address := &url.URL{Scheme: "http", Host: listener.Addr().String()}
	client := confinedClient(address)
	client.Transport = inProcess{listener.Addr(), handler, client.Transport}
	t, err := openEmulator(ctx, address.String(), client, options)
	if err != nil {
		_ = server.Close()
		return nil, err
	}
	t.Kind, t.Lag, t.close = KindEmbedded, 0, func() { _ = server.Close() }
	return t, nil
}

// AtURL opens an emulator. Its clients hold dummy credentials, never retry (a
// retry would hide a 500), and can dial nothing but that URL's address.
func AtURL(ctx context.Context, endpoint string, options Options) (*Target, error) {
	address, err := url.Parse(endpoint)
	if err != nil || address.Hostname() == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, fmt.Errorf("the target %q is not embedded, aws or a URL such as http://localhost:4566", endpoint)
	}
	return openEmulator(ctx, endpoint, confinedClient(address), options)
}

func openEmulator(ctx context.Context, endpoint string, client *http.Client, options Options) (*Target, error) {
	patience := cmp.Or(options.Patience, DefaultPatience)
	config := aws.Config{
		Region:       cmp.Or(options.Region, DefaultRegion),
		BaseEndpoint: &endpoint,
		HTTPClient:   sdkcall.Bounded(client, patience),
		Retryer:      func() aws.Retryer { return aws.NopRetryer{} },
		Credentials: aws.CredentialsProviderFunc(func(context.Context) (aws.Credentials, error) {
			return aws.Credentials{AccessKeyID: "test", SecretAccessKey: "test"}, nil
		}),
		RequestChecksumCalculation: aws.RequestChecksumCalculationWhenSupported,
		ResponseChecksumValidation: aws.ResponseChecksumValidationWhenSupported,
		ServiceOptions:             []func(string, any){usePathStyle},
	}
	t := &Target{
		Name: cmp.Or(options.Name, string(KindEmulator)), Kind: KindEmulator, Endpoint: endpoint,
		Config: config, Clients: sdkcall.New(config),
		Patience: patience, FirstPause: time.Millisecond, LongestPause: 250 * time.Millisecond,
		Lag: lagOfEmulator, Rereads: &Rereads{inVain: map[string]int{}},
		close: client.CloseIdleConnections,
	}
	if err := t.await(ctx, options.Wait); err != nil {
		return nil, err
	}
	return t, nil
}

func usePathStyle(_ string, options any) {
	if options, ok := options.(*s3.Options); ok {
		options.UsePathStyle = true
	}
}

// await greets the target until it answers, or wait has passed.
func (t *Target) await(ctx context.Context, wait time.Duration) error {
	for deadline := time.Now().Add(wait); ; time.Sleep(100 * time.Millisecond) {
		attempt, cancel := context.WithTimeout(ctx, greetingTimeout)
		reply, err := t.greet(attempt)
		if err == nil {
			t.identify(reply)
			t.capabilities = t.askCapabilities(attempt)
		}
		cancel()
		if err == nil || ctx.Err() != nil || time.Now().After(deadline) {
			return err
		}
	}
}

// Alive reports, as an error, that the target no longer answers.
func (t *Target) Alive(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, greetingTimeout)
	defer cancel()
	_, err := t.greet(ctx)
	return err
}

// greet asks STS who the caller is. Nearly any HTTP response will do, since an
// emulator need not have STS; a gateway's "nobody is behind me" will not.
func (t *Target) greet(ctx context.Context) (sdkcall.Reply, error) {
	reply, err := t.Clients.Call(ctx, &sts.GetCallerIdentityInput{})
	if failure := reply.Failure(); failure != nil && failure.HTTPStatus >= http.StatusBadGateway {
		err = failure
	}
	broken, _ := errors.AsType[*sdkcall.BrokenError](err)
	if err == nil || broken != nil && (broken.Cause == sdkcall.HTML || broken.Cause == sdkcall.Malformed) {
		return reply, nil
	}
	return nil, fmt.Errorf("%w: %s does not answer: %w", ErrUnusable, cmp.Or(t.Endpoint, "AWS"), err)
}
