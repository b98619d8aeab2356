package rules

import (
	"math"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

var _ = define("AWS::S3::Bucket", func() rules {
	return rules{checkSettings: checkBucket}
})

func checkBucket(c *check) {
	// PutBucketNotificationConfiguration, which sends each new destination a test message.
	const unreachable = "Unable to validate the following destination configurations"
	for _, function := range texts(c.Properties, "NotificationConfiguration/LambdaConfigurations/Function") {
		c.refuse(c.uninvokable(function, "s3"), unreachable)
	}
	for _, queue := range texts(c.Properties, "NotificationConfiguration/QueueConfigurations/Queue") {
		c.refuse(strings.HasSuffix(queue, ".fifo") || c.unreachable(queueType, queue, "s3"), unreachable)
	}
	for _, topic := range texts(c.Properties, "NotificationConfiguration/TopicConfigurations/Topic") {
		c.refuse(c.unreachable(topicType, topic, "s3"), unreachable)
	}
	checkNotificationOverlap(c)
	// PutBucketEncryption, KMSMasterKeyID.
	for _, encryption := range objects(c.Properties, "BucketEncryption/ServerSideEncryptionConfiguration/ServerSideEncryptionByDefault") {
		c.refuse(encryption.Text("SSEAlgorithm") == "AES256" && has(encryption, "KMSMasterKeyID"), "a KMSMasterKeyID is not applicable if the default sse algorithm is not aws:kms or aws:kms:dsse")
	}
	// The rest is recalled.
	for _, target := range texts(c.Properties, "LoggingConfiguration/DestinationBucketName") {
		c.refuse(c.missing(bucketType, target), "The target bucket for logging does not exist")
	}
	website := c.Object("WebsiteConfiguration")
	c.refuse(website.Has("RedirectAllRequestsTo") && len(website) > 1, "RedirectAllRequestsTo cannot be provided in conjunction with other Routing Rules.")
	c.refuse(repeated(texts(c.Properties, "LifecycleConfiguration/Rules/Id")) != "", "Rule ID must be unique. Found same ID for more than one rule")
	for _, rule := range objects(c.Properties, "LifecycleConfiguration/Rules") {
		checkLifecycleRule(c, rule)
	}
}

func checkLifecycleRule(c *check, rule provider.Properties) {
	c.refuse(countGiven(rule, "AbortIncompleteMultipartUpload", "ExpirationDate", "ExpirationInDays", "ExpiredObjectDeleteMarker", "NoncurrentVersionExpiration",
		"NoncurrentVersionExpirationInDays", "NoncurrentVersionTransition", "NoncurrentVersionTransitions", "Transition", "Transitions") == 0,
		"At least one action needs to be specified in a rule")
	expiry := number(rule, "ExpirationInDays", math.MaxInt)
	c.refuse(expiry < 1, "'Days' for Expiration action must be a positive integer")
	for _, transition := range append(objects(rule, "Transitions"), objects(rule, "Transition")...) {
		c.refuse(number(transition, "TransitionInDays", 0) >= expiry, "'Days' in the Expiration action must be greater than 'Days' in the Transition action")
	}
}

// checkNotificationOverlap refuses two notifications that one event could both set off.
// matt-filion/serverless-external-s3-event#84.
func checkNotificationOverlap(c *check) {
	type filter struct{ event, prefix, suffix string }
	var earlier []filter
	either := func(holds func(a, b string) bool, a, b string) bool { return holds(a, b) || holds(b, a) }
	covers := func(a, b string) bool {
		return a == b || strings.HasSuffix(a, ":*") && strings.HasPrefix(b, strings.TrimSuffix(a, "*"))
	}
	for _, kind := range []string{"Lambda", "Queue", "Topic"} {
		for _, notification := range objects(c.Properties, "NotificationConfiguration/"+kind+"Configurations") {
			affixes, known := map[string]string{}, notification.Text("Event") != ""
			for _, rule := range objects(notification, "Filter/S3Key/Rules") {
				affixes[strings.ToLower(rule.Text("Name"))], known = rule.Text("Value"), known && rule.Text("Value") != ""
			}
			if !known {
				continue
			}
			now := filter{notification.Text("Event"), affixes["prefix"], affixes["suffix"]}
			for _, other := range earlier {
				c.refuse(either(covers, now.event, other.event) && either(strings.HasPrefix, now.prefix, other.prefix) && either(strings.HasSuffix, now.suffix, other.suffix),
					"Configuration is ambiguously defined. Cannot have overlapping suffixes in two rules if the prefixes are overlapping for the same event type.")
			}
			earlier = append(earlier, now)
		}
	}
}
