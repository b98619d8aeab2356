package sim

import (
	"iter"
	"runtime"
)

// worker is a coroutine that runs one task after another. A new coroutine costs more than most tasks do.
type worker struct {
	// task is nil between tasks.
	task   *Task
	resume func() (struct{}, bool)
	yield  func(struct{}) bool
	stop   func()
}

// assign gives a task a spare worker, or else a new one.
func (s *Scheduler) assign(t *Task) {
	if last := len(s.spare) - 1; last >= 0 {
		t.worker, s.spare = s.spare[last], s.spare[:last]
	} else {
		t.worker = new(worker)
		t.worker.resume, t.worker.stop = iter.Pull(t.worker.work)
		s.workers[t.worker] = struct{}{}
	}
	t.worker.task = t
}

// dismissSpare ends the workers that have no task, so that an idle Scheduler holds no goroutine.
func (s *Scheduler) dismissSpare() {
	for _, w := range s.spare {
		w.stop()
		delete(s.workers, w)
	}
	s.spare = nil
}

func (w *worker) work(yield func(struct{}) bool) {
	defer absorbStop()
	w.yield = yield
	growStack(false)
	for more := true; more; more = yield(struct{}{}) {
		w.task.body(w.task)
		w.task = nil
	}
}

// stopped unwinds the body of a task that was abandoned.
type stopped struct{}

func (t *Task) pause() {
	if !t.worker.yield(struct{}{}) {
		panic(stopped{})
	}
}

func absorbStop() {
	if cause := recover(); cause != nil && cause != (stopped{}) {
		panic(cause)
	}
}

// growStack enlarges a new coroutine's stack while it is still empty. Left alone, the runtime copies
// it several times as a task goes deeper, which profiles show as a tenth of an operation.
//
//go:noinline
func growStack(touch bool) {
	if touch { // The frame has room for this, though it never runs.
		var room [10 << 10]byte
		runtime.KeepAlive(&room)
	}
}
