package sqs

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/sqs"

	"github.com/cfn-parity/cfn-parity/emulator/internal/cloud"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/paging"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/tag"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
	"github.com/cfn-parity/cfn-parity/internal/wire"
)

// Service is SQS in one region of one account.
type Service struct {
	env    *cloud.Env
	queues map[string]*queue
}

type queue struct {
	name              string
	attributes        attributes
	tags              tag.Set
	created, modified time.Time
	messages          []*message
	sent              int64
	// recent holds what a FIFO queue accepted within its deduplication interval, oldest first, and
	// seen the same by what makes a message a repeat.
	recent []*message
	seen   map[repeatKey]*message
}

// New returns an SQS with no queues.
func New(env *cloud.Env) *Service { return &Service{env: env, queues: map[string]*queue{}} }

var operations = sync.OnceValue(func() *wire.Service[*Service] {
	return wire.NewJSONService(
		wire.Op("CreateQueue", (*Service).CreateQueue),
		wire.Op("DeleteQueue", (*Service).DeleteQueue),
		wire.Op("GetQueueUrl", (*Service).getQueueURL),
		wire.Op("ListQueues", (*Service).listQueues),
		wire.Op("GetQueueAttributes", (*Service).GetQueueAttributes),
		wire.Op("SetQueueAttributes", (*Service).SetQueueAttributes),
		wire.Op("TagQueue", (*Service).tagQueue),
		wire.Op("UntagQueue", (*Service).untagQueue),
		wire.Op("ListQueueTags", (*Service).listQueueTags),
		wire.Op("SendMessage", (*Service).SendMessage),
		wire.Op("SendMessageBatch", (*Service).sendMessageBatch),
		wire.Op("ReceiveMessage", (*Service).receiveMessage),
		wire.Op("DeleteMessage", (*Service).deleteMessage),
		wire.Op("DeleteMessageBatch", (*Service).deleteMessageBatch),
		wire.Op("ChangeMessageVisibility", (*Service).changeMessageVisibility),
		wire.Op("PurgeQueue", (*Service).purgeQueue),
	)
})

// Handle answers a call of the API.
func (s *Service) Handle(call *wire.Call, requestID string) wire.Reply {
	return operations().Handle(s, call, requestID)
}

// URL is the URL of the queue with a name. It has AWS's host, as stacks show it.
func (s *Service) URL(name string) string {
	return "https://sqs." + s.env.Region + "." + s.env.URLSuffix() + "/" + s.env.Account + "/" + name
}

// URLs lists the queues.
func (s *Service) URLs() []string { return paging.Convert(slices.Collect(maps.Keys(s.queues)), s.URL) }

// nameOf returns the name in a queue's URL. As on AWS, the host does not matter.
func nameOf(queueURL string) string { return queueURL[strings.LastIndexByte(queueURL, '/')+1:] }

// Tags returns a queue's own tags, or nil if there is no such queue.
func (s *Service) Tags(queueURL string) tag.Set {
	if q := s.queues[nameOf(queueURL)]; q != nil {
		return q.tags
	}
	return nil
}

func (s *Service) find(queueURL *string) (*queue, error) {
	if q := s.queues[nameOf(aws.ToString(queueURL))]; q != nil {
		return q, nil
	}
	return nil, apierr.New("AWS.SimpleQueueService.NonExistentQueue", "The specified queue does not exist.")
}

func (s *Service) findByARN(queueARN string) *queue {
	if name, here := strings.CutPrefix(queueARN, s.env.ARN("sqs", "")); here {
		return s.queues[name]
	}
	return nil
}

// CreateQueue makes a queue, or finds one that has the same name and attributes.
func (s *Service) CreateQueue(in *sdk.CreateQueueInput) (*sdk.CreateQueueOutput, error) {
	name, fifo := aws.ToString(in.QueueName), strings.EqualFold(in.Attributes["FifoQueue"], "true")
	if err := checkName(name, fifo); err != nil {
		return nil, err
	}
	wanted, err := s.withChanges(defaultAttributes(fifo), in.Attributes)
	if err != nil {
		return nil, err
	}
	out := &sdk.CreateQueueOutput{QueueUrl: new(s.URL(name))}
	if existing := s.queues[name]; existing != nil {
		for _, attribute := range slices.Sorted(maps.Keys(in.Attributes)) {
			if existing.attributes[attribute] != wanted[attribute] {
				return nil, apierr.New("QueueAlreadyExists", "A queue already exists with the same name and a different value for attribute %s", attribute)
			}
		}
		return out, nil
	}
	now := s.env.Now()
	q := &queue{name: name, attributes: wanted, tags: tag.Set{}, created: now, modified: now, seen: map[repeatKey]*message{}}
	if err := q.tags.Add(in.Tags, "InvalidParameterValue"); err != nil {
		return nil, err
	}
	s.queues[name] = q
	return out, nil
}

func checkName(name string, fifo bool) error {
	stem, suffixed := strings.CutSuffix(name, ".fifo")
	switch valid := stem != "" && len(name) <= 80 && strings.Trim(stem, cloud.Alnum+"-_") == "" && suffixed == fifo; {
	case valid:
		return nil
	case fifo:
		return invalidParameter("The name of a FIFO queue can only include alphanumeric characters, hyphens, or underscores, must end with .fifo suffix and be 1 to 80 in length.")
	default:
		return invalidParameter("Can only include alphanumeric characters, hyphens, or underscores. 1 to 80 in length")
	}
}

func invalidParameter(format string, args ...any) error {
	return apierr.New("InvalidParameterValue", format, args...)
}

// DeleteQueue deletes a queue with its messages. The name is free again at once.
func (s *Service) DeleteQueue(in *sdk.DeleteQueueInput) (*sdk.DeleteQueueOutput, error) {
	q, err := s.find(in.QueueUrl)
	if err != nil {
		return nil, err
	}
	delete(s.queues, q.name)
	return nil, nil
}

func (s *Service) getQueueURL(in *sdk.GetQueueUrlInput) (*sdk.GetQueueUrlOutput, error) {
	q, err := s.find(in.QueueName)
	if err != nil {
		return nil, err
	}
	return &sdk.GetQueueUrlOutput{QueueUrl: new(s.URL(q.name))}, nil
}

func (s *Service) listQueues(in *sdk.ListQueuesInput) (*sdk.ListQueuesOutput, error) {
	page, next, err := paging.Page(s.env, paging.Rule{Size: 1000, BadToken: "InvalidParameterValue"},
		paging.Request{Token: in.NextToken, Limit: in.MaxResults}, s.queues,
		func(q *queue) bool { return strings.HasPrefix(q.name, aws.ToString(in.QueueNamePrefix)) })
	if len(page) == 0 {
		return nil, err
	}
	return &sdk.ListQueuesOutput{NextToken: next, QueueUrls: paging.Convert(page, func(q *queue) string { return s.URL(q.name) })}, nil
}

func (s *Service) tagQueue(in *sdk.TagQueueInput) (*sdk.TagQueueOutput, error) {
	q, err := s.find(in.QueueUrl)
	if err != nil {
		return nil, err
	}
	return nil, q.tags.Add(in.Tags, "InvalidParameterValue")
}

func (s *Service) untagQueue(in *sdk.UntagQueueInput) (*sdk.UntagQueueOutput, error) {
	q, err := s.find(in.QueueUrl)
	if err != nil {
		return nil, err
	}
	q.tags.Remove(in.TagKeys)
	return nil, nil
}

func (s *Service) listQueueTags(in *sdk.ListQueueTagsInput) (*sdk.ListQueueTagsOutput, error) {
	q, err := s.find(in.QueueUrl)
	if err != nil || len(q.tags) == 0 {
		return nil, err
	}
	return &sdk.ListQueueTagsOutput{Tags: q.tags}, nil
}
