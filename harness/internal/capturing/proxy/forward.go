package proxy

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"

	"github.com/cfn-parity/cfn-parity/harness/internal/capturing/httpcall"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
)

// send signs a request and sends it once. Retries and redirects are the command's business.
func (p *Proxy) send(ctx context.Context, endpoint *url.URL, r *httpcall.Request, provider aws.CredentialsProvider) (*http.Response, error) {
	credentials, err := provider.Retrieve(ctx)
	if err != nil {
		return nil, refuse(http.StatusForbidden, "the AWS credentials could not be had: %v", err)
	}
	out, err := http.NewRequestWithContext(ctx, r.Method, endpoint.String(), bytes.NewReader(r.Body))
	if err != nil {
		return nil, err
	}
	out.URL.Path = strings.TrimSuffix(endpoint.Path, "/") + r.URL.Path
	out.URL.RawPath = strings.TrimSuffix(endpoint.EscapedPath(), "/") + r.URL.EscapedPath()
	out.URL.RawQuery, out.Header = r.URL.RawQuery, r.Header.Clone()
	out.Header.Set("Accept-Encoding", "identity")
	sum := sha256.Sum256(r.Body)
	digest, isS3 := hex.EncodeToString(sum[:]), r.Service == "s3"
	if isS3 {
		out.Header.Set("X-Amz-Content-Sha256", digest)
	}
	signer := v4.NewSigner(func(o *v4.SignerOptions) { o.DisableURIPathEscaping = isS3 })
	if err := signer.SignHTTP(ctx, credentials, out, digest, r.Service, r.Region, time.Now()); err != nil {
		return nil, err
	}
	response, err := p.transport.RoundTrip(out)
	if err != nil {
		return nil, refuse(http.StatusBadGateway, "the target did not answer: %v", err)
	}
	return response, nil
}

// relay shows a response to the watcher before it gives it to the command. So a call that the command
// makes because of this response is always kept after it.
func (p *Proxy) relay(w http.ResponseWriter, request *httpcall.Request, response *http.Response, answered func(*httpcall.Response)) error {
	start, err := io.ReadAll(io.LimitReader(response.Body, sdkcall.MaxReplyBytes))
	if err != nil {
		return refuse(http.StatusBadGateway, "the target's answer was cut short: %v", err)
	}
	answered(&httpcall.Response{Status: response.StatusCode, Header: response.Header, Body: start, Partial: len(start) == sdkcall.MaxReplyBytes})
	maps.Copy(w.Header(), response.Header)
	dropHeaders(w.Header())
	if request.Service == "sts" {
		start = p.keys.keep(start)
		w.Header().Del("Content-Length")
	}
	w.WriteHeader(response.StatusCode)
	if _, err := io.Copy(w, io.MultiReader(bytes.NewReader(start), response.Body)); err != nil {
		panic(http.ErrAbortHandler) // the command must not take half a download for the whole
	}
	return nil
}
