package rules

import (
	"maps"
	"slices"
	"strings"
)

var _ = define("AWS::KinesisFirehose::DeliveryStream", func() rules {
	return rules{
		values: Values{"DeliveryStreamName": "${name:64}"},
		check:  checkDeliveryStream,
	}
})

// checkDeliveryStream is recalled.
func checkDeliveryStream(c *check) {
	destinations := 0
	for _, name := range slices.Sorted(maps.Keys(c.Properties)) {
		if strings.HasSuffix(name, "DestinationConfiguration") {
			destinations++
			c.assumes(name+"/RoleARN", "firehose", "Firehose is unable to assume role %s. Please check the role provided.")
		}
	}
	c.refuse(destinations != 1, "Exactly one destination configuration is supported for a Firehose")
	c.refuse(c.Text("DeliveryStreamType") == "KinesisStreamAsSource" && !c.Has("KinesisStreamSourceConfiguration"),
		"KinesisSourceStreamConfig is required when the stream type is KinesisStreamAsSource")
}
