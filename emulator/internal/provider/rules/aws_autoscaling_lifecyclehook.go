package rules

var _ = define("AWS::AutoScaling::LifecycleHook", func() rules {
	return rules{values: Values{RefKey: "${LifecycleHookName}", "LifecycleHookName": "${name:255}"}}
})
