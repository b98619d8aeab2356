package story

import (
	"slices"
)

// Feature is a kind of move or of edit. Its text is what a finding calls it.
type Feature string

// The verbs of moves.
const (
	Deploy        Feature = "deploy" // creates the stack, or updates it
	Plan          Feature = "change set"
	Execute       Feature = "execute"
	Delete        Feature = "delete"
	RollBack      Feature = "roll back"
	Continue      Feature = "continue the rollback"
	Cancel        Feature = "cancel"
	RemoveOutside Feature = "remove a resource by hand"
	WriteOutside  Feature = "change a resource by hand"
	Fill          Feature = "fill a bucket"
	Empty         Feature = "empty a bucket"
	Import        Feature = "import an export"
	Unimport      Feature = "delete the importer"
)

// Edits that stay in the template. Those that are on or off switch each time.
const (
	Add            Feature = "a new resource"
	AddBucket      Feature = "a bucket"
	AddChild       Feature = "a nested stack"
	Drop           Feature = "a removed resource"
	Change         Feature = "a changed value"
	Replace        Feature = "a replacement"
	MoveLast       Feature = "a reversed dependency"
	Refer          Feature = "a Ref"
	ReferAttribute Feature = "a GetAtt"
	UseParameter   Feature = "a parameter"
	NewValue       Feature = "a new parameter value"
	Condition      Feature = "a condition"
	Choose         Feature = "an If"
	Flip           Feature = "a flipped condition"
	Retain         Feature = "Retain"
	RetainLater    Feature = "RetainExceptOnCreate"
	RetainReplaced Feature = "UpdateReplacePolicy"
	Metadata       Feature = "metadata"
	Output         Feature = "an output"
	Export         Feature = "an export"
	Tag            Feature = "a stack tag"
)

// Edits that hold for one move only.
const (
	Reject          Feature = "a rejected value"
	Squat           Feature = "a taken name"
	NoRollback      Feature = "rollback disabled"
	DeleteOnFailure Feature = "OnFailure DELETE"
	Previous        Feature = "previous values"
	// These three end the template with a gate, which holds the operation until it is told otherwise.
	HoldAndCancel Feature = "a cancellation"
	HoldAndFail   Feature = "a failure signal"
	HoldAndPass   Feature = "a success signal"
	// RemoveMeanwhile removes a resource by hand while a gate holds, so that it cannot be rolled back.
	RemoveMeanwhile Feature = "a resource removed meanwhile"
	// SkipFailed is ResourcesToSkip, or RetainResources.
	SkipFailed Feature = "failed resources skipped"
	Force      Feature = "force"
)

// Adds reports whether the feature is the adding of a resource.
func (f Feature) Adds() bool { return f == Add || f == AddBucket || f == AddChild }

// IsTrouble reports whether the feature can make a resource fail.
func (f Feature) IsTrouble() bool {
	return slices.Contains([]Feature{RemoveOutside, Fill, Import, Reject, Squat, NoRollback, HoldAndCancel, HoldAndFail, HoldAndPass, RemoveMeanwhile}, f)
}
