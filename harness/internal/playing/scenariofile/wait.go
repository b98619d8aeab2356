package scenariofile

import (
	"cmp"
	"net/http"

	"github.com/tidwall/gjson"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/play"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/waiting"
)

// await gives the last look.
func (r *player) await(step Step) (last play.Sighting, err error) {
	look, err := r.lookAt(step)
	if err == nil {
		r.play.Await(step.Wait, step.Status, r.evidence, func() play.Sighting {
			last = look()
			return last
		})
	}
	return last, err
}

// lookAt gives the way to look at what a step waits for.
func (r *player) lookAt(step Step) (func() play.Sighting, error) {
	if step.Wait != waiting.Resource {
		return r.statusOf(step)
	}
	// A resource may be yet to start, so only its stack can tell that the wait is over.
	stack, stackErr := r.statusOf(Step{Wait: "stack", ID: step.Of})
	resource, err := r.statusOf(Step{Wait: step.Wait, ID: step.ID, Of: step.Of})
	return func() play.Sighting {
		final := stack().Final
		seen := resource()
		seen.Final = final
		return seen
	}, cmp.Or(stackErr, err)
}

func (r *player) statusOf(step Step) (func() play.Sighting, error) {
	subject, _ := waiting.Named(step.Wait)
	input := map[string]any{}
	for member, text := range map[string]string{subject.IDMember: step.ID, subject.OfMember: step.Of} {
		filled, err := pattern.Variables(r.variables.lookUp).FillText(text)
		if err != nil {
			return nil, err
		}
		input[member] = filled
	}
	delete(input, "")
	request, err := sdkcall.Named(subject.Operation, input)
	return func() play.Sighting {
		answer := r.play.Send(request)
		// What does not exist has settled, which is all that a wait with no status asks.
		if failure := answer.Reply.Failure(); failure != nil && (step.Status != "" || failure.HTTPStatus >= http.StatusInternalServerError) {
			r.play.MustSucceed(answer, r.evidence)
		}
		status := gjson.GetBytes(answer.JSON, subject.Status).Str
		return play.Sighting{Origin: answer.Origin, Status: status, Reason: gjson.GetBytes(answer.JSON, subject.Reason).Str, Final: waiting.Settled(status)}
	}, err
}
