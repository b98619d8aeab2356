package engine

import (
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/definition"
	"github.com/cfn-parity/cfn-parity/emulator/internal/eval"
)

// World returns what templates can read in this region. A stack of stand-ins lacks nothing.
func (e *Engine) World(standIns bool) definition.World {
	if standIns {
		return &e.standInWorld
	}
	return &e.world
}

// dispatcherFor returns what makes a definition's resources.
func (e *Engine) dispatcherFor(def *definition.Definition) Dispatcher {
	if def.StandIns {
		return e.standIns
	}
	return e.dispatcher
}

type world struct {
	Services
	engine *Engine
	Dispatcher
}

func (w world) CallOut(work func()) { w.engine.scheduler.CallOut(work) }

func (w world) Export(name string) (string, bool) {
	export, found := w.engine.exports[name]
	return export.Value, found
}

func (w world) StackOutput(reference eval.OutputReference) (string, error) {
	return w.engine.readOutput(reference)
}

// live lets a template refer to the resources that a stack now has.
type live struct {
	engine *Engine
	stack  *Stack
}

func (l live) existing(logicalID string) *Resource {
	res := l.stack.Resources[logicalID]
	if res == nil || res.gone() || res.Status == types.ResourceStatusCreateFailed {
		return nil
	}
	return res
}

func (l live) Ref(logicalID string) (string, bool) {
	if res := l.existing(logicalID); res != nil {
		return res.PhysicalID, true
	}
	return "", false
}

func (l live) Attribute(logicalID, name string) (value any, known bool, err error) {
	res := l.existing(logicalID)
	if res == nil {
		return nil, false, nil
	}
	if res.child != nil {
		value, err = res.child.output(name)
		return value, err == nil, err
	}
	if response, is := res.Private.(answered); is {
		return response.attribute(res, name)
	}
	if value, known = res.Attributes[name]; known {
		return value, true, nil
	}
	if value, known = l.engine.dispatcherFor(l.stack.Definition).Attribute(l.stack.request(res, res.Resolved, res.tags), name); known {
		return value, true, nil
	}
	return nil, false, definition.NoAttribute{Type: res.Type, Name: name}
}

// deploying is live while an operation runs, when a read can meet a fault.
type deploying struct{ live }

func (d deploying) Attribute(logicalID, name string) (value any, known bool, err error) {
	if res := d.existing(logicalID); res != nil {
		if err := d.engine.readFault(d.stack, res, name); err != nil {
			return nil, false, err
		}
	}
	return d.live.Attribute(logicalID, name)
}
