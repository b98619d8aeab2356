package sns

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/sns"
	awssqs "github.com/aws/aws-sdk-go-v2/service/sqs"
	sqstypes "github.com/aws/aws-sdk-go-v2/service/sqs/types"

	"github.com/cfn-parity/cfn-parity/internal/apierr"
	"github.com/cfn-parity/cfn-parity/internal/wire"
)

// notification is what a queue receives unless its subscription is raw. It is not signed.
type notification struct {
	Type              string
	MessageID         string `json:"MessageId"`
	SequenceNumber    string `json:",omitempty"`
	TopicArn          string
	Subject           string `json:",omitempty"`
	Message           string
	Timestamp         string
	MessageAttributes map[string]notificationAttribute `json:",omitempty"`
}

type notificationAttribute struct{ Type, Value string }

// Publish sends a message to the queues that subscribe to a topic.
func (s *Service) Publish(in *sdk.PublishInput) (*sdk.PublishOutput, error) {
	t, err := s.findTopic(cmp.Or(in.TopicArn, in.TargetArn))
	if err != nil {
		return nil, err
	}
	if err := t.checkMessage(in); err != nil {
		return nil, err
	}
	n := notification{
		Type: "Notification", MessageID: s.env.IDs.UUID(), TopicArn: t.arn, Subject: aws.ToString(in.Subject),
		Message: *in.Message, Timestamp: s.env.Now().UTC().Format(wire.TimeFormat), MessageAttributes: map[string]notificationAttribute{},
	}
	for name, a := range in.MessageAttributes {
		n.MessageAttributes[name] = notificationAttribute{aws.ToString(a.DataType), cmp.Or(aws.ToString(a.StringValue), base64.StdEncoding.EncodeToString(a.BinaryValue))}
	}
	out := &sdk.PublishOutput{MessageId: &n.MessageID}
	if t.fifo {
		t.published++
		n.SequenceNumber = fmt.Sprintf("1%019d", t.published)
		out.SequenceNumber = &n.SequenceNumber
	}
	envelope, err := json.Marshal(n)
	if err != nil {
		return nil, err
	}
	for _, sub := range t.subscriptions {
		s.sendToQueue(sub, in, string(envelope))
	}
	return out, nil
}

// Deliver publishes a message, and returns the topic's subscribers. Only the queues among them have got it.
func (s *Service) Deliver(topicARN, subject, message string) ([]Target, error) {
	if _, err := s.Publish(&sdk.PublishInput{TopicArn: &topicARN, Subject: &subject, Message: &message}); err != nil {
		return nil, err
	}
	return s.Targets(topicARN), nil
}

func (t *topic) checkMessage(in *sdk.PublishInput) error {
	switch {
	case aws.ToString(in.Message) == "":
		return invalid("Empty message")
	case t.fifo && in.MessageGroupId == nil:
		return invalid("The MessageGroupId parameter is required for FIFO topics")
	case t.fifo && in.MessageDeduplicationId == nil && t.attributes["ContentBasedDeduplication"] != "true":
		return invalid("The topic should either have ContentBasedDeduplication enabled or MessageDeduplicationId provided explicitly")
	case in.MessageStructure != nil:
		return apierr.NotImplemented("Publishing with a MessageStructure")
	}
	for _, sub := range t.subscriptions {
		if sub.Protocol == "sqs" && sub.attributes["FilterPolicy"] != "" {
			return apierr.NotImplemented("Publishing through a subscription's FilterPolicy")
		}
	}
	return nil
}

func (s *Service) sendToQueue(sub *subscription, in *sdk.PublishInput, envelope string) {
	name, here := strings.CutPrefix(sub.Endpoint, s.env.ARN("sqs", ""))
	if !here {
		return
	}
	send := &awssqs.SendMessageInput{QueueUrl: new(s.queues.URL(name)), MessageBody: &envelope, MessageGroupId: in.MessageGroupId}
	if sub.topic.fifo {
		send.MessageDeduplicationId = cmp.Or(in.MessageDeduplicationId, new(fmt.Sprintf("%x", sha256.Sum256([]byte(*in.Message)))))
	}
	if sub.attributes["RawMessageDelivery"] == "true" {
		send.MessageBody, send.MessageAttributes = in.Message, map[string]sqstypes.MessageAttributeValue{}
		for name, a := range in.MessageAttributes {
			send.MessageAttributes[name] = sqstypes.MessageAttributeValue{DataType: a.DataType, StringValue: a.StringValue, BinaryValue: a.BinaryValue}
		}
	}
	_, _ = s.queues.SendMessage(send) // As on AWS, the publisher never hears of a failed delivery.
}
