package sdkcall

import (
	"cmp"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/smithy-go"
	smithyhttp "github.com/aws/smithy-go/transport/http"
)

// exchange is a target that sends nothing: it notes each request as text, and gives the next reply.
type exchange struct {
	sent     []string
	statuses []int
	reply    string
}

func (e *exchange) call(t *testing.T, config aws.Config, operation, input string) (Reply, error) {
	t.Helper()
	config.Region, config.Credentials = cmp.Or(config.Region, "us-east-1"), credentials.NewStaticCredentialsProvider("test", "test", "")
	config.HTTPClient = Bounded(smithyhttp.ClientDoFunc(func(r *http.Request) (*http.Response, error) {
		body, _ := io.ReadAll(cmp.Or[io.ReadCloser](r.Body, http.NoBody))
		e.sent = append(e.sent, strings.Join([]string{r.Method, r.URL.String(), r.Header.Get("X-Amz-Target"), string(body), r.Header.Get("Authorization")}, " "))
		status := append(e.statuses, http.StatusOK)[len(e.sent)-1]
		return &http.Response{StatusCode: status, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(e.reply))}, nil
	}), time.Minute)
	document, _ := ParseJSON([]byte(input))
	request, err := Named(operation, document.(map[string]any))
	if err != nil {
		return nil, err
	}
	return New(config).Do(t.Context(), request)
}

func TestAServiceWithNoClientSpeaksItsProtocol(t *testing.T) {
	const item = `{"a":{"L":[{"N":"1"},{"M":{"b":{"BOOL":true}}}]}}`
	for _, c := range []struct{ operation, input, sent, reply, want string }{
		{
			"dynamodb.GetItem", `{"key":` + item + `,"TableName":"t"}`,
			`POST http://target.invalid/at DynamoDB_20120810.GetItem {"Key":` + item + `,"TableName":"t"}`,
			`{"Item":` + item + `}`, `{"Item":` + item + `}`,
		},
		{
			"logs.DescribeLogGroups", `{"Limit":3}`, `POST http://target.invalid/at Logs_20140328.DescribeLogGroups {"limit":3}`,
			`{"logGroups":[{"creationTime":1700000000000,"other":1,"arn":null}]}`, `{"logGroups":[{"creationTime":1700000000000}]}`,
		},
		{
			"secretsmanager.GetSecretValue", `{"SecretId":"s"}`, `POST http://target.invalid/at secretsmanager.GetSecretValue {"SecretId":"s"}`,
			`{"SecretBinary":"/wA=","CreatedDate":1.5}`, `{"SecretBinary":{"base64":"/wA="},"CreatedDate":"1970-01-01T00:00:01.5Z"}`,
		},
		{
			"lambda.Invoke", `{"FunctionName":"a:b","Qualifier":"1","Payload":"{}"}`,
			`POST http://target.invalid/at/2015-03-31/functions/a%3Ab/invocations?Qualifier=1  {}`,
			`"done"`, `{"StatusCode":200,"Payload":"\"done\""}`,
		},
		{"lambda.ListFunctions", `{}`, `GET http://target.invalid/at/2015-03-31/functions  `, `{"Functions":[]}`, `{"Functions":[]}`},
	} {
		target := exchange{reply: c.reply}
		reply, err := target.call(t, aws.Config{BaseEndpoint: new("http://target.invalid/at")}, c.operation, c.input)
		if err != nil || !strings.HasPrefix(target.sent[0], c.sent+" AWS4-HMAC-SHA256 Credential=test/") {
			t.Fatalf("%s sent %q (%v), want %s", c.operation, target.sent, err, c.sent)
		}
		requireDocument(t, reply, c.want)
	}
}

func TestOnAWSItUsesTheServicesOwnHostAndRetriesWithOneToken(t *testing.T) {
	target := exchange{statuses: []int{http.StatusServiceUnavailable, http.StatusBadRequest}, reply: `{"__type":"ResourceExistsException","Message":"It exists."}`}
	reply, err := target.call(t, aws.Config{Region: "cn-north-1", Retryer: func() aws.Retryer {
		return retry.AddWithMaxBackoffDelay(retry.NewStandard(), time.Millisecond)
	}}, "secretsmanager.CreateSecret", `{"Name":"s"}`)
	if err != nil || len(target.sent) != 2 {
		t.Fatalf("sent %q: %v", target.sent, err)
	}
	first, signature, _ := strings.Cut(target.sent[0], " AWS4")
	if !strings.HasPrefix(first, `POST https://secretsmanager.cn-north-1.amazonaws.com.cn/ secretsmanager.CreateSecret {"ClientRequestToken":"`) ||
		!strings.HasPrefix(target.sent[1], first) || !strings.Contains(signature, "/cn-north-1/secretsmanager/aws4_request") {
		t.Errorf("sent %q", target.sent)
	}
	requireDocument(t, reply, `{"Error":{"Code":"ResourceExistsException","Message":"It exists.","HTTPStatus":400}}`)
}

func TestAnInputThatDoesNotFitItsSchemaIsNotSent(t *testing.T) {
	for _, c := range [][3]string{
		{"dynamodb.GetItem", `{"Key":{"a":"text"}}`, "input.Key.a must be an object with one member, which names its type"},
		{"dynamodb.GetItem", `{"Key":{"a":{"S":null}}}`, "input.Key.a must be an object with one member, which names its type"},
		{"dynamodb.GetItem", `{"Key":{"a":{"S":1}}}`, "input.Key.a.S must be a string, not 1"},
		{"dynamodb.GetItem", `{"AttributesToGet":"a"}`, "input.AttributesToGet must be a list"},
		{"logs.DescribeLogGroups", `{"name":"a"}`, `input has no member "name"`},
		{"lambda.GetFunction", `{}`, "request not sent: the input needs FunctionName"},
		{"logs.StartLiveTail", `{}`, `logs has no operation "StartLiveTail"`},
	} {
		var target exchange
		if _, err := target.call(t, aws.Config{}, c[0], c[1]); err == nil || err.Error() != c[2] || target.sent != nil {
			t.Errorf("%s %s: got %v, want %s", c[0], c[1], err, c[2])
		}
	}
}

// After an upgrade of the SDK, this fails if a service has gained a type that newScalar lacks.
func TestEveryMemberOfASchemaCanBeSentAndRead(t *testing.T) {
	seen := map[*smithy.Schema]bool{nil: true}
	var visit func(schema *smithy.Schema)
	visit = func(schema *smithy.Schema) {
		if seen[schema] {
			return
		}
		seen[schema] = true
		if len(schema.Members()) == 0 && schema.Type() != smithy.ShapeTypeStructure && newScalar(schema) == nil {
			t.Errorf("%s is of type %d", schema.ID(), schema.Type())
		}
		for _, member := range schema.Members() {
			visit(member)
		}
	}
	for _, service := range []string{"dynamodb", "lambda", "logs", "secretsmanager"} {
		for _, op := range services()[service].operations() {
			visit(op.(*schemaOperation).Input)
			visit(op.(*schemaOperation).Output)
		}
	}
	if len(seen) < 1000 {
		t.Errorf("only %d schemas were reached", len(seen))
	}
}
