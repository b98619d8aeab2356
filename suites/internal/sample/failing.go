package sample

import (
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/witness"
)

// FailingParameter passes validation and then fails to create, since its value breaks its own
// AllowedPattern. It is the quick form of [FailingTopic], which takes AWS minutes to roll back.
func FailingParameter(s *Run) Resource {
	return witness.NewParameter(s).Rejected()
}

// ExpectNoStack asserts that no live stack has the name.
func ExpectNoStack(s *Run, fact Fact, name string) {
	s.Refused(fact, &cloudformation.DescribeStacksInput{StackName: &name}, "ValidationError", "Stack with id "+name+" does not exist")
}

// ExpectMention asserts that a refusal's message holds a text. It is for messages
// whose wording on AWS is not known, and so is only advice on other emulators.
// It does not show why the call was refused: a twin call that succeeds must.
func ExpectMention(s *Run, refusal Value, text string) {
	s.Expect(facts.MessageNamesCause, refusal).To(Have{"Error.Message": Any + text + Any})
}

// ExpectStopped asserts that a create fails, and gives the list of its messages.
// It is for the failures of which AWS does not say whether they are a refusal or a
// rollback, so it accepts both, and the snapshot keeps which it was.
func ExpectStopped(s *Run, fact Fact, template Template, parameters ...types.Parameter) Value {
	name := s.Name("stack")
	reply := s.Try(&cloudformation.CreateStackInput{StackName: &name, TemplateBody: new(Text(template)), Parameters: parameters})
	if reply.At("Error").Exists() {
		s.Expect(fact, reply).To(Have{"Error.Code": "ValidationError"})
		s.Snapshot("outcome", reply)
		return reply.View("Messages", []Value{reply.At("Error.Message")})
	}
	s.Await("stack", "ROLLBACK_COMPLETE", func() Sighting {
		status := s.Call(&cloudformation.DescribeStacksInput{StackName: &name}).At("Stacks.0.StackStatus")
		return Sighting{Status: status, Final: status.Settled()}
	}, fact)
	events := s.Pages(&cloudformation.DescribeStackEventsInput{StackName: &name}).At("StackEvents")
	s.Snapshot("outcome", events)
	return events.At("#.ResourceStatusReason")
}

// TryUpdate sends an update that may be refused or may roll back, and waits for the
// stack to settle. The scenario then asserts what holds either way.
func TryUpdate(s *Run, stack *Stack, template Template) {
	s.Try(&cloudformation.UpdateStackInput{StackName: &stack.ID, TemplateBody: new(Text(template))})
	stack.Await("")
}
