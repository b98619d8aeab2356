package rules

import (
	"encoding/json"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

var _ = define("AWS::Events::Rule", func() rules {
	return rules{
		values: Values{
			"Name":         "${name:64}",
			"RuleName":     "${Name}",
			"EventBusName": "default",
			"(path)":       "${is:(bus),default}${Name} || ${(bus)}/${Name}",
			"(bus)":        "${after:EventBusName,:event-bus/} || ${EventBusName}",
			"Arn":          "${arn:events}rule/${(path)}",
			RefKey:         "${is:(bus),default}${Name} || ${(bus)}|${Name}",
		},
		check:         checkEventRule,
		checkSettings: checkTargets,
	}
})

// checkEventRule follows PutRule.
func checkEventRule(c *check) {
	c.refuse(countGiven(c.Properties, "EventPattern", "ScheduleExpression") == 0, "Parameter(s) EventPattern or ScheduleExpression must be specified.")
	schedule, bus := c.Text("ScheduleExpression"), c.Text("EventBusName")
	c.refuse(schedule != "" && !isRate(schedule) && !isCron(schedule), "Parameter ScheduleExpression is not valid.")
	if bus != "" && bus != "default" && !strings.HasSuffix(bus, ":event-bus/default") {
		c.refuse(schedule != "", "ScheduleExpression is supported only on the default event bus.")
		c.needs("EventBusName", "AWS::Events::EventBus", "Event bus %s does not exist.")
	}
	if has(c.Properties, "EventPattern") {
		var pattern map[string]any
		c.refuse(json.Unmarshal([]byte(c.Document("EventPattern")), &pattern) != nil, "Event pattern is not valid. Reason: Filter is not an object")
		checkEventPattern(c, pattern, "Event pattern is not valid. Reason: ")
	}
}

// checkTargets follows PutTargets. That a role is required is recalled.
func checkTargets(c *check) {
	c.refuse(len(c.Objects("Targets")) > 5, "The requested resource exceeds the maximum number allowed.")
	c.refuse(repeated(texts(c.Properties, "Targets/Id")) != "", "Parameter targets is not valid. Reason: Duplicate target id.")
	for _, target := range c.Objects("Targets") {
		id, address := target.Text("Id"), target.Text("Arn")
		service := parseARN(address).Service
		c.refuse(address != "" && service == "", "Parameter %s is not valid. Reason: Provided Arn is not in correct format.", address)
		c.refuse(countGiven(target, "Input", "InputPath", "InputTransformer") > 1, "Only one of Input, InputPath, or InputTransformer must be provided for target %s.", id)
		c.refuse(target.Text("Input") != "" && !json.Valid([]byte(target.Text("Input"))), "JSON syntax error in input for target %s", id)
		needsRole := oneOf(service, "states", "kinesis", "firehose", "ecs", "batch", "codebuild", "codepipeline") ||
			service == "events" && parseARN(address).AccountID == c.Region.Env.Account
		c.refuse(needsRole && !has(target, "RoleArn") && !has(c.Properties, "RoleArn"), "RoleArn is required for target %s.", address)
		checkInputTransformer(c, target.Object("InputTransformer"), id)
		c.refuse(service == "sqs" && strings.HasSuffix(address, ".fifo") && !target.Has("SqsParameters"), "Parameter(s) SqsParameters must be specified for target: %s.", id)
		c.refuse(service == "ecs" && !target.Has("EcsParameters"), "Parameter(s) EcsParameters must be specified for target: %s.", id)
	}
}

// barePlaceholder finds one that is a whole JSON value. Inside a string, angle brackets may be plain text.
var barePlaceholder = lazyPattern(`":\s*<([\w-]+)>`)

// checkInputTransformer is recalled.
func checkInputTransformer(c *check, transformer provider.Properties, targetID string) {
	for _, found := range barePlaceholder().FindAllStringSubmatch(transformer.Text("InputTemplate"), -1) {
		c.refuse(!transformer.Object("InputPathsMap").Has(found[1]), "InputTemplate for target %s contains invalid placeholder %s.", targetID, found[1])
	}
}
