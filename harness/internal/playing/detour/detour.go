package detour

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
)

// Way is one other way. Its text is kept in results.
type Way string

// The ways.
const (
	NamesInReads      Way = "names-in-reads"
	NamesInChanges    Way = "names-in-changes"
	PathStyle         Way = "path-style"
	MisnamedTopic     Way = "misnamed-topic"
	MisnamedQueue     Way = "misnamed-queue"
	RejectedParameter Way = "rejected-parameter"
	GateWithHandle    Way = "gate-with-handle"
	NamedParameters   Way = "named-parameters"
	// These three stand in for a rejected parameter, as the three above do for a failing topic.
	FIFOTopicForParameter     Way = "fifo-topic-for-parameter"
	MisnamedTopicForParameter Way = "misnamed-topic-for-parameter"
	MisnamedQueueForParameter Way = "misnamed-queue-for-parameter"
)

// Instead says what scenarios do when they take the way.
func (w Way) Instead() string {
	return map[Way]string{
		NamesInReads:      "read stacks by name",
		NamesInChanges:    "change stacks by name",
		PathStyle:         "give path-style URLs",
		MisnamedTopic:     "fail with a topic that has a dot in its name",
		MisnamedQueue:     "fail with a FIFO queue that lacks its suffix",
		RejectedParameter: "fail with a parameter that breaks its own pattern",
		GateWithHandle:    "wait on a handle, and signal its URL",
		NamedParameters:   "give each parameter a name",

		FIFOTopicForParameter:     "fail with a FIFO topic that lacks its suffix",
		MisnamedTopicForParameter: "fail with a topic that has a dot in its name",
		MisnamedQueueForParameter: "fail with a FIFO queue that lacks its suffix",
	}[w]
}

// document is a request, a reply or a part of one.
type document = map[string]any

// Detour serves one play.
type Detour struct {
	target  *target.Target
	ways    []Way
	unknown *result.Refusal

	// taken has the ways that the play has needed, and last what they did to the latest request.
	taken []Way
	last  struct {
		ways    []Way
		members document
	}
	deleted  map[string]bool // by stack id
	buckets  map[string]bool // those whose URLs were changed
	imported map[string]bool // by logical id
	standIns standIns
}

// New gives a detour that takes these ways wherever they apply. Unknown, which may
// be nil, is how the target refuses an operation that it lacks.
func New(t *target.Target, ways []Way, unknown *result.Refusal) *Detour {
	return &Detour{
		target: t, ways: ways, unknown: unknown,
		deleted: map[string]bool{}, buckets: map[string]bool{}, imported: map[string]bool{}, standIns: newStandIns(),
	}
}

// Took reports whether the play has needed a way.
func (d *Detour) Took(way Way) bool { return slices.Contains(d.taken, way) }

func (d *Detour) offers(way Way) bool { return slices.Contains(d.ways, way) }

func (d *Detour) take(way Way) {
	if !d.Took(way) {
		d.taken = append(d.taken, way)
	}
	if !slices.Contains(d.last.ways, way) {
		d.last.ways = append(d.last.ways, way)
	}
}

// Send makes a call. Polling says that it is one look of a wait.
func (d *Detour) Send(ctx context.Context, request sdkcall.Request, polling bool) (sdkcall.Reply, error) {
	d.last.ways, d.last.members = nil, document{}
	if d.isSignalToGate(request) {
		return d.signalHandle(ctx, request)
	}
	if len(d.ways) > 0 && (strings.HasPrefix(request.Operation, "cloudformation.") || request.Operation == "s3.PutObject") {
		d.noteRequest(request)
		for member, written := range request.Input {
			if sent := d.rewrite(written); !reflect.DeepEqual(sent, written) {
				d.last.members[member] = sent
			}
		}
	}
	reply, err := d.sendByName(ctx, request, polling)
	if err == nil && len(d.buckets)+len(d.standIns.written) > 0 {
		reply = d.turnBack(document(reply)).(document)
	}
	return reply, err
}

// rewrite gives a copy of a part of a request. Any text may be a template, or hold the URL of one.
func (d *Detour) rewrite(part any) any {
	switch part := part.(type) {
	case string:
		return d.toPathStyle(d.withStandIns(part))
	case []any:
		sent := slices.Clone(part)
		for i := range sent {
			sent[i] = d.rewrite(sent[i])
		}
		return sent
	case document:
		sent := maps.Clone(part)
		for key := range sent {
			sent[key] = d.rewrite(sent[key])
		}
		return sent
	}
	return part
}

// send makes the call with the members that have been changed.
func (d *Detour) send(ctx context.Context, request sdkcall.Request) (sdkcall.Reply, error) {
	if len(d.last.members) == 0 {
		return d.target.Clients.Do(ctx, request)
	}
	return d.call(ctx, request.Operation, d.asSent(request.Input))
}

func (d *Detour) asSent(input document) document {
	sent := maps.Clone(input)
	maps.Copy(sent, d.last.members)
	return sent
}

func (d *Detour) call(ctx context.Context, operation string, input document) (sdkcall.Reply, error) {
	request, err := sdkcall.Named(operation, input)
	if err != nil {
		return nil, err
	}
	return d.target.Clients.Do(ctx, request)
}

// turnBack undoes, in a part of a reply, what the ways did to the requests.
func (d *Detour) turnBack(part any) any {
	switch part := part.(type) {
	case string:
		return d.standIns.templateAsWritten(d.swapURLStyles(part))
	case []any:
		part = slices.DeleteFunc(part, d.standIns.isAboutAddedHandle)
		for i := range part {
			part[i] = d.turnBack(part[i])
		}
		return part
	case document:
		for key := range part {
			part[key] = d.turnBack(part[key])
		}
		d.standIns.turnBack(part)
		d.dropGivenName(part)
	}
	return part
}

// Amend makes the record of the latest call, whose place counts from 1, show what was really sent.
func (d *Detour) Amend(call *result.Call, input document, place int) {
	for _, way := range d.last.ways {
		call.Ways = append(call.Ways, string(way))
	}
	if len(d.last.members) > 0 {
		call.Input = result.JSON(d.asSent(input))
	}
	d.standIns.placeClash(place)
}

// Lacks reports whether a refusal is the target's own way to say that it lacks the operation.
func (d *Detour) Lacks(operation string, failure *sdkcall.Failure) bool {
	return d.unknown.Fits(operation, failure.Code, failure.Message, failure.HTTPStatus)
}
