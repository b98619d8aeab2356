package plan

import (
	"reflect"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/definition"
	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
)

// Kind is what a step does to its resource. The engine has one way to run each.
type Kind int

// The kinds. From Keep to Create, each outweighs those before it.
const (
	Keep Kind = iota
	// Restate is for a template that says the same in other words. It is announced, and has no events.
	Restate
	// Record changes only what CloudFormation itself keeps: metadata and policies.
	Record
	// Update changes the resource in place.
	Update
	// Replace makes a new resource, and leaves the old one to clean-up.
	Replace
	Create
	// Recreate first deletes what a failed create left behind.
	Recreate
	// Import takes in a resource that exists, in place of a Create.
	Import
	// Delete waits for clean-up.
	Delete
	// Decide waits for a value that only deployment will tell. Step.Settle then gives the kind to run.
	Decide
)

// Step is what a plan does to one resource.
type Step struct {
	LogicalID, Type string
	Kind            Kind
	// Dependencies are the resources whose steps must have run first.
	Dependencies []string
	// Replacement is what a change set announces.
	Replacement Replacement
	// Properties are those that the step deploys, as far as they are certain. See Unknown.
	Properties map[string]any
	// Identifier is that of the resource that an Import takes in.
	Identifier string

	schema  *schema.Type
	old     DeployedResource
	after   definition.Resolved
	changes []change
}

// Unknown reports whether a value in Step.Properties is one that only deployment will tell.
func Unknown(value any) bool { return value == definition.Unknown{} }

// Deploys reports whether the step gives its resource properties.
func (s *Step) Deploys() bool { return s.Kind != Keep && s.Kind != Delete }

// Redact masks the NoEcho values of Properties in a message about them.
func (s *Step) Redact(message string) string { return s.after.Redact(message) }

// modifies reports whether a change set shows the step as a Modify.
func (s *Step) modifies() bool { return s.Deploys() && !s.Adds() }

// Settle says what brings a deployed resource to values that are all known. It never does more than
// the step announced. A property that only sometimes needs a new resource is changed in place.
func (s *Step) Settle(want definition.Resolved) Kind {
	if s.Type == definition.NestedStackType {
		return Update // only the child's own plan can tell whether it changes
	}
	kind := Restate
	switch {
	case s.old.State == PartlyUpdated || slices.ContainsFunc(s.changes, change.retags):
		kind = Update
	case s.old.State == UpdateFailed:
		kind = Record
	}
	for was, now := range pairs(s.old.Resolved, want) {
		switch place := placeOf(was, now); {
		case reflect.DeepEqual(was.Written, now.Written):
		case place.Attribute != types.ResourceAttributeProperties:
			kind = max(kind, Record)
		case change{recreation: s.recreation(place, was.Written, now.Written)}.replacement() == ReplaceYes:
			return Replace
		default:
			kind = Update
		}
	}
	return kind
}
