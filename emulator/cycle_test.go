package emulator_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/cfn-parity/cfn-parity/emulator"
)

// caller hands requests straight to the handler, with no client or socket, so that only the emulator is measured.
type caller struct {
	b        *testing.B
	emulator *emulator.Emulator
	header   http.Header
	status   int
	reply    bytes.Buffer
}

func newCaller(b *testing.B, e *emulator.Emulator) *caller {
	return &caller{b: b, emulator: e, header: http.Header{}}
}

func (c *caller) Header() http.Header         { return c.header }
func (c *caller) WriteHeader(status int)      { c.status = status }
func (c *caller) Write(p []byte) (int, error) { return c.reply.Write(p) }

var signedForm = http.Header{
	"Content-Type":  {"application/x-www-form-urlencoded"},
	"Authorization": {"AWS4-HMAC-SHA256 Credential=test/20260101/us-east-1/cloudformation/aws4_request, SignedHeaders=host, Signature=0"},
}

// post makes a call, whose reply must hold want. The template is escaped already.
func (c *caller) post(action, stack, template, want string) {
	form := "Action=" + action + "&Version=2010-05-15&StackName=" + url.QueryEscape(stack)
	if template != "" {
		form += "&TemplateBody=" + template
	}
	c.reply.Reset()
	c.emulator.ServeHTTP(c, &http.Request{
		Method: http.MethodPost, URL: &url.URL{Path: "/"}, Host: "localhost", Header: signedForm,
		Body: io.NopCloser(strings.NewReader(form)), ContentLength: int64(len(form)),
	})
	if c.status != http.StatusOK || !bytes.Contains(c.reply.Bytes(), []byte(want)) {
		c.b.Fatalf("%s gave %d %s", action, c.status, &c.reply)
	}
}

// queues is an escaped template of ten queues, and a parameter that refers to each. A new version changes all twenty.
func queues(version int) string {
	var body strings.Builder
	body.WriteString("Resources:\n")
	for i := range 10 {
		fmt.Fprintf(&body, `  Queue%[1]d:
    Type: AWS::SQS::Queue
    Properties: {QueueName: STACK-%[1]d, DelaySeconds: %[2]d}
  Parameter%[1]d:
    Type: AWS::SSM::Parameter
    Properties: {Name: STACK-%[1]d, Type: String, Description: v%[2]d, Value: !GetAtt Queue%[1]d.Arn}
`, i, version)
	}
	return url.QueryEscape(body.String())
}

// BenchmarkCycle is the server's share of the stack cycle in cmd/internal/bench. No two templates are the same.
func BenchmarkCycle(b *testing.B) {
	c, first, second := newCaller(b, emulator.New(emulator.Options{})), queues(1), queues(2)
	for round := 0; b.Loop(); round++ {
		name := fmt.Sprint("bench-", round)
		c.post("CreateStack", name, strings.ReplaceAll(first, "STACK", name), "")
		_, id, _ := strings.Cut(c.reply.String(), "<StackId>")
		id, _, _ = strings.Cut(id, "<")
		c.post("DescribeStacks", id, "", "CREATE_COMPLETE")
		c.post("UpdateStack", name, strings.ReplaceAll(second, "STACK", name), "")
		c.post("DescribeStacks", id, "", "UPDATE_COMPLETE")
		c.post("DeleteStack", name, "", "")
		c.post("DescribeStacks", id, "", "DELETE_COMPLETE")
	}
}
