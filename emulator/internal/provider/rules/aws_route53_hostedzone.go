package rules

import (
	"cmp"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

var _ = define("AWS::Route53::HostedZone", func() rules {
	return rules{
		values: Values{
			"Id":                      "Z0${digits:7}${upper:12}",
			"NameServers":             "ns-${digits:3}.awsdns-${digits:2}.com",
			LengthKey + "NameServers": "4",
		},
		checkDelete: func(c *check) {
			// DeleteHostedZone.
			c.refuse(c.where("AWS::Route53::RecordSet", "HostedZoneId", c.Identifier) != nil, "The specified hosted zone contains non-required resource record sets and so cannot be deleted.")
		},
		deleted: func(c *check) { c.Region.Store.Remember(c.Type, domain(c.Text("Name"))) },
	}
})

const zoneType = "AWS::Route53::HostedZone"

// domain is a name as Route 53 keeps it.
func domain(name string) string { return strings.TrimSuffix(strings.ToLower(name), ".") + "." }

// needsZone returns the name of the zone that the properties choose, or "" if that is not known.
func (c *check) needsZone(p provider.Properties) string {
	id, name := strings.TrimPrefix(p.Text("HostedZoneId"), "/hostedzone/"), p.Text("HostedZoneName")
	c.invalidRequest(countGiven(p, "HostedZoneId", "HostedZoneName") != 1, "Exactly one of HostedZoneId and HostedZoneName must be specified")
	// Recalled: the name is compared as it is written, so it must end in a dot.
	c.invalidRequest(name != "" && !strings.HasSuffix(name, "."), "No hosted zones named %s found", name)
	for _, region := range c.Region.Services.Regions() { // zones are global
		for _, zone := range c.zonesIn(region) {
			if found := domain(zone.Properties.Text("Name")); id != "" && (zone.PhysicalID == id || attribute(zone, "HostedZoneId") == id) || found == domain(name) {
				return found
			}
		}
	}
	c.notFound(c.missing(zoneType, id), "No hosted zone found with ID: %s", id)
	c.invalidRequest(name != "" && c.missing(zoneType, domain(name)), "No hosted zones named %s found", name)
	return ""
}

// zonesIn includes the namespaces of Cloud Map, each of which has a zone.
func (c *check) zonesIn(name string) (zones []provider.Resource) {
	region := c.Region
	if name != region.Env.Region && region.Sibling != nil {
		region = cmp.Or(region.Sibling(name), region)
	}
	for _, typeName := range []string{zoneType, "AWS::ServiceDiscovery::PrivateDnsNamespace", "AWS::ServiceDiscovery::PublicDnsNamespace"} {
		zones = append(zones, region.All(typeName)...)
	}
	return zones
}
