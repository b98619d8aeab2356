package witness

import (
	"fmt"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/sns"
	"github.com/aws/aws-sdk-go-v2/service/ssm"

	"github.com/cfn-parity/cfn-parity/fixtures"
	"github.com/cfn-parity/cfn-parity/harness"
)

// Parameter is an SSM parameter with a name of its own.
type Parameter struct {
	// Name is also its physical id.
	Name string
	run  *harness.Run
}

// NewParameter picks a name, and creates nothing.
func NewParameter(s *harness.Run) Parameter { return Parameter{s.Name("value"), s} }

// Holding declares the parameter with a value.
func (p Parameter) Holding(value any) fixtures.Resource {
	return fixtures.SSMParameter(value).Prop("Name", p.Name)
}

// Rejected declares the parameter with a value outside its own AllowedPattern.
// That fits the schema, so it passes validation, and then SSM refuses to create
// or update the parameter. The probe knows it by its value.
func (p Parameter) Rejected() fixtures.Resource {
	return p.Holding("letters").Prop("AllowedPattern", "^[0-9]+$")
}

// Read gives the value that SSM holds.
func (p Parameter) Read() harness.Value { return p.get().At("Parameter.Value") }

// Version gives the number of times that the parameter was written.
func (p Parameter) Version() harness.Value { return p.get().At("Parameter.Version") }

// Tags gives the parameter's list of tags.
func (p Parameter) Tags() harness.Value {
	return p.run.Call(&ssm.ListTagsForResourceInput{ResourceType: "Parameter", ResourceId: &p.Name}).At("TagList")
}

func (p Parameter) get() harness.Value {
	return lookUp(p.run, &ssm.GetParameterInput{Name: &p.Name}, "ParameterNotFound")
}

// Write sets the value behind CloudFormation's back, creating the parameter if need be.
func (p Parameter) Write(value string) {
	p.run.Call(&ssm.PutParameterInput{Name: &p.Name, Value: &value, Type: "String", Overwrite: new(true)})
}

// Remove deletes the parameter behind CloudFormation's back.
func (p Parameter) Remove() { p.run.Call(&ssm.DeleteParameterInput{Name: &p.Name}) }

// Topic is an SNS topic with a name of its own.
type Topic struct {
	Name string
	// ARN is its physical id.
	ARN string
	run *harness.Run
}

// NewTopic picks a name, and creates nothing.
func NewTopic(s *harness.Run) Topic {
	name := s.Name("topic")
	return Topic{name, fmt.Sprintf("arn:%s:sns:%s:%s:%s", s.Partition(), s.Region(), s.Account(), name), s}
}

// Holding declares the topic with a display name.
func (t Topic) Holding(displayName any) fixtures.Resource {
	return fixtures.Topic().Prop("TopicName", t.Name).Prop("DisplayName", displayName)
}

// Read gives the display name that SNS holds.
func (t Topic) Read() harness.Value {
	return lookUp(t.run, &sns.GetTopicAttributesInput{TopicArn: &t.ARN}, "NotFound").At("Attributes.DisplayName")
}

// Tags gives the topic's list of tags.
func (t Topic) Tags() harness.Value {
	return t.run.Call(&sns.ListTagsForResourceInput{ResourceArn: &t.ARN}).At("Tags")
}

// Remove deletes the topic behind CloudFormation's back, so that the next attempt
// to update it, or to roll it back, fails.
func (t Topic) Remove() { t.run.Call(&sns.DeleteTopicInput{TopicArn: &t.ARN}) }

// Restore undoes [Topic.Remove].
func (t Topic) Restore() { t.run.Call(&sns.CreateTopicInput{Name: &t.Name}) }

// ObjectCount gives the number of objects in a bucket.
func ObjectCount(s *harness.Run, bucket string) harness.Value {
	return lookUp(s, &s3.ListObjectsV2Input{Bucket: &bucket}, "NoSuchBucket").At("KeyCount")
}

// lookUp tolerates one error only, so that no other passes for a deleted resource.
func lookUp(s *harness.Run, input any, notFound string) harness.Value {
	reply := s.Try(input)
	if code := reply.At("Error.Code"); code.Exists() && code.String() != notFound {
		return s.Call(input)
	}
	return reply
}
