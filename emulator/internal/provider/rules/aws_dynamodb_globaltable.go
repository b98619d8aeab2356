package rules

import "slices"

var _ = define("AWS::DynamoDB::GlobalTable", func() rules {
	return rules{
		values: tableValues(),
		check:  checkGlobalTable,
	}
})

func checkGlobalTable(c *check) {
	checkTableKeys(c)
	// Recalled.
	regions := texts(c.Properties, "Replicas/Region")
	c.invalidRequest(regions != nil && !slices.Contains(regions, c.Region.Env.Region), "The Replicas section must contain an entry for the current region")
	if c.changes("GlobalSecondaryIndexes") {
		checkIndexChanges(c)
	}
}
