package rules

import (
	"errors"

	awssns "github.com/aws/aws-sdk-go-v2/service/sns"
	awssqs "github.com/aws/aws-sdk-go-v2/service/sqs"
	sqstypes "github.com/aws/aws-sdk-go-v2/service/sqs/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/service/s3"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

// missingObject returns S3's error code for an object that must be taken to be missing, or "".
// People rarely upload code to an emulator, so only strict references look for the object itself.
func (c *check) missingObject(bucket, key, version string) string {
	switch {
	case bucket == "" || key == "" || c.usedBefore(key) && c.usedBefore(bucket):
		return ""
	case c.Region.Missing(bucketType, bucket):
		return "NoSuchBucket"
	case !c.Region.Strict:
		return ""
	}
	_, err := c.Region.Services.S3.Read(s3.Location{Bucket: bucket, Key: key, Version: version})
	if refusal, failed := errors.AsType[*apierr.Error](err); failed {
		return refusal.Code
	}
	return ""
}

// unreachable reports whether a queue or a topic is missing, or has no policy that lets a service write to it.
func (c *check) unreachable(typeName, targetARN, service string) bool {
	if c.find(typeName, targetARN) == nil || c.usedBefore(targetARN) {
		return c.missing(typeName, targetARN)
	}
	return !admits(c.policyOf(targetARN), service)
}

// policyOf returns the policy of a queue or a topic of the region, or "".
func (c *check) policyOf(targetARN string) string {
	if topic, err := c.Region.Services.SNS.GetTopicAttributes(&awssns.GetTopicAttributesInput{TopicArn: &targetARN}); err == nil {
		return topic.Attributes["Policy"]
	}
	target, _ := c.Region.Find(queueType, targetARN)
	queue, err := c.Region.Services.SQS.GetQueueAttributes(&awssqs.GetQueueAttributesInput{
		QueueUrl: &target.PhysicalID, AttributeNames: []sqstypes.QueueAttributeName{sqstypes.QueueAttributeNamePolicy},
	})
	if err != nil {
		return ""
	}
	return queue.Attributes["Policy"]
}
