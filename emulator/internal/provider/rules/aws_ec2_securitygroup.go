package rules

import "strings"

var _ = define("AWS::EC2::SecurityGroup", func() rules {
	return rules{
		values: Values{
			"GroupId":   "${Id}",
			"GroupName": "${name:255}",
			// A group in the default VPC is referred to by its name.
			RefKey:        "${if:VpcId}${Id} || ${GroupName}",
			IdentifierKey: "${if:VpcId}${VpcId}|${GroupName} || ${GroupName}",
		},
		check:         checkGroup,
		checkSettings: checkGroupRules,
	}
})

// checkGroup follows CreateSecurityGroup: GroupName, Description.
func checkGroup(c *check) {
	const allowed = "Valid %ss are strings less than 256 characters from the following set:  a-zA-Z0-9. _-:/()#,@[]+=&;{}!$*"
	c.needsVPC("VpcId")
	name := c.Text("GroupName")
	c.refuse(strings.HasPrefix(name, "sg-"), "Value (%s) for parameter GroupName is invalid. Group names may not be in the format sg-*.", name)
	c.refuse(strings.EqualFold(name, "default"), "Cannot use reserved security group name: default")
	c.refuse(!matches(groupText, name), "Invalid security group name. "+allowed, "name")
	c.refuse(!matches(groupText, strings.TrimSpace(c.Text("GroupDescription"))), "Invalid security group description. "+allowed, "description")
}

func checkGroupRules(c *check) {
	for _, rule := range c.Objects("SecurityGroupIngress") {
		checkSecurityRule(c, rule, "Source")
	}
	for _, rule := range c.Objects("SecurityGroupEgress") {
		checkSecurityRule(c, rule, "Destination")
	}
	if texts(c.Properties, "SecurityGroupIngress/SourceSecurityGroupOwnerId") == nil {
		c.needsGroups("SecurityGroupIngress/SourceSecurityGroupId")
	}
}
