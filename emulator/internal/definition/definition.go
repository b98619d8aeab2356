package definition

import (
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/dynamicref"
	"github.com/cfn-parity/cfn-parity/emulator/internal/eval"
	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
	"github.com/cfn-parity/cfn-parity/emulator/internal/transform"
	"github.com/cfn-parity/cfn-parity/internal/template"
)

// NestedStackType is the type of a resource that is itself a stack.
const NestedStackType = "AWS::CloudFormation::Stack"

// World is what a template can read from its account and region.
type World interface {
	dynamicref.Stores
	transform.Objects
	Export(name string) (value string, found bool)
	// StackOutput may call out, if the reference has a role.
	StackOutput(eval.OutputReference) (string, error)
	Schema(typeName string) (*schema.Type, bool)
	// Missing reports whether a reference to a resource of that name must fail.
	Missing(typeName, name string) bool
	// CallOut runs work that may be slow. The world may change meanwhile.
	CallOut(work func())
	Outside() transform.Outside
}

// Live is the resources of a stack as they now exist.
type Live interface {
	Ref(logicalID string) (value string, known bool)
	// Attribute is unknown when the resource does not exist, and an error when the attribute does not.
	Attribute(logicalID, name string) (value any, known bool, err error)
}

// NoEcho is the value that Live gives for an attribute which events must not show.
type NoEcho struct{ Value any }

// NoAttribute is Live's error for an attribute that a type does not have.
type NoAttribute struct{ Type, Name string }

func (e NoAttribute) Error() string {
	return "Requested attribute " + e.Name + " does not exist in schema for " + e.Type
}

// Identity is what the pseudo parameters stand for.
type Identity struct {
	Account, Region, Partition, URLSuffix, StackName, StackID string
	NotificationARNs                                          []string
}

// Request is what a caller asked a stack to become.
type Request struct {
	Identity
	Body string
	// UsePreviousTemplate takes the template from Previous instead of Body. As on AWS, that is the
	// processed template, so its transforms do not run again.
	UsePreviousTemplate bool
	Parameters          []types.Parameter
	// UnknownParameters names those that will be given but have no value yet, as when a nested
	// stack's change set waits on a sibling. Such a Definition can be planned but not deployed.
	UnknownParameters []string
	// Parent is the definition that declares this stack, if it is nested. They share one budget.
	Parent *Definition
	// Matcher and Calls, if set, are those of an earlier attempt at the same request.
	Matcher *template.Matcher
	Calls   *transform.Calls
	// Previous is what the stack is now, or nil for a new one.
	Previous      *Definition
	Capabilities  []types.Capability
	ResourceTypes []string
	Tags          map[string]string
	ChangeSet     bool
	StandIns      bool
}

// Definition is a template with its parameters and conditions settled. It never changes.
type Definition struct {
	Body        string
	Description string
	// Parameters are as DescribeStacks shows them.
	Parameters   []types.Parameter
	Tags         map[string]string
	HasTransform bool
	// StandIns says that the stack replays one from another account. What its template reads from
	// that account is made up, and so may its parameters be: their constraints and rules do not count.
	StandIns bool
	// Resources are those whose condition holds.
	Resources map[string]*Resource
	// Order lists Resources, each after what it depends on.
	Order []string
	// Deferred is a fault that AWS reports only after it has accepted the call: a change set
	// fails, and a stack rolls back. Resources may then be incomplete.
	Deferred error
	// BrokenRule is an assertion of the Rules section that does not hold, or a parameter that names
	// something absent. A change set is still made; the stack rolls back when the operation starts,
	// before any resource is touched.
	BrokenRule error

	// processed is the template after its transforms, and nil if it has none.
	processed template.Object
	// identity is nil when a template is only being validated.
	identity   *Identity
	parameters map[string]*parameter
	// evaluator lacks only a Scope.
	evaluator eval.Evaluator
	matcher   *template.Matcher
	// pinned holds what the dynamic references stood for when the request was made.
	pinned  map[dynamicref.Reference]string
	outputs []output
	imports []string
	// outputsRead holds what other stacks' outputs were, through a role, when the request was made.
	outputsRead map[eval.OutputReference]outputReading
}

// Resource is one resource that the stack should have.
type Resource struct {
	LogicalID string
	Type      string
	// Dependencies are its DependsOn and the resources that it reads, sorted.
	Dependencies []string
	// DeletionPolicy and UpdateReplacePolicy are empty when the template gives none.
	DeletionPolicy      string
	UpdateReplacePolicy string

	fields []*Field
	// fixed is the resource with its values, if none of them waits on deployment.
	fixed *Resolved
}

// Transformed reports whether transforms ran for this request, and gave a template.
func (d *Definition) Transformed() bool { return d.HasTransform && d.processed != nil }

// ProcessedBody is the template after its transforms.
func (d *Definition) ProcessedBody() string {
	if d.processed == nil {
		return d.Body
	}
	return template.JSON(d.processed)
}

// Imports lists the exports that the stack reads, leaving out branches of Fn::If not taken.
func (d *Definition) Imports() []string {
	if d.StandIns {
		return nil
	}
	return d.imports
}
