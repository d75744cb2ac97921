package checker

import (
	"slices"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/internal/machine"
	"github.com/tilewright/tilewright/ir"
)

// waiter is a semaphore as one of the threads that wait for it may yet find it.
type waiter struct {
	*thread
	semaphore *semaphore
	eras      []*era // from the oldest that may not be over
	floor     uint32 // the value has surely reached this in the first of them

	waits  []wait   // those that a later update could still spoil
	last   stamp    // of any wait
	claims []uint32 // by thread: what the thread has taken its waits to prove
	proved []threadID
	doubt  *doubt
}

type wait struct {
	stamp
	op      *ir.Op
	value   uint32
	atLeast bool
}

func (w *wait) endsAt(value uint32) bool { return value == w.value || w.atLeast && value > w.value }

// begin starts an era. If the waiter itself has made the store, the others are over.
func (w *waiter) begin(st *store, own bool) {
	if own || w.Exited() {
		w.eras, w.floor, st = w.eras[:0], st.value, &store{value: st.value}
	}
	w.eras = append(w.eras, newEra(st, st.value))
}

func (w *waiter) add(sender threadID, inc increment) {
	if e := w.eras[len(w.eras)-1]; !w.Exited() {
		e.chains, e.total, e.last = extend(e.chains, sender, inc), e.total+inc.by, inc.op
	}
}

// reach drops the eras that cannot end a wait, and reports whether there is one left.
// The wait may end in the first that can, so it proves no more than that.
func (w *waiter) reach(wait *wait) (passed []*era, ok bool) {
	first := 0
	for i, e := range slices.Backward(w.eras[1:]) {
		if w.after(&e.store.access) {
			first, w.floor = i+1, e.store.value
			break
		}
	}
	for i := first; i < len(w.eras); i++ {
		if i > first {
			w.floor = w.eras[i].store.value
		}
		if w.eras[i].total >= uint64(wait.value) && (wait.atLeast || w.floor <= wait.value) {
			passed, w.eras = w.eras[first+1:i+1], w.eras[i:]
			return passed, true
		}
	}
	return nil, false
}

// SemaphoreWait orders a wait after just those updates without which it could not have ended.
func (c *Checker) SemaphoreWait(m *machine.Thread, span machine.Span, value uint32, atLeast bool) {
	t, s := c.threads[m.ID], c.semaphoreOf(span)
	w := s.waiters[slices.IndexFunc(s.waiters, func(w *waiter) bool { return w.thread == t })]
	wait := wait{t.now(), m.Op(), value, atLeast}
	passed, ok := w.reach(&wait)
	if !ok {
		c.skipped(t, wait.op, s, value)
		return
	}
	for _, e := range passed {
		e.store.seen.add(wait.stamp)
		e.store.left.add(wait.stamp)
	}
	if n := len(passed); n > 0 {
		epochs := c.vectorOf(t)
		passed[n-1].store.clock.addTo(epochs)
		t.hear(epochs)
	}
	e := w.eras[0]
	c.countOn(w, e, &wait)
	if w.floor = max(w.floor, value); len(w.eras) == 1 && e.total == uint64(value) {
		s.drained[slotOf(m)] = wait.stamp
	}
	c.checkStays(w, &wait)
	w.remember(wait)
}

func (c *Checker) vectorOf(t *thread) []uint32 {
	epochs := make([]uint32, len(c.byID))
	t.clock.addTo(epochs)
	return epochs
}

// remember keeps the last wait for an exact value, and the waits for at least a value that no later one exceeds.
// An update that is ordered after those is ordered after the rest, or harmless to them.
func (w *waiter) remember(latest wait) {
	w.waits = append(slices.DeleteFunc(w.waits, func(earlier wait) bool {
		if earlier.atLeast {
			return earlier.value <= latest.value
		}
		return !latest.atLeast
	}), latest)
	w.last = latest.stamp
}

// checkStays checks that no update so far can take away a wait's value before the waiter has seen it.
func (c *Checker) checkStays(w *waiter, wait *wait) {
	for i, e := range w.eras {
		switch {
		case i > 0 && !wait.endsAt(e.store.value):
			c.skipped(w.thread, wait.op, w.semaphore, wait.value).WithNote(e.store.op.Pos, "this sets it to %d, and may come first", e.store.value)
		case !wait.endsAt(uint32(e.total)):
			c.skipped(w.thread, wait.op, w.semaphore, wait.value).WithNote(e.last.Pos, "this takes it to %d, and may come first", e.total)
		default:
			continue
		}
		return
	}
}

// checkWaitsOver checks that an update is ordered after each wait whose value it takes away.
func (c *Checker) checkWaitsOver(t *thread, w *waiter, value uint32) {
	for i := range w.waits {
		if wait := &w.waits[i]; !wait.endsAt(value) && !t.clock.knows(wait.stamp) {
			c.skipped(w.thread, wait.op, w.semaphore, wait.value).WithNote(t.Op().Pos, "%v changes it to %d here, and may come first", t, value)
		}
	}
}

// checkMissed looks at a thread that waits for ever, to see whether its value came and went.
func (c *Checker) checkMissed(t *thread) {
	if span, value, atLeast, ok := t.AwaitedSemaphore(); ok {
		for _, w := range c.semaphoreOf(span).waiters {
			if wait := (wait{op: t.Op(), value: value, atLeast: atLeast}); w.thread == t {
				if _, ok := w.reach(&wait); ok {
					c.checkStays(w, &wait)
				}
			}
		}
	}
}

func (c *Checker) skipped(t *thread, wait *ir.Op, s *semaphore, value uint32) *diag.Diagnostic {
	return c.faultAt(t, wait, diag.SemaphoreSkip, "%s can go past %d before this wait sees it, and then the wait never ends", s.Region.Name, value).
		WithFix("make the next update wait for an answer to this one, or count upwards and use SemaphoreWaitMin")
}
