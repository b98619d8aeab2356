package proxy

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
	"github.com/aws/aws-sdk-go-v2/credentials"

	"github.com/cfn-parity/cfn-parity/harness/internal/capturing/httpcall"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
)

// rig is a proxy to AWS whose transport sends nothing: it keeps each request, and answers it itself.
type rig struct {
	*Proxy
	sent  []*http.Request
	reply string
}

func (r *rig) RoundTrip(request *http.Request) (*http.Response, error) {
	r.sent = append(r.sent, request)
	return &http.Response{StatusCode: http.StatusOK, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(r.reply))}, nil
}

func (r *rig) Sending(context.Context, *httpcall.Request) func(*httpcall.Response) {
	return func(*httpcall.Response) {}
}

func newRig(t *testing.T) *rig {
	r := new(rig)
	var err error
	r.Proxy, err = Start(t.Context(), &target.Target{
		Kind: target.KindAWS, Identity: transcript.Identity{Account: "111122223333", Region: "eu-west-1", Partition: "aws"},
		Config: aws.Config{HTTPClient: &http.Client{Transport: r}, Credentials: credentials.NewStaticCredentialsProvider("users-key", "users-secret", "")},
	}, r)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}

func (r *rig) ask(key, service, region, body string, change func(*http.Request)) *httptest.ResponseRecorder {
	request, reply := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body)), httptest.NewRecorder()
	request.Host = r.address
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.Header.Set("Authorization", "AWS4-HMAC-SHA256 Credential="+key+"/20260101/"+region+"/"+service+"/aws4_request, Signature=0")
	if change != nil {
		change(request)
	}
	r.serve(reply, request)
	return reply
}

func TestForwardsOnlyToAWSsOwnEndpoints(t *testing.T) {
	for scope, want := range map[[2]string]string{
		{"cloudformation", "eu-west-1"}: "https://cloudformation.eu-west-1.amazonaws.com/",
		{"iam", "us-east-1"}:            "https://iam.amazonaws.com/",
		{"ecr", "ap-southeast-2"}:       "https://api.ecr.ap-southeast-2.amazonaws.com/",
		{"a-bucket", "s3"}:              "",
		{"a-bucket", "s3-us-west-2"}:    "",
		{"a-bucket.s3", "eu-west-1"}:    "",
		{"ec2-1-2-3-4", "compute-1"}:    "",
		{"host.invalid#", "eu-west-1"}:  "",
		{"sts", "host.invalid"}:         "",
	} {
		r, got := newRig(t), ""
		r.ask(r.keys.first, scope[0], scope[1], "Action=A", nil)
		if len(r.sent) > 0 {
			got = r.sent[0].URL.String()
		}
		if got != want {
			t.Errorf("%v went to %q, want %q", scope, got, want)
		}
	}
}

func TestServesOnlyItsCommand(t *testing.T) {
	r := newRig(t)
	for what, change := range map[string]func(*http.Request){
		"no signature": func(q *http.Request) { q.Header.Del("Authorization") },
		"another run's": func(q *http.Request) {
			q.Header.Set("Authorization", "Credential="+newRig(t).keys.first+"/1/eu-west-1/sts/aws4_request")
		},
		"a web page":       func(q *http.Request) { q.Header.Set("Origin", "http://page.invalid") },
		"a page's image":   func(q *http.Request) { q.Header.Set("Sec-Fetch-Site", "cross-site") },
		"another host":     func(q *http.Request) { q.Host = "page.invalid" },
		"too large a body": func(q *http.Request) { q.ContentLength = maxBody + 1 },
	} {
		if reply := r.ask(r.keys.first, "sts", "eu-west-1", "Action=A", change); reply.Code < 400 || len(r.sent) > 0 {
			t.Fatalf("%s: status %d, and %d requests sent", what, reply.Code, len(r.sent))
		}
	}
	reply := r.ask(r.keys.first, "sts", "eu-west-1", "Action=AssumeRole&RoleArn=arn:aws:iam::444455556666:role/r", nil)
	if len(r.sent) > 0 || !strings.Contains(reply.Body.String(), "a role outside the account") {
		t.Errorf("%d requests sent, and the answer %s", len(r.sent), reply.Body)
	}
}

func TestSignsAgainAndKeepsARolesCredentials(t *testing.T) {
	r := newRig(t)
	r.reply = "<Credentials><AccessKeyId>roles-key</AccessKeyId><SecretAccessKey>roles-secret</SecretAccessKey><SessionToken>roles-token</SessionToken></Credentials>"
	given := r.ask(r.keys.first, "sts", "eu-west-1", "Action=AssumeRole&RoleArn=arn:aws:iam::111122223333:role/r", nil).Body.String()
	if strings.Contains(given, "roles-") {
		t.Fatalf("the command was given %s", given)
	}
	r.ask(regexp.MustCompile(`Id>(\w+)`).FindStringSubmatch(given)[1], "s3", "eu-west-1", "5;chunk-signature=0\r\nhello\r\n0\r\nx-amz-checksum-crc32:sum\r\n\r\n",
		func(q *http.Request) { q.Header.Set("X-Amz-Content-Sha256", "STREAMING-UNSIGNED-PAYLOAD-TRAILER") })
	upload := r.sent[1]
	if body, _ := io.ReadAll(upload.Body); string(body) != "hello" || upload.Header.Get("X-Amz-Checksum-Crc32") != "sum" {
		t.Errorf("the upload became %q with %v", body, upload.Header)
	}
	const digestOfHello = "2cf24dba5fb0a30e26e83b2ac5b9e29e1b161e5c1fa7425e73043362938b9824"
	at, _ := time.Parse("20060102T150405Z", upload.Header.Get("X-Amz-Date"))
	again := upload.Clone(t.Context())
	err := v4.NewSigner().SignHTTP(t.Context(), aws.Credentials{AccessKeyID: "roles-key", SecretAccessKey: "roles-secret", SessionToken: "roles-token"},
		again, digestOfHello, "s3", "eu-west-1", at)
	if err != nil || again.Header.Get("Authorization") != upload.Header.Get("Authorization") || !strings.Contains(r.sent[0].Header.Get("Authorization"), "=users-key/") {
		t.Errorf("signed as %v and %v (%v)", r.sent[0].Header, upload.Header, err)
	}
}

func TestATemplatesURLLeadsToS3(t *testing.T) {
	r := newRig(t)
	r.ask(r.keys.first, "cloudformation", "eu-west-1", "TemplateURL="+url.QueryEscape(r.URL()+"/b/k"), nil)
	if body, _ := io.ReadAll(r.sent[0].Body); string(body) != "TemplateURL="+url.QueryEscape("https://s3.eu-west-1.amazonaws.com/b/k") {
		t.Errorf("sent %s", body)
	}
}

func TestTheCommandInheritsNoCredentials(t *testing.T) {
	got := newRig(t).Environment([]string{"AWS_PROFILE=own", "AWS_SESSION_TOKEN=own", "AWS_ENDPOINT_URL_S3=own", "aws_secret_access_key=own", "AWS_PAGER=less"})
	if strings.Contains(strings.Join(got, " "), "=own") || !slices.Contains(got, "AWS_PAGER=less") {
		t.Errorf("got %v", got)
	}
}

// FuzzJoinChunks reads any bytes as an aws-chunked body, and then as the content of one.
func FuzzJoinChunks(f *testing.F) {
	f.Add([]byte("5;chunk-signature=0\r\nhello\r\n0\r\nx-amz-checksum-crc32:sum\r\n\r\n"))
	f.Add([]byte("7fffffff\r\nshort"))
	f.Fuzz(func(t *testing.T, data []byte) {
		request := &httpcall.Request{Header: http.Header{}, Body: data}
		if joinChunks(request) == nil && len(request.Body) >= len(data) {
			t.Fatalf("%q became %q", data, request.Body)
		}
		request.Body = nil
		for chunk := range slices.Chunk(data, 17) {
			request.Body = fmt.Appendf(request.Body, "%x\r\n%s\r\n", len(chunk), chunk)
		}
		request.Body = append(request.Body, "0\r\n"...)
		if err := joinChunks(request); err != nil || !bytes.Equal(request.Body, data) {
			t.Fatalf("%q came back as %q (%v)", data, request.Body, err)
		}
	})
}
