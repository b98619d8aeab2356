package sim

import (
	"container/heap"
	"sync"
	"sync/atomic"
	"time"
)

// tick is how long a step lasts when nothing slows it down. It is the precision of AWS's timestamps.
const tick = time.Millisecond

// Config sets how a Scheduler keeps time.
type Config struct {
	// Clock is the real time.
	Clock func() time.Time
	// Pace is the real time that a step takes. With zero, steps never wait for the clock.
	Pace time.Duration
	// Shuffle, if set, ranks tasks that are due at the same moment. Otherwise they keep their order.
	Shuffle func() int
	// Lock is held by whoever calls the Scheduler.
	Lock sync.Locker
}

// Scheduler holds the tasks that are under way.
type Scheduler struct {
	config  Config
	ready   queue // may run now, whatever the clock says
	timed   queue // may run once the clock reaches them
	running *Task
	queued  int
	// workers are the coroutines that exist, and spare those of them that have no task.
	workers map[*worker]struct{}
	spare   []*worker

	// patient are the tasks in AwaitQuiet, stepping counts those in Step, and latest is the time of the last to run.
	patient  []*Task
	stepping int
	latest   time.Time

	// runs is raised at the start of each Run.
	runs Signal

	// away are the calls out that tasks wait for.
	away          []*call
	grace, waited time.Duration
	absences      int
	abandoned     atomic.Bool
}

// New returns an idle Scheduler.
func New(config Config) *Scheduler {
	return &Scheduler{config: config, workers: map[*worker]struct{}{}, grace: grace}
}

// Now is the running task's time, or the clock's between tasks.
func (s *Scheduler) Now() time.Time {
	if s.running != nil {
		return s.running.at
	}
	return s.config.Clock()
}

// Running returns the task that is running, or nil between tasks.
func (s *Scheduler) Running() *Task { return s.running }

// Idle reports whether no task is under way.
func (s *Scheduler) Idle() bool { return len(s.workers) == 0 && len(s.ready) == 0 }

// Go starts a task. Its body first runs inside Run.
func (s *Scheduler) Go(body func(*Task)) {
	s.enqueue(&s.ready, &Task{scheduler: s, body: body}, s.Now())
}

// Run advances every task as far as it can go without waiting for the clock, a Signal or a
// slow call out.
func (s *Scheduler) Run() {
	defer s.dismissSpare()
	s.waited = 0
	s.wakeReturned()
	s.runs.Raise()
	for !s.abandoned.Load() {
		t := s.next()
		if t == nil {
			return
		}
		s.advance(t)
	}
	s.stop()
}

// Abandon gives up every task, for good. It alone needs no lock: the Run that is under way, or else
// the next, frees what they hold.
func (s *Scheduler) Abandon() { s.abandoned.Store(true) }

func (s *Scheduler) stop() {
	for w := range s.workers {
		w.stop()
	}
	clear(s.workers)
	s.ready, s.timed, s.away, s.patient = nil, nil, nil, nil
}

func (s *Scheduler) advance(t *Task) {
	if t.worker == nil {
		s.assign(t)
	}
	alive := false
	// Deferred, so that a task that panics does not stay the running one.
	defer func() {
		s.running = nil
		if !alive {
			delete(s.workers, t.worker)
		} else if t.worker.task == nil {
			s.spare = append(s.spare, t.worker)
		}
	}()
	s.running = t
	_, alive = t.worker.resume()
}

func (s *Scheduler) next() *Task {
	if len(s.ready) == 0 && s.stepping == 0 && len(s.away) == 0 {
		for _, t := range s.patient {
			s.enqueue(&s.ready, t, s.latest)
		}
		s.patient = nil
	}
	from := &s.ready
	if len(s.ready) == 0 {
		if len(s.timed) == 0 || s.timed[0].due.After(s.config.Clock()) {
			return nil
		}
		from = &s.timed
	}
	t := heap.Pop(from).(*Task)
	if t.at = t.due; t.at.After(s.latest) {
		s.latest = t.at
	}
	return t
}

func (s *Scheduler) enqueue(q *queue, t *Task, due time.Time) {
	s.queued++
	t.due, t.rank = due, s.queued
	if s.config.Shuffle != nil {
		t.rank = s.config.Shuffle()
	}
	t.queue = q
	heap.Push(q, t)
}
