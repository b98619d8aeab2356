package invariant

import (
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

// checkStackID checks the form of a stack's id. The name may be empty.
func (r reading) checkStackID(id, name, path string) {
	// Every event repeats its stack's id and name, so a pair that has just passed is not checked again.
	if pair := [2]string{id, name}; pair != r.soundID && r.checkARN(id, strings.Replace("stack/"+name+"/", "//", "/", 1), path+".StackId") {
		r.soundID = pair
	}
}

// checkARN checks one of CloudFormation's own ids, whose resource starts with prefix.
func (r reading) checkARN(id, prefix, path string) (sound bool) {
	parsed, err := arn.Parse(id)
	if err != nil || parsed.Service != "cloudformation" || !strings.HasPrefix(parsed.Resource, prefix) || parsed.Region == "" || parsed.AccountID == "" || !r.isHere(parsed) {
		want := arn.ARN{Partition: r.identity.Partition, Service: "cloudformation", Region: r.identity.Region, AccountID: r.identity.Account, Resource: prefix + pattern.Any}
		r.broke(breach{rule: arnForm, path: path, want: want.String(), got: id})
		return false
	}
	return true
}

// regional lists services whose resources are always in their stack's region and account.
var regional = []string{"cloudformation", "sns", "sqs", "lambda", "logs", "dynamodb", "states", "secretsmanager", "iam"}

func (r reading) resourceARN(members object, member, path string) {
	id := pattern.Text(members, member)
	if !strings.HasPrefix(id, "arn:") || id == r.soundID[0] {
		return
	}
	kind := pattern.Text(members, "ResourceType")
	parsed, err := arn.Parse(id)
	// The id of a custom resource is its handler's to choose, and a subscription's is its topic's.
	free := member == "PhysicalResourceId" &&
		(!strings.HasPrefix(kind, "AWS::") || slices.Contains([]string{"AWS::CloudFormation::CustomResource", "AWS::SNS::Subscription", events.StackType}, kind))
	if err == nil && !free && slices.Contains(regional, parsed.Service) && !r.isHere(parsed) {
		want := parsed
		want.Partition, want.AccountID = r.identity.Partition, r.identity.Account
		if want.Region != "" {
			want.Region = r.identity.Region
		}
		r.broke(breach{rule: arnForm, path: path + "." + member, want: want.String(), got: id})
	}
}

// isHere passes any account on a target that has no STS to say which it is.
func (r reading) isHere(a arn.ARN) bool {
	return a.Partition == r.identity.Partition && (a.Region == "" || a.Region == r.identity.Region) &&
		(a.AccountID == "" || a.AccountID == r.identity.Account || r.identity.CallerARN == "")
}
