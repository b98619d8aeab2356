package provider

import (
	"cmp"
	"strings"
	"time"
)

// Resource is something that exists.
type Resource struct {
	// Identifier is unique among the region's resources of the type. A handler may leave it empty
	// if it is the physical id.
	Identifier string
	// PhysicalID is what events show, and the value of Ref. Some, such as the name of an API's
	// stage, are unique only within a parent.
	PhysicalID string
	// Attributes are the values of Fn::GetAtt: each a string or a []any of strings.
	Attributes map[string]any
	// Properties are those that it now has. They are filled in after each Create and Update.
	Properties Properties
	// Created and Modified are filled in likewise.
	Created, Modified time.Time
	// StackTags are the tags that it has besides those in its Properties.
	StackTags map[string]string
	// Private is whatever else its handler must remember. Nothing else looks inside.
	Private any
}

func (r Resource) identifier() string { return cmp.Or(r.Identifier, r.PhysicalID) }

// appendAliases adds the names that the resource goes by besides its identifier: its physical id, and its
// own ARN and id among the attributes. A security group's GroupId is its own, and its VpcId is not.
func (r Resource) appendAliases(aliases []string, typeName string) []string {
	if r.PhysicalID != r.Identifier {
		aliases = append(aliases, r.PhysicalID)
	}
	for name, value := range r.Attributes {
		noun, found := cutIDSuffix(name)
		if text, _ := value.(string); found && text != "" && text != r.PhysicalID && strings.HasSuffix(typeName, noun) {
			aliases = append(aliases, text)
		}
	}
	return aliases
}

func cutIDSuffix(attribute string) (noun string, found bool) {
	if strings.HasSuffix(attribute, "Arn") || strings.HasSuffix(attribute, "ARN") {
		return attribute[:len(attribute)-len("Arn")], true
	}
	return strings.CutSuffix(attribute, "Id")
}
