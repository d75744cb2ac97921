package checker

import (
	"fmt"
	"math/bits"

	"github.com/tilewright/tilewright/internal/machine"
	"github.com/tilewright/tilewright/ir"
)

// thread is what the checker knows of one of the machine's threads.
type thread struct {
	*machine.Thread
	id       threadID
	core     *core
	clock    clock
	told     bool // another thread may have this clock, so the next thing that happens needs a new epoch
	counters []*counter
	streams  []*stream
}

// core is what the checker knows of a core.
type core struct {
	threads    [threadsPerCore]*thread
	shadows    []*shadow    // by region
	rings      []*ring      // by region
	semaphores []*semaphore // by region
	dst        *dst
	nocs       [2]nocUse
}

func slotOf(t *machine.Thread) int { return bits.TrailingZeros8(uint8(t.Kind)) }

func (t *thread) String() string { return fmt.Sprintf("the %v of core %v", t.Kind, t.Core.Core) }

// now is the stamp of something that the thread does. Epochs pass only when they must,
// so that signals sent one after another carry the same clock.
func (t *thread) now() stamp {
	epoch := &t.clock.near[t.id-t.clock.first]
	if t.told {
		if t.told = false; *epoch == never-1 {
			t.Exhaust()
		} else {
			*epoch++
		}
	}
	return stamp{t.id, *epoch}
}

// tell gives the thread's clock, for another to join.
func (t *thread) tell() *clock {
	t.told = true
	return &t.clock
}

// join orders the thread after a clock of its own core.
func (t *thread) join(other *clock) {
	t.now()
	t.clock.join(other)
}

// hear makes a whole vector the clock of a mover. The vector must hold all that it knew.
func (t *thread) hear(epochs []uint32) {
	own, heard := &t.clock.heard[t.id-t.clock.first], &hearsay{epochs: epochs}
	if *own != nil {
		heard.version = (*own).version + 1
	}
	*own = heard
	copy(t.clock.near[:], epochs[t.clock.first:])
}

// access is a read or a write of some memory. The zero access is before everything.
type access struct {
	stamp           // when it was made, or for a transfer, started
	op    *ir.Op    // nil if there is no access
	fence *fence    // for a transfer: the barrier that ends it
	seen  *sighting // for a transfer: waits that prove it has ended
	vague bool      // its place depends on data, so it may not touch this memory at all
}

// ended is when the access's own thread knew that it was over.
func (a *access) ended() stamp {
	if a.fence != nil {
		return stamp{a.thread, a.fence.epoch}
	}
	return a.stamp
}

// after reports whether an access is over by now, on every schedule.
func (t *thread) after(a *access) bool {
	return t.clock.knows(a.ended()) || a.seen != nil && a.seen.knownTo(&t.clock)
}
