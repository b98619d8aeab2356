package modelled

import (
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/iam"
)

// Handlers returns the handler of each modelled type, acting on a region's services.
func Handlers(region *service.Region) map[string]provider.Handler {
	buckets := policySetter{bucketType, bucket{region}.setPolicy}
	queues := policySetter{queueType, queue{region}.setPolicy}
	topics := policySetter{topicType, topic{region}.setPolicy}
	return map[string]provider.Handler{
		"AWS::CloudFormation::ResourceDefaultVersion": defaultVersion{Region: region},
		"AWS::CloudFormation::ResourceVersion":        typeVersion{region},
		"AWS::EC2::VPC":                               vpc{region},
		"AWS::IAM::AccessKey":                         accessKey{region},
		"AWS::IAM::Group":                             entity{region, iam.Group},
		"AWS::IAM::GroupPolicy":                       entityPolicy{Region: region, kind: iam.Group},
		"AWS::IAM::InstanceProfile":                   entity{region, iam.InstanceProfile},
		"AWS::IAM::ManagedPolicy":                     managedPolicy{region},
		"AWS::IAM::Policy":                            sharedPolicy{Region: region},
		"AWS::IAM::Role":                              entity{region, iam.Role},
		"AWS::IAM::RolePolicy":                        entityPolicy{Region: region, kind: iam.Role},
		"AWS::IAM::User":                              entity{region, iam.User},
		"AWS::IAM::UserPolicy":                        entityPolicy{Region: region, kind: iam.User},
		"AWS::IAM::UserToGroupAddition":               membership{Region: region},
		"AWS::S3::Bucket":                             bucket{region},
		"AWS::S3::BucketPolicy":                       bucketPolicy{policyOfOne{setting{}, "Bucket", buckets}, region},
		"AWS::SNS::Subscription":                      subscription{region},
		"AWS::SNS::Topic":                             topic{region},
		"AWS::SNS::TopicInlinePolicy":                 policyOfOne{setting{}, "TopicArn", topics},
		"AWS::SNS::TopicPolicy":                       policyOfMany{setting{}, region.Env, "Topics", topics},
		"AWS::SQS::Queue":                             queue{region},
		"AWS::SQS::QueueInlinePolicy":                 policyOfOne{setting{}, "Queue", queues},
		"AWS::SQS::QueuePolicy":                       policyOfMany{setting{}, region.Env, "Queues", queues},
		"AWS::SSM::Parameter":                         parameter{region},
		"AWS::SecretsManager::Secret":                 secret{region},
	}
}

// setting is part of the handler of a type that only configures another resource, such as a queue's
// policy. Its resources are known from the store alone.
type setting struct{ provider.Stored }

func (setting) isSetting() {}

// IsSetting reports whether a handler's resources are only settings of others.
func IsSetting(h provider.Handler) bool {
	_, is := h.(interface{ isSetting() })
	return is
}
