package stacksets

import (
	"maps"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/sample"
	"github.com/cfn-parity/cfn-parity/suites/internal/witness"
)

// roles are the two that a set works through.
type roles struct{ administrationARN, administration, execution string }

// namedRoles picks names, and creates nothing.
func namedRoles(s *Run) roles {
	administration := s.Name("admin")
	return roles{sample.RoleARN(s, administration), administration, s.Name("exec")}
}

func allowing(resource any, actions ...string) Map {
	return Map{"Effect": "Allow", "Action": actions, "Resource": resource}
}

func role(name string, principal Map, statements ...Map) Resource {
	return sample.Role(principal).Prop("RoleName", name).
		Prop("Policies", []Map{{"PolicyName": "needed", "PolicyDocument": Map{"Statement": statements}}})
}

// declare gives the roles, as Administration and Execution. The second trusts a principal.
func (r roles) declare(s *Run, trusted Map) Resources {
	own := "arn:" + s.Partition() + ":"
	return Resources{
		"Administration": role(r.administration, Map{"Service": "cloudformation.amazonaws.com"}, allowing(sample.RoleARN(s, r.execution), "sts:AssumeRole")),
		"Execution": role(r.execution, trusted,
			allowing("*", "cloudformation:*", "sns:*", "ssm:DescribeParameters"),
			allowing([]string{own + "ssm:*:*:parameter/parity-*", own + "s3:::parity-*"}, "ssm:*", "s3:*")),
	}
}

func (r roles) create(s *Run, resources Resources) roles {
	Create(s, resources, Capabilities("CAPABILITY_NAMED_IAM"))
	s.PauseOnAWS(10 * time.Second) // a new role cannot be assumed at once
	return r
}

func newRoles(s *Run) roles {
	r := namedRoles(s)
	return r.create(s, r.declare(s, Map{"AWS": GetAtt("Administration", "Arn")}))
}

func (r roles) members() Map {
	return Map{"AdministrationRoleARN": r.administrationARN, "ExecutionRoleName": r.execution}
}

// request is a call of CloudFormation's. A later member replaces an earlier one, and nil removes it.
func request(operation string, members ...Map) Request {
	input := Map{}
	for _, more := range members {
		maps.Copy(input, more)
	}
	maps.DeleteFunc(input, func(_ string, value any) bool { return value == nil })
	return Request{Operation: "cloudformation." + operation, Input: input}
}

func body(template Template) Map { return Map{"TemplateBody": Text(template)} }

// parameters takes keys and values in turn.
func parameters(pairs ...string) []Map {
	list := []Map{}
	for pair := range slices.Chunk(pairs, 2) {
		list = append(list, Map{"ParameterKey": pair[0], "ParameterValue": pair[1]})
	}
	return list
}

func preferring(preferences Map) Map { return Map{"OperationPreferences": preferences} }

// idle is a template that does nothing.
func idle() Resources { return Resources{"Idle": Handle()} }

// holding keeps the parameter Input in SSM, and gives it as the output Result.
func holding(value witness.Parameter) Sections {
	return Sections{
		"Parameters": Map{"Input": Map{"Type": "String", "Default": "first"}},
		"Resources":  Resources{"Value": value.Holding(Ref("Input"))},
		"Outputs":    sample.Outputs(Map{"Result": Ref("Input")}),
	}
}

// onlyAtHome has the resource Home in the scenario's own region, and nothing of note in any other.
func onlyAtHome(s *Run, resource Resource) Sections {
	return Sections{
		"Conditions": Map{"AtHome": Fn("Equals", Ref("AWS::Region"), s.Region())},
		"Resources":  Resources{"Idle": Handle(), "Home": resource.Attr("Condition", "AtHome")},
	}
}

// set is a stack set. Its calls go by its name.
type set struct {
	name, id string
	roles    roles
	run      *Run
}

// newSet creates a set, with new roles.
func newSet(s *Run, template Template, members ...Map) *set {
	return newRoles(s).newSet(s, append([]Map{body(template)}, members...)...)
}

func (r roles) newSet(s *Run, members ...Map) *set {
	st := &set{name: s.Name("set"), roles: r, run: s}
	st.id = s.Call(st.request("CreateStackSet", append([]Map{r.members()}, members...)...)).At("StackSetId").Required()
	return st
}

// deployedSet creates a set with an instance in the scenario's own region.
func deployedSet(s *Run, template Template, members ...Map) *set {
	st := newSet(s, template, members...)
	st.add(home(s)).succeeds(facts.InstanceIsAStack)
	return st
}

func (st *set) request(operation string, members ...Map) Request {
	return request(operation, append([]Map{{"StackSetName": st.name}}, members...)...)
}

func in(s *Run, regions ...string) Map {
	return Map{"Accounts": []string{s.Account()}, "Regions": regions}
}

func home(s *Run) Map { return in(s, s.Region()) }

func away(s *Run) Map { return in(s, sample.OtherRegion(s)) }

// homeFirst is both regions, in that order.
func homeFirst(s *Run) Map {
	both := in(s, sample.OtherRegion(s), s.Region())
	both["OperationPreferences"] = homeFirstAnd(s, nil)["OperationPreferences"]
	return both
}

func homeFirstAnd(s *Run, preferences Map) Map {
	all := Map{"RegionOrder": []string{s.Region(), sample.OtherRegion(s)}}
	maps.Copy(all, preferences)
	return preferring(all)
}

func (st *set) start(request Request) operation {
	return operation{st, st.run.Call(request).At("OperationId").Required()}
}

func (st *set) add(members ...Map) operation {
	return st.start(st.request("CreateStackInstances", members...))
}

func (st *set) override(members ...Map) operation {
	return st.start(st.request("UpdateStackInstances", members...))
}

// remove deletes instances with their stacks, unless the members say otherwise.
func (st *set) remove(members ...Map) operation {
	return st.start(st.request("DeleteStackInstances", append([]Map{{"RetainStacks": false}}, members...)...))
}

// updating keeps the template, unless the members give one.
func (st *set) updating(members ...Map) Request {
	update := st.request("UpdateStackSet", append([]Map{st.roles.members()}, members...)...)
	if update.Input["TemplateBody"] == nil {
		update.Input["UsePreviousTemplate"] = true
	}
	return update
}

func (st *set) update(members ...Map) operation { return st.start(st.updating(members...)) }

func (st *set) describe() Value { return st.run.Call(st.request("DescribeStackSet")).At("StackSet") }

func (st *set) instanceAt(region string) Map {
	return Map{"StackInstanceAccount": st.run.Account(), "StackInstanceRegion": region}
}

func (st *set) instance(region string) Value {
	return st.run.Call(st.request("DescribeStackInstance", st.instanceAt(region))).At("StackInstance")
}

func (st *set) atHome() Value { return st.instance(st.run.Region()) }

func (st *set) abroad() Value { return st.instance(sample.OtherRegion(st.run)) }

func (st *set) instances(members ...Map) Value {
	return st.run.Pages(st.request("ListStackInstances", members...)).At("Summaries")
}

func (st *set) homeStackID() string { return st.atHome().At("StackId").Required() }

// is matches an instance by its two statuses.
func is(status, detailed string) Have {
	return Have{"Status": status, "StackInstanceStatus.DetailedStatus": detailed}
}

// stackIn waits until a stack has a status, and describes it. A set changes its stacks with no call from
// the scenario, so a settled status may be a read that lags, and is believed only when it repeats.
func stackIn(s *Run, id, status string, fact ...Fact) (stack Value) {
	settled := 0
	s.Await("stack", status, func() Sighting {
		if stack = s.Call(&cloudformation.DescribeStacksInput{StackName: &id}).At("Stacks.0"); stack.At("StackStatus").Settled() {
			settled++
		}
		return Sighting{Status: stack.At("StackStatus"), Reason: stack.At("StackStatusReason").String(), Final: settled > 3}
	}, fact...)
	return stack
}

// deleteHomeStack deletes an instance's stack behind the set's back.
func (st *set) deleteHomeStack() {
	id := st.homeStackID()
	st.run.Call(&cloudformation.DeleteStackInput{StackName: &id})
	stackIn(st.run, id, "DELETE_COMPLETE")
}

// snapshot keeps a value that may name either region.
func snapshot(s *Run, key string, value any, options ...SnapshotOption) {
	s.Snapshot(key, value, append(options, MaskText(`\b(?:[a-z]+-)+(?:east|west|north|south|central)[a-z]*-\d\b`, "region"))...)
}
