// Package checker watches one run of the machine, and finds what could go wrong on any other schedule.
// docs/design.md has the argument for why one run is enough.
package checker

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/internal/machine"
)

// Checker is a machine.Monitor for one run of a program.
type Checker struct {
	machine.Unmonitored
	findings
	plan   *launch.Plan
	strict bool // a multicast flag says nothing of the multicast data before it

	// A run assumes the best of the future. What proves it wrong is noted, and the next run assumes less.
	lessons, learned *Lessons
	mistaken         bool

	buffers []*shadow // by region; they outlive a launch

	launch  *machine.Launch
	threads []*thread // by the machine's ID
	byID    []*thread
	cores   []*core // by the machine's Index
	waiters []*waiter
	updates int // of semaphores, so far
}

// Lessons are what a run has shown about the program's future.
type Lessons struct {
	rewritten map[place]bool     // buffers that a launch writes after it has read them
	late      map[place][]*chain // increments that could have ended a wait that came before them
}

// place is a region in a launch, on a core unless it is a buffer.
type place struct{ launch, region, core int }

// New makes a checker. Lessons come from the last run of the same program, if there was one.
func New(program *machine.Program, strict bool, lessons *Lessons) *Checker {
	if lessons == nil {
		lessons = &Lessons{rewritten: map[place]bool{}}
	}
	return &Checker{
		plan: program.Plan, strict: strict, buffers: make([]*shadow, 1+len(program.Plan.Buffers)),
		lessons: lessons, learned: &Lessons{lessons.rewritten, map[place][]*chain{}},
	}
}

// Lessons is nil if all that the run assumed came true. If not, its faults are real, but it has proved nothing.
func (c *Checker) Lessons() *Lessons {
	if c.mistaken {
		return c.learned
	}
	return nil
}

// Launch starts afresh: all of the launch before has ended.
func (c *Checker) Launch(l *machine.Launch, threads []*machine.Thread) {
	c.launch, c.cores, c.byID, c.waiters = l, make([]*core, c.plan.Chip.Grid().Count()), nil, nil
	c.threads = make([]*thread, len(threads))
	firsts, all := make([]threadID, len(c.cores)), make([]thread, len(threads))
	for i, m := range threads {
		if c.cores[m.Core.Index] == nil {
			firsts[m.Core.Index] = threadID(len(c.byID))
			c.byID = append(c.byID, make([]*thread, threadsPerCore)...)
		}
		t, first := &all[i], firsts[m.Core.Index]
		*t = thread{Thread: m, id: first + threadID(slotOf(m)), core: c.coreOf(m.Core), clock: clock{first: first}, told: true}
		if t.now(); t.Kind == chip.Unpack {
			t.core.dst = &dst{}
		}
		c.threads[i], c.byID[t.id], t.core.threads[slotOf(m)] = t, t, t
	}
}

func (c *Checker) coreOf(m *machine.Core) *core {
	if c.cores[m.Index] == nil {
		n := len(c.launch.Regions) - len(c.buffers)
		c.cores[m.Index] = &core{shadows: make([]*shadow, n), rings: make([]*ring, n), semaphores: make([]*semaphore, n)}
	}
	return c.cores[m.Index]
}

// local is the index of a region that is not a buffer in a core's tables.
func (c *Checker) local(region *machine.Region) int { return region.ID - len(c.buffers) }

// Exit checks what a thread leaves behind.
func (c *Checker) Exit(m *machine.Thread) {
	t := c.threads[m.ID]
	if t.Kind&chip.Movers != 0 {
		c.checkDrained(t)
	} else {
		c.checkHandedOver(t)
	}
}

// Rest ends a launch in which no thread can move any more.
func (c *Checker) Rest(l *machine.Launch) {
	finished, unproved := true, false
	for _, t := range c.threads {
		finished = finished && t.Exited()
		if reason := t.GaveUp(); reason != nil {
			unproved = true
			c.add(t, reason)
		}
	}
	for _, t := range c.threads {
		if finished {
			c.checkLeftovers(t)
			c.checkLastSection(t)
		} else if !unproved {
			c.checkMissed(t)
		}
	}
	if finished {
		c.checkPostedLanded()
	}
	c.confirmSuspects()
	c.settleBuffers(unproved)
	if finished || unproved {
		c.checkOutputs(l.Index == len(c.plan.Launches)-1)
	}
}
