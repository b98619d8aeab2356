package rules

import "strings"

var _ = define("AWS::CodeCommit::Repository", func() rules {
	return rules{
		check: func(c *check) {
			// CreateRepository, repositoryName.
			for _, name := range texts(c.Properties, "RepositoryName") {
				c.refuse(!matches(`[\w.-]{1,100}`, name) || strings.HasSuffix(name, ".git"), "The repository name is not valid.")
			}
		},
	}
})
