package modelled

import (
	"maps"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	awssns "github.com/aws/aws-sdk-go-v2/service/sns"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

// The services' own APIs make, change and delete these resources too, so Read and List ask the
// service and not the store. Each Read takes the resource's ARN as well as its identifier.

// present completes what a service says of a resource. Its properties are those that it was last
// given, overlaid with the ones that were read back.
func present(r provider.Request, live provider.Resource, readBack map[string]string) (provider.Resource, error) {
	stored, _ := r.Region.Store.Get(r.Type, live.PhysicalID)
	live.Properties, live.StackTags = provider.Properties{}, stored.StackTags
	maps.Copy(live.Properties, stored.Properties)
	for name, value := range readBack {
		if live.Properties[name] = value; value == "" {
			delete(live.Properties, name)
		}
	}
	return live, nil
}

func absent(r provider.Request) (provider.Resource, error) {
	return provider.Resource{}, provider.NotFound(r.Type, r.Identifier)
}

// pick returns the named attributes of a queue, topic or subscription.
func pick(attributes map[string]string, names ...string) map[string]string {
	picked := map[string]string{}
	for _, name := range names {
		picked[name] = attributes[name]
	}
	return picked
}

// nameIn returns the name at the end of an ARN or a URL, or a plain name as it is.
func nameIn(id string) string { return id[strings.LastIndexAny(id, ":/")+1:] }

// answersTo reports whether an identifier is a plain name, or else the resource's own ARN.
func answersTo(identifier, ownARN string) bool {
	return !strings.HasPrefix(identifier, "arn:") || identifier == ownARN
}

func (v vpc) List(provider.Request) []string { return v.EC2.IDs() }

func (v vpc) Read(r provider.Request) (provider.Resource, error) {
	live, err := v.EC2.VPC(r.Identifier)
	if err != nil {
		return absent(r)
	}
	return present(r, vpcResource(live), map[string]string{"CidrBlock": live.CIDR, "InstanceTenancy": live.Tenancy})
}

func (e entity) List(provider.Request) []string { return e.IAM.Names(e.kind) }

func (e entity) Read(r provider.Request) (provider.Resource, error) {
	name := r.Identifier
	if strings.HasPrefix(name, "arn:") {
		name = nameIn(name)
	}
	live, err := e.IAM.Find(e.kind, name)
	if err != nil || !answersTo(r.Identifier, live.ARN) {
		return absent(r)
	}
	return present(r, entityResource(live), map[string]string{e.nameProperty(): live.Name, "Path": live.Path, "PermissionsBoundary": live.Boundary})
}

func (k accessKey) List(provider.Request) []string { return k.IAM.KeyIDs() }

// Read leaves out the secret, which IAM gives only once.
func (k accessKey) Read(r provider.Request) (provider.Resource, error) {
	if !slices.Contains(k.IAM.KeyIDs(), r.Identifier) {
		return absent(r)
	}
	return present(r, withID(r.Identifier), nil)
}

func (p managedPolicy) List(provider.Request) []string { return p.IAM.PolicyARNs() }

func (p managedPolicy) Read(r provider.Request) (provider.Resource, error) {
	live, err := p.resource(r.Identifier)
	if err != nil {
		return absent(r)
	}
	return present(r, live, map[string]string{"ManagedPolicyName": nameIn(r.Identifier)})
}

func (b bucket) List(provider.Request) []string { return b.S3.Names() }

func (b bucket) Read(r provider.Request) (provider.Resource, error) {
	name := strings.TrimPrefix(r.Identifier, "arn:"+b.Env.Partition()+":s3:::")
	if !b.exists(name) {
		return absent(r)
	}
	return present(r, b.resource(name), map[string]string{"BucketName": name})
}

func (t topic) List(provider.Request) []string { return t.SNS.TopicARNs() }

func (t topic) Read(r provider.Request) (provider.Resource, error) {
	attributes, err := topicAttributesOf(t.Region, r.Identifier)
	if err != nil {
		return absent(r)
	}
	readBack := pick(attributes, "DisplayName", "KmsMasterKeyId", "SignatureVersion", "TracingConfig", "FifoTopic", "ContentBasedDeduplication")
	readBack["TopicName"] = nameIn(r.Identifier)
	r.Properties = provider.Properties{"DisplayName": readBack["DisplayName"]}
	return present(r, topicResource(r.Identifier, r), readBack)
}

func (s subscription) List(provider.Request) []string { return s.SNS.SubscriptionARNs() }

func (s subscription) Read(r provider.Request) (provider.Resource, error) {
	r.Properties = r.Current.Properties
	out, err := s.home(r).GetSubscriptionAttributes(&awssns.GetSubscriptionAttributesInput{SubscriptionArn: &r.Identifier})
	if err != nil {
		return absent(r)
	}
	return present(r, subscriptionResource(r.Identifier), pick(out.Attributes, "TopicArn", "Protocol", "Endpoint", "RawMessageDelivery"))
}

func (q queue) List(provider.Request) []string { return q.SQS.URLs() }

func (q queue) Read(r provider.Request) (provider.Resource, error) {
	name := nameIn(r.Identifier)
	if !q.exists(name) || !answersTo(r.Identifier, q.Env.ARN("sqs", name)) {
		return absent(r)
	}
	live := q.resource(name)
	attributes, err := queueAttributes(q.Region, live.PhysicalID)
	if err != nil {
		return live, err
	}
	readBack := pick(attributes, "DelaySeconds", "MaximumMessageSize", "MessageRetentionPeriod", "ReceiveMessageWaitTimeSeconds",
		"VisibilityTimeout", "KmsMasterKeyId", "SqsManagedSseEnabled", "FifoQueue", "ContentBasedDeduplication")
	readBack["QueueName"] = name
	return present(r, live, readBack)
}

func (p parameter) List(provider.Request) []string { return p.SSM.Names() }

func (p parameter) Read(r provider.Request) (provider.Resource, error) {
	if !p.exists(r.Identifier) {
		return absent(r)
	}
	live, err := p.SSM.Parameter(r.Identifier)
	if err != nil {
		return absent(r)
	}
	name, kind, value := aws.ToString(live.Name), string(live.Type), aws.ToString(live.Value)
	r.Properties = provider.Properties{"Type": kind, "Value": value}
	return present(r, p.resource(name, r), map[string]string{"Name": name, "Type": kind, "Value": value})
}

func (s secret) List(provider.Request) []string { return s.Secrets.ARNs() }

func (s secret) Read(r provider.Request) (provider.Resource, error) {
	live, err := s.Secrets.Find(r.Identifier)
	if err != nil {
		return absent(r)
	}
	return present(r, withID(live.ARN), map[string]string{"Name": live.Name, "Description": live.Description, "KmsKeyId": live.KMSKeyID})
}
