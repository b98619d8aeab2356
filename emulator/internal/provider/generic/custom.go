package generic

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/cloud"
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

// custom keeps a custom resource in the store, and stands in for its code if there is none to run.
type custom struct{ handler }

func (c custom) Create(want provider.Request) (provider.Resource, error) {
	made, err := c.handler.Create(want)
	if from, ok := made.Private.(origin); ok {
		from.placeholders = map[string]bool{made.PhysicalID: true}
		made.Private = from
	}
	return made, err
}

func (c custom) Update(want provider.Request) (provider.Resource, error) {
	if want.Differs(want.Was().Properties, "ServiceToken") {
		return want.Current, errors.New("Modifying service token is not allowed.")
	}
	return c.handler.Update(want)
}

// Attribute echoes the property of the same name, so that a template can choose what its handler
// would have answered. Any other attribute is a placeholder.
func (c custom) Attribute(of provider.Request, name string) (any, bool) {
	if given, ok := attributeValue(of.Properties[name]); ok {
		return given, true
	}
	placeholder, distinctive := c.placeholder(of.LogicalID, name)
	if from, ok := of.Current.Private.(origin); ok && distinctive {
		from.placeholders[placeholder] = true
	}
	return placeholder, true
}

// placeholder is LogicalId-name, in the shape that the name suggests, since a service or a function
// may need that shape. It is not distinctive if a real value could be the same by chance.
func (c custom) placeholder(logicalID, name string) (value string, distinctive bool) {
	plain := logicalID + "-" + name
	label := strings.Map(func(r rune) rune {
		if strings.ContainsRune(cloud.Alnum, r) {
			return r
		}
		return '-'
	}, plain)
	digest := sha256.Sum256([]byte(plain))
	host := strings.ToLower(label[:min(len(label), 63)]) + ".example.com"
	word := strings.ToLower(name)
	switch prefix := ec2Prefix(word); {
	case strings.HasSuffix(word, "arn"):
		return c.placeholderARN(strings.TrimSuffix(word, "arn"), label), true
	case prefix != "":
		return fmt.Sprintf("%s-0%.8x", prefix, digest), true
	case endsWith(word, "url", "uri"):
		return "https://" + host, true
	case endsWith(word, "endpoint", "dnsname", "domainname", "hostname"):
		return host, true
	case endsWith(word, "cidr", "cidrblock"):
		return fmt.Sprintf("10.%d.%d.0/24", digest[0], digest[1]), true
	case strings.HasSuffix(word, "ipaddress") || endsWith(name, "Ip", "IP"):
		return fmt.Sprintf("10.%d.%d.%d", digest[0], digest[1], 100+digest[2]%100), true
	case strings.HasSuffix(word, "accountid"):
		return c.env.Account, false
	case endsWith(name, "Port") || word == "port":
		return "443", false
	}
	return plain, true
}

// ec2Prefix gives the prefix of the ids that templates most often look up, or "".
func ec2Prefix(word string) string {
	for ending, prefix := range map[string]string{
		"vpcid": "vpc", "subnetid": "subnet", "securitygroupid": "sg", "routetableid": "rtb", "imageid": "ami", "amiid": "ami",
	} {
		if strings.HasSuffix(word, ending) {
			return prefix
		}
	}
	return ""
}

func (c custom) placeholderARN(stem, label string) string {
	env := c.env
	switch {
	case strings.HasSuffix(stem, "role"):
		return "arn:" + env.Partition() + ":iam::" + env.Account + ":role/" + label
	case strings.HasSuffix(stem, "bucket"):
		return "arn:" + env.Partition() + ":s3:::" + strings.ToLower(label)
	}
	for ending, start := range map[string][2]string{
		"function": {"lambda", "function:"}, "topic": {"sns", ""}, "queue": {"sqs", ""}, "key": {"kms", "key/"},
		"secret": {"secretsmanager", "secret:"}, "certificate": {"acm", "certificate/"},
	} {
		if strings.HasSuffix(stem, ending) {
			return env.ARN(start[0], start[1]+label)
		}
	}
	return env.ARN("cloudformation", "custom/"+label)
}
