package rules

import (
	"net/netip"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

var _ = define("AWS::Route53::RecordSet", func() rules {
	return rules{
		values: Values{
			"(zone)":      "${HostedZoneId} || ${HostedZoneName}",
			IdentifierKey: "${Name}|${(zone)}|${Type}|${SetIdentifier} || ${Name}|${(zone)}|${Type}",
		},
		check: func(c *check) { checkRecord(c, c.Properties, c.needsZone(c.Properties)) },
	}
})

// checkRecord follows ChangeResourceRecordSets, and the members of its ResourceRecordSet.
func checkRecord(c *check, record provider.Properties, zone string) {
	name, kind := domain(record.Text("Name")), record.Text("Type")
	c.refuse(zone != "" && name != "." && !strings.HasSuffix("."+name, "."+zone), "[RRSet with DNS name %s is not permitted in zone %s]", name, zone)
	c.refuse(kind == "CNAME" && name == zone, "[RRSet of type CNAME with DNS name %s is not permitted at apex in zone %s]", name, zone)
	plain := countGiven(record, "TTL", "ResourceRecords")
	c.refuse(!record.Has("AliasTarget") && plain < 2 || record.Has("AliasTarget") && plain > 0,
		"Invalid request: Expected exactly one of [AliasTarget, all of [TTL, and ResourceRecords], or TrafficPolicyInstanceId]")
	routed := countGiven(record, "Weight", "Region", "Failover", "GeoLocation", "GeoProximityLocation", "CidrRoutingConfig") > 0 || record.Flag("MultiValueAnswer")
	c.refuse(routed != has(record, "SetIdentifier"), "Invalid request: SetIdentifier and a routing policy must be specified together")
	values := record.Texts("ResourceRecords")
	c.refuse(kind == "CNAME" && len(values) > 1, "[RRSet of type CNAME with DNS name %s does not contain exactly one resource record.]", name)
	for _, value := range values {
		address, _ := netip.ParseAddr(strings.TrimSpace(value))
		c.refuse(kind == "A" && !address.Is4(), "[Invalid Resource Record: 'FATAL problem: ARRDATAIllegalIPv4Address (Value is not a valid IPv4 address) encountered with '%s'']", value)
		c.refuse(kind == "AAAA" && !address.Is6(), "[Invalid Resource Record: 'FATAL problem: AAAARRDATAIllegalIPv6Address (Value is not a valid IPv6 address) encountered with '%s'']", value)
		c.refuse(kind == "TXT" && !strings.HasPrefix(strings.TrimSpace(value), `"`),
			"[Invalid Resource Record: 'FATAL problem: InvalidCharacterString (Value should be enclosed in quotation marks) encountered with '%s'']", value)
	}
}
