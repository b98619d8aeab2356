package rules

import "math"

var _ = define("AWS::ApplicationAutoScaling::ScalableTarget", func() rules {
	return rules{
		check: func(c *check) {
			// Recalled.
			c.refuse(number(c.Properties, "MinCapacity", 0) > number(c.Properties, "MaxCapacity", math.MaxInt), "Maximum capacity cannot be less than minimum capacity")
		},
	}
})
