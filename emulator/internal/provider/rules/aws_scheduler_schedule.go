package rules

var _ = define("AWS::Scheduler::Schedule", func() rules {
	return rules{
		values: Values{
			"Name":      "${name:64}",
			"GroupName": "default",
			"Arn":       "${arn:scheduler}schedule/${GroupName}/${Name}",
		},
		check: checkSchedule,
	}
})

// checkSchedule follows CreateSchedule: ScheduleExpression, FlexibleTimeWindow. The rest is recalled.
func checkSchedule(c *check) {
	for _, expression := range texts(c.Properties, "ScheduleExpression") {
		c.refuse(!isCron(expression) && !matches(`rate ?\( *\d+ +(minute|hour|day)s? *\)|at\(\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d)?\)`, expression), "Invalid Schedule Expression %s.", expression)
	}
	window := c.Object("FlexibleTimeWindow")
	c.refuse((window.Text("Mode") == "FLEXIBLE") != window.Has("MaximumWindowInMinutes"), "MaximumWindowInMinutes must be provided when FlexibleTimeWindowMode is FLEXIBLE, and only then.")
	c.assumes("Target/RoleArn", "scheduler", "The execution role you provide must allow AWS EventBridge Scheduler to assume the role.")
	if c.Text("GroupName") != "default" {
		c.needs("GroupName", "AWS::Scheduler::ScheduleGroup", "Schedule group %s does not exist.")
	}
}
