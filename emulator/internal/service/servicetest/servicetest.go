package servicetest

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	awsiam "github.com/aws/aws-sdk-go-v2/service/iam"
	awss3 "github.com/aws/aws-sdk-go-v2/service/s3"
	awssns "github.com/aws/aws-sdk-go-v2/service/sns"
	awssqs "github.com/aws/aws-sdk-go-v2/service/sqs"
	awsssm "github.com/aws/aws-sdk-go-v2/service/ssm"
	"github.com/aws/smithy-go"

	"github.com/cfn-parity/cfn-parity/emulator/internal/cloud"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/iam"
	"github.com/cfn-parity/cfn-parity/internal/wire"
)

// Account is the id of the account under test.
const Account = "111122223333"

// Cloud is a region of an empty account.
type Cloud struct {
	Region *service.Region
	Config aws.Config
	IAM    *awsiam.Client
	S3     *awss3.Client
	SNS    *awssns.Client
	SQS    *awssqs.Client
	SSM    *awsssm.Client
	// Now is the services' clock, which only the test moves.
	Now time.Time
}

// New returns us-east-1 of an empty account.
func New() *Cloud {
	c := &Cloud{Now: time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)}
	env := &cloud.Env{Account: Account, Region: "us-east-1", IDs: cloud.NewIDs(1, "test"), Now: func() time.Time { return c.Now }, Endpoint: "https://emulator.test"}
	c.Region = service.NewAccount().Region(env)
	c.Config = aws.Config{
		Region: env.Region, BaseEndpoint: &env.Endpoint, HTTPClient: c, Credentials: Credentials("test", ""), RetryMaxAttempts: 1,
		RequestChecksumCalculation: aws.RequestChecksumCalculationWhenSupported, ResponseChecksumValidation: aws.ResponseChecksumValidationWhenSupported,
	}
	c.IAM, c.SNS, c.SQS, c.SSM = awsiam.NewFromConfig(c.Config), awssns.NewFromConfig(c.Config), awssqs.NewFromConfig(c.Config), awsssm.NewFromConfig(c.Config)
	c.S3 = awss3.NewFromConfig(c.Config, func(o *awss3.Options) { o.UsePathStyle, o.DisableLogOutputChecksumValidationSkipped = true, true })
	return c
}

// Count returns how many things exist in a region's services.
func Count(r *service.Region) int {
	return len(slices.Concat(
		r.EC2.IDs(), r.IAM.KeyIDs(), r.IAM.PolicyARNs(), r.IAM.Names(iam.Group), r.IAM.Names(iam.InstanceProfile), r.IAM.Names(iam.Role),
		r.IAM.Names(iam.User), r.S3.Names(), r.SNS.SubscriptionARNs(), r.SNS.TopicARNs(), r.SQS.URLs(), r.SSM.Names(), r.Secrets.ARNs(),
	))
}

// Credentials returns made-up credentials with a key's id and, unless empty, a session's token.
func Credentials(keyID, token string) aws.CredentialsProvider {
	return aws.CredentialsProviderFunc(func(context.Context) (aws.Credentials, error) {
		return aws.Credentials{AccessKeyID: keyID, SecretAccessKey: "test", SessionToken: token}, nil
	})
}

// Do serves a request, as an SDK client's transport.
func (c *Cloud) Do(r *http.Request) (*http.Response, error) {
	response := c.serve(r).Result()
	canonical := http.Header{} // as reading from a socket would make it
	for name, values := range response.Header {
		canonical[http.CanonicalHeaderKey(name)] = values
	}
	response.Header = canonical
	return response, nil
}

// Raw serves an unsigned request. header holds names and values in turn.
func (c *Cloud) Raw(method, target, body string, header ...string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(method, target, strings.NewReader(body))
	for pair := range slices.Chunk(header, 2) {
		r.Header.Set(pair[0], pair[1])
	}
	return c.serve(r)
}

func (c *Cloud) serve(r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	if call, err := wire.Read(w, r); err != nil {
		wire.Failure(call, err, "request-id").Write(w)
	} else {
		c.Region.Handle(call, "request-id").Write(w)
	}
	return w
}

// Call makes a call of the SDK's that must succeed.
func Call[In, Out, Option any](t *testing.T, operation func(context.Context, *In, ...Option) (*Out, error), input In) *Out {
	t.Helper()
	output, err := operation(t.Context(), &input)
	if err != nil {
		t.Fatal(err)
	}
	return output
}

// Refused makes a call of the SDK's that must fail with an error code.
func Refused[In, Out, Option any](t *testing.T, code string, operation func(context.Context, *In, ...Option) (*Out, error), input In) {
	t.Helper()
	_, err := operation(t.Context(), &input)
	if refusal, ok := errors.AsType[smithy.APIError](err); !ok || refusal.ErrorCode() != code {
		t.Errorf("got %v, want the error %s", err, code)
	}
}

// Equal reports a value that is not what was wanted.
func Equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		gotText, _ := json.Marshal(got)
		wantText, _ := json.Marshal(want)
		t.Errorf("%s: got %s, want %s", what, gotText, wantText)
	}
}
