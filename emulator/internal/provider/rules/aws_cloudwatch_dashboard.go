package rules

import "encoding/json"

var _ = define("AWS::CloudWatch::Dashboard", func() rules {
	return rules{
		values: Values{"DashboardName": "${LogicalID}-${alnum:12}"},
		check: func(c *check) {
			// PutDashboard: DashboardName, DashboardBody.
			c.matches("DashboardName", `[A-Za-z0-9_-]{1,255}`)
			body := c.Text("DashboardBody")
			c.refuse(body != "" && !json.Valid([]byte(body)), "The field DashboardBody must be a valid JSON object")
		},
	}
})
