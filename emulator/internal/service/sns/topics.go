package sns

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/sns"
	"github.com/aws/aws-sdk-go-v2/service/sns/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/cloud"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/paging"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/policy"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/tag"
)

const defaultDeliveryPolicy = `{"http":{"defaultHealthyRetryPolicy":{"minDelayTarget":20,"maxDelayTarget":20,"numRetries":3,` +
	`"numMaxDelayRetries":0,"numNoDelayRetries":0,"numMinDelayRetries":0,"backoffFunction":"linear"},` +
	`"disableSubscriptionOverrides":false,"defaultRequestPolicy":{"headerContentType":"text/plain; charset=UTF-8"}}}`

// defaultPolicy takes the topic's ARN and its owner.
const defaultPolicy = `{"Version":"2008-10-17","Id":"__default_policy_ID","Statement":[{"Sid":"__default_statement_ID",` +
	`"Effect":"Allow","Principal":{"AWS":"*"},"Action":["SNS:GetTopicAttributes","SNS:SetTopicAttributes",` +
	`"SNS:AddPermission","SNS:RemovePermission","SNS:DeleteTopic","SNS:Subscribe","SNS:ListSubscriptionsByTopic",` +
	`"SNS:Publish"],"Resource":%q,"Condition":{"StringEquals":{"AWS:SourceOwner":%q}}}]}`

type topic struct {
	arn  string
	fifo bool
	// attributes holds those that were set; the defaults are added when they are read.
	attributes     map[string]string
	tags           tag.Set
	dataProtection string
	subscriptions  []*subscription
	published      int64
}

// TopicARNs lists the topics.
func (s *Service) TopicARNs() []string { return slices.Collect(maps.Keys(s.topics)) }

// Tags returns a topic's own tags, or nil if there is no such topic.
func (s *Service) Tags(topicARN string) tag.Set {
	if t := s.topics[topicARN]; t != nil {
		return t.tags
	}
	return nil
}

func (s *Service) findTopic(topicARN *string) (*topic, error) {
	if t := s.topics[aws.ToString(topicARN)]; t != nil {
		return t, nil
	}
	return nil, cmp.Or(checkARN("TopicArn", aws.ToString(topicARN)), notFound("Topic"))
}

// CreateTopic makes a topic, or finds one that has the same name, attributes and tags.
func (s *Service) CreateTopic(in *sdk.CreateTopicInput) (*sdk.CreateTopicOutput, error) {
	name := aws.ToString(in.Name)
	t := &topic{
		arn: s.env.ARN("sns", name), fifo: strings.EqualFold(in.Attributes["FifoTopic"], "true"),
		attributes: map[string]string{}, tags: tag.Set{}, dataProtection: aws.ToString(in.DataProtectionPolicy),
	}
	stem, suffixed := strings.CutSuffix(name, ".fifo")
	if stem == "" || len(name) > 256 || strings.Trim(stem, cloud.Alnum+"-_") != "" || suffixed != t.fifo {
		return nil, invalid("Topic Name")
	}
	given := maps.Clone(in.Attributes)
	delete(given, "FifoTopic")
	if err := cmp.Or(s.changeTopic(t, given), t.tags.Add(collectTags(in.Tags), "InvalidParameter")); err != nil {
		return nil, err
	}
	out := &sdk.CreateTopicOutput{TopicArn: &t.arn}
	existing := s.topics[t.arn]
	if existing == nil {
		s.topics[t.arn] = t
		return out, nil
	}
	if len(t.tags) > 0 && !maps.Equal(t.tags, existing.tags) {
		return nil, invalid("Tags Reason: Topic already exists with different tags")
	}
	has := s.attributesOf(existing)
	for attribute, value := range t.attributes {
		if has[attribute] != value {
			return nil, invalid("Attributes Reason: Topic already exists with different attributes")
		}
	}
	return out, nil
}

// ChangeTopic sets a topic's attributes, all or none. An empty value restores the default.
func (s *Service) ChangeTopic(topicARN string, changes map[string]string) error {
	t, err := s.findTopic(&topicARN)
	if err != nil {
		return err
	}
	return s.changeTopic(t, changes)
}

func (s *Service) changeTopic(t *topic, changes map[string]string) error {
	return change(t.attributes, changes, func(name, value string) (string, error) {
		switch name {
		case "ContentBasedDeduplication", "FifoThroughputScope", "ArchivePolicy":
			return checkFIFOAttribute(t, name, value)
		case "DisplayName":
			if utf8.RuneCountInString(value) > 100 {
				return "", invalid("Attributes Reason: DisplayName")
			}
		case "SignatureVersion":
			return oneOf(name, value, "1", "2")
		case "TracingConfig":
			return oneOf(name, value, "PassThrough", "Active")
		case "DeliveryPolicy":
			return jsonObject(name, value)
		case "Policy":
			return s.checkPolicy(value)
		case "KmsMasterKeyId", "MaximumMessageSize":
		default:
			if !strings.HasSuffix(name, "FeedbackRoleArn") && !strings.HasSuffix(name, "SuccessFeedbackSampleRate") {
				return "", invalid("AttributeName")
			}
		}
		return value, nil
	})
}

func checkFIFOAttribute(t *topic, name, value string) (string, error) {
	switch {
	case !t.fifo && value != "":
		return "", invalid("Attributes Reason: %s is only supported for FIFO topics", name)
	case name == "ContentBasedDeduplication":
		return oneOf(name, value, "true", "false")
	case name == "FifoThroughputScope":
		return oneOf(name, value, "Topic", "MessageGroup")
	default:
		return jsonObject(name, value)
	}
}

func (s *Service) checkPolicy(text string) (string, error) {
	if text == "" {
		return "", nil
	}
	document, err := policy.Parse(text)
	if err != nil {
		return "", invalid("Policy Error: null")
	}
	for _, statement := range document.Statement {
		for _, action := range statement.Action {
			if !strings.HasPrefix(strings.ToLower(action), "sns:") {
				return "", invalid("Policy statement action out of service scope!")
			}
		}
	}
	return document.Stored(s.env.Partition()), nil
}

func (s *Service) attributesOf(t *topic) map[string]string {
	pending := 0
	for _, sub := range t.subscriptions {
		if sub.isPending() {
			pending++
		}
	}
	all := map[string]string{
		"TopicArn":                t.arn,
		"Owner":                   s.env.Account,
		"DisplayName":             "",
		"Policy":                  fmt.Sprintf(defaultPolicy, t.arn, s.env.Account),
		"EffectiveDeliveryPolicy": cmp.Or(t.attributes["DeliveryPolicy"], defaultDeliveryPolicy),
		"SubscriptionsConfirmed":  strconv.Itoa(len(t.subscriptions) - pending),
		// Recordings of a topic with an unconfirmed email subscription count none as pending.
		"SubscriptionsPending": "0",
		"SubscriptionsDeleted": "0",
	}
	if t.fifo {
		all["FifoTopic"], all["ContentBasedDeduplication"] = "true", "false"
	}
	maps.Copy(all, t.attributes)
	return all
}

// GetTopicAttributes is the operation of that name.
func (s *Service) GetTopicAttributes(in *sdk.GetTopicAttributesInput) (*sdk.GetTopicAttributesOutput, error) {
	t, err := s.findTopic(in.TopicArn)
	if err != nil {
		return nil, err
	}
	return &sdk.GetTopicAttributesOutput{Attributes: s.attributesOf(t)}, nil
}

func (s *Service) setTopicAttributes(in *sdk.SetTopicAttributesInput) (*sdk.SetTopicAttributesOutput, error) {
	return nil, s.ChangeTopic(aws.ToString(in.TopicArn), map[string]string{aws.ToString(in.AttributeName): aws.ToString(in.AttributeValue)})
}

// DeleteTopic deletes a topic with its subscriptions. One that does not exist is no error.
func (s *Service) DeleteTopic(in *sdk.DeleteTopicInput) (*sdk.DeleteTopicOutput, error) {
	topicARN := aws.ToString(in.TopicArn)
	if t := s.topics[topicARN]; t != nil {
		for _, sub := range t.subscriptions {
			delete(s.subscriptions, sub.arn)
		}
		delete(s.topics, topicARN)
	}
	return nil, checkARN("TopicArn", topicARN)
}

func (s *Service) listTopics(in *sdk.ListTopicsInput) (*sdk.ListTopicsOutput, error) {
	page, next, err := paging.Page(s.env, pages(), paging.Request{Token: in.NextToken}, s.topics, nil)
	topics := paging.Convert(page, func(t *topic) types.Topic { return types.Topic{TopicArn: &t.arn} })
	return &sdk.ListTopicsOutput{Topics: topics, NextToken: next}, err
}

// PutDataProtectionPolicy stores a topic's policy, which is not applied to messages.
func (s *Service) PutDataProtectionPolicy(in *sdk.PutDataProtectionPolicyInput) (*sdk.PutDataProtectionPolicyOutput, error) {
	t, err := s.findTopic(in.ResourceArn)
	if err != nil {
		return nil, err
	}
	t.dataProtection = aws.ToString(in.DataProtectionPolicy)
	return nil, nil
}

func (s *Service) getDataProtectionPolicy(in *sdk.GetDataProtectionPolicyInput) (*sdk.GetDataProtectionPolicyOutput, error) {
	t, err := s.findTopic(in.ResourceArn)
	if err != nil || t.dataProtection == "" {
		return nil, err
	}
	return &sdk.GetDataProtectionPolicyOutput{DataProtectionPolicy: &t.dataProtection}, nil
}

// DataProtectionPolicy returns a topic's policy, or "".
func (s *Service) DataProtectionPolicy(topicARN string) string {
	if t := s.topics[topicARN]; t != nil {
		return t.dataProtection
	}
	return ""
}
