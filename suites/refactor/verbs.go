package refactor

import (
	"maps"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/witness"
)

// refactor is a stack refactor.
type refactor struct {
	id  string
	run *Run
	// stacks are the names of its stacks.
	stacks []string
}

// request is the input of CreateStackRefactor.
type request = cloudformation.CreateStackRefactorInput

// becomes says what one stack is to be after a refactor.
func becomes(stackName string, template Template) types.StackDefinition {
	return types.StackDefinition{StackName: &stackName, TemplateBody: new(Text(template))}
}

func reshape(stacks ...types.StackDefinition) *request { return &request{StackDefinitions: stacks} }

// mapped adds a mapping to a request. A place is a stack's name, a dot and a logical id.
func mapped(in *request, from, to string) *request {
	locate := func(place string) *types.ResourceLocation {
		stackName, logicalID, _ := strings.Cut(place, ".")
		return &types.ResourceLocation{StackName: &stackName, LogicalResourceId: &logicalID}
	}
	in.ResourceMappings = append(in.ResourceMappings, types.ResourceMapping{Source: locate(from), Destination: locate(to)})
	return in
}

func creating(in *request) *request {
	in.EnableStackCreation = new(true)
	return in
}

// propose creates a refactor, which must become CREATE_COMPLETE.
func propose(s *Run, in *request, fact ...Fact) refactor {
	r := submit(s, in, fact...)
	r.await("Status", "CREATE_COMPLETE", fact...)
	return r
}

// failing creates a refactor, which must become CREATE_FAILED.
func failing(s *Run, in *request, fact Fact) refactor {
	r := submit(s, in, facts.RefactorAlwaysFailsLate)
	r.await("Status", "CREATE_FAILED", fact)
	return r
}

func submit(s *Run, in *request, fact ...Fact) refactor {
	r := refactor{id: s.Call(in, fact...).At("StackRefactorId").Required(), run: s}
	for _, stack := range in.StackDefinitions {
		r.stacks = append(r.stacks, *stack.StackName)
	}
	return r
}

func (r refactor) describe() Value {
	return r.run.Call(&cloudformation.DescribeStackRefactorInput{StackRefactorId: &r.id})
}

func (r refactor) actions() Value {
	return r.run.Pages(&cloudformation.ListStackRefactorActionsInput{StackRefactorId: &r.id}).At("StackRefactorActions")
}

// await waits for Status or ExecutionStatus. The second may still be AVAILABLE for a moment after a
// call that changes it.
func (r refactor) await(member, status string, fact ...Fact) {
	r.run.Await("refactor", status, func() Sighting {
		reply := r.describe()
		now := reply.At(member)
		return Sighting{Status: now, Reason: reply.At(member + "Reason").String(), Final: now.Settled() && now.String() != "AVAILABLE"}
	}, fact...)
}

func (r refactor) execution() *cloudformation.ExecuteStackRefactorInput {
	return &cloudformation.ExecuteStackRefactorInput{StackRefactorId: &r.id}
}

// execute waits for the refactor to end in a status, and then for its stacks, which settle a little later.
func (r refactor) execute(status string, fact ...Fact) {
	r.run.Call(r.execution())
	r.settle(status, fact...)
}

func (r refactor) settle(status string, fact ...Fact) {
	r.await("ExecutionStatus", status, fact...)
	for _, name := range r.stacks {
		r.run.Await("stack", "", func() Sighting {
			now := describeStack(r.run, name).At("StackStatus")
			return Sighting{Status: now, Final: now.Settled()}
		})
	}
}

func describeStack(s *Run, name string) Value {
	return s.Call(&cloudformation.DescribeStacksInput{StackName: &name}).At("Stacks.0")
}

func resourceOf(s *Run, stackName, logicalID string) Value {
	return s.Call(&cloudformation.DescribeStackResourceInput{StackName: &stackName, LogicalResourceId: &logicalID}).At("StackResourceDetail")
}

// beside gives a template with these resources, and with one more that never moves.
func beside(resources Resources) Resources {
	all := Resources{"Stay": SSMParameter("stay")}
	maps.Copy(all, resources)
	return all
}

// pair is two stacks. The first holds a parameter as Value.
type pair struct {
	from, to *Stack
	value    witness.Parameter
}

func newPair(s *Run) pair {
	p := pair{value: witness.NewParameter(s)}
	p.from, p.to = Create(s, p.holder()), Create(s, beside(nil))
	return p
}

// holder is the template of the stack that has the parameter.
func (p pair) holder() Resources { return beside(Resources{"Value": p.value.Holding("kept")}) }

// into asks for the first stack to lose the parameter, and for the second to have a template.
func (p pair) into(template Template) *request {
	return reshape(becomes(p.from.Name, beside(nil)), becomes(p.to.Name, template))
}

// move asks for the parameter to be in the second stack.
func (p pair) move() *request { return p.into(p.holder()) }

func markOf(stackName string) Have {
	return Have{"Key": "aws:cloudformation:stack-name", "Value": stackName}
}

// expectUnmoved asserts that the parameter is in the first stack alone, and is as it was.
func (p pair) expectUnmoved(s *Run, fact Fact) {
	s.Expect(fact, p.from.Resources()).To(Have{"Value.PhysicalResourceId": p.value.Name})
	s.Expect(fact, p.to.Resources()).To(Have{"Value": Absent})
	s.Expect(fact, p.value.Read()).To(Be("kept"))
}
