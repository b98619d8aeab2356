package modelled

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	awssns "github.com/aws/aws-sdk-go-v2/service/sns"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/paging"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/sns"
)

// topic is AWS::SNS::Topic.
type topic struct{ *service.Region }

func (t topic) CustomName(want provider.Request) string {
	if name := want.Text("TopicName"); name != "" {
		return t.Env.ARN("sns", name)
	}
	return ""
}

func (t topic) exists(topicARN string) bool { return t.SNS.Tags(topicARN) != nil }

func topicAttributes(want provider.Request) map[string]string {
	attributes := want.Documents("DisplayName", "KmsMasterKeyId", "SignatureVersion", "TracingConfig",
		"ContentBasedDeduplication", "FifoThroughputScope", "ArchivePolicy", "MaximumMessageSize")
	if !want.Flag("ContentBasedDeduplication") {
		delete(attributes, "ContentBasedDeduplication")
	}
	for _, logging := range want.Objects("DeliveryStatusLogging") {
		prefix := loggingPrefixes()[logging.Text("Protocol")]
		for name, value := range logging.Documents("SuccessFeedbackRoleArn", "SuccessFeedbackSampleRate", "FailureFeedbackRoleArn") {
			attributes[prefix+name] = value
		}
	}
	return withoutEmpty(attributes)
}

// loggingPrefixes gives, for each protocol, how the names of its delivery logging attributes begin.
func loggingPrefixes() map[string]string {
	return map[string]string{"http/s": "HTTP", "sqs": "SQS", "lambda": "Lambda", "firehose": "Firehose", "application": "Application"}
}

func (t topic) Create(want provider.Request) (provider.Resource, error) {
	name := nameOr(want, "TopicName", t.Env, 256, fifoSuffix(want, "FifoTopic"))
	topicARN := t.Env.ARN("sns", name)
	if t.exists(topicARN) {
		return provider.Resource{}, provider.AlreadyExists(want.Type, name)
	}
	attributes := topicAttributes(want)
	attributes["FifoTopic"] = want.Text("FifoTopic")
	if _, err := t.SNS.CreateTopic(&awssns.CreateTopicInput{Name: &name, Attributes: attributes}); err != nil {
		return provider.Resource{}, err
	}
	return topicResource(topicARN, want), t.configure(topicARN, provider.Request{}, want)
}

// topicResource has DisplayName, which recordings show that Fn::GetAtt reads though no schema lists it.
func topicResource(topicARN string, want provider.Request) provider.Resource {
	name := topicARN[strings.LastIndexByte(topicARN, ':')+1:]
	return provider.Resource{PhysicalID: topicARN, Attributes: map[string]any{"TopicArn": topicARN, "TopicName": name, "DisplayName": want.Text("DisplayName")}}
}

func (t topic) Update(want provider.Request) (provider.Resource, error) {
	current, was := want.Current, want.Was()
	changes := topicAttributes(want)
	for name := range topicAttributes(was) {
		if _, kept := changes[name]; !kept {
			changes[name] = ""
		}
	}
	if err := t.SNS.ChangeTopic(current.PhysicalID, changes); err != nil {
		return current, err
	}
	return topicResource(current.PhysicalID, want), t.configure(current.PhysicalID, was, want)
}

// configure sets what is not an attribute.
func (t topic) configure(topicARN string, was, want provider.Request) error {
	targets := targetsOf(want)
	for _, target := range targetsOf(was) {
		if !slices.Contains(targets, target) {
			t.SNS.RemoveTarget(topicARN, target)
		}
	}
	_, err := t.SNS.PutDataProtectionPolicy(&awssns.PutDataProtectionPolicyInput{ResourceArn: &topicARN, DataProtectionPolicy: new(want.Document("DataProtectionPolicy"))})
	return cmp.Or(err, t.SNS.SetInlineSubscriptions(topicARN, targets), retagAndMark(t.SNS.Tags(topicARN), was, want))
}

func targetsOf(r provider.Request) []sns.Target {
	return paging.Convert(r.Objects("Subscription"), func(item provider.Properties) sns.Target {
		return sns.Target{Protocol: item.Text("Protocol"), Endpoint: item.Text("Endpoint")}
	})
}

func (t topic) Delete(was provider.Request) error {
	_, err := t.SNS.DeleteTopic(&awssns.DeleteTopicInput{TopicArn: &was.Identifier})
	return err
}

func (t topic) setPolicy(topicARN, document string) error {
	return t.SNS.ChangeTopic(topicARN, map[string]string{"Policy": document})
}

// subscription is AWS::SNS::Subscription.
type subscription struct{ *service.Region }

// home returns the SNS of the topic's region.
func (s subscription) home(r provider.Request) *sns.Service {
	return cmp.Or(s.Sibling(r.Text("Region")), s.Region).SNS
}

func subscriptionAttributes(want provider.Request) map[string]string {
	attributes := want.Documents("RawMessageDelivery", "FilterPolicyScope", "RedrivePolicy", "ReplayPolicy", "SubscriptionRoleArn")
	for _, name := range []string{"FilterPolicy", "DeliveryPolicy"} {
		attributes[name] = provider.Properties{name: retype(want.Properties[name], false)}.Document(name)
	}
	return attributes
}

// retype restores the numbers and booleans that filter and delivery policies need, which reach a
// provider as strings.
func retype(value any, literal bool) any {
	switch v := value.(type) {
	case map[string]any:
		typed := make(map[string]any, len(v))
		for key, member := range v {
			_, isScalar := member.(string)
			typed[key] = retype(member, key == "numeric" || isScalar && takesLiteral(key))
		}
		return typed
	case []any:
		return paging.Convert(v, func(item any) any { return retype(item, literal) })
	case string:
		if literal && json.Valid([]byte(v)) {
			return json.RawMessage(v)
		}
	}
	return value
}

func takesLiteral(key string) bool {
	return key == "exists" || key == "maxReceivesPerSecond" || strings.HasSuffix(key, "DelayTarget") || strings.HasSuffix(key, "Retries")
}

func (s subscription) Create(want provider.Request) (provider.Resource, error) {
	out, err := s.home(want).Subscribe(&awssns.SubscribeInput{
		TopicArn: want.Optional("TopicArn"), Protocol: want.Optional("Protocol"), Endpoint: want.Optional("Endpoint"),
		Attributes: withoutEmpty(subscriptionAttributes(want)), ReturnSubscriptionArn: true,
	})
	if err == nil {
		return subscriptionResource(*out.SubscriptionArn), nil
	}
	if err := unlessAssumed(err, want, topicType, want.Text("TopicArn")); err != nil {
		return provider.Resource{}, err
	}
	return subscriptionResource(want.Text("TopicArn") + ":" + s.Env.IDs.UUID()), nil
}

func subscriptionResource(subscriptionARN string) provider.Resource {
	return provider.Resource{PhysicalID: subscriptionARN, Attributes: map[string]any{"Arn": subscriptionARN}}
}

func (s subscription) Update(want provider.Request) (provider.Resource, error) {
	current := want.Current
	err := s.home(want).ChangeSubscription(current.PhysicalID, subscriptionAttributes(want))
	return current, unlessAssumed(err, want, topicType, want.Text("TopicArn"))
}

func (s subscription) Delete(was provider.Request) error {
	_, err := s.home(was).Unsubscribe(&awssns.UnsubscribeInput{SubscriptionArn: &was.Identifier})
	return err
}
