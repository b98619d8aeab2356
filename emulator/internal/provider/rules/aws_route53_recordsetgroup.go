package rules

var _ = define("AWS::Route53::RecordSetGroup", func() rules {
	return rules{
		values: Values{"Id": "${name:128}"},
		check: func(c *check) {
			for _, record := range c.Objects("RecordSets") {
				chooser := c.Properties
				if countGiven(chooser, "HostedZoneId", "HostedZoneName") == 0 {
					chooser = record
				}
				checkRecord(c, record, c.needsZone(chooser))
			}
		},
	}
})
