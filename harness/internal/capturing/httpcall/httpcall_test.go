package httpcall

import (
	"encoding/json"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/aws/smithy-go"
	"github.com/aws/smithy-go/traits"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
)

var requests = []struct{ service, request, header, body, want string }{
	{"s3", "PUT /b/a%20b/c", "X-Amz-Meta-Owner: me", "text", `s3.PutObject {"Body":"text","Bucket":"b","Key":"a b/c","Metadata":{"owner":"me"}}`},
	{"s3", "PUT /b/k", "X-Amz-Copy-Source: b/j", "", `s3.CopyObject {"Bucket":"b","CopySource":"b/j","Key":"k"}`},
	{"s3", "GET /b/k", "", "", `s3.GetObject {"Bucket":"b","Key":"k"}`},
	{"s3", "GET /b/?list-type=2&max-keys=1", "", "", `s3.ListObjectsV2 {"Bucket":"b","MaxKeys":1}`},
	{"s3", "PUT /b?tagging", "", "<Tagging><TagSet><Tag><Key>k</Key><Value/></Tag></TagSet></Tagging>", `s3.PutBucketTagging {"Bucket":"b","Tagging":{"TagSet":[{"Key":"k","Value":""}]}}`},
	{"s3", "PUT /b?unheard-of", "", "", "s3.PUT null"},
	{"sns", "POST /", "Content-Type: application/x-www-form-urlencoded", "Action=CreateTopic&Name=t&Attributes.entry.1.key=a&Attributes.entry.1.value=b&Tags=", `sns.CreateTopic {"Attributes":{"a":"b"},"Name":"t","Tags":[]}`},
	{"ssm", "POST /", "X-Amz-Target: AmazonSSM.GetParameter", `{"Name":"n","WithDecryption":true}`, `ssm.GetParameter {"Name":"n","WithDecryption":true}`},
	{"ssm", "POST /", "X-Amz-Target: AmazonSSM.GetParameter", `{"Name":"n","Newer":1}`, "ssm.GetParameter null"},
	{"lambda", "GET /2015-03-31/functions/f", "", "", `lambda.GetFunction {"FunctionName":"f"}`},
	{"s3", "GET /b/k", "If-Modified-Since: yesterday", "", "s3.GetObject null"},
	{"sns", "POST /", "Content-Type: application/x-www-form-urlencoded", "Action=CreateTopic&Name=t&Tags" + strings.Repeat(".1", 300) + "=", "sns.CreateTopic null"},
}

func read(service, request, header, body string) (sdkcall.Request, error) {
	method, path, _ := strings.Cut(request, " ")
	name, value, _ := strings.Cut(header, ": ")
	at, err := url.Parse(path)
	if err != nil {
		return sdkcall.Request{}, err
	}
	return Read(&Request{Service: service, Method: method, URL: at, Header: http.Header{name: {value}}, Body: []byte(body)},
		func(data []byte) any { return string(data) })
}

func TestRequestsAreReadByTheSDKsModel(t *testing.T) {
	for _, c := range requests {
		call, err := read(c.service, c.request, c.header, c.body)
		if got := call.Operation + " " + string(result.JSON(call.Input)); got != c.want {
			t.Errorf("%s: got %s (%v), want %s", c.request, got, err, c.want)
		}
	}
}

func TestEachOperationOfLambdaIsKnownByItsRoute(t *testing.T) {
	operations, label := modelOf("lambda"), regexp.MustCompile(`\{\w+\+?\}`)
	for _, op := range operations {
		route, _ := smithy.SchemaTrait[*traits.HTTP](op.Schema)
		if call, err := read("lambda", route.Method+" "+label.ReplaceAllString(route.URI, "1"), "", ""); call.Operation != op.name {
			t.Errorf("%s %s was read as %s (%v), want %s", route.Method, route.URI, call.Operation, err, op.name)
		}
	}
	if len(operations) < 50 {
		t.Errorf("Lambda has only %d operations", len(operations))
	}
}

// FuzzRead checks that a scenario file could hold, and send again, whatever is read as a call.
func FuzzRead(f *testing.F) {
	for _, c := range requests {
		f.Add(c.service, c.request, c.header, c.body)
	}
	f.Fuzz(func(t *testing.T, service, request, header, body string) {
		call, err := read(service, request, header, body)
		if err != nil {
			return
		}
		text, err := json.Marshal(call.Input)
		if err != nil {
			t.Fatal(err)
		}
		input, _ := sdkcall.ParseJSON(text)
		if _, err := sdkcall.Named(call.Operation, input.(map[string]any)); err != nil {
			t.Fatalf("%s %s: %v", call.Operation, text, err)
		}
	})
}
