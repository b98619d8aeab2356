package rules

import "github.com/cfn-parity/cfn-parity/emulator/internal/provider"

var _ = define("AWS::RDS::DBCluster", func() rules {
	return rules{
		values: Values{
			"DBClusterIdentifier":  "${lowername:63}",
			"DBClusterResourceId":  "cluster-${upper:26}",
			"(host)":               "${lower:12}.${Region}.rds.${URLSuffix}",
			"Endpoint.Address":     "${DBClusterIdentifier}.cluster-${(host)}",
			"ReadEndpoint.Address": "${DBClusterIdentifier}.cluster-ro-${(host)}",
			"Endpoint.Port":        databasePort,
			"(family)":             databaseFamily,
		},
		check: func(c *check) {
			checkDatabase(c, "DBClusterIdentifier")
			c.needsGroups("VpcSecurityGroupIds")
		},
		checkDelete: func(c *check) {
			// CreateDBCluster, DeletionProtection.
			c.refuse(c.Flag("DeletionProtection"), "Cannot delete protected Cluster, please disable deletion protection and try again.")
		},
		made:    func(c *check, made provider.Resource) { keepManagedSecret(c, made, "rds!cluster-") },
		deleted: removeManagedSecret,
	}
})
