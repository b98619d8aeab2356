package sqs

import (
	"cmp"
	"errors"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/aws/aws-sdk-go-v2/service/sqs/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/cloud"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

const receiptLength = 64

// receiveMessageInput is the SDK's input, but it can tell a VisibilityTimeout of 0 from none.
type receiveMessageInput struct {
	sdk.ReceiveMessageInput
	VisibilityTimeout *int32
	AttributeNames    []types.MessageSystemAttributeName
}

func (s *Service) receiveMessage(in *receiveMessageInput) (*sdk.ReceiveMessageOutput, error) {
	q, err := s.find(in.QueueUrl)
	if err != nil {
		return nil, err
	}
	limit := int(cmp.Or(in.MaxNumberOfMessages, 1))
	if limit < 1 || limit > 10 {
		return nil, invalidParameter("Value %d for parameter MaxNumberOfMessages is invalid. Reason: Must be between 1 and 10, if provided.", limit)
	}
	timeout := *cmp.Or(in.VisibilityTimeout, new(int32(q.attributes.number("VisibilityTimeout"))))
	now, out := s.env.Now(), &sdk.ReceiveMessageOutput{}
	s.removeDead(q, now)
	// In a FIFO queue a message that is not visible holds back the rest of its group.
	held := map[string]bool{}
	for _, m := range q.messages {
		if m.visible.After(now) || held[m.group] {
			held[m.group] = q.attributes.isFIFO()
			continue
		}
		if m.receives++; m.receives == 1 {
			m.firstReceived = now
		}
		m.receipt, m.visible = s.env.IDs.Text(cloud.Alnum, receiptLength), now.Add(time.Duration(timeout)*time.Second)
		if out.Messages = append(out.Messages, s.describe(m, in)); len(out.Messages) == limit {
			break
		}
	}
	return out, nil
}

// removeDead drops the messages that are too old, and moves those received too often.
func (s *Service) removeDead(q *queue, now time.Time) {
	target, receives := s.deadLetterQueue(q)
	q.messages = slices.DeleteFunc(q.messages, func(m *message) bool {
		if q.expired(m, now) {
			return true
		}
		dead := target != nil && m.receives >= receives && !m.visible.After(now)
		if dead {
			target.messages = append(target.messages, m)
		}
		return dead
	})
}

func (q *queue) expired(m *message, now time.Time) bool {
	return now.Sub(m.sent) >= time.Duration(q.attributes.number("MessageRetentionPeriod"))*time.Second
}

func (q *queue) count(now time.Time) (visible, inFlight, delayed int) {
	for _, m := range q.messages {
		switch {
		case q.expired(m, now):
		case !m.visible.After(now):
			visible++
		case m.receives > 0:
			inFlight++
		default:
			delayed++
		}
	}
	return visible, inFlight, delayed
}

func (s *Service) describe(m *message, in *receiveMessageInput) types.Message {
	system := map[string]string{
		"SenderId":                         s.env.Account,
		"SentTimestamp":                    strconv.FormatInt(m.sent.UnixMilli(), 10),
		"ApproximateFirstReceiveTimestamp": strconv.FormatInt(m.firstReceived.UnixMilli(), 10),
		"ApproximateReceiveCount":          strconv.FormatInt(m.receives, 10),
		"MessageGroupId":                   m.group,
		"MessageDeduplicationId":           m.deduplicationID,
		"SequenceNumber":                   m.sequence,
	}
	maps.DeleteFunc(system, func(_, value string) bool { return value == "" })
	own := maps.Clone(m.attributes)
	maps.DeleteFunc(own, func(name string, _ types.MessageAttributeValue) bool {
		return !slices.ContainsFunc(in.MessageAttributeNames, func(wanted string) bool {
			prefix, wild := strings.CutSuffix(wanted, ".*")
			return wanted == "All" || wanted == name || wild && strings.HasPrefix(name, prefix)
		})
	})
	if len(own) == 0 {
		own = nil
	}
	return types.Message{
		MessageId: &m.id, ReceiptHandle: &m.receipt, Body: &m.body, MD5OfBody: digest([]byte(m.body)),
		Attributes:        chosen(system, slices.Concat(in.AttributeNames, in.MessageSystemAttributeNames)),
		MessageAttributes: own, MD5OfMessageAttributes: digestOfAttributes(own),
	}
}

// findReceived returns the index in its queue of the message with a receipt, or -1 if that receipt
// is out of date.
func (s *Service) findReceived(queueURL, receipt *string) (*queue, int, error) {
	q, err := s.find(queueURL)
	if err != nil {
		return nil, -1, err
	}
	if len(aws.ToString(receipt)) != receiptLength {
		return nil, -1, apierr.New("ReceiptHandleIsInvalid", "The input receipt handle %q is not a valid receipt handle.", aws.ToString(receipt)).
			WithStatus(http.StatusNotFound)
	}
	return q, slices.IndexFunc(q.messages, func(m *message) bool { return m.receipt == *receipt }), nil
}

func (s *Service) deleteMessage(in *sdk.DeleteMessageInput) (*sdk.DeleteMessageOutput, error) {
	q, i, err := s.findReceived(in.QueueUrl, in.ReceiptHandle)
	if i >= 0 {
		q.messages = slices.Delete(q.messages, i, i+1)
	}
	return nil, err
}

func (s *Service) deleteMessageBatch(in *sdk.DeleteMessageBatchInput) (*sdk.DeleteMessageBatchOutput, error) {
	if err := s.checkBatch(in.QueueUrl, len(in.Entries)); err != nil {
		return nil, err
	}
	out := &sdk.DeleteMessageBatchOutput{Successful: []types.DeleteMessageBatchResultEntry{}, Failed: []types.BatchResultErrorEntry{}}
	for _, entry := range in.Entries {
		_, err := s.deleteMessage(&sdk.DeleteMessageInput{QueueUrl: in.QueueUrl, ReceiptHandle: entry.ReceiptHandle})
		if refusal, failed := errors.AsType[*apierr.Error](err); failed {
			out.Failed = append(out.Failed, failedEntry(entry.Id, refusal))
		} else {
			out.Successful = append(out.Successful, types.DeleteMessageBatchResultEntry{Id: entry.Id})
		}
	}
	return out, nil
}

func (s *Service) changeMessageVisibility(in *sdk.ChangeMessageVisibilityInput) (*sdk.ChangeMessageVisibilityOutput, error) {
	q, i, err := s.findReceived(in.QueueUrl, in.ReceiptHandle)
	if err != nil {
		return nil, err
	}
	if i < 0 {
		return nil, invalidParameter("Value %s for parameter ReceiptHandle is invalid. Reason: Message does not exist or is not available for visibility timeout change.", *in.ReceiptHandle)
	}
	q.messages[i].visible = s.env.Now().Add(time.Duration(in.VisibilityTimeout) * time.Second)
	return nil, nil
}

func (s *Service) purgeQueue(in *sdk.PurgeQueueInput) (*sdk.PurgeQueueOutput, error) {
	q, err := s.find(in.QueueUrl)
	if err != nil {
		return nil, err
	}
	q.messages = nil
	return nil, nil
}
