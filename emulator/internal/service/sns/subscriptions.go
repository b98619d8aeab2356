package sns

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/arn"
	sdk "github.com/aws/aws-sdk-go-v2/service/sns"
	"github.com/aws/aws-sdk-go-v2/service/sns/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/service/iam"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/paging"
)

// Target is where a subscription delivers.
type Target struct{ Protocol, Endpoint string }

type subscription struct {
	Target
	arn        string
	topic      *topic
	attributes map[string]string
	// inline marks one that a template declared as a part of its topic.
	inline bool
}

// isPending is true of the protocols whose endpoint must confirm, which none here can.
func (t Target) isPending() bool {
	return strings.HasPrefix(t.Protocol, "http") || strings.HasPrefix(t.Protocol, "email")
}

func (t Target) check(fifo bool) error {
	switch t.Protocol {
	case "sqs", "lambda", "firehose", "application":
		if parsed, err := arn.Parse(t.Endpoint); err != nil || t.Protocol != "application" && parsed.Service != t.Protocol {
			return invalid("%s endpoint ARN", strings.ToUpper(t.Protocol))
		}
	case "http", "https":
		if !strings.HasPrefix(t.Endpoint, t.Protocol+"://") {
			return invalid("Endpoint must match the specified protocol")
		}
	case "email", "email-json":
		if !strings.Contains(t.Endpoint, "@") {
			return invalid("Email address")
		}
	case "sms":
	default:
		return invalid("Amazon SNS does not support this protocol string: %s", t.Protocol)
	}
	switch {
	case fifo && t.Protocol != "sqs":
		return invalid("Invalid protocol type: %s", t.Protocol)
	case !fifo && t.Protocol == "sqs" && strings.HasSuffix(t.Endpoint, ".fifo"):
		return invalid("Invalid parameter: Endpoint Reason: FIFO SQS Queues can not be subscribed to standard SNS topics")
	}
	return nil
}

// SubscriptionARNs lists the subscriptions, except those declared as a part of their topic.
func (s *Service) SubscriptionARNs() []string {
	var arns []string
	for _, sub := range s.subscriptions {
		if !sub.inline {
			arns = append(arns, sub.arn)
		}
	}
	return arns
}

func (s *Service) findSubscription(subscriptionARN string) (*subscription, error) {
	if sub := s.subscriptions[subscriptionARN]; sub != nil {
		return sub, nil
	}
	return nil, cmp.Or(checkARN("SubscriptionArn", subscriptionARN), notFound("Subscription"))
}

// Subscribe makes a subscription, or finds one that has the same target and attributes.
func (s *Service) Subscribe(in *sdk.SubscribeInput) (*sdk.SubscribeOutput, error) {
	t, err := s.findTopic(in.TopicArn)
	if err != nil {
		return nil, err
	}
	sub, err := s.subscribe(&subscription{Target: Target{aws.ToString(in.Protocol), aws.ToString(in.Endpoint)}, topic: t}, in.Attributes)
	if err != nil {
		return nil, err
	}
	if sub.isPending() && !in.ReturnSubscriptionArn {
		return &sdk.SubscribeOutput{SubscriptionArn: new("pending confirmation")}, nil
	}
	return &sdk.SubscribeOutput{SubscriptionArn: &sub.arn}, nil
}

func (s *Service) subscribe(sub *subscription, attributes map[string]string) (*subscription, error) {
	sub.attributes = map[string]string{}
	if err := cmp.Or(sub.check(sub.topic.fifo), change(sub.attributes, attributes, sub.checkAttribute)); err != nil {
		return nil, err
	}
	for _, existing := range sub.topic.subscriptions {
		if existing.Target != sub.Target {
			continue
		}
		if len(attributes) > 0 && !maps.Equal(existing.attributes, sub.attributes) {
			return nil, invalid("Attributes Reason: Subscription already exists with different attributes")
		}
		existing.inline = existing.inline && sub.inline
		return existing, nil
	}
	sub.arn = sub.topic.arn + ":" + s.env.IDs.UUID()
	s.subscriptions[sub.arn] = sub
	sub.topic.subscriptions = append(sub.topic.subscriptions, sub)
	return sub, nil
}

// SetInlineSubscriptions replaces the subscriptions that a template declares as a part of a topic.
func (s *Service) SetInlineSubscriptions(topicARN string, targets []Target) error {
	t, err := s.findTopic(&topicARN)
	if err != nil {
		return err
	}
	for _, sub := range slices.Clone(t.subscriptions) {
		if sub.inline && !slices.Contains(targets, sub.Target) {
			s.remove(sub)
		}
	}
	for _, target := range targets {
		if _, err := s.subscribe(&subscription{Target: target, topic: t, inline: true}, nil); err != nil {
			return err
		}
	}
	return nil
}

// Targets lists where a topic's subscriptions deliver, oldest first.
func (s *Service) Targets(topicARN string) (targets []Target) {
	if t := s.topics[topicARN]; t != nil {
		for _, sub := range t.subscriptions {
			targets = append(targets, sub.Target)
		}
	}
	return targets
}

// RemoveTarget deletes a topic's subscription to a target, whoever made it.
func (s *Service) RemoveTarget(topicARN string, target Target) {
	if i := slices.Index(s.Targets(topicARN), target); i >= 0 {
		s.remove(s.topics[topicARN].subscriptions[i])
	}
}

// Unsubscribe deletes a subscription. One that does not exist is no error.
func (s *Service) Unsubscribe(in *sdk.UnsubscribeInput) (*sdk.UnsubscribeOutput, error) {
	subscriptionARN := aws.ToString(in.SubscriptionArn)
	if sub := s.subscriptions[subscriptionARN]; sub != nil {
		s.remove(sub)
	}
	return nil, checkARN("SubscriptionArn", subscriptionARN)
}

func (s *Service) remove(sub *subscription) {
	delete(s.subscriptions, sub.arn)
	sub.topic.subscriptions = slices.DeleteFunc(sub.topic.subscriptions, func(other *subscription) bool { return other == sub })
}

func (sub *subscription) checkAttribute(name, value string) (string, error) {
	switch name {
	case "RawMessageDelivery":
		raw, err := oneOf(name, value, "true", "false")
		if raw != "true" {
			return "", err
		}
		if !slices.Contains([]string{"sqs", "http", "https", "firehose"}, sub.Protocol) {
			return "", invalid("Attributes Reason: Delivery protocol [%s] does not support raw message delivery.", sub.Protocol)
		}
		return raw, nil
	case "FilterPolicyScope":
		return oneOf(name, value, "MessageAttributes", "MessageBody")
	case "FilterPolicy", "DeliveryPolicy", "RedrivePolicy", "ReplayPolicy":
		return jsonObject(name, value)
	case "SubscriptionRoleArn":
		return value, nil
	default:
		return "", invalid("AttributeName")
	}
}

// ChangeSubscription sets a subscription's attributes, all or none. An empty value removes one.
func (s *Service) ChangeSubscription(subscriptionARN string, changes map[string]string) error {
	sub, err := s.findSubscription(subscriptionARN)
	if err != nil {
		return err
	}
	return change(sub.attributes, changes, sub.checkAttribute)
}

func (s *Service) setSubscriptionAttributes(in *sdk.SetSubscriptionAttributesInput) (*sdk.SetSubscriptionAttributesOutput, error) {
	return nil, s.ChangeSubscription(aws.ToString(in.SubscriptionArn), map[string]string{aws.ToString(in.AttributeName): aws.ToString(in.AttributeValue)})
}

// GetSubscriptionAttributes is the operation of that name.
func (s *Service) GetSubscriptionAttributes(in *sdk.GetSubscriptionAttributesInput) (*sdk.GetSubscriptionAttributesOutput, error) {
	sub, err := s.findSubscription(aws.ToString(in.SubscriptionArn))
	if err != nil {
		return nil, err
	}
	all := map[string]string{
		"SubscriptionArn":              sub.arn,
		"TopicArn":                     sub.topic.arn,
		"Owner":                        s.env.Account,
		"Protocol":                     sub.Protocol,
		"Endpoint":                     sub.Endpoint,
		"PendingConfirmation":          strconv.FormatBool(sub.isPending()),
		"ConfirmationWasAuthenticated": strconv.FormatBool(!sub.isPending()),
		"RawMessageDelivery":           "false",
		"SubscriptionPrincipal":        iam.DefaultUserARN(s.env),
		"FilterPolicyScope":            "MessageAttributes",
	}
	maps.Copy(all, sub.attributes)
	if all["FilterPolicy"] == "" {
		delete(all, "FilterPolicyScope")
	}
	return &sdk.GetSubscriptionAttributesOutput{Attributes: all}, nil
}

func (s *Service) listSubscriptions(in *sdk.ListSubscriptionsInput) (*sdk.ListSubscriptionsOutput, error) {
	page, next, err := paging.Page(s.env, pages(), paging.Request{Token: in.NextToken}, s.subscriptions, nil)
	return &sdk.ListSubscriptionsOutput{Subscriptions: paging.Convert(page, s.describe), NextToken: next}, err
}

func (s *Service) listSubscriptionsByTopic(in *sdk.ListSubscriptionsByTopicInput) (*sdk.ListSubscriptionsByTopicOutput, error) {
	t, err := s.findTopic(in.TopicArn)
	if err != nil {
		return nil, err
	}
	page, next, err := paging.Page(s.env, pages(), paging.Request{Token: in.NextToken}, s.subscriptions,
		func(sub *subscription) bool { return sub.topic == t })
	return &sdk.ListSubscriptionsByTopicOutput{Subscriptions: paging.Convert(page, s.describe), NextToken: next}, err
}

func (s *Service) describe(sub *subscription) types.Subscription {
	listed := types.Subscription{SubscriptionArn: &sub.arn, TopicArn: &sub.topic.arn, Owner: &s.env.Account, Protocol: &sub.Protocol, Endpoint: &sub.Endpoint}
	if sub.isPending() {
		listed.SubscriptionArn = new("PendingConfirmation")
	}
	return listed
}
