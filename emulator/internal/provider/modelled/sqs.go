package modelled

import (
	"maps"

	awssqs "github.com/aws/aws-sdk-go-v2/service/sqs"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service"
)

// queue is AWS::SQS::Queue.
type queue struct{ *service.Region }

func (q queue) CustomName(want provider.Request) string {
	if name := want.Text("QueueName"); name != "" {
		return q.SQS.URL(name)
	}
	return ""
}

func (q queue) exists(queueURL string) bool { return q.SQS.Tags(queueURL) != nil }

func (q queue) attributes(want provider.Request) map[string]string {
	attributes := want.GivenDocuments(
		"DelaySeconds", "MaximumMessageSize", "MessageRetentionPeriod", "ReceiveMessageWaitTimeSeconds", "VisibilityTimeout",
		"RedrivePolicy", "RedriveAllowPolicy", "KmsMasterKeyId", "KmsDataKeyReusePeriodSeconds", "SqsManagedSseEnabled",
		"ContentBasedDeduplication", "DeduplicationScope", "FifoThroughputLimit",
	)
	if want.Has("RedrivePolicy") && q.hasAssumedDeadLetters(want) {
		delete(attributes, "RedrivePolicy")
	}
	return attributes
}

func (q queue) Create(want provider.Request) (provider.Resource, error) {
	name := nameOr(want, "QueueName", q.Env, 80, fifoSuffix(want, "FifoQueue"))
	queueURL := q.SQS.URL(name)
	if q.exists(queueURL) {
		return provider.Resource{}, provider.AlreadyExists(want.Type, name)
	}
	attributes := q.attributes(want)
	if want.Flag("FifoQueue") {
		attributes["FifoQueue"] = "true"
	}
	if _, err := q.SQS.CreateQueue(&awssqs.CreateQueueInput{QueueName: &name, Attributes: attributes, Tags: tagsOf(want)}); err != nil {
		return provider.Resource{}, err
	}
	return q.resource(name), nil
}

func (q queue) resource(name string) provider.Resource {
	queueURL := q.SQS.URL(name)
	return provider.Resource{PhysicalID: queueURL, Attributes: map[string]any{"Arn": q.Env.ARN("sqs", name), "QueueName": name, "QueueUrl": queueURL}}
}

// Update resets what the template leaves out to the handler's defaults. Recordings show that those
// are not quite SQS's: the message size is an older 256 KiB, and SqsManagedSseEnabled,
// DeduplicationScope and FifoThroughputLimit keep the values that they had.
func (q queue) Update(want provider.Request) (provider.Resource, error) {
	current, was := want.Current, want.Was()
	attributes := map[string]string{
		"DelaySeconds": "0", "MaximumMessageSize": "262144", "MessageRetentionPeriod": "345600",
		"ReceiveMessageWaitTimeSeconds": "0", "VisibilityTimeout": "30",
		"RedrivePolicy": "", "RedriveAllowPolicy": "", "KmsMasterKeyId": "", "KmsDataKeyReusePeriodSeconds": "300",
	}
	if want.Flag("FifoQueue") {
		attributes["ContentBasedDeduplication"] = "false"
	}
	maps.Copy(attributes, q.attributes(want))
	if _, err := q.SQS.SetQueueAttributes(&awssqs.SetQueueAttributesInput{QueueUrl: &current.PhysicalID, Attributes: attributes}); err != nil {
		return current, err
	}
	return current, retag(q.SQS.Tags(current.PhysicalID), was, want)
}

func (q queue) Delete(was provider.Request) error {
	_, err := q.SQS.DeleteQueue(&awssqs.DeleteQueueInput{QueueUrl: &was.Identifier})
	return err
}

func (q queue) setPolicy(queueURL, document string) error {
	_, err := q.SQS.SetQueueAttributes(&awssqs.SetQueueAttributesInput{QueueUrl: &queueURL, Attributes: map[string]string{"Policy": document}})
	return err
}
