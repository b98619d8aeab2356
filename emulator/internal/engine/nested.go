package engine

import (
	"errors"
	"fmt"

	"github.com/cfn-parity/cfn-parity/emulator/internal/definition"
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

const stackType = definition.NestedStackType

// nestedStack is the handler of a stack inside a stack. Each method runs one phase of the child.
type nestedStack struct {
	inStack
	job      *job
	creation deployment
}

func (n *nestedStack) Create(want provider.Request) (provider.Resource, error) {
	if want.Callbacks > 0 {
		return want.Current, n.deploy()
	}
	j, e := n.job, n.job.engine
	previewed := j.childChangeSet()
	name, id := e.nameChild(j.stack.Name, want.LogicalID)
	if previewed != nil && previewed.Stack.is(reviewInProgress) {
		name, id = previewed.Stack.Name, previewed.Stack.ID
	}
	settings, err := e.childSettings(childRequest{parent: j.stack, inherited: j.stack.Settings, name: name, id: id, properties: want.Properties})
	if err != nil {
		return provider.Resource{}, err
	}
	steps, err := j.planChild(&Stack{ID: id, Name: name}, settings)
	if err != nil {
		return provider.Resource{}, err
	}
	child := e.Stack(id)
	if child == nil {
		if child, err = e.addStack(name, id, j.stack); err != nil {
			return provider.Resource{}, err
		}
	} else if !child.is(reviewInProgress) {
		return provider.Resource{}, child.cannotUpdate()
	}
	child.TimeoutInMinutes, child.path = childTimeout(want.Properties), j.stack.path+"/"+want.LogicalID
	n.creation = e.beginCreate(child, settings, steps, j.childOptions(), j.run)
	n.creation.follow(previewed)
	j.resource.child = child
	return provider.Resource{PhysicalID: id}, provider.ErrInProgress
}

// deploy leaves a child that fails in CREATE_FAILED, for the parent's rollback to delete.
func (n *nestedStack) deploy() error {
	j, d := n.job, n.creation
	err := d.deploy(j.task)
	j.engine.endExecution(d.stack, err)
	if d.superseded() {
		err = fmt.Errorf("Currently in %s.", d.stack.status)
	} else {
		d.settleCreate(err)
	}
	d.finish()
	if err == nil {
		return nil
	}
	if j.stopped && !d.failedItself {
		return errCancelled
	}
	return fmt.Errorf("Embedded stack %s was not successfully created: %w", d.stack.ID, err)
}

// follow ties a child's deployment to its parent's: to the change set that previewed it, and to a
// stop that came just before it began.
func (d deployment) follow(previewed *ChangeSet) {
	d.stopped = d.parent.stopped
	if previewed != nil && previewed.Stack == d.stack {
		previewed.beginExecution()
	}
}

func (n *nestedStack) Update(want provider.Request) (provider.Resource, error) {
	if n.job.undoing {
		return want.Current, n.job.restoreChild()
	}
	return want.Current, n.job.updateChild(want)
}

func (j *job) updateChild(want provider.Request) error {
	e, child := j.engine, j.resource.child
	settings, err := e.childSettings(childRequest{
		parent: j.stack, inherited: j.stack.Settings, name: child.Name, id: child.ID,
		previous: child.Definition, properties: want.Properties,
	})
	retrying := j.options.DisableRollback && (child.is(createFailed, updateFailed) || child.is(updateCleanup) && child.run == nil)
	if !retrying && !child.isStable() {
		return child.cannotUpdate()
	}
	if err != nil {
		return err
	}
	steps, err := j.planChild(child, settings)
	if err != nil {
		return err
	}
	if !retrying && !child.needsUpdate(settings, steps) {
		return nil
	}
	d := e.beginUpdate(child, settings, steps, j.childOptions(), j.run)
	d.follow(j.childChangeSet())
	j.task.Step()
	err = d.deploy(j.task)
	d.settleUpdate(err)
	d.finish()
	if j.stopped && !d.failedItself {
		return errCancelled
	}
	j.task.Step()
	if err != nil {
		return child.notUpdated()
	}
	return nil
}

func (j *job) restoreChild() error {
	e, child := j.engine, j.resource.child
	switch {
	case child.deleting():
		return child.cannotUpdate()
	case child.stable == nil || child.run != nil || child.is(updateRollbackCleanup):
		return nil // the parent's update never reached it, or it has already been restored
	case !child.is(updateRollingBack):
		e.beginUpdateRollback(child, j.operation.Type, Token{}, "Initiated by parent stack")
	}
	r := e.newRun(child, j.childOptions(), j.run)
	j.task.Step()
	err := r.restore(j.task)
	r.finish()
	if j.stopped && !r.failedItself {
		return errCancelled
	}
	j.task.Step()
	if err != nil {
		return child.notUpdated()
	}
	return nil
}

func (s *Stack) notUpdated() error {
	return fmt.Errorf("Embedded stack %s was not successfully updated. Currently in %s with reason: %s", s.ID, s.status, s.reason)
}

func (n *nestedStack) Delete(provider.Request) error {
	j, child := n.job, n.job.resource.child
	j.task.Await(&child.changed, func() bool { return !child.is(deleteInProgress) })
	if child.is(deleteComplete) {
		return nil
	}
	if err := j.deleteChild(child); err != nil {
		return fmt.Errorf("Embedded stack %s was not successfully deleted: %w", child.ID, err)
	}
	return nil
}

func (j *job) deleteChild(child *Stack) error {
	if child.run != nil {
		return child.cannotDelete()
	}
	if child.waitsForParent() {
		// It has no settled status that a cancelled delete could return to.
		if err := j.engine.checkExportNames(child, nil); err != nil {
			return err
		}
	}
	from := child.status
	r := j.engine.beginDelete(child, j.childOptions(), userInitiated, nil)
	r.undoing = j.undoing
	r.delete(j.task, from, keepNone)
	r.finish()
	if !child.is(deleteComplete) {
		return errors.New(child.reason)
	}
	return nil
}

// release makes a retained or leaked child independent, so it must stop waiting for its parent.
func (j *job) release(child *Stack) {
	child.released = true
	if !child.waitsForParent() {
		return
	}
	r := j.engine.newRun(child, j.childOptions(), nil)
	if child.is(updateRollingBack) {
		r.restoreAndCleanUp(j.task)
	} else {
		r.cleanUp(j.task)
	}
	r.finish()
}

// ruledByParent reports whether only the parent may roll the stack back: the parent's own operation
// is unfinished.
func (s *Stack) ruledByParent() bool {
	return s.Parent != nil && !s.released && !s.Parent.isStable()
}

// childOptions leaves out what belongs to the client's own request.
func (j *job) childOptions() Options {
	options := j.options
	options.Token, options.PolicyOverride = Token{}, nil
	return options
}

// childChangeSet returns the change set that previewed the job's nested stack, or nil.
func (j *job) childChangeSet() *ChangeSet {
	if j.stack.ChangeSet == nil {
		return nil
	}
	return j.stack.ChangeSet.Children[j.resource.LogicalID]
}
