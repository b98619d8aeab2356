package sim

import (
	"container/heap"
	"time"
)

// Task is one thread of work. Its methods may be called only from its own body.
type Task struct {
	scheduler *Scheduler
	body      func(*Task)
	// worker is nil until the task first runs.
	worker *worker

	at    time.Time
	due   time.Time
	rank  int
	queue *queue
	index int
}

// Now is the task's virtual time.
func (t *Task) Now() time.Time { return t.at }

// SkipTo moves the task's time on, unless it is already there.
func (t *Task) SkipTo(at time.Time) {
	if at.After(t.at) {
		t.at = at
	}
}

// Step lets one step of time pass, during which other tasks run.
func (t *Task) Step() {
	s := t.scheduler
	if s.config.Pace == 0 {
		s.enqueue(&s.ready, t, t.at.Add(tick))
	} else {
		s.enqueue(&s.timed, t, t.at.Add(s.config.Pace))
	}
	s.stepping++
	t.pause()
	s.stepping--
}

// AwaitQuiet blocks until every other task has ended or waits. All that wait so go on at the same moment.
func (t *Task) AwaitQuiet() {
	t.scheduler.patient = append(t.scheduler.patient, t)
	t.pause()
}

// Await blocks until done holds. It looks again each time that signal is raised.
func (t *Task) Await(signal *Signal, done func() bool) {
	for !done() {
		signal.waiting = append(signal.waiting, t)
		t.pause()
	}
}

// AwaitUntil is Await with a deadline on the real clock. It reports whether done holds.
func (t *Task) AwaitUntil(deadline time.Time, signal *Signal, done func() bool) bool {
	for !done() {
		if !t.at.Before(deadline) {
			return false
		}
		signal.waiting = append(signal.waiting, t)
		t.scheduler.enqueue(&t.scheduler.timed, t, deadline)
		t.pause()
		signal.forget(t)
	}
	return true
}

func (t *Task) wake() {
	s := t.scheduler
	if t.queue != nil {
		heap.Remove(t.queue, t.index)
	}
	at := s.Now()
	if at.Before(t.at) {
		at = t.at
	}
	s.enqueue(&s.ready, t, at)
}

// AwaitRun blocks until the next Run. It is how a task polls what cannot raise a Signal for it,
// such as work under another lock.
func (t *Task) AwaitRun() {
	runs := &t.scheduler.runs
	runs.waiting = append(runs.waiting, t)
	t.pause()
}
