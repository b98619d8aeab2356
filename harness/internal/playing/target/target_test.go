package target

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/sts"
)

func open(t *testing.T, handler http.HandlerFunc) *Target {
	t.Helper()
	opened, err := Embedded(t.Context(), handler, Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(opened.Close)
	return opened
}

func TestAnEmulatorsClientsReachNothingElse(t *testing.T) {
	var strays atomic.Int32
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { strays.Add(1) }))
	defer elsewhere.Close()
	opened := open(t, func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, elsewhere.URL, http.StatusTemporaryRedirect)
	})

	_, err := sts.NewFromConfig(opened.Config, func(o *sts.Options) { o.BaseEndpoint = &elsewhere.URL }).GetCallerIdentity(t.Context(), nil)

	if err == nil || !strings.Contains(err.Error(), "is not the target") || strays.Load() > 0 {
		t.Errorf("%d requests went elsewhere; the error is %v", strays.Load(), err)
	}
}

func TestAnEmulatorGetsDummyCredentialsAndNoRetries(t *testing.T) {
	t.Setenv("AWS_ACCESS_KEY_ID", "the-users-own")
	var calls atomic.Int32
	open(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			calls.Add(1)
			if signature := r.Header.Get("Authorization"); !strings.Contains(signature, "Credential=test/") {
				t.Errorf("signed as %s", signature)
			}
		}
		w.WriteHeader(http.StatusInternalServerError)
	})
	if calls.Load() != 1 {
		t.Errorf("the greeting was sent %d times", calls.Load())
	}
}

func TestAnEmulatorNeedsNoSTSAndCannotClaimToBeAWS(t *testing.T) {
	opened := open(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/_parity/capabilities" {
			w.WriteHeader(http.StatusNotImplemented)
			return
		}
		_, _ = io.WriteString(w, `{"capabilities": ["faults", "aws"]}`)
	})
	if !opened.Has("faults") || opened.Has(RealAWS) || opened.Identity.Account != "000000000000" {
		t.Errorf("capabilities %v, identity %v", opened.capabilities, opened.Identity)
	}
}

func TestATargetThatHasGoneIsUnusable(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	opened, err := AtURL(t.Context(), server.URL, Options{})
	if err != nil {
		t.Fatal(err)
	}
	server.Close()
	if err := opened.Alive(t.Context()); !errors.Is(err, ErrUnusable) {
		t.Errorf("got %v", err)
	}
}
