package rules

var _ = define("AWS::Backup::BackupPlan", func() rules {
	return rules{check: checkBackupPlan}
})

// checkBackupPlan follows CreateBackupPlan, and its rules' Lifecycle and StartWindowMinutes.
func checkBackupPlan(c *check) {
	const rulesPath = "BackupPlan/BackupPlanRule"
	c.between(rulesPath+"/StartWindowMinutes", 60, 52560000)
	for _, lifecycle := range append(objects(c.Properties, rulesPath+"/Lifecycle"), objects(c.Properties, rulesPath+"/CopyActions/Lifecycle")...) {
		cold, deletion := number(lifecycle, "MoveToColdStorageAfterDays", 0), number(lifecycle, "DeleteAfterDays", 0)
		c.refuse(cold > 0 && deletion > 0 && deletion < cold+90, "Error in rule: DeleteAfterDays cannot be less than 90 days apart from MoveToColdStorageAfterDays")
	}
}
