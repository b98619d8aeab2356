package generic

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/cloud"
)

// fromRules returns the value that the type's rules give a name.
func (d *draft) fromRules(name string) (string, bool) {
	pattern, ok := d.patterns[name]
	if !ok {
		return "", false
	}
	return d.expand(name, pattern)
}

// expand fills in the first alternative of a pattern whose terms all have a value. The name of the
// value being made decides its randomness.
func (d *draft) expand(name, pattern string) (string, bool) {
	for alternative := range strings.SplitSeq(pattern, " || ") {
		complete, position := true, 0
		text := os.Expand(alternative, func(term string) string {
			if !complete {
				return ""
			}
			position++
			value, ok := d.term(term, name+"#"+strconv.Itoa(position))
			complete = ok
			return value
		})
		if complete {
			return text, true
		}
	}
	return "", false
}

func (d *draft) term(term, place string) (string, bool) {
	if value, ok := d.constant(term); ok {
		return value, true
	}
	function, argument, _ := strings.Cut(term, ":")
	if value, ok := d.randomTerm(function, argument, place); ok {
		return value, true
	}
	if argument == "" {
		return d.known(term)
	}
	return d.derivedTerm(function, argument)
}

func (d *draft) constant(term string) (string, bool) {
	env := d.env
	switch term {
	case "Partition":
		return env.Partition(), true
	case "Region":
		return env.Region, true
	case "Account":
		return env.Account, true
	case "URLSuffix":
		return env.URLSuffix(), true
	case "LogicalID":
		return d.request.LogicalID, true
	case "created":
		return d.origin.created.UTC().Format("2006-01-02T15:04:05.000"), true
	case "epoch":
		d.varies = true
		return strconv.FormatInt(d.origin.created.Unix(), 10), true
	case "item":
		return strconv.Itoa(d.item), true
	case "revision":
		return strconv.Itoa(d.origin.revision), true
	case "serial":
		d.varies = true
		return strconv.Itoa(d.origin.serial), true
	}
	if service, ok := strings.CutPrefix(term, "arn:"); ok {
		return env.ARN(service, ""), true
	}
	return "", false
}

// randomTerm returns a random term. Its argument is a length.
func (d *draft) randomTerm(function, argument, place string) (string, bool) {
	length, _ := strconv.Atoi(argument)
	var alphabet string
	switch function {
	case "uuid":
		return d.random(place).UUID(), true
	case "name":
		return d.generatedName(place, length), true
	case "lowername":
		return strings.ToLower(d.generatedName(place, length)), true
	case "octet":
		return strconv.Itoa(4 + d.random(place).IntN(250)), true
	case "hex":
		alphabet = cloud.Hex
	case "digits":
		alphabet = "123456789"
	case "lower":
		alphabet = cloud.LowerAlnum
	case "upper":
		alphabet = cloud.UpperAlnum
	case "alnum":
		alphabet = cloud.Alnum
	default:
		return "", false
	}
	return d.random(place).Text(alphabet, length), true
}

func (d *draft) generatedName(place string, limit int) string {
	return d.request.GeneratedName(d.random(place), limit)
}

// derivedTerm returns a term that is made from another value.
func (d *draft) derivedTerm(function, argument string) (string, bool) {
	switch function {
	case "if":
		return "", d.property(argument) != nil
	case "len":
		items, isList := d.property(argument).([]any)
		return strconv.Itoa(len(items)), isList
	}
	name, parameter, _ := strings.Cut(argument, ",")
	value, ok := d.term(name, "")
	if !ok {
		return "", false
	}
	switch function {
	case "is":
		return "", strings.EqualFold(value, parameter)
	case "after":
		_, rest, found := strings.Cut(value, parameter)
		return rest, found
	case "before":
		start, _, _ := strings.Cut(value, parameter)
		return start, true
	case "last":
		return lastSegment(value), true
	case "dashed":
		return strings.ReplaceAll(value, ".", "-"), true
	case "of":
		return d.attributeOf(value, parameter)
	}
	panic(fmt.Sprintf("a value of %s calls the unknown function %q", d.schema.Name, function))
}

// attributeOf reads an attribute, written "Type.Name", of another resource.
func (d *draft) attributeOf(physicalID, attribute string) (string, bool) {
	typeName, name, _ := strings.Cut(attribute, ".")
	other, _ := d.request.Region.Find(typeName, physicalID)
	value, ok := other.Attributes[name].(string)
	return value, ok
}

// lastSegment is the name at the end of an ARN. Other text stays as it is.
func lastSegment(value string) string {
	if !strings.HasPrefix(value, "arn:") {
		return value
	}
	return value[strings.LastIndexAny(value, ":/")+1:]
}
