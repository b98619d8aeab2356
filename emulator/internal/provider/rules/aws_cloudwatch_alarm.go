package rules

import (
	"slices"
	"strings"
)

var _ = define("AWS::CloudWatch::Alarm", func() rules {
	return rules{
		values: Values{"AlarmName": "${name:255}"},
		check:  checkAlarm,
	}
})

// checkAlarm follows PutMetricAlarm, and the members that its errors name.
func checkAlarm(c *check) {
	c.among("TreatMissingData", "breaching", "notBreaching", "ignore", "missing")
	c.among("EvaluateLowSampleCountPercentile", "evaluate", "ignore")
	for _, path := range []string{"AlarmActions", "OKActions", "InsufficientDataActions"} {
		distinct := slices.Compact(slices.Sorted(slices.Values(c.Texts(path)))) // aws-cloudformation/cfn-lint#4480
		c.refuse(len(distinct) > 5, "%s must have length less than or equal to 5", path)
		for _, action := range distinct {
			c.refuse(action != "" && !strings.HasPrefix(action, "arn:"), "Invalid arn syntax: %s", action)
		}
	}
	if c.Has("EvaluationCriteria") {
		return
	}
	c.refuse(countGiven(c.Properties, "MetricName", "Metrics") != 1, "Exactly one element of the metrics list or a MetricName must be specified.")
	c.refuse(countGiven(c.Properties, "Threshold", "ThresholdMetricId") != 1, "Exactly one of Threshold and ThresholdMetricId must be specified.")
	periods := number(c.Properties, "EvaluationPeriods", 1)
	c.refuse(number(c.Properties, "DatapointsToAlarm", 0) > periods, "DatapointsToAlarm must be less than or equal to EvaluationPeriods.")
	if has(c.Properties, "Metrics") {
		checkAlarmMetrics(c)
		return
	}
	c.refuse(countGiven(c.Properties, "Statistic", "ExtendedStatistic") != 1, "Exactly one of Statistic and ExtendedStatistic must be specified.")
	c.refuse(countGiven(c.Properties, "Namespace", "Period") < 2, "Namespace and Period must not be null.")
	period := number(c.Properties, "Period", 60)
	c.refuse(period%60 != 0 && period != 10 && period != 20 && period != 30, "Period must be 10, 20, 30 or a multiple of 60")
	c.refuse(period*periods > 604800, "Metrics cannot be checked across more than a week (EvaluationPeriods * Period must be <= 604800)")
	c.refuse(period < 3600 && period*periods > 86400, "Metrics cannot be checked across more than a day (EvaluationPeriods * Period must be <= 86400) for alarms using period < 3600")
}

func checkAlarmMetrics(c *check) {
	c.refuse(countGiven(c.Properties, "Namespace", "Dimensions", "Period", "Statistic", "ExtendedStatistic") > 0,
		"Namespace, Dimensions, Period and Statistic cannot be specified with Metrics.")
	c.matches("Metrics/Id", `[a-z][a-zA-Z0-9_]*`)
	c.refuse(repeated(texts(c.Properties, "Metrics/Id")) != "", "The values for parameter id in Metrics are not unique.")
	returned := 0
	for _, query := range c.Objects("Metrics") {
		c.refuse(countGiven(query, "Expression", "MetricStat") != 1, "The parameters Expression and MetricStat are mutually exclusive, and one is required.")
		if !query.Has("ReturnData") || query.Flag("ReturnData") {
			returned++
		}
	}
	c.refuse(returned != 1 && !c.Has("ThresholdMetricId"), "Exactly one element of the metrics list should return data.") // Recalled.
}
