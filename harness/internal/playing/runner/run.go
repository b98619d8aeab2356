package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"sync"
	"time"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/formatter"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenario"
)

const (
	suiteName = "parity"
	// unlimited replaces Ginkgo's time limits. Each call and wait has its own,
	// and clean-up on AWS must outlast an interrupt; a second one abandons it.
	unlimited = 1000 * time.Hour
)

// Perform is what a spec does with its scenario. An error ends the whole run.
type Perform func(context.Context, *scenario.Definition) (result.Scenario, error)

// Config describes a run.
type Config struct {
	Scenarios []*scenario.Definition
	// Procs is how many processes share the scenarios.
	Procs int
	// Seed, unless it is 0, shuffles the scenarios.
	Seed int64
	// Rank, if set, has a container run sooner the higher it ranks the scenarios in it.
	Rank func(*scenario.Definition) int
	// Briefing is JSON that the other processes get from [Briefing].
	Briefing []byte
	// Abandon ends at a second interrupt, when clean-up is no longer waited for.
	Abandon context.Context
	// Perform runs in any of the processes.
	Perform Perform
	// Finished runs in the first process, for one result at a time. An error
	// ends the run.
	Finished func(result.Scenario) error
}

// ErrInterrupted ends a run when it, or one of its processes, is told to stop or is killed.
var ErrInterrupted = errors.New("interrupted")

// Run runs the scenarios, and returns the error that ended them early, if any.
// It can be called once in a process.
func Run(ctx context.Context, config Config) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	if IsWorker() {
		runUnlessAbandoned(ctx, config, connectToParent(ctx, cancel))
		return nil
	}
	shared := &sharedQueue{ctx: ctx, cancel: cancel, finished: config.Finished, unclaimed: scenario.ByID(config.Scenarios)}
	var workers sync.WaitGroup
	for range min(config.Procs, len(config.Scenarios)) - 1 {
		workers.Go(func() { superviseWorker(ctx, shared, config) })
	}
	runUnlessAbandoned(ctx, config, shared)
	workers.Wait()
	shared.close()
	return context.Cause(ctx)
}

func runUnlessAbandoned(ctx context.Context, config Config, queue queue) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		runSpecs(ctx, config, queue)
	}()
	select {
	case <-done:
	case <-config.Abandon.Done():
	}
}

func runSpecs(ctx context.Context, config Config, queue queue) {
	chosen := map[string]*scenario.Definition{}
	var files []*scenario.Definition
	for _, definition := range config.Scenarios {
		chosen[definition.ID] = definition
		if definition.IsFile() {
			files = append(files, definition)
		}
	}
	rankOf = config.Rank
	specFor = func(declared *scenario.Definition) func(ginkgo.SpecContext) {
		definition := chosen[declared.ID]
		if definition == nil || definition.File != declared.File {
			return nil
		}
		return func(ginkgo.SpecContext) {
			if queue.claim(definition.ID) {
				queue.handIn(performOrReport(ctx, config.Perform, definition))
			}
		}
	}
	ginkgo.Describe("scenario files", func() {
		for _, file := range files {
			ginkgo.It(file.ID, specFor(file))
		}
	})

	// Ginkgo's own report has no room for seven outcomes, so it is not shown.
	formatter.ColorableStdOut = io.Discard
	suite, reporter := ginkgo.GinkgoConfiguration()
	suite.Timeout, suite.GracePeriod = unlimited, unlimited
	suite.RandomSeed, suite.RandomizeAllSpecs = config.Seed, config.Seed != 0
	reporter.Succinct = true
	ginkgo.RunSpecs(ignoredVerdict{}, suiteName, suite, reporter)
}

// performOrReport ends the run at a panic of the harness itself. Ginkgo would recover it, and tell only its own report.
func performOrReport(ctx context.Context, perform Perform, definition *scenario.Definition) (finished result.Scenario, fatal error) {
	defer func() {
		if cause := recover(); cause != nil {
			finished = definition.Result()
			finished.Outcome, finished.Reason = result.Error, fmt.Sprint("a bug in the harness: ", cause)
			fatal = errors.New(finished.Reason)
			debug.PrintStack()
		}
	}()
	return perform(ctx, definition)
}

// ignoredVerdict takes Ginkgo's verdict. The results decide the exit code.
type ignoredVerdict struct{}

func (ignoredVerdict) Fail() {}
