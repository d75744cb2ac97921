package checker

import (
	"fmt"
	"math"
	"slices"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/internal/machine"
)

// semaphore is what the checker knows of a semaphore on one core.
//
// Increments commute, so they may come in any order. A store must be ordered with every other update.
// A semaphore's life is therefore the same row of eras on every schedule: a store, then some increments.
type semaphore struct {
	machine.Span
	value      uint32               // once every update so far has landed
	store      access               // the last
	increments []access             // since then: the last of each sender
	drained    [moversPerCore]stamp // waits that could not have ended before all of those had landed
	reads      []access             // by transfers that send its value
	waiters    []*waiter

	foreseen, late []*chain // see Lessons
}

// store is a local store or a remote write.
type store struct {
	access
	clock clock
	value uint32
	left  *sighting // of a write's source
}

func (s *semaphore) String() string { return fmt.Sprintf("%s of core %v", s.Region.Name, s.Core.Core) }

func (c *Checker) semaphoreOf(span machine.Span) *semaphore {
	core := c.coreOf(span.Core)
	s := &core.semaphores[c.local(span.Region)]
	if *s == nil {
		*s = &semaphore{Span: span, value: uint32(span.Region.Semaphore.Initial), foreseen: c.lessons.late[c.placeOf(span)]}
		for _, t := range core.threads[:moversPerCore] {
			if t != nil && t.MayWaitFor(span.Region) {
				w := &waiter{thread: t, semaphore: *s, floor: (*s).value, eras: []*era{newEra(nil, (*s).value)}}
				(*s).waiters, c.waiters = append((*s).waiters, w), append(c.waiters, w)
			}
		}
	}
	return *s
}

// SemaphoreSet checks a local store.
func (c *Checker) SemaphoreSet(m *machine.Thread, span machine.Span, value uint32) {
	t := c.threads[m.ID]
	c.store(t, c.semaphoreOf(span), &store{access: access{stamp: t.now(), op: m.Op()}, value: value}, nil)
}

// store checks and records a store. If it is a transfer's, that is given.
func (c *Checker) store(t *thread, s *semaphore, st *store, tr *machine.Transfer) {
	if !t.after(&s.store) && !t.follows(&s.store, &st.access, tr) {
		c.unordered(t, s, "sets", &s.store, "sets")
	}
	c.checkIncrementsLanded(t, s, "sets")
	if st.value != s.value {
		c.checkUnread(t, s)
	}
	st.clock = *t.tell()
	s.value, s.store, s.increments, s.drained = st.value, st.access, s.increments[:0], [moversPerCore]stamp{}
	for _, w := range s.waiters {
		c.checkWaitsOver(t, w, st.value)
		w.begin(st, t == w.thread && tr == nil)
	}
}

func (c *Checker) increment(t *thread, s *semaphore, a *access, by uint32) {
	if by == 0 {
		return
	}
	if by > math.MaxUint32-s.value { // it counts down, so it does not commute with waits as the others do
		c.store(t, s, &store{access: *a, value: s.value + by}, &machine.Transfer{Kind: machine.Atomic})
		return
	}
	if !t.after(&s.store) {
		c.unordered(t, s, "increments", &s.store, "sets")
	}
	c.checkUnread(t, s)
	if s.isDrainedFor(t) {
		s.increments = s.increments[:0]
	}
	if i := slices.IndexFunc(s.increments, func(b access) bool { return b.fence.counter == a.fence.counter }); i >= 0 {
		s.increments[i] = *a
	} else {
		s.increments = append(s.increments, *a)
	}
	s.value, s.drained = s.value+by, [moversPerCore]stamp{}

	c.updates++
	inc := increment{clock: *t.tell(), serial: c.updates, order: t.Issued(), op: a.op, by: uint64(by)}
	late := s.foreseen != nil || s.late != nil
	for _, w := range s.waiters {
		c.checkWaitsOver(t, w, s.value)
		if !w.allows(&inc) && !s.foresaw(t.id, &inc) {
			c.mistaken, late = true, true
		}
		w.add(t.id, inc)
	}
	if late {
		s.late = extend(s.late, t.id, inc)
		c.learned.late[c.placeOf(s.Span)] = s.late
	}
}

func (c *Checker) readSemaphore(t *thread, span machine.Span, a *access) {
	s := c.semaphoreOf(span)
	if !t.after(&s.store) {
		c.unordered(t, s, "sends", &s.store, "sets")
	}
	c.checkIncrementsLanded(t, s, "sends")
	s.reads = t.addRead(s.reads, a)
}

func (s *semaphore) isDrainedFor(t *thread) bool {
	return slices.ContainsFunc(s.drained[:], func(wait stamp) bool { return wait.epoch != 0 && t.clock.knows(wait) })
}

func (c *Checker) checkIncrementsLanded(t *thread, s *semaphore, does string) {
	for i := 0; i < len(s.increments) && !s.isDrainedFor(t); i++ {
		if !t.after(&s.increments[i]) {
			c.unordered(t, s, does, &s.increments[i], "increments")
		}
	}
}

func (c *Checker) checkUnread(t *thread, s *semaphore) {
	for i := range s.reads {
		if !t.after(&s.reads[i]) {
			c.unordered(t, s, "changes", &s.reads[i], "sends")
		}
	}
	s.reads = s.reads[:0]
}

func (c *Checker) unordered(t *thread, s *semaphore, does string, earlier *access, did string) {
	if earlier.thread == t.id {
		c.fault(t, diag.MissingBarrier, "this %s %v while a transfer that %s it is in flight", does, s, did).
			WithNote(earlier.op.Pos, "the transfer starts here").WithFix("call %s first", earlier.fence.barrier())
		return
	}
	c.fault(t, diag.SemaphoreRace, "this %s %v, and nothing orders that with another thread that %s it", does, s, did).
		WithNote(earlier.op.Pos, "%v %s it here", c.byID[earlier.thread], did).
		WithFix("reset a semaphore after waiting for all its updates, and before the signal that allows the next")
}

// checkPostedLanded checks that a wait has seen each posted increment. Nothing else keeps one out of the next launch.
func (c *Checker) checkPostedLanded() {
	for _, core := range c.cores {
		for i := 0; core != nil && i < len(core.semaphores); i++ {
			if s := core.semaphores[i]; s != nil && s.drained == [moversPerCore]stamp{} {
				for _, inc := range s.increments {
					if inc.fence.counter.Posted {
						c.faultAt(c.byID[inc.thread], inc.op, diag.InFlightAtExit, "this posted increment of %v may still be in flight when the launch ends", s).
							WithFix("have that core wait for all its increments, or do not post them")
					}
				}
			}
		}
	}
}
