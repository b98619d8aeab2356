package service_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	awssns "github.com/aws/aws-sdk-go-v2/service/sns"
	awssts "github.com/aws/aws-sdk-go-v2/service/sts"

	"github.com/cfn-parity/cfn-parity/emulator/internal/cloud"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/iam"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/servicetest"
)

// Each operation gets an empty input, which a client that skips the SDK's own checks can send.
func TestEmptyInputsGetAnAnswer(t *testing.T) {
	c := servicetest.New()
	for version, client := range map[string]any{"2010-05-08": c.IAM, "2010-03-31": c.SNS, "2011-06-15": &awssts.Client{}, "AmazonSQS": c.SQS, "AmazonSSM": c.SSM} {
		served := 0
		for method := range reflect.TypeOf(client).Methods() {
			var reply *httptest.ResponseRecorder
			if strings.HasPrefix(version, "Amazon") {
				reply = c.Raw("POST", "/", "{}", "X-Amz-Target", version+"."+method.Name)
			} else {
				reply = c.Raw("GET", "/?Version="+version+"&Action="+method.Name, "")
			}
			if reply.Code == http.StatusInternalServerError {
				t.Errorf("%s: %s", method.Name, reply.Body)
			}
			if reply.Code != http.StatusNotImplemented {
				served++
			}
		}
		if served == 0 {
			t.Errorf("no operation of %s is served", version)
		}
	}
	servicetest.Equal(t, "inventory", servicetest.Count(c.Region), 0)
}

func TestOtherServicesAreNotImplemented(t *testing.T) {
	reply := servicetest.New().Raw("POST", "/", "{}", "X-Amz-Target", "DynamoDB_20120810.ListTables")
	servicetest.Equal(t, "status", reply.Code, http.StatusNotImplemented)
}

func TestRegionsShareOnlyWhatIsGlobal(t *testing.T) {
	account := service.NewAccount()
	region := func(name string) *service.Region {
		return account.Region(&cloud.Env{Account: servicetest.Account, Region: name, IDs: cloud.NewIDs(1, name), Now: time.Now})
	}
	east, west := region("us-east-1"), region("us-west-2")
	_, bucketErr := east.S3.CreateBucket("files", false)
	_, userErr := east.IAM.Create(iam.User, "someone", "", nil)
	_, topicErr := east.SNS.CreateTopic(&awssns.CreateTopicInput{Name: new("news")})
	if err := errors.Join(bucketErr, userErr, topicErr); err != nil {
		t.Fatal(err)
	}
	servicetest.Equal(t, "global", slices.Concat(west.IAM.Names(iam.User), west.S3.Names()), []string{"someone", "files"})
	servicetest.Equal(t, "in the west", servicetest.Count(west), 2)
	servicetest.Equal(t, "in the east", servicetest.Count(east), 3)
}

func TestAFileThatIsTooLargeIsRefusedByItsMembersName(t *testing.T) {
	c := servicetest.New()
	c.Raw("PUT", "/bucket", "")
	c.Raw("PUT", "/bucket/large", strings.Repeat(",", 1_000_001))
	for member, want := range map[string]string{"TemplateURL": "Template may not exceed", "AccountsUrl": "The file at AccountsUrl may not exceed"} {
		if _, err := c.Region.ForStacks().ReadURL(member, "https://s3.amazonaws.com/bucket/large"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
