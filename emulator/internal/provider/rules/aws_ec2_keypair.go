package rules

var _ = define("AWS::EC2::KeyPair", func() rules {
	return rules{values: Values{
		"KeyFingerprint": "${hex:2}:${hex:2}:${hex:2}:${hex:2}:${hex:2}:${hex:2}:${hex:2}:${hex:2}:${hex:2}:${hex:2}:" +
			"${hex:2}:${hex:2}:${hex:2}:${hex:2}:${hex:2}:${hex:2}:${hex:2}:${hex:2}:${hex:2}:${hex:2}",
	}}
})
