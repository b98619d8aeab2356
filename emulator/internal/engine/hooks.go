package engine

import (
	"cmp"
	"slices"

	"github.com/cfn-parity/cfn-parity/emulator/internal/definition"
	"github.com/cfn-parity/cfn-parity/emulator/internal/hook"
	"github.com/cfn-parity/cfn-parity/emulator/internal/plan"
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

// CheckChangeSetHooks gives a 501 if a hook would be asked about a new change set. The stack may not exist yet.
// Its own hooks are left out, since the change set may be the one that lifts them.
func (e *Engine) CheckChangeSetHooks(name string, settings Settings) error {
	s := e.byName[name]
	hooks := slices.DeleteFunc(hook.Active(e.dispatcher), func(h hook.Hook) bool { return s != nil && s.declares(h.Key) })
	return hooks.Check(hook.Work{Target: hook.ChangeSet, Action: "CREATE", StackName: name, StackRole: settings.RoleARN})
}

func (e *Engine) checkHooksOf(c *ChangeSet) error {
	return e.checkHooks(createOrUpdate(c.Stack.is(reviewInProgress)), c.Stack.Name, c.Settings, func() []*plan.Step { return c.Plan.Steps })
}

func createOrUpdate(creates bool) string {
	if creates {
		return "CREATE"
	}
	return "UPDATE"
}

// checkHooks gives a 501 if a hook would be asked about an operation on a stack, or about one of its steps.
func (e *Engine) checkHooks(action, name string, settings Settings, steps func() []*plan.Step) error {
	hooks := hook.Active(e.dispatcher)
	if len(hooks) == 0 && (action == "DELETE" || !declaresHook(settings.Definition)) {
		return nil
	}
	all, s := steps(), e.byName[name]
	hooks = slices.DeleteFunc(hooks, func(h hook.Hook) bool { return s != nil && s.mayLift(h.Key, all) })
	if err := hooks.Check(hook.Work{Target: hook.Stack, Action: action, StackName: name, StackRole: settings.RoleARN}); err != nil {
		return err
	}
	earlier := hooksBefore(all)
	for _, step := range all {
		for _, work := range hookWork(step, name) {
			work.StackRole = settings.RoleARN
			if err := cmp.Or(hooks.Check(work), earlier[step.LogicalID].Check(work)); err != nil {
				return err
			}
		}
	}
	return nil
}

func declaresHook(d *definition.Definition) bool {
	if d == nil || d.StandIns {
		return false
	}
	for _, resource := range d.Resources {
		if hook.IsType(resource.Type) {
			return true
		}
	}
	return false
}

// hooksBefore gives, for each step, the hooks that the steps which it waits for switch on.
func hooksBefore(steps []*plan.Step) map[string]hook.Hooks {
	dependants := map[string][]string{}
	for _, step := range steps {
		for _, id := range step.Dependencies {
			dependants[id] = append(dependants[id], step.LogicalID)
		}
	}
	before := map[string]hook.Hooks{}
	for _, step := range steps {
		declared := hook.Declared(provider.Key{Type: step.Type}, step.Properties)
		if declared == nil || !step.Deploys() {
			continue
		}
		reached := map[string]bool{}
		for waiting := slices.Clone(dependants[step.LogicalID]); len(waiting) > 0; waiting = waiting[1:] {
			if id := waiting[0]; !reached[id] {
				reached[id], before[id], waiting = true, append(before[id], declared...), append(waiting, dependants[id]...)
			}
		}
	}
	return before
}

func hookWork(step *plan.Step, stackName string) (all []hook.Work) {
	for _, action := range hookActions(step.Kind) {
		all = append(all, hook.Work{Target: hook.Resource, Action: action, Type: step.Type, StackName: stackName})
		if step.Type == stackType { // what a child will do is not known until it runs, nor the end of its name
			child := stackName + "-" + step.LogicalID + "-" + hook.Unknown
			all = append(all,
				hook.Work{Target: hook.Stack, Action: action, StackName: child},
				hook.Work{Target: hook.Resource, Action: hook.Unknown, Type: hook.Unknown, StackName: child})
		}
	}
	return all
}

func hookActions(kind plan.Kind) []string {
	switch kind {
	case plan.Create, plan.Recreate:
		return []string{"CREATE"}
	case plan.Update:
		return []string{"UPDATE"}
	case plan.Replace, plan.Decide:
		return []string{"CREATE", "UPDATE", "DELETE"}
	case plan.Delete:
		return []string{"DELETE"}
	default:
		return nil
	}
}

// mayLift reports whether some steps may change or delete a hook. It cannot govern them, or nothing could lift it.
func (s *Stack) mayLift(key provider.Key, steps []*plan.Step) bool {
	return slices.ContainsFunc(steps, func(step *plan.Step) bool {
		res := s.Resources[step.LogicalID]
		return step.Kind != plan.Keep && res != nil && res.declares(key)
	})
}

func (s *Stack) declares(key provider.Key) bool {
	for _, res := range s.Resources {
		if res.declares(key) {
			return true
		}
	}
	return false
}

func (res *Resource) declares(key provider.Key) bool {
	return res.Type == key.Type && res.PhysicalID == key.ID || res.child != nil && res.child.declares(key)
}

// deletions are the steps of deleting a stack.
func (s *Stack) deletions() []*plan.Step {
	var steps []*plan.Step
	for _, res := range s.SortedResources() {
		if !res.gone() {
			steps = append(steps, &plan.Step{LogicalID: res.LogicalID, Type: res.Type, Kind: plan.Delete})
		}
	}
	return steps
}
