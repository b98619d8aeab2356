package triage

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

// moment is one call of a scenario, with what had happened by then.
type moment struct {
	result.Call
	// work is that of the stack that the call names, or else the latest of all.
	work
	// status is the last that a stack was seen in, and before is the one that the
	// same stack had before start.
	status, before string
	// guardedBy gave a stack policy, and filledBy put an object in a bucket that a stack made.
	guardedBy, filledBy *result.Call
	// bucketSeenAfter is the startedAt of the latest operation after which S3 still listed a bucket.
	bucketSeenAfter int
	// rolledBack says that an update has been rolled back.
	rolledBack bool
	// retains is the policy by which the template retainedIn said to keep a resource, if any did.
	retains    string
	retainedIn *template
}

// work is what was last asked of a stack.
type work struct {
	// start is the latest call that started an operation on it or on one of its change sets,
	// and startedAt its place among the calls, counted from 1.
	start     result.Call
	startedAt int
	// template is the present call's, or else the last that the target accepted.
	template *template
}

// successes gives the statuses in which each operation ends if all goes well.
func successes(operation string) []string {
	switch strings.TrimPrefix(operation, "cloudformation.") {
	case "CreateStack", "CreateChangeSet":
		return []string{"CREATE_COMPLETE"}
	case "UpdateStack":
		return []string{"UPDATE_COMPLETE"}
	case "DeleteStack":
		return []string{"DELETE_COMPLETE"}
	case "ExecuteChangeSet":
		return []string{"CREATE_COMPLETE", "UPDATE_COMPLETE", "IMPORT_COMPLETE"}
	case "CancelUpdateStack", "ContinueUpdateRollback", "RollbackStack":
		return []string{"UPDATE_ROLLBACK_COMPLETE", "ROLLBACK_COMPLETE"}
	}
	return nil
}

func (m *moment) input(member string) gjson.Result { return gjson.GetBytes(m.Input, member) }

func (m *moment) failure() gjson.Result {
	// A refusal has no other member, so a long reply need not be searched.
	if !strings.Contains(string(m.Reply[:min(len(m.Reply), 20)]), `"Error"`) {
		return gjson.Result{}
	}
	return gjson.GetBytes(m.Reply, "Error")
}

// succeeded reports whether a status is the one in which the latest operation ends well.
func (m *moment) succeeded(status string) bool {
	if m.startedAt == 0 || !strings.Contains(m.Operation, "Stacks") {
		return !result.IsFailure(status)
	}
	return slices.Contains(successes(m.start.Operation), status)
}

// ignored reports whether a wait found its stack as it was before the operation,
// which should have left it otherwise.
func (m *moment) ignored() bool {
	return m.Wait && m.before != "" && m.status == m.before && !m.succeeded(m.status) && !result.IsFailure(m.status) &&
		m.start.Operation != "cloudformation.CreateChangeSet"
}

// reader follows a scenario's calls.
type reader struct {
	now       moment
	templates templates
	uploads   map[string]string // by the last part of their keys
	buckets   map[string]bool   // those that the scenario made itself
	seen      map[string]sighting
	stacks    map[string]*work
}

type sighting struct {
	status, before string
	startedAt      int
}

func momentsOf(s *result.Scenario, known templates) []moment {
	r := reader{templates: known, uploads: map[string]string{}, buckets: map[string]bool{}, seen: map[string]sighting{}, stacks: map[string]*work{}}
	moments := make([]moment, len(s.Calls))
	latest := &work{}
	for i, call := range s.Calls {
		r.now.Call, r.now.before = call, ""
		name := cmp.Or(events.StackName(r.now.input("StackName").Str), r.now.input("ChangeSetName").Str)
		its, starts := r.stacks[name], successes(call.Operation) != nil
		r.now.work = *cmp.Or(its, latest)
		r.readTemplate()
		if starts {
			r.now.start, r.now.startedAt = call, i+1
		}
		if !r.now.failure().Exists() {
			r.readEffect()
		}
		if moments[i] = r.now; starts {
			latest = r.started(name, cmp.Or(its, &work{}))
		}
	}
	return moments
}

// started notes the present call as the latest operation of a stack, which is also
// known by the id of its change set.
func (r *reader) started(name string, its *work) *work {
	its.start, its.startedAt = r.now.start, r.now.startedAt
	if !r.now.failure().Exists() {
		its.template = r.now.template
	}
	r.stacks[name], r.stacks[gjson.GetBytes(r.now.Reply, "Id").Str] = its, its
	delete(r.stacks, "")
	return its
}

func (r *reader) readTemplate() {
	text := r.now.input("TemplateBody").Str
	if url := r.now.input("TemplateURL").Str; url != "" {
		text = r.uploads[path.Base(url)]
	}
	if text != "" {
		r.now.template = &template{text: text, known: r.templates, uploaded: r.uploadsIn(text, 0)}
	}
}

// uploadsIn gives the uploaded texts that a template names, as it does a child's template.
func (r *reader) uploadsIn(text string, depth int) (texts []string) {
	const deepest, most = 5, 50
	if len(r.uploads) == 0 || depth == deepest {
		return nil
	}
	for word := range strings.FieldsFuncSeq(text, func(c rune) bool { return strings.ContainsRune(" \n\r\"',}", c) }) {
		if upload := r.uploads[path.Base(word)]; upload != "" && strings.Contains(word, "://") && len(texts) < most && !slices.Contains(texts, upload) {
			texts = append(append(texts, upload), r.uploadsIn(upload, depth+1)...)
		}
	}
	return texts
}

func (r *reader) readEffect() {
	m := &r.now
	if m.input("StackPolicyBody").Exists() || m.input("StackPolicyURL").Exists() {
		m.guardedBy = new(m.Call)
	}
	switch m.Operation {
	case "s3.CreateBucket":
		r.buckets[m.input("Bucket").Str] = true
	case "s3.ListObjectsV2":
		m.bucketSeenAfter = m.startedAt
	case "s3.PutObject":
		r.uploads[path.Base(m.input("Key").Str)] = m.input("Body").Str
		if !r.buckets[m.input("Bucket").Str] {
			m.filledBy = new(m.Call)
		}
	case "cloudformation.CreateStack", "cloudformation.UpdateStack", "cloudformation.CreateChangeSet":
		for _, policy := range []string{"Retain", "RetainExceptOnCreate"} {
			if m.template.mentions(policy) {
				m.retains, m.retainedIn = policy, m.template
			}
		}
	case "cloudformation.DescribeStacks":
		stack := gjson.GetBytes(m.Reply, "Stacks.0")
		name := stack.Get("StackName").Str
		last := r.seen[name]
		if last.startedAt != m.startedAt {
			last.before = last.status
		}
		m.status, m.before = stack.Get("StackStatus").Str, last.before
		m.rolledBack = m.rolledBack || strings.HasPrefix(m.status, "UPDATE_ROLLBACK")
		r.seen[name] = sighting{m.status, m.before, m.startedAt}
	}
}

func (m moment) showsOutputs() bool {
	return m.Operation == "cloudformation.DescribeStacks" && gjson.GetBytes(m.Reply, "Stacks.0.Outputs.0").Exists()
}
