package awsguard

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	. "github.com/onsi/gomega"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
)

const account = "111122223333"

func TestCheckAccount(t *testing.T) {
	g := NewWithT(t)
	for _, given := range []string{account, "1111-2222-3333", " " + account + "\n"} {
		g.Expect(checkAccount(given)).To(Equal(account))
	}
	for _, given := range []string{" ", account[1:], account + "4", "11112x223333"} {
		g.Expect(checkAccount(given)).Error().To(MatchError(ContainSubstring("twelve digits")), given)
	}
	g.Expect(checkAccount("")).Error().To(MatchError(ContainSubstring("spends real money")))
}

// serveStandIn answers as STS does on loopback, and counts its requests. It hides the
// user's own AWS settings behind dummy ones and this configuration file, in which URL is its own.
func serveStandIn(t *testing.T, config string) (url string, requests *atomic.Int32) {
	requests = new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		fmt.Fprint(w, "<R><GetCallerIdentityResult><Account>", account, "</Account></GetCallerIdentityResult></R>")
	}))
	standIn = func(cfg *aws.Config) time.Duration {
		cfg.BaseEndpoint, cfg.HTTPClient = &server.URL, server.Client()
		return 0
	}
	t.Cleanup(func() { standIn = nil; server.Close() })

	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(strings.ToUpper(name), "AWS_") {
			t.Setenv(name, "")
		}
	}
	file := filepath.Join(t.TempDir(), "config")
	NewWithT(t).Expect(os.WriteFile(file, []byte(strings.ReplaceAll(config, "URL", server.URL)), 0o600)).To(Succeed())
	for name, value := range map[string]string{
		"AWS_CONFIG_FILE": file, "AWS_SHARED_CREDENTIALS_FILE": file + ".absent", "AWS_EC2_METADATA_DISABLED": "true",
		"AWS_ACCESS_KEY_ID": "dummy", "AWS_SECRET_ACCESS_KEY": "dummy",
	} {
		t.Setenv(name, value)
	}
	return server.URL, requests
}

func TestOpen(t *testing.T) {
	const (
		plain    = "[default]\nregion = eu-west-1\n"
		keys     = "aws_access_key_id = dummy\naws_secret_access_key = dummy\n"
		profiles = plain + "[profile far]\nregion = ap-south-1\n" + keys + "[profile local]\nendpoint_url = URL\n" + keys
		services = plain + "services = mine\n[services mine]\nsqs =\n  "
	)
	for name, c := range map[string]struct {
		options          Options
		config, variable string
		region, refusal  string
	}{
		"the default profile's region":     {config: plain, region: "eu-west-1"},
		"a region that is given":           {config: plain, options: Options{Region: "us-west-2"}, region: "us-west-2"},
		"a profile beside one that is bad": {config: profiles, options: Options{Profile: "far"}, region: "ap-south-1"},
		"services with no endpoint":        {config: services + "other = 1\n", region: "eu-west-1"},
		"no region":                        {refusal: "no AWS region"},
		"an unknown profile":               {config: plain, options: Options{Profile: "typo"}, refusal: "reading the AWS configuration"},
		"a profile's endpoint":             {config: profiles, options: Options{Profile: "local"}, refusal: `endpoint_url in the profile "local"`},
		"a service's endpoint":             {config: services + "endpoint_url = URL\n", refusal: `services section "mine"`},
		"a variable for every service":     {config: plain, variable: "AWS_ENDPOINT_URL", refusal: "AWS_ENDPOINT_URL overrides"},
		"a variable for one":               {config: plain, variable: "AWS_ENDPOINT_URL_S3", refusal: "AWS_ENDPOINT_URL_S3 overrides"},
		"not an account":                   {config: plain, options: Options{Account: "mine"}, refusal: "twelve digits"},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			url, requests := serveStandIn(t, c.config)
			if c.variable != "" {
				t.Setenv(c.variable, url)
			}
			c.options.Account = cmp.Or(c.options.Account, account)
			opened, err := Open(t.Context(), c.options)
			if c.refusal != "" {
				g.Expect(err).To(MatchError(ContainSubstring(c.refusal)))
				g.Expect(requests.Load()).To(BeZero())
				return
			}
			g.Expect(opened, err).To(And(HaveField("Name", "aws"), HaveField("Kind", target.KindAWS), HaveField("Identity.Region", c.region)))
			g.Expect(opened.Fatal(refusal("ExpiredToken"), nil)).To(MatchError(target.ErrUnusable))
		})
	}
}

func TestAnotherAccountIsAskedNothingButWhoseItIs(t *testing.T) {
	g := NewWithT(t)
	_, requests := serveStandIn(t, "")
	g.Expect(Open(t.Context(), Options{Account: "999988887777", Region: "eu-west-1"})).Error().To(
		And(MatchError(target.ErrUnusable), MatchError(ContainSubstring("belong to account "+account))))
	g.Expect(requests.Load()).To(BeEquivalentTo(1))
}

func refusal(code string) sdkcall.Reply {
	return sdkcall.Reply{"Error": map[string]any{"Code": code, "HTTPStatus": json.Number("403")}}
}

func TestOnlyLostCredentialsEndARun(t *testing.T) {
	retrieve := func(ctx context.Context) error {
		_, err := labelled{aws.CredentialsProviderFunc(func(context.Context) (aws.Credentials, error) {
			return aws.Credentials{}, errors.New("signed out")
		})}.Retrieve(ctx)
		return &sdkcall.BrokenError{Cause: sdkcall.NotSent, Err: err}
	}
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	for name, c := range map[string]struct {
		reply sdkcall.Reply
		err   error
		lost  bool
	}{
		"a success":                   {sdkcall.Reply{}, nil, false},
		"a missing permission":        {refusal("AccessDenied"), nil, false},
		"an expired token":            {refusal("ExpiredToken"), nil, true},
		"a revoked key":               {refusal("InvalidClientTokenId"), nil, true},
		"a dropped connection":        {nil, &sdkcall.BrokenError{Cause: sdkcall.Dropped}, false},
		"no credentials to be had":    {nil, retrieve(t.Context()), true},
		"an interrupt while fetching": {nil, retrieve(interrupted), false},
	} {
		NewWithT(t).Expect(errors.Is(credentialsLost(c.reply, c.err), target.ErrUnusable)).To(Equal(c.lost), name)
	}
}
