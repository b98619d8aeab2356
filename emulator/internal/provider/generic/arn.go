package generic

import (
	"os"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/cloud"
)

// guessARN makes the resource's own ARN, or that of something which it refers to.
func (d *draft) guessARN(name, word string) string {
	stem := strings.TrimSuffix(word, "arn")
	env := d.env
	switch {
	case d.isOwn(name, stem):
		return d.ownARN()
	case strings.HasSuffix(stem, "role"):
		return "arn:" + env.Partition() + ":iam::" + env.Account + ":role/" + d.generatedName(name, 64)
	case strings.HasSuffix(stem, "secret"):
		return env.ARN("secretsmanager", "secret:"+d.generatedName(name, 64))
	case strings.HasSuffix(stem, "key"):
		return env.ARN("kms", "key/"+d.random(name).UUID())
	default:
		return env.ARN(d.arnService(), stem+"/"+d.random(name).UUID())
	}
}

// ownARN fills in the schema's template.
func (d *draft) ownARN() string {
	var suffix string
	if d.origin.idTaken {
		suffix = "-" + d.random("arn").Text(cloud.LowerAlnum, 8)
	}
	template := strings.Replace(d.schema.ARNTemplate, "arn:aws:", "arn:${Partition}:", 1)
	if template == "" {
		template = d.env.ARN(d.arnService(), strings.ToLower(d.noun)+"/${Resource}")
	}
	remaining := strings.Count(template, "${")
	return os.Expand(template, func(variable string) string {
		remaining--
		if value, ok := d.constant(variable); ok {
			return value
		}
		if remaining > 0 {
			return d.parentSegment(variable)
		}
		return d.ownSegment(variable)
	}) + suffix
}

// ownSegment fills the last variable of an ARN. The templates come from IAM's reference, whose
// variables are not always named after the properties.
func (d *draft) ownSegment(variable string) string {
	if strings.HasSuffix(variable, "WithPath") {
		path, _ := d.given("Path")
		return strings.TrimPrefix(path, "/") + d.ownName()
	}
	if name, ok := d.given(variable); ok {
		return lastSegment(name)
	}
	own := []string{variable, d.noun + "Id", "Id"}
	if strings.Contains(variable, "Name") {
		own = []string{variable}
	}
	if len(d.schema.RefIdentifier) == 1 && (!strings.Contains(variable, "Name") || d.isProperty(d.schema.RefIdentifier[0])) {
		own = append(own, d.schema.RefIdentifier[0])
	}
	for _, name := range own {
		if _, isAttribute := d.schema.Attributes[name]; (isAttribute || d.identifies(name)) && !isARN(name) {
			return lastSegment(d.value(name))
		}
	}
	if strings.Contains(variable, "Name") {
		return d.ownName()
	}
	return d.random(variable).UUID()
}

// parentSegment fills a variable that names what the resource belongs to.
func (d *draft) parentSegment(variable string) string {
	stem := strings.TrimSuffix(strings.TrimSuffix(variable, "Id"), "Name")
	for _, name := range []string{variable, stem, stem + "Id", stem + "Name", stem + "Identifier", stem + "Arn"} {
		if value, ok := d.given(name); ok {
			return lastSegment(value)
		}
	}
	if strings.HasSuffix(d.noun, stem) && strings.HasSuffix(variable, "Name") {
		return d.ownName()
	}
	return d.random(variable).Text(cloud.LowerAlnum, 10)
}

func (d *draft) isProperty(name string) bool {
	_, ok := d.schema.Properties[name]
	return ok
}

func isARN(name string) bool { return strings.HasSuffix(strings.ToLower(name), "arn") }

// arnService is the service's name in ARNs and host names.
func (d *draft) arnService() string {
	if parts := strings.Split(d.schema.ARNTemplate, ":"); len(parts) > 2 {
		return parts[2]
	}
	if name, ok := arnServices()[d.service]; ok {
		return name
	}
	return strings.ToLower(d.service)
}
