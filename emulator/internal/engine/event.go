package engine

import (
	"time"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/internal/wire"
)

// Event is one line of a stack's history.
type Event struct {
	Time time.Time
	// Own says that the event is of the stack itself.
	Own                         bool
	LogicalID, PhysicalID, Type string
	Status, Reason              string
	Detail                      types.DetailedStatus
	Properties                  map[string]any
	Operation                   *Operation

	uuid string
}

// ID returns the event's id, in whichever of its three forms AWS uses for such an event.
func (ev *Event) ID() string {
	switch {
	case ev.Own:
		return ev.uuid
	case ev.uuid != "":
		return ev.LogicalID + "-" + ev.uuid
	default:
		return ev.LogicalID + "-" + ev.Status + "-" + ev.timestamp()
	}
}

func (ev *Event) timestamp() string { return ev.Time.UTC().Format(wire.TimeFormat) }

// notBeforeLastEvent keeps a stack's times in order: virtual time runs a little ahead of the clock
// that the next operation starts from.
func (s *Stack) notBeforeLastEvent(at time.Time) time.Time {
	if n := len(s.Events); n > 0 && at.Before(s.Events[n-1].Time) {
		return s.Events[n-1].Time
	}
	return at
}

// record appends an event and returns its time.
func (e *Engine) record(s *Stack, ev *Event) time.Time {
	ev.Time = s.notBeforeLastEvent(ev.Time.Truncate(time.Millisecond))
	s.Events = append(s.Events, ev)
	e.notify(s, ev)
	return ev.Time
}

// report sets the status of the job's resource and emits the event.
func (j *job) report(status types.ResourceStatus, reason string) {
	res := j.resource
	ev := &Event{
		Time: j.task.Now(), Operation: j.operation, Properties: j.shown,
		LogicalID: res.LogicalID, PhysicalID: res.PhysicalID, Type: res.Type, Status: string(status), Reason: reason,
	}
	// The time is part of the id, so two events of one resource never share it.
	if earliest := res.Updated.Add(time.Millisecond); ev.Time.Before(earliest) {
		ev.Time = earliest
	}
	if j.cleaningUp {
		ev.uuid = j.engine.env.IDs.UUID()
	}
	res.Status, res.Reason, res.Updated = status, reason, j.engine.record(j.stack, ev)
}
