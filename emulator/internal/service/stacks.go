package service

import (
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sns"

	"github.com/cfn-parity/cfn-parity/emulator/internal/service/s3"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

// maxFromS3 is AWS's limit on a template that is read from S3. The emulator holds other files to it too.
const maxFromS3 = 1_000_000

// ForStacks is what CloudFormation itself asks of a region's services, apart from making resources.
type ForStacks struct{ region *Region }

// ForStacks returns that view of the region.
func (r *Region) ForStacks() ForStacks { return ForStacks{r} }

// Parameter returns the value and the type of an SSM parameter.
func (f ForStacks) Parameter(name string) (value, kind string, found bool) {
	parameter, err := f.region.SSM.Parameter(name)
	if err != nil {
		return "", "", false
	}
	return aws.ToString(parameter.Value), string(parameter.Type), true
}

// Secret returns the text of a version of a secret.
func (f ForStacks) Secret(id, stage, versionID string) (string, bool) {
	text, err := f.region.Secrets.Text(id, stage, versionID)
	return text, err == nil
}

// HasBucket reports whether a bucket exists.
func (f ForStacks) HasBucket(name string) bool {
	_, err := f.region.S3.Bucket(name)
	return err == nil
}

// Object returns the content of an object in S3.
func (f ForStacks) Object(bucket, key string) ([]byte, bool) {
	body, err := f.region.S3.Read(s3.Location{Bucket: bucket, Key: key})
	return body, err == nil
}

// Template reads a template that a request gives inline or by URL.
func (f ForStacks) Template(body, url *string) (string, error) {
	switch {
	case body != nil && url != nil:
		return "", apierr.Validation("You cannot specify both TemplateBody and TemplateURL")
	case body != nil:
		return *body, nil
	case url != nil:
		return f.ReadURL("TemplateURL", *url)
	}
	return "", apierr.Validation("Either Template URL or Template Body must be specified.")
}

// ReadURL reads a template, a policy or a list from the emulator's own S3. The refusal names the member.
func (f ForStacks) ReadURL(member, url string) (string, error) {
	location, isS3 := f.region.S3.ParseURL(url)
	if !isS3 {
		return "", apierr.Validation("%s must be a supported URL.", member)
	}
	if strings.HasPrefix(url, "s3://") {
		return "", apierr.Validation("S3 error: Domain name specified in %s is not a valid S3 domain", location.Bucket)
	}
	body, err := f.region.S3.Read(location)
	if err != nil {
		return "", apierr.Validation("S3 error: %s\nFor more information check "+
			"http://docs.aws.amazon.com/AmazonS3/latest/API/ErrorResponses.html", err)
	}
	switch {
	case len(body) <= maxFromS3:
		return string(body), nil
	case member == "TemplateURL":
		return "", apierr.Validation("Template may not exceed %d bytes in size.", maxFromS3)
	}
	return "", apierr.Validation("The file at %s may not exceed %d bytes in size.", member, maxFromS3)
}

// CanAssume reports whether a role exists and trusts CloudFormation.
func (f ForStacks) CanAssume(roleARN string) bool {
	role := f.region.IAM.RoleByARN(roleARN)
	return role != nil && role.Trusts("cloudformation.amazonaws.com")
}

// HoldsObjects reports whether a bucket exists and is not empty.
func (f ForStacks) HoldsObjects(name string) bool {
	bucket, err := f.region.S3.Bucket(name)
	return err == nil && !bucket.IsEmpty()
}

// Notify publishes a message to a topic, if there is such a topic.
func (f ForStacks) Notify(topicARN, subject, message string) {
	_, _ = f.region.SNS.Publish(&sns.PublishInput{TopicArn: &topicARN, Subject: &subject, Message: &message})
}
