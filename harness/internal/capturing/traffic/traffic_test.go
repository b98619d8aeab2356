package traffic

import (
	"net/http"
	"net/url"
	"slices"
	"testing"

	"github.com/cfn-parity/cfn-parity/harness/internal/capturing/httpcall"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
)

func TestOtherServicesAreListedUntilTheLimit(t *testing.T) {
	log, request := NewLog(new(target.Target)), &httpcall.Request{Service: "kms", URL: new(url.URL), Header: http.Header{"X-Amz-Target": {"TrentService.Decrypt"}}}
	for range maxCalls + 1 {
		log.Sending(t.Context(), request)(nil)
	}
	if capture := log.Finish(t.Context()); !capture.Full || capture.Omitted[Omission{"kms.Decrypt", httpcall.ErrService.Error()}] != maxCalls {
		t.Errorf("got %+v", capture)
	}
}

func TestATemplateLeadsToItsChildrenAndCode(t *testing.T) {
	got := ReferencesIn(`
Resources:
  Child: {Properties: {TemplateURL: !Join ['', ['https://s3.', !Ref AWS::Region, ., !Ref AWS::URLSuffix, /, !Sub 'b-${AWS::AccountId}', /child.json]]}}
  Hosted: {Properties: {TemplateURL: 'https://b.s3.amazonaws.com/a%20b.yaml?versionId=1'}}
  Function: {Properties: {Code: {S3Bucket: !Sub 'b-${AWS::Region}', S3Key: code.zip}}}
  Serverless: {Properties: {CodeUri: s3://b/sam/code}}
  Unknown: {Properties: {TemplateURL: !Sub 'https://${Bucket}.s3.amazonaws.com/k', Code: {S3Bucket: !Ref Bucket, S3Key: k}}}`,
		transcript.Identity{Account: "111122223333", Region: "cn-north-1", Partition: "aws-cn"})
	want := []Reference{
		{Object{"b-111122223333", "child.json"}, true}, {Object{"b", "a b.yaml"}, true}, {Object{"b-cn-north-1", "code.zip"}, false}, {Object{"b", "sam/code"}, false},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestAReplyThatGoesBackIsLeftOut(t *testing.T) {
	input, id := document{"StackName": "app"}, "arn:aws:cloudformation:eu-west-1:111122223333:stack/app/1234abcd"
	look := func(status string) transcript.Call {
		return transcript.Call{Operation: describeStacks, Input: input, Reply: document{"Stacks": []any{document{"StackId": id, "StackStatus": status}}}}
	}
	update := transcript.Call{Operation: "cloudformation.UpdateStack", Input: input, Reply: document{"StackId": id}}
	c := &Capture{Omitted: map[Omission]int{}, Calls: []transcript.Call{
		look("CREATE_COMPLETE"), update, look("CREATE_COMPLETE"), look("UPDATE_COMPLETE"), look("CREATE_COMPLETE"),
	}}
	c.dropStale(t.Context())
	if got := result.JSON(c.Calls); string(got) != string(result.JSON([]transcript.Call{look("CREATE_COMPLETE"), update, look("UPDATE_COMPLETE")})) {
		t.Errorf("got %s", got)
	}
}
