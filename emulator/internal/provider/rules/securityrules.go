package rules

import (
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

// groupText is what a security group's name and descriptions may be. CreateSecurityGroup, Description.
const groupText = `[a-zA-Z0-9. _\-:/()#,@\[\]+=&;{}!$*]{0,255}`

// checkSecurityRule checks one rule of a group. Its peer is "Source" or "Destination".
// AuthorizeSecurityGroupIngress, and its IpPermissions.
func checkSecurityRule(c *check, rule provider.Properties, peer string) {
	c.invalidRequest(countGiven(rule, "CidrIp", "CidrIpv6", peer+"PrefixListId", peer+"SecurityGroupId") > 1,
		"Only one of CidrIp, CidrIpv6, %[1]sSecurityGroupId, and %[1]sPrefixListId can be specified", peer)
	c.checkCIDR(rule, "CidrIp")
	c.checkCIDR(rule, "CidrIpv6")
	c.refuse(!matches(groupText, strings.TrimSpace(rule.Text("Description"))),
		"Invalid rule description. Valid descriptions are strings less than 256 characters from the following set:  a-zA-Z0-9. _-:/()#,@[]+=&;{}!$*")

	protocol, from, to := strings.ToLower(rule.Text("IpProtocol")), number(rule, "FromPort", 0), number(rule, "ToPort", 65535)
	c.refuse(protocol != "" && !matches(`tcp|udp|icmp|icmpv6|all|-1|1?\d?\d|2[0-4]\d|25[0-5]`, protocol), "Invalid value '%s' for IP protocol. Unknown protocol.", protocol)
	if oneOf(protocol, "tcp", "udp", "6", "17") {
		c.refuse(countGiven(rule, "FromPort", "ToPort") < 2, "Invalid value for portRange. Must specify both from and to ports with TCP/UDP.")
		c.refuse(from < 0 || to > 65535, "TCP/UDP port range %d-%d is out of range", from, to)
		c.refuse(from > to, "Invalid TCP/UDP port range(%d:%d)", from, to)
	}
	if oneOf(protocol, "icmp", "1") {
		c.refuse(from == -1 && number(rule, "ToPort", -1) != -1, "ICMP code (%d) out of range", to)
	}
}

// checkLoneSecurityRule checks a rule that is a resource of its own.
func checkLoneSecurityRule(c *check, peer string) {
	c.invalidRequest(countGiven(c.Properties, "GroupId", "GroupName") == 0, "Exactly one of GroupName and GroupId must be specified")
	c.invalidRequest(countGiven(c.Properties, "CidrIp", "CidrIpv6", peer+"PrefixListId", peer+"SecurityGroupId", peer+"SecurityGroupName") == 0,
		"Exactly one of CidrIp, CidrIpv6, %[1]sSecurityGroupId, and %[1]sPrefixListId must be specified and not empty", peer)
	checkSecurityRule(c, c.Properties, peer)
	c.needsGroups("GroupId")
	if !c.Has(peer + "SecurityGroupOwnerId") {
		c.needsGroups(peer + "SecurityGroupId")
	}
}
