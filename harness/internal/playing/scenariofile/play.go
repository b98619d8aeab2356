package scenariofile

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/play"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
)

// player plays a file once.
type player struct {
	file      *File
	play      *play.Play
	variables *variables
	// evidence backs how each call and wait must end.
	evidence result.Evidence
	inForce  []Injected
}

func (f *File) newPlayer(p *play.Play) *player {
	run := &player{file: f, play: p, variables: newVariables(p.Identity(), p.NewUID)}
	if evidence := f.evidence(); evidence.Kind != result.Baseline { // a baseline's steps are its author's, not the emulator's
		run.evidence = evidence
	}
	return run
}

func (r *player) playAndCleanUp() {
	for _, step := range slices.Backward(r.file.Cleanup) {
		r.play.Defer(func() { r.cleanUp(step) })
	}
	r.play.Defer(func() { r.lift(func(Injected) bool { return true }) })
	r.playSteps()
}

// Leave plays the file's steps, and leaves all that they made. It returns the faults that are still
// in force. With nothing to keep apart from, %{suffix} is empty.
func (f *File) Leave(p *play.Play) []Injected {
	run := f.newPlayer(p)
	run.variables.values[suffix] = ""
	run.playSteps()
	return run.inForce
}

func (r *player) playSteps() {
	for _, step := range r.file.Steps {
		// Vetting has shown that every variable has a value by now.
		if err := r.step(step); err != nil {
			panic(err)
		}
	}
}

func (r *player) cleanUp(step Step) {
	step.Checks = nil
	_ = r.step(step) // its variable was never saved, so there is nothing to remove
}

func (r *player) step(step Step) error {
	switch {
	case step.Wait != "":
		_, err := r.await(step)
		return err
	case step.injects():
		return r.inject(step)
	case step.Lift != "":
		r.lift(func(i Injected) bool { return i.name == step.Lift })
		return nil
	}
	return r.call(step)
}

func (r *player) call(step Step) error {
	answer, err := r.send(step)
	if err == nil {
		r.conclude(step, answer)
	}
	return err
}

func (r *player) send(step Step) (play.Answer, error) {
	input, err := pattern.Variables(r.variables.lookUp).Fill(step.Input)
	if err != nil {
		return play.Answer{}, err
	}
	members, _ := input.(map[string]any)
	// S3 wants to be told every region but one, and a file cannot know where it will run.
	if region := r.play.Identity().Region; step.Call == "s3.CreateBucket" && !step.Fails && region != "us-east-1" && len(members) > 0 && members["CreateBucketConfiguration"] == nil {
		members["CreateBucketConfiguration"] = map[string]any{"LocationConstraint": region}
	}
	request, err := sdkcall.Named(step.Call, members)
	if err != nil {
		return play.Answer{}, err
	}
	if step.Pages {
		return r.play.SendPaged(request), nil
	}
	return r.play.Send(request), nil
}

// conclude holds an answer to all that its step asks of it.
func (r *player) conclude(step Step, answer play.Answer) {
	if step.Fails {
		r.play.MustFail(answer, expectedRefusal(step), r.evidence)
	} else {
		r.play.MustSucceed(answer, r.evidence)
	}
	r.save(answer, step.Save)
	reply := withTemplateOpened(answer.Reply)
	for _, check := range step.Checks {
		r.observe(answer.Origin, reply, check)
	}
}

// expectedRefusal puts together what a step's checks say of its error, if anything.
func expectedRefusal(step Step) json.RawMessage {
	members := map[string]json.RawMessage{}
	for _, check := range step.Checks {
		member, isMember := strings.CutPrefix(check.Path, "Error.")
		switch {
		case check.Expect == nil:
		case check.Path == "":
			return check.Expect
		case check.Path == "Error":
			return result.JSON(map[string]any{"Error": check.Expect})
		case isMember:
			members[member] = check.Expect
		}
	}
	if len(members) == 0 {
		return nil
	}
	return result.JSON(map[string]any{"Error": members})
}

// withTemplateOpened reads a template that is JSON, as boto3 does.
func withTemplateOpened(reply map[string]any) map[string]any {
	if template, isJSON := sdkcall.ParseJSON([]byte(pattern.Text(reply, "TemplateBody"))); isJSON {
		reply = maps.Clone(reply)
		reply["TemplateBody"] = template
	}
	return reply
}

func (r *player) save(answer play.Answer, paths map[string]string) {
	for _, name := range slices.Sorted(maps.Keys(paths)) {
		value := gjson.GetBytes(answer.JSON, paths[name])
		if !value.Exists() {
			difference := answer.Difference(result.Missing)
			difference.Path, difference.Want = paths[name], result.JSON(pattern.Any)
			r.play.Stop(r.evidence, difference)
		}
		r.variables.values[name] = value.String()
	}
}

func (r *player) observe(origin result.Origin, reply map[string]any, check Check) {
	selection := pattern.Selection{Path: check.Path, After: check.After, View: check.View, Pick: check.Pick}
	got := selection.Apply(reply)
	r.play.Observe(transcript.Observation{
		Key: check.Name, Operation: origin.Operation, Call: origin.Call, Path: check.root(), Member: selection.Member(),
		Value: got, Absent: pattern.IsAbsent(got), Events: check.View == pattern.Events && check.Pick == "",
		Saved: r.variables.asOfNow(),
	})
}

// root gives where the checked value is, in the reply or in the check's view.
func (c Check) root() string {
	if c.View != "" {
		return c.Pick
	}
	return c.Path
}
