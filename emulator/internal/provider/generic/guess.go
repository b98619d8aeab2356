package generic

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider/rules"
	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
)

// guess makes a value of the shape that its name and kind suggest.
func (d *draft) guess(name string, attribute schema.Attribute) string {
	word := strings.ToLower(name[strings.LastIndexAny(name, "./")+1:])
	if attribute.Enum == nil && d.identifies(name) {
		attribute.Enum = d.schema.Properties[name].Enum
	}
	switch {
	case attribute.Enum != nil:
		return settledValue(attribute.Enum)
	case attribute.Kind == schema.Boolean:
		return "false"
	case attribute.Kind == schema.Integer || attribute.Kind == schema.Number:
		return d.guessNumber(name, word)
	case isTime(name):
		return d.origin.created.UTC().Format(time.RFC3339)
	case strings.HasSuffix(word, "arn"):
		return d.guessARN(name, word)
	case strings.HasSuffix(word, "name") && d.isOwn(name, strings.TrimSuffix(word, "name")):
		return d.ownName()
	}
	value, _ := d.expand(name, d.patternFor(name, word))
	return value
}

// fitToSchema returns a guess or, if the attribute's schema rules it out, a value that the schema allows.
// The resources that take the value often hold it to the same pattern.
func (d *draft) fitToSchema(name, guess string) string {
	shape := d.schema.Attributes[name].Shape()
	if guess == "" || shape.Kind != schema.String || shape.Accepts(guess) {
		return guess
	}
	example, made := shape.Example(d.random(name))
	if strings.HasPrefix(example, "arn:") && !strings.HasPrefix(guess, "arn:") {
		guess = d.env.ARN(d.arnService(), guess)
	}
	const resourcePart = 5 // an ARN keeps its own account and region
	if own, other := strings.SplitN(guess, ":", resourcePart+1), strings.SplitN(example, ":", resourcePart+1); own[0] == "arn" {
		made = made && len(own) > resourcePart && len(other) > resourcePart
		example = strings.Join(append(own[:len(own)-1], other[len(other)-1]), ":")
	}
	if !made || !shape.Accepts(example) {
		return guess
	}
	return example
}

// isOwn reports whether a value describes the resource itself rather than one that it refers to.
// The stem is the value's name without "arn", "id" or "name".
func (d *draft) isOwn(name, stem string) bool {
	if strings.Contains(name, ".") {
		return false
	}
	return stem == "resource" || strings.HasSuffix(strings.ToLower(d.noun), stem) ||
		len(d.schema.PrimaryIdentifier) == 1 && d.schema.PrimaryIdentifier[0] == name
}

func isTime(name string) bool {
	return endsWith(name, "At", "Time", "Timestamp", "TimeStamp", "Date", "LastModified", "LastUpdated")
}

func endsWith(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}

// settledValue picks the status of a resource that is ready.
func settledValue(values []string) string {
	for _, want := range []string{"ACTIVE", "AVAILABLE", "READY", "RUNNING", "ENABLED", "CREATE_COMPLETE", "CREATE-COMPLETE", "CREATED", "COMPLETED", "SUCCEEDED", "ASSOCIATED"} {
		if i := slices.IndexFunc(values, func(value string) bool { return strings.EqualFold(value, want) }); i >= 0 {
			return values[i]
		}
	}
	return values[0]
}

func (d *draft) guessNumber(name, word string) string {
	switch {
	case isTime(name):
		return strconv.FormatInt(d.origin.created.Unix(), 10)
	case d.identifies(name):
		return strconv.Itoa(1 + d.random(name).IntN(999_999))
	case strings.HasSuffix(word, "port"):
		return "443"
	case strings.Contains(word, "version") || strings.Contains(word, "revision"):
		return "1"
	default:
		return "0"
	}
}

// patternFor chooses by the end of a name, given in lower case as word.
func (d *draft) patternFor(name, word string) string {
	host := "${lower:10}." + d.arnService() + ".${Region}.${URLSuffix}"
	switch {
	case endsWith(word, "accountid", "account", "ownerid", "owner", "catalogid", "registryid"):
		return "${Account}"
	case strings.HasSuffix(word, "region"):
		return "${Region}"
	case strings.HasSuffix(word, "availabilityzoneid"):
		return d.zoneID()
	case strings.HasSuffix(word, "hostedzoneid"):
		return "Z${upper:13}"
	case endsWith(word, "id", "identifier"):
		return d.idPattern(strings.TrimSuffix(word, "id"))
	case d.identifies(name):
		return "${name:63}"
	case endsWith(word, "url", "uri"):
		return "https://" + host
	case endsWith(word, "ipv6address"):
		return "2001:db8:${hex:4}:${hex:4}::${hex:4}"
	case endsWith(word, "ip", "ipaddress"):
		return rules.PrivateIP
	case endsWith(word, "endpoint", "address", "dnsname", "domainname", "hostname", "dns"):
		return host
	default:
		return plainPattern(word)
	}
}

func plainPattern(word string) string {
	switch {
	case endsWith(word, "ipv6cidrblock"):
		return "2001:db8:${hex:4}:${hex:2}00::/56"
	case endsWith(word, "cidrblock", "cidr"):
		return "10.${octet}.0.0/16"
	case endsWith(word, "availabilityzone"):
		return "${Region}a"
	case endsWith(word, "status", "state"):
		return "ACTIVE"
	case endsWith(word, "version", "versionnumber", "revision"):
		return "1"
	case endsWith(word, "port"):
		return "443"
	case endsWith(word, "reason", "message", "description"):
		return ""
	default:
		return "${lower:12}"
	}
}

// zoneID is like "use1-az1". AWS maps zones to ids differently in each account.
func (d *draft) zoneID() string {
	number := 1
	if zone, ok := d.given("AvailabilityZone"); ok && unicode.IsLower(rune(zone[len(zone)-1])) {
		number += int(zone[len(zone)-1]) - 'a'
	}
	short := strings.NewReplacer("north", "n", "south", "s", "east", "e", "west", "w", "central", "c", "gov", "g", "-", "")
	return short.Replace(d.env.Region) + "-az" + strconv.Itoa(number)
}

// idPattern is the shape of the id of a noun, or of the resource's own id if there is none.
func (d *draft) idPattern(noun string) string {
	own := strings.ToLower(d.noun)
	if strings.HasSuffix(own, noun) {
		noun = own
	}
	prefix, listed := ec2Prefixes()[noun]
	switch {
	case listed && (d.service == "EC2" || endsWith(noun, "vpc", "subnet", "securitygroup", "networkinterface", "vpcendpoint")):
		return prefix + "-0${hex:16}"
	case d.service == "EC2":
		return noun + "-0${hex:16}"
	case d.service == "ApiGateway":
		return "${lower:6}"
	case d.service == "ApiGatewayV2" || d.service == "AppConfig":
		return "${lower:7}"
	default:
		return "${uuid}"
	}
}

// ownName is the name that the properties give the resource, or else a generated one.
func (d *draft) ownName() string {
	// An InsightRule may be named by InsightRuleName, RuleName or Name.
	var candidates []string
	for i, letter := range d.noun + "N" {
		if unicode.IsUpper(letter) {
			candidates = append(candidates, d.noun[i:]+"Name")
		}
	}
	if len(d.schema.PrimaryIdentifier) == 1 {
		candidates = append(candidates, d.schema.PrimaryIdentifier[0])
	}
	for _, candidate := range candidates {
		if name, ok := d.given(candidate); ok {
			return lastSegment(name)
		}
		if d.isProperty(candidate) && d.patterns[candidate] != "" {
			name, _ := d.fromRules(candidate)
			return name
		}
	}
	return d.generatedName("name", 63)
}
