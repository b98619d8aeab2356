package sdkcall

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/sso"
)

func answering(t *testing.T, status int, body string) *Clients {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}))
	t.Cleanup(server.Close)
	return New(aws.Config{
		Region: "us-east-1", BaseEndpoint: &server.URL, Credentials: aws.AnonymousCredentials{},
		HTTPClient: Bounded(server.Client(), time.Minute), Retryer: func() aws.Retryer { return aws.NopRetryer{} },
	})
}

func requireDocument(t *testing.T, got map[string]any, want string) {
	t.Helper()
	if document, _ := ParseJSON([]byte(want)); !reflect.DeepEqual(document, got) {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestRepliesAreShapedAsBoto3ShapesThem(t *testing.T) {
	object := &s3.GetObjectInput{Bucket: new("bucket"), Key: new("key")}
	for name, c := range map[string]struct {
		input      any
		status     int
		body, want string
	}{
		"absent, empty and false differ": {
			&cloudformation.DescribeStacksInput{}, 200,
			`<R><DescribeStacksResult><Stacks><member><Tags/><Description/><DisableRollback>false</DisableRollback>
			<TimeoutInMinutes>5</TimeoutInMinutes><CreationTime>2026-01-02T03:04:05.678Z</CreationTime></member></Stacks></DescribeStacksResult></R>`,
			`{"Stacks": [{"Tags": [], "Description": "", "DisableRollback": false, "TimeoutInMinutes": 5, "CreationTime": "2026-01-02T03:04:05.678Z"}]}`,
		},
		"a policy is decoded": {
			&iam.GetRolePolicyInput{RoleName: new("r"), PolicyName: new("p")}, 200,
			`<R><GetRolePolicyResult><PolicyDocument>%7B%22Id%22%3A%22a+b%22%7D</PolicyDocument></GetRolePolicyResult></R>`,
			`{"PolicyDocument": {"Id": "a+b"}}`,
		},
		"an error keeps its wire code": {
			&cloudformation.DescribeChangeSetInput{ChangeSetName: new("c")}, 404,
			`<ErrorResponse><Error><Code>ChangeSetNotFound</Code><Message>gone</Message></Error></ErrorResponse>`,
			`{"Error": {"Code": "ChangeSetNotFound", "Message": "gone", "HTTPStatus": 404}}`,
		},
		"an S3 error keeps its message": {
			object, 404, `<Error><Code>NoSuchKey</Code><Message>no key</Message></Error>`,
			`{"Error": {"Code": "NoSuchKey", "Message": "no key", "HTTPStatus": 404}}`,
		},
		"an error with no body is its status": {
			&s3.HeadBucketInput{Bucket: new("bucket")}, 404, ``,
			`{"Error": {"Code": "404", "Message": "Not Found", "HTTPStatus": 404}}`,
		},
		"an error in plain text keeps its words": {
			&cloudformation.ListStacksInput{}, 500, `not built yet`,
			`{"Error": {"Code": "500", "Message": "not built yet", "HTTPStatus": 500}}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			reply, err := answering(t, c.status, c.body).Call(t.Context(), c.input)
			if err != nil {
				t.Fatal(err)
			}
			requireDocument(t, reply, c.want)
		})
	}

	const page = "<html>an object may be a page</html>"
	if reply, err := answering(t, 200, page).Call(t.Context(), object); err != nil || reply["Body"] != page {
		t.Errorf("got %v, %v", reply, err)
	}
}

func TestAnInputIsTheSameTypedOrNamed(t *testing.T) {
	for _, input := range []any{
		&cloudformation.CreateStackInput{
			StackName: new(""), TimeoutInMinutes: new(int32(3)), DisableRollback: new(false), Tags: []types.Tag{},
			Capabilities: []types.Capability{"CAPABILITY_IAM"}, Parameters: []types.Parameter{{ParameterKey: new("k")}},
		},
		&s3.PutObjectInput{Body: strings.NewReader("\xff\x00"), Metadata: map[string]string{"a": "b"}, Expires: new(time.Unix(1e9, 0))},
	} {
		typed, err := Typed(input)
		if err != nil {
			t.Fatal(err)
		}
		named, err := Named(typed.Operation, typed.Input)
		if err != nil {
			t.Fatal(err)
		}
		if again := encodeStruct(reflect.ValueOf(named.prepared).Elem()); !reflect.DeepEqual(again, typed.Input) {
			t.Errorf("%v became %v", typed.Input, again)
		}
	}
}

func TestAWrongInputNamesItsPlace(t *testing.T) {
	for input, want := range map[string]string{
		`{"Tags": [{"Key": 1}]}`:     "input.Tags.0.Key must be a string, not 1",
		`{"Tags": {}}`:               "input.Tags must be a list",
		`{"TimeoutInMinutes": 1.5}`:  "input.TimeoutInMinutes must be a whole number, not 1.5",
		`{"DisableRollback": "yes"}`: `input.DisableRollback must be true or false, not "yes"`,
		`{"Tags": [{"Name": "a"}]}`:  `input.Tags.0 has no member "Name"`,
	} {
		document, _ := ParseJSON([]byte(input))
		if _, err := Named("cloudformation.CreateStack", document.(map[string]any)); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", input, err, want)
		}
	}
}

func TestARegisteredServiceCanBeCalled(t *testing.T) {
	input := &sso.ListAccountsInput{AccessToken: new("dummy")}
	_, err := Typed(input)
	if _, unknown := errors.AsType[*UnknownServiceError](err); !unknown {
		t.Fatalf("before it is registered: %v", err)
	}
	Register(NewService(sso.NewFromConfig))
	t.Cleanup(func() { delete(services(), "sso") })

	reply, err := answering(t, 200, `{"accountList": [{"accountName": "ours"}]}`).Call(t.Context(), input)
	if err != nil {
		t.Fatal(err)
	}
	requireDocument(t, reply, `{"AccountList": [{"AccountName": "ours"}]}`)
}

func TestMembersReachEveryDepth(t *testing.T) {
	const operation = "cloudformation.DescribeStacks"
	if all := Members(operation); !slices.Contains(all, "OutputKey") || slices.Contains(all, "ResultMetadata") {
		t.Errorf("members: %v", all)
	}
	if all := Members("logs.DescribeLogGroups"); !slices.Contains(all, "retentionInDays") || slices.Contains(all, "member") {
		t.Errorf("members from a schema: %v", all)
	}
}

// The guard on AWS finds what a call would touch by its members' names.
func TestAnInputIsRespeltAsTheAPISpellsIt(t *testing.T) {
	input, _ := ParseJSON([]byte(`{"stackname": "s", "resourcestoimport": [{"resourceIdentifier": {"keptAsItIs": "x"}}]}`))
	request, err := Named("cloudformation.CreateChangeSet", input.(map[string]any))
	const want = `{"ResourcesToImport":[{"ResourceIdentifier":{"keptAsItIs":"x"}}],"StackName":"s"}`
	if got, _ := json.Marshal(request.Input); string(got) != want {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}
}
