package rules

import (
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

var _ = define("AWS::RDS::DBInstance", func() rules {
	return rules{
		values: Values{
			"DBInstanceIdentifier": "${lowername:63}",
			"DBInstanceStatus":     "available",
			"DbiResourceId":        "db-${upper:26}",
			"Endpoint.Address":     "${DBInstanceIdentifier}.${lower:12}.${Region}.rds.${URLSuffix}",
			"Endpoint.Port":        databasePort,
			"(family)":             databaseFamily,
		},
		check: checkDBInstance,
		checkDelete: func(c *check) {
			// CreateDBInstance, DeletionProtection.
			c.refuse(c.Flag("DeletionProtection") && !c.Has("DBClusterIdentifier"), "Cannot delete protected DB Instance, please disable deletion protection and try again.")
		},
		made:    func(c *check, made provider.Resource) { keepManagedSecret(c, made, "rds!db-") },
		deleted: removeManagedSecret,
	}
})

// checkDBInstance follows CreateDBInstance: DBInstanceClass, Engine, MasterUsername, AllocatedStorage, MultiAZ.
func checkDBInstance(c *check) {
	checkDatabase(c, "DBInstanceIdentifier")
	c.needsGroups("VPCSecurityGroups")
	c.refuse(!matches(`db\.(serverless|[\w-]+\..+)|`, c.Text("DBInstanceClass")), "Invalid DB Instance class: %s", c.Text("DBInstanceClass"))
	c.refuse(!matches(`(?i)(custom-)?(aurora|db2|mariadb|mysql|oracle|postgres|sqlserver|docdb|neptune)(-.+)?|`, c.Text("Engine")), "Invalid DB engine")
	c.refuse(c.Flag("MultiAZ") && has(c.Properties, "AvailabilityZone") && !c.updating(), "Requesting a specific availability zone is not valid for Multi-AZ instances.")
	c.notFound(c.missingInAnyCase("AWS::RDS::DBCluster", c.Text("DBClusterIdentifier")), "DBCluster %s not found.", c.Text("DBClusterIdentifier"))
	for name := range c.Properties {
		if oneOf(name, "DBClusterIdentifier", "DBSnapshotIdentifier", "DBClusterSnapshotIdentifier") || strings.HasPrefix(name, "Source") {
			return // the rest comes from there
		}
	}
	c.refuse(!has(c.Properties, "MasterUsername"), "The parameter MasterUsername must be provided and must not be blank.")
	c.refuse(!has(c.Properties, "MasterUserPassword") && !c.Flag("ManageMasterUserPassword") && !c.Has("MasterUserAuthenticationType"), "The parameter MasterUserPassword must be provided and must not be blank.")
	c.refuse(!has(c.Properties, "AllocatedStorage"), "Invalid storage size for engine name %s", c.Text("Engine"))
}
