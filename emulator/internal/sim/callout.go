package sim

import (
	"slices"
	"time"
)

// grace is how long calls out may keep the lock, in all, from one Run to the next. A call that ends
// within it takes no virtual time, so quick calls leave the order of tasks the same on every run.
const grace = 250 * time.Millisecond

// call is work that runs outside the lock.
type call struct {
	done     chan struct{}
	panicked any
	task     *Task
}

func (c *call) finished() bool {
	select {
	case <-c.done:
		return true
	default:
		return false
	}
}

// CallOut runs work that may be slow, such as a call to another process, and returns when it has
// finished. work must not touch what the lock guards.
//
// Unless it is quick, anything may happen meanwhile. A task lets others run, and goes on in the first
// Run after the work is done. Any other caller lets go of Config.Lock, which Absences counts.
func (s *Scheduler) CallOut(work func()) {
	c := &call{done: make(chan struct{}), task: s.running}
	go func() {
		defer close(c.done)
		defer func() { c.panicked = recover() }()
		work()
	}()
	switch {
	case s.waitBriefly(c):
	case c.task != nil:
		s.away = append(s.away, c)
		c.task.pause()
	default:
		s.config.Lock.Unlock()
		<-c.done
		s.config.Lock.Lock()
		s.absences++
		s.Run()
	}
	if c.panicked != nil {
		panic(c.panicked)
	}
}

// Absences counts the calls out that have let go of the lock.
func (s *Scheduler) Absences() int { return s.absences }

func (s *Scheduler) waitBriefly(c *call) (finished bool) {
	started, timer := time.Now(), time.NewTimer(s.grace-s.waited)
	defer timer.Stop()
	select {
	case <-c.done:
	case <-timer.C:
	}
	s.waited += time.Since(started)
	return c.finished()
}

// wakeReturned wakes the tasks whose calls out have finished.
func (s *Scheduler) wakeReturned() {
	s.away = slices.DeleteFunc(s.away, func(c *call) bool {
		finished := c.finished()
		if finished {
			c.task.wake()
		}
		return finished
	})
}
