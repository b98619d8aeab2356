package rules

var _ = define("AWS::ECS::Cluster", func() rules {
	return rules{
		values: Values{"ClusterName": "${name:255}"},
		check:  func(c *check) { c.matches("ClusterName", `[a-zA-Z0-9_-]{1,255}`) }, // CreateCluster, clusterName.
		checkDelete: func(c *check) {
			// DeleteCluster; recalled.
			for _, name := range []string{c.Identifier, attribute(c.Current, "Arn")} {
				c.refuse(c.where("AWS::ECS::Service", "Cluster", name) != nil, "The Cluster cannot be deleted while Services are active.")
			}
		},
	}
})
