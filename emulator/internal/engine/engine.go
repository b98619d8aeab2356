package engine

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/cfn-parity/cfn-parity/emulator/internal/cloud"
	"github.com/cfn-parity/cfn-parity/emulator/internal/dynamicref"
	"github.com/cfn-parity/cfn-parity/emulator/internal/eval"
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider/standin"
	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
	"github.com/cfn-parity/cfn-parity/emulator/internal/sim"
	"github.com/cfn-parity/cfn-parity/emulator/internal/transform"
	"github.com/cfn-parity/cfn-parity/internal/fault"
)

const (
	// MaxStacks is AWS's default quota of stacks in a region.
	MaxStacks = 2000
	// AWS remembers a deleted stack for 90 days. The count keeps memory level under constant churn.
	maxDeletedStacks  = 1000
	deletedStackLasts = 90 * 24 * time.Hour
)

// Services is what stacks need of the region's other services, apart from making resources.
type Services interface {
	dynamicref.Stores
	transform.Objects
	// ReadURL reads a template from S3. The refusal names the member of the request.
	ReadURL(member, url string) (string, error)
	HoldsObjects(bucket string) bool
	Notify(topicARN, subject, message string)
}

// Dispatcher is the region's resource types, and the handler of them all.
type Dispatcher interface {
	provider.Handler
	provider.Namer
	provider.Attributer
	Schema(typeName string) (*schema.Type, bool)
	// Missing reports whether a reference to a resource of that name must fail.
	Missing(typeName, name string) bool
	// Expect says that a resource is about to be created, so a reference to it is not to something made up.
	Expect(provider.Request)
	// Problems returns what a schema refuses in properties that are fully evaluated.
	Problems(t *schema.Type, properties map[string]any) []schema.Problem
}

// Config is what an Engine works with.
type Config struct {
	Env        *cloud.Env
	Services   Services
	Dispatcher Dispatcher
	Scheduler  *sim.Scheduler
	Faults     *fault.Set
	Outside    transform.Outside
	// Resources is what the Dispatcher works in, for the handlers of custom resources.
	Resources *provider.Region
	// StackOutput answers Fn::GetStackOutput.
	StackOutput func(eval.OutputReference) (string, error)
}

// Engine holds the stacks of one region of one account. It is not safe for concurrent use.
type Engine struct {
	env        *cloud.Env
	services   Services
	dispatcher Dispatcher
	standIns   Dispatcher
	scheduler  *sim.Scheduler
	faults     *fault.Set
	outside    transform.Outside
	resources  *provider.Region
	readOutput func(eval.OutputReference) (string, error)

	world, standInWorld world

	byID        map[string]*Stack
	byName      map[string]*Stack // those that are not deleted
	deleted     []*Stack          // oldest first
	lastDeleted map[string]*Stack // by name, the one that was deleted last
	made        int
	changeSets  map[string]*ChangeSet
	refactors   []*Refactor // oldest first
	detections  detections

	exports   map[string]Export
	importers map[string]map[*Stack]struct{}
	// owners are the stacks that hold custom-named resources, by type and name.
	owners map[provider.Key]*Stack
	// held counts what providers made and the engine has neither deleted nor let go of.
	held map[provider.Key]int
	// exchanges are the requests of custom resources that wait for a response, by key.
	exchanges map[string]*exchange
}

// New returns an Engine with no stacks.
func New(config Config) *Engine {
	e := &Engine{
		env: config.Env, services: config.Services, dispatcher: config.Dispatcher, scheduler: config.Scheduler, faults: config.Faults,
		standIns: standin.New(config.Env, config.Dispatcher), outside: config.Outside,
		readOutput: config.StackOutput, resources: config.Resources,

		byID:        map[string]*Stack{},
		byName:      map[string]*Stack{},
		lastDeleted: map[string]*Stack{},
		changeSets:  map[string]*ChangeSet{},
		exports:     map[string]Export{},
		importers:   map[string]map[*Stack]struct{}{},
		owners:      map[provider.Key]*Stack{},
		held:        map[provider.Key]int{},
		exchanges:   map[string]*exchange{},
	}
	e.world, e.standInWorld = world{e.services, e, e.dispatcher}, world{e.services, e, e.standIns}
	return e
}

// Stack finds a stack, or returns nil. A deleted stack answers only to its id.
func (e *Engine) Stack(nameOrID string) *Stack {
	if strings.HasPrefix(nameOrID, "arn:") {
		return e.byID[nameOrID]
	}
	return e.byName[nameOrID]
}

// Stacks lists every stack that is remembered, the newest first.
func (e *Engine) Stacks() []*Stack {
	return slices.SortedFunc(maps.Values(e.byID), func(a, b *Stack) int { return cmp.Compare(b.Serial, a.Serial) })
}

// FaultsLifted lets work that hangs look again at whether it may go on.
func (e *Engine) FaultsLifted() {
	for _, s := range e.Stacks() {
		s.changed.Raise()
	}
}

// retire frees a deleted stack's name, and forgets the oldest deleted stacks.
func (e *Engine) retire(s *Stack) {
	delete(e.byName, s.Name)
	e.deleted, e.lastDeleted[s.Name] = append(e.deleted, s), s
	for len(e.deleted) > maxDeletedStacks || s.Deleted.Sub(e.deleted[0].Deleted) > deletedStackLasts {
		oldest := e.deleted[0]
		delete(e.byID, oldest.ID)
		if e.lastDeleted[oldest.Name] == oldest {
			delete(e.lastDeleted, oldest.Name)
		}
		for _, c := range oldest.changeSets {
			delete(e.changeSets, c.ID)
		}
		e.deleted[0] = nil
		e.deleted = e.deleted[1:]
	}
}
