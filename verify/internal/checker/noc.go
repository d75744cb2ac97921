package checker

import (
	"fmt"
	"slices"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/internal/machine"
	"github.com/tilewright/tilewright/ir"
)

// counter stands for the transfers of a thread that the same barriers wait for.
type counter struct {
	machine.Transfer        // only what barriers look at, and the last Op
	left, landed     *fence // nil if none is in flight
}

// fence is the barrier, perhaps yet to come, that ends one side of some transfers.
type fence struct {
	epoch   uint32
	source  bool // it is enough that they have left
	counter *counter
}

// barrier names what a user calls to get the fence.
func (f *fence) barrier() string {
	name := [...]string{machine.Read: "ReadBarrier", machine.Write: "WriteBarrier", machine.Atomic: "AtomicBarrier"}[f.counter.Kind]
	switch {
	case f.counter.Posted && f.source:
		name = "the flush of posted writes"
	case f.counter.Posted:
		return "a transfer that is not posted, and its barrier,"
	case f.source:
		name = "Flush or WriteBarrier"
	}
	if f.counter.ID != 0 {
		return fmt.Sprintf("%s (on NoC %d, for all or for transaction id %d)", name, f.counter.NoC, f.counter.ID)
	}
	return fmt.Sprintf("%s (on NoC %d)", name, f.counter.NoC)
}

// nocUse is the state of a core's interface to one NoC.
type nocUse struct {
	thread *thread
	op     *ir.Op
	linked *ir.Op    // the multicast that has left it linked
	to     chip.Rect // its receivers
}

func (t *thread) counterFor(tr *machine.Transfer) *counter {
	for _, n := range t.counters {
		if n.Kind == tr.Kind && n.NoC == tr.NoC && n.Posted == tr.Posted && n.ID == tr.ID {
			return n
		}
	}
	t.counters = append(t.counters, &counter{Transfer: machine.Transfer{Kind: tr.Kind, NoC: tr.NoC, Posted: tr.Posted, ID: tr.ID}})
	return t.counters[len(t.counters)-1]
}

// fencesFor gives the fences of a new transfer's source and target.
func (t *thread) fencesFor(tr *machine.Transfer) (source, target *fence) {
	n := t.counterFor(tr)
	if n.Op = tr.Op; n.landed == nil {
		n.landed = &fence{epoch: never, counter: n}
	}
	if tr.Kind != machine.Write {
		return n.landed, n.landed
	}
	if n.left == nil {
		n.left = &fence{epoch: never, source: true, counter: n}
	}
	return n.left, n.landed
}

func (t *thread) hasTransfersInFlight() bool {
	for _, n := range t.counters {
		if n.landed != nil {
			return true
		}
	}
	return false
}

// Barrier ends the transfers that it covers. A flush ends only their reading of the source.
func (c *Checker) Barrier(m *machine.Thread, barrier machine.Barrier) {
	t := c.threads[m.ID]
	c.useNoC(t, barrier.NoC)
	for _, n := range t.counters {
		if n.landed == nil || !barrier.Covers(&n.Transfer) {
			continue
		}
		if n.left != nil {
			n.left.epoch, n.left = t.now().epoch, nil
		}
		if !barrier.Flush && !n.Posted {
			n.landed.epoch, n.landed = t.now().epoch, nil
		}
	}
}

// Issue checks a transfer as accesses that last from now until its barrier.
func (c *Checker) Issue(tr *machine.Transfer) {
	t := c.threads[tr.Thread.ID]
	c.useNoC(t, tr.NoC)
	c.checkLink(t, tr)
	signals := tr.To.Region.Semaphore != nil
	source := access{op: tr.Op, stamp: stamp{t.id, t.clock.at(t.id)}}
	if !signals {
		source.stamp = t.now()
	}
	target, from, to := source, tr.From, tr.To
	source.fence, target.fence = t.fencesFor(tr)
	if tr.Kind == machine.Read {
		source.vague, target.vague = t.Vague.Far, t.Vague.Near
		from, to = wholeIf(source.vague, false, from), c.checkHeld(t, to, true, target.vague)
	} else if source.vague, target.vague = t.Vague.Near, t.Vague.Far; from.Region != nil {
		from = c.checkHeld(t, from, false, source.vague)
	}

	sightings := c.sightingsFor(t, tr, source.fence)
	source.seen = sightings.ofSource()
	if from.Region != nil && from.Region.Semaphore == nil {
		c.read(t, from, &source)
	} else if from.Region != nil {
		c.readSemaphore(t, from, &source)
	}
	if !tr.Multicast {
		target.seen = sightings.ofTarget(0)
		c.arrive(t, tr, to, &target, source.seen)
		return
	}
	i := 0
	for to := range tr.Targets() {
		target.seen = sightings.ofTarget(i)
		c.arrive(t, tr, to, &target, source.seen)
		i++
	}
}

// arrive checks a transfer at one of its targets.
func (c *Checker) arrive(t *thread, tr *machine.Transfer, to machine.Span, a *access, left *sighting) {
	if tr.From.Region != nil && !t.Vague.Near && !t.Vague.Far {
		if from, to := tr.From.Storage(), to.Storage(); from == to {
			return // it changes nothing
		} else if from.Overlaps(to) {
			c.blame(tr.Op)
			c.fault(t, diag.OverlappingCopy, "this copies %v onto itself, %d bytes away", from, to.Offset-from.Offset).
				WithFix("copy by way of other memory")
		}
	}
	switch {
	case to.Region.Semaphore == nil:
		c.write(t, wholeIf(a.vague && tr.Kind != machine.Read, false, to), a, tr)
	case tr.Kind == machine.Atomic:
		c.increment(t, c.semaphoreOf(to), a, tr.Value)
	default:
		c.store(t, c.semaphoreOf(to), &store{access: *a, value: tr.Word(), left: left}, tr)
	}
}

// follows reports whether a transfer's write lands after an earlier one to the same bytes, by taking the same channel.
func (t *thread) follows(earlier, a *access, tr *machine.Transfer) bool {
	if tr == nil || earlier.fence == nil || earlier.thread != t.id {
		return false
	}
	n := earlier.fence.counter
	return tr.Kind == machine.Write && n.Kind == machine.Write && n.NoC == tr.NoC && earlier.seen.sameStream(a.seen)
}

// useNoC checks that only one of a core's movers uses a NoC: each compares the NoC's counters with counts of its own.
func (c *Checker) useNoC(t *thread, noc int) {
	switch use := &t.core.nocs[noc]; use.thread {
	case t:
	case nil:
		use.thread, use.op = t, t.Op()
	default:
		culprit, op, other, otherOp := t, t.Op(), use.thread, use.op
		if t.Kernel.NoC == noc && other.Kernel.NoC != noc {
			culprit, op, other, otherOp = other, otherOp, culprit, op
		}
		c.faultAt(culprit, op, diag.SharedNoC, "both of a core's data-movement kernels use NoC %d, so their barriers can wait for ever", noc).
			WithNote(otherOp.Pos, "the %v uses it here", other.Kind).WithFix("keep each kernel to its own NoC")
	}
}

const closeLink = "close it first, with a multicast to the same receivers that is not linked"

func (c *Checker) checkLink(t *thread, tr *machine.Transfer) {
	use := &t.core.nocs[tr.NoC]
	if use.linked != nil && (!tr.Multicast || tr.Receivers != use.to) {
		c.fault(t, diag.LinkedMulticast, "this is sent while a linked multicast is open, which stops the NoC").
			WithNote(use.linked.Pos, "linked here").WithFix(closeLink)
	}
	if use.linked = nil; tr.Linked {
		use.linked, use.to = tr.Op, tr.Receivers
	}
}

// checkDrained checks that a kernel leaves nothing in flight: firmware does not wait for it.
func (c *Checker) checkDrained(t *thread) {
	for _, n := range t.counters {
		open := n.landed
		if n.Posted {
			open = n.left
		}
		if open != nil {
			c.faultAt(t, n.Op, diag.InFlightAtExit, "this transfer may still be in flight when the kernel ends").
				WithFix("call %s before the end", open.barrier())
		}
	}
	if i := slices.IndexFunc(t.core.nocs[:], func(use nocUse) bool { return use.thread == t && use.linked != nil }); i >= 0 {
		c.faultAt(t, t.core.nocs[i].linked, diag.LinkedMulticast, "this linked multicast is still open when the kernel ends").WithFix(closeLink)
	}
}
