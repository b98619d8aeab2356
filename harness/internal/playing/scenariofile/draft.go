package scenariofile

import (
	"net/http"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/play"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/waiting"
)

// Draft writes a file while it plays it. Each step is written down as ending the way that it did.
type Draft struct {
	run *player
	// Calls counts those that a play of the steps so far makes.
	Calls int
}

// Draft starts to add steps to the file.
func (f *File) Draft(p *play.Play) *Draft {
	run := f.newPlayer(p)
	run.evidence = result.Evidence{}
	return &Draft{run: run}
}

// Call adds a call, and gives its reply. If the call is refused, those other checks take the place of its own.
// A check that finds nothing is left out.
func (d *Draft) Call(step Step, ifRefused ...Check) gjson.Result {
	answer, err := d.run.send(step)
	if err != nil {
		panic(err)
	}
	if failure := answer.Reply.Failure(); failure != nil && failure.HTTPStatus < http.StatusInternalServerError {
		step.Fails, step.Save, step.Checks = true, nil, ifRefused
	}
	step.Checks = slices.DeleteFunc(step.Checks, func(c Check) bool { return pattern.IsAbsent(pattern.Select(map[string]any(answer.Reply), c.Path)) })
	d.run.conclude(step, answer)
	d.add(step, 1)
	return gjson.ParseBytes(answer.JSON)
}

// Wait adds a wait. It gives the status that came, and the name that a difference would have for the step.
func (d *Draft) Wait(step Step) (status, name string) {
	last, err := d.run.await(step)
	if err != nil {
		panic(err)
	}
	step.Status = last.Status
	d.add(step, 1)
	return last.Status, last.Origin.Step
}

// WaitForStart adds a wait for a stack to start creating a resource. If the stack settles
// first, it adds nothing and reports false.
func (d *Draft) WaitForStart(logicalID, stack string) bool {
	step := Step{Wait: waiting.Resource, ID: logicalID, Of: stack, Status: "CREATE_IN_PROGRESS"}
	look, err := d.run.lookAt(step)
	if err != nil {
		panic(err)
	}
	var started bool
	d.run.play.Await(step.Wait, "", d.run.evidence, func() play.Sighting {
		seen := look()
		started = seen.Status == step.Status
		seen.Final = seen.Final || started
		return seen
	})
	if started {
		d.add(step, 2) // the stack, and then the resource
	}
	return started
}

func (d *Draft) add(step Step, calls int) {
	d.run.file.Steps, d.Calls = append(d.run.file.Steps, step), d.Calls+calls
}
