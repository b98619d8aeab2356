package rules

import "encoding/json"

var _ = define("AWS::ECR::Repository", func() rules {
	return rules{
		values: Values{
			"RepositoryName": "${lowername:256}",
			"Arn":            "${arn:ecr}repository/${RepositoryName}",
			"RepositoryUri":  "${Account}.dkr.ecr.${Region}.${URLSuffix}/${RepositoryName}",
		},
		check: func(c *check) {
			// SetRepositoryPolicy, PutLifecyclePolicy.
			c.checkResourcePolicy("RepositoryPolicyText", "Invalid parameter at 'PolicyText' failed to satisfy constraint: 'Invalid repository policy provided'")
			lifecycle := text(c.Properties, "LifecyclePolicy/LifecyclePolicyText")
			c.refuse(lifecycle != "" && !json.Valid([]byte(lifecycle)), "Invalid parameter at 'LifecyclePolicyText' failed to satisfy constraint: 'Lifecycle policy validation failure'")
		},
	}
})
