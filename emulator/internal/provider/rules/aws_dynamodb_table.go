package rules

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

var _ = define("AWS::DynamoDB::Table", func() rules {
	return rules{
		values:      tableValues(),
		check:       checkTable,
		checkDelete: checkTableProtection,
	}
})

func tableValues() Values {
	return Values{
		"TableName": "${name:255}",
		"Arn":       "${arn:dynamodb}table/${TableName}",
		"StreamArn": "${Arn}/stream/${created}",
	}
}

const invalidTable = "One or more parameter values were invalid: "

func checkTable(c *check) {
	checkTableKeys(c)
	// CreateTable, ProvisionedThroughput.
	onDemand := c.Text("BillingMode") == "PAY_PER_REQUEST"
	provisioned := func(p provider.Properties) bool {
		return number(p, "ProvisionedThroughput/ReadCapacityUnits", 0) != 0 || number(p, "ProvisionedThroughput/WriteCapacityUnits", 0) != 0
	}
	c.invalidRequest(!onDemand && !c.Has("ProvisionedThroughput"), "Property ProvisionedThroughput cannot be empty.")
	c.refuse(onDemand && provisioned(c.Properties), invalidTable+"Neither ReadCapacityUnits nor WriteCapacityUnits can be specified when BillingMode is PAY_PER_REQUEST")
	if !onDemand { // A table on demand may have a capacity of 0: aws-cloudformation/cfn-lint#4524.
		for _, holder := range []string{"", "GlobalSecondaryIndexes/"} {
			c.between(holder+"ProvisionedThroughput/ReadCapacityUnits", 1, math.MaxInt)
			c.between(holder+"ProvisionedThroughput/WriteCapacityUnits", 1, math.MaxInt)
		}
	}
	for _, index := range c.Objects("GlobalSecondaryIndexes") {
		c.refuse(!onDemand && !index.Has("ProvisionedThroughput"), invalidTable+"ProvisionedThroughput must be specified for index: %s", index.Text("IndexName"))
		c.refuse(onDemand && provisioned(index), invalidTable+"ProvisionedThroughput should not be specified for index: %s when BillingMode is PAY_PER_REQUEST", index.Text("IndexName"))
	}
	// CreateTable, SSESpecification; UpdateTimeToLive.
	c.refuse(has(c.Object("SSESpecification"), "KMSMasterKeyId") && !has(c.Object("SSESpecification"), "SSEType"), invalidTable+"SSEType KMS is required if KMSMasterKeyId is specified")
	c.needsKey("SSESpecification/KMSMasterKeyId")
	expiry, was := c.Object("TimeToLiveSpecification"), c.old.Object("TimeToLiveSpecification")
	c.invalidRequest(expiry.Flag("Enabled") && !has(expiry, "AttributeName"), "Invalid request provided: AttributeName property of TimeToLiveSpecification is required when TTL status is enabled.")
	c.invalidRequest(expiry.Flag("Enabled") && was.Flag("Enabled") && expiry.Differs(was, "AttributeName"),
		"Invalid request provided: Cannot change time-to-live attribute name. To update TTL attribute name, you must first disable TTL then enable TTL with the new attribute name.")
	if c.changes("GlobalSecondaryIndexes") {
		checkIndexChanges(c)
	}
}

// checkTableKeys follows CreateTable: TableName, KeySchema, LocalSecondaryIndexes, GlobalSecondaryIndexes.
func checkTableKeys(c *check) {
	c.matches("TableName", `[a-zA-Z0-9_.-]{3,255}`)
	local, global := c.Objects("LocalSecondaryIndexes"), c.Objects("GlobalSecondaryIndexes")
	c.refuse(len(local) > 5, invalidTable+"Number of LocalSecondaryIndexes exceeds per-table limit of 5")
	c.refuse(len(global) > 20, invalidTable+"GlobalSecondaryIndex count exceeds the per-table limit of 20")
	used := checkKeySchema(c, c.Properties, 1)
	var names []string
	for _, index := range local {
		used = append(used, checkKeySchema(c, index, 1)...)
		c.refuse(len(c.Objects("KeySchema")) < 2, invalidTable+"Table KeySchema does not have a range key, which is required when specifying a LocalSecondaryIndex")
		c.refuse(text(index, "KeySchema/AttributeName") != text(c.Properties, "KeySchema/AttributeName"),
			invalidTable+"Index KeySchema does not have the same leading hash key as table KeySchema for index: %s", index.Text("IndexName"))
	}
	for _, index := range global {
		used = append(used, checkKeySchema(c, index, 4)...)
	}
	for _, index := range slices.Concat(local, global) {
		names = append(names, index.Text("IndexName"))
		projection := index.Object("Projection")
		c.refuse(has(projection, "NonKeyAttributes") != (projection.Text("ProjectionType") == "INCLUDE"),
			invalidTable+"NonKeyAttributes must be specified when ProjectionType is INCLUDE, and only then")
	}
	c.refuse(repeated(names) != "", invalidTable+"Duplicate index name: %s", repeated(names))
	checkAttributes(c, used, names != nil)
}

// checkAttributes follows aws-cloudformation/cfn-lint#1037.
func checkAttributes(c *check, used []string, indexed bool) {
	defined := texts(c.Properties, "AttributeDefinitions/AttributeName")
	c.refuse(repeated(defined) != "", "Cannot have two attributes with the same name")
	for _, name := range used {
		c.refuse(!slices.Contains(defined, name), invalidTable+"Some index key attributes are not defined in AttributeDefinitions. Keys: [%s], AttributeDefinitions: [%s]", name, strings.Join(defined, ", "))
	}
	for _, name := range defined {
		unused := !slices.Contains(used, name) && !mentions(c.Properties["VectorIndexes"], name) && !c.Has("GlobalTableSourceArn")
		c.refuse(unused && indexed, invalidTable+"Some AttributeDefinitions are not used. AttributeDefinitions: [%s], keys used: [%s]", strings.Join(defined, ", "), strings.Join(used, ", "))
		c.refuse(unused, invalidTable+"Number of attributes in KeySchema does not exactly match number of attributes defined in AttributeDefinitions")
	}
}

// checkKeySchema returns the attributes of a table's or an index's key, which may have several of each kind.
func checkKeySchema(c *check, keyed provider.Properties, most int) []string {
	names, kinds := texts(keyed, "KeySchema/AttributeName"), strings.Join(texts(keyed, "KeySchema/KeyType"), "")
	c.refuse(keyed.Has("KeySchema") && !strings.HasPrefix(kinds, "HASH"), "Invalid KeySchema: The first KeySchemaElement is not a HASH key type")
	c.refuse(!matches(fmt.Sprintf(`(HASH){0,%d}(RANGE){0,%[1]d}`, most), kinds), "Invalid KeySchema: The second KeySchemaElement is not a RANGE key type")
	c.refuse(repeated(names) != "", "Both the Hash Key and the Range Key element in the KeySchema have the same name")
	return names
}

// checkIndexChanges follows aws/aws-cdk#14920 and aws-amplify/amplify-cli#11384.
func checkIndexChanges(c *check) {
	before, added := map[string]provider.Properties{}, 0
	for _, index := range c.old.Objects("GlobalSecondaryIndexes") {
		before[index.Text("IndexName")] = index
	}
	for _, index := range c.Objects("GlobalSecondaryIndexes") {
		old, kept := before[index.Text("IndexName")]
		if delete(before, index.Text("IndexName")); !kept {
			added++
		}
		c.invalidRequest(kept && (index.Differs(old, "KeySchema") || index.Object("Projection").Differs(old.Object("Projection"), "ProjectionType")),
			"Cannot update GSI's properties other than Provisioned Throughput and Contributor Insights Specification. You can create a new GSI with a different name.")
	}
	c.invalidRequest(added+len(before) > 1, "Cannot perform more than one GSI creation or deletion in a single update")
}

// checkTableProtection follows CreateTable, DeletionProtectionEnabled.
func checkTableProtection(c *check) {
	c.refuse(c.Flag("DeletionProtectionEnabled"), "Resource cannot be deleted as it is currently protected against deletion. Disable deletion protection first.")
}
