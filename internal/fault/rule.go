package fault

import (
	"errors"
	"fmt"
	"slices"
)

// Action is the work on a resource that a Rule strikes.
type Action string

// The actions. A replacement is a Create, and later a Delete of the old resource.
const (
	Create Action = "create"
	// Update covers Rollback too.
	Update   Action = "update"
	Rollback Action = "rollback"
	Delete   Action = "delete"
	// Import is a resource's arrival in a stack, by an import or a refactor. Export is its leaving one, by a refactor.
	Import Action = "import"
	Export Action = "export"
	// Read is Fn::GetAtt on the resource.
	Read Action = "read"
)

// Moment is how far the work has got when a Rule strikes.
type Moment string

// The moments, in order.
const (
	// Start is before the work's first event.
	Start Moment = "start"
	// Check is before an update has changed anything, so a rollback need not run it again.
	Check Moment = "check"
	// Call is before a new resource has its id.
	Call Moment = "call"
	// End is after the work is done: a new resource has its id, and must be deleted.
	End Moment = "end"
)

// Properties that say what an update does to a stand-in. A change to any other is also made in place.
const (
	StandInRevision = "StandInRevision"
	// StandInIdentity is the only one that replaces it.
	StandInIdentity = "StandInIdentity"
)

// Rule makes work on some resources fail or hang. An empty selector matches everything.
type Rule struct {
	Stack     string `json:"stack,omitempty"`
	LogicalID string `json:"logicalId,omitempty"`
	Type      string `json:"type,omitempty"`
	Action    Action `json:"action,omitempty"`
	Attribute string `json:"attribute,omitempty"`
	When      Moment `json:"when,omitempty"`
	Hang      bool   `json:"hang,omitempty"`
	// Late holds the failure back until all other work has gone as far as it can.
	Late    bool   `json:"late,omitempty"`
	After   int    `json:"after,omitempty"`
	Times   int    `json:"times,omitempty"`
	Message string `json:"message,omitempty"`
	// StandIns makes nothing fail. It gives new stacks resources with no service behind them.
	StandIns bool `json:"standIns,omitempty"`
}

// Validate refuses a rule that could never strike as it says.
func (r Rule) Validate() error {
	switch {
	case !slices.Contains([]Action{"", Create, Update, Rollback, Delete, Import, Export, Read}, r.Action):
		return fmt.Errorf("action is %q; it must be create, update, rollback, delete, import, export or read, or empty for all but read", r.Action)
	case !slices.Contains([]Moment{"", Start, Check, Call, End}, r.When):
		return fmt.Errorf("when is %q; it must be start, check, call or end", r.When)
	case r.After < 0 || r.Times < 0:
		return errors.New("after and times cannot be negative")
	case r.Hang && r.Late:
		return errors.New("a fault that hangs never fails, so it cannot be late")
	case r.Action == Read && (r.Hang || r.Late || r.When != ""):
		return errors.New("a read fails at once, so it takes no hang, late or when")
	case r.Action != Read && r.Attribute != "":
		return errors.New("attribute goes with the action read")
	case r.StandIns && r != Rule{Stack: r.Stack, StandIns: true}:
		return errors.New("standIns is for whole stacks, so it takes only stack")
	}
	return nil
}
