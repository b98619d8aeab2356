package importing

import (
	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/internal/witness"
)

func policy(name string, resource Resource) Resource { return resource.Attr("DeletionPolicy", name) }

func retained(resource Resource) Resource { return policy("Retain", resource) }

// entry is one element of ResourcesToImport.
func entry(logicalID, typeName, member, value string) Map {
	return Map{"LogicalResourceId": logicalID, "ResourceType": typeName, "ResourceIdentifier": Map{member: value}}
}

func parameterAs(logicalID string, p witness.Parameter) Map {
	return entry(logicalID, "AWS::SSM::Parameter", "Name", p.Name)
}

// importOf gives the options of an IMPORT change set.
func importOf(entries ...Map) []Option {
	return []Option{With("ChangeSetType", "IMPORT"), With("ResourcesToImport", entries)}
}

// site is a stack, and a parameter outside it that holds "kept".
type site struct {
	*Stack
	value witness.Parameter
}

func newSite(s *Run, options ...Option) site {
	return site{Create(s, Resources{"Own": SSMParameter("own")}, options...), witness.StandaloneParameter(s, "kept")}
}

// declaring gives the stack's template with the parameter as Value.
func (at site) declaring(value Resource) Resources {
	return Resources{"Own": SSMParameter("own"), "Value": value}
}

func (at site) template() Resources { return at.declaring(retained(at.value.Holding("kept"))) }

// planImport makes the change set that imports the parameter as Value.
func (at site) planImport(template Template, options ...Option) *ChangeSet {
	return at.Plan(template, append(importOf(parameterAs("Value", at.value)), options...)...)
}

// rejection gives why an IMPORT change set cannot be made. AWS does not say which faults refuse the
// call and which fail the change set, so either will do.
func rejection(s *Run, fact Fact, stack *Stack, template Template, entries ...Map) Value {
	reply := s.Try(Request{Operation: "cloudformation.CreateChangeSet", Input: Map{
		"StackName": stack.ID, "ChangeSetName": s.Name("change"), "ChangeSetType": "IMPORT",
		"TemplateBody": Text(template), "ResourcesToImport": entries,
	}})
	if reply.At("Error.Code").String() == "ValidationError" {
		return reply.At("Error.Message")
	}
	change := &ChangeSet{ID: reply.At("Id").Required(), Stack: stack}
	change.Await("FAILED", fact)
	return change.Describe().At("StatusReason")
}

func team(name string) Have { return Have{"Key": "team", "Value": name} }
