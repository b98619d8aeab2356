package cloudcontrol

import (
	"strings"

	control "github.com/aws/aws-sdk-go-v2/service/cloudcontrol"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/internal/sample"
	"github.com/cfn-parity/cfn-parity/suites/internal/witness"
)

const (
	parameterType = "AWS::SSM::Parameter"
	logGroupType  = "AWS::Logs::LogGroup"
	roleType      = "AWS::IAM::Role"
	invalid       = "ValidationException"
)

// resource is one that Cloud Control can be asked about.
type resource struct{ typeName, id string }

func parameter(p witness.Parameter) resource { return resource{parameterType, p.Name} }

func creating(typeName string, state Map) *control.CreateResourceInput {
	return &control.CreateResourceInput{TypeName: &typeName, DesiredState: new(JSON(state))}
}

func holding(p witness.Parameter, value string) *control.CreateResourceInput {
	return creating(parameterType, Map{"Name": p.Name, "Type": "String", "Value": value})
}

func (r resource) getting() *control.GetResourceInput {
	return &control.GetResourceInput{TypeName: &r.typeName, Identifier: &r.id}
}

func (r resource) patching(operations ...Map) *control.UpdateResourceInput {
	return &control.UpdateResourceInput{TypeName: &r.typeName, Identifier: &r.id, PatchDocument: new(JSON(operations))}
}

func (r resource) deleting() *control.DeleteResourceInput {
	return &control.DeleteResourceInput{TypeName: &r.typeName, Identifier: &r.id}
}

// properties reads the resource.
func (r resource) properties(s *Run) Value {
	return s.Call(r.getting()).At("ResourceDescription.Properties.@fromstr")
}

func op(kind, path string, value any) Map { return Map{"op": kind, "path": path, "value": value} }

func remove(path string) Map { return Map{"op": "remove", "path": path} }

// start sends a create, an update or a delete, and gives its first event.
func start(s *Run, input any) Value { return s.Call(input).At("ProgressEvent") }

// await follows a request to a status, and gives its last event.
func await(s *Run, event Value, status string, fact ...Fact) Value {
	token := event.At("RequestToken").Required()
	s.Await("request", status, func() Sighting {
		event = s.Call(&control.GetResourceRequestStatusInput{RequestToken: &token}).At("ProgressEvent")
		seen := event.At("OperationStatus")
		return Sighting{Status: seen, Reason: event.At("StatusMessage").String(), Final: seen.String() != "PENDING" && !strings.HasSuffix(seen.String(), "IN_PROGRESS")}
	}, fact...)
	return event
}

// finish sends a request that must succeed, and gives its last event.
func finish(s *Run, input any) Value { return await(s, start(s, input), "SUCCESS") }

// newParameter creates a parameter that holds "first".
func newParameter(s *Run) witness.Parameter {
	p := witness.NewParameter(s)
	finish(s, holding(p, "first"))
	return p
}

// newLogGroup creates a log group that keeps its events for a day.
func newLogGroup(s *Run) resource {
	name := s.Name("logs")
	finish(s, creating(logGroupType, Map{"LogGroupName": name, "RetentionInDays": 1}))
	return resource{logGroupType, name}
}

func newRole(s *Run) resource {
	name := s.Name("role")
	finish(s, creating(roleType, Map{"RoleName": name, "AssumeRolePolicyDocument": sample.Policy(sample.Trust(sample.Principal("sns")))}))
	return resource{roleType, name}
}
