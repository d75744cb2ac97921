package checker

import (
	"fmt"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/internal/machine"
	"github.com/tilewright/tilewright/ir"
)

// ring is what the checker knows of a CB on one core.
type ring struct {
	*machine.CB
	back, front end
}

// end is the producer's or the consumer's side of a ring.
type end struct {
	*side
	thread       *thread
	held         int // pages from the pointer on
	taken, given *ir.Op
	retaken      *ir.Op  // the first call made while pages were still held
	clocks       []clock // by page: when it was last handed to the other end
}

// side is the words for one end.
type side struct {
	rule                               diag.Rule
	role, take, took, gives, gave, use string
}

var (
	producer = &side{diag.CBUnreserved, "producer", "ReserveBack", "reserved", "pushes", "pushed", "writes"}
	consumer = &side{diag.CBUnwaited, "consumer", "WaitFront", "waited for", "pops", "popped", "reads"}
)

func (c *Checker) ringOf(t *thread, region *machine.Region) *ring {
	r := &t.core.rings[c.local(region)]
	if *r == nil {
		*r = &ring{CB: t.Core.CB(region.CB.Index), back: end{side: producer}, front: end{side: consumer}}
	}
	return *r
}

// CB orders a wait after the push of its last page, and a reserve after the pop of it. Later ones might not have come yet.
func (c *Checker) CB(m *machine.Thread, action machine.CBAction, cb *machine.CB, pages int) {
	t := c.threads[m.ID]
	r := c.ringOf(t, cb.Region)
	switch action {
	case machine.Reserve:
		c.take(t, r, &r.back, &r.front, cb.Back, pages)
	case machine.Wait:
		c.take(t, r, &r.front, &r.back, cb.Front, pages)
	case machine.Push:
		c.give(t, r, &r.back, r.Wrap(cb.Back+cb.Pages-pages), pages)
	case machine.Pop:
		c.give(t, r, &r.front, r.Wrap(cb.Front+cb.Pages-pages), pages)
	}
}

func (c *Checker) take(t *thread, r *ring, own, other *end, first, pages int) {
	if own.thread != t {
		c.claim(t, r, own)
	}
	if own.held > 0 && own.retaken == nil {
		own.retaken = t.Op()
	}
	if own.taken = t.Op(); pages > own.held {
		if own.held = pages; other.clocks != nil {
			t.join(&other.clocks[r.Wrap(first+pages-1)])
		}
	}
}

func (c *Checker) give(t *thread, r *ring, own *end, first, pages int) {
	if own.thread != t {
		c.claim(t, r, own)
	}
	if pages > own.held {
		own.explain(c.breach(t, r, own.rule, "this %s %s of %s, but the thread has %s %d", own.gives, diag.Count(pages, "page"), r.Region.Name, own.took, own.held))
	}
	if pages > 0 && t.hasTransfersInFlight() {
		c.checkQuiet(t, r, own, first, min(pages, r.Pages-first))
	}
	if own.clocks == nil {
		own.clocks = make([]clock, r.Pages)
	}
	for i := range pages {
		own.clocks[r.Wrap(first+i)] = *t.tell()
	}
	own.held, own.given = max(own.held-pages, 0), t.Op()
}

func (c *Checker) claim(t *thread, r *ring, own *end) {
	if own.thread == nil {
		own.thread = t
		return
	}
	d := c.breach(t, r, diag.CBShared, "%s has two %ss on one core, but each thread keeps a pointer of its own", r.Region.Name, own.role).
		WithFix("give each thread a CB of its own")
	if op := own.last(); op != nil {
		d.WithNote(op.Pos, "the %v is its %s too", own.thread.Kind, own.role)
	}
}

func (e *end) last() *ir.Op {
	if e.taken != nil {
		return e.taken
	}
	return e.given
}

// breach reports a misuse of a ring. What follows from it on that ring is no news.
func (c *Checker) breach(t *thread, r *ring, rule diag.Rule, format string, args ...any) *diag.Diagnostic {
	s := c.shadowOf(r.pages(t, 0, r.Pages).Storage())
	if s.abandoned && c.known[finding{rule, t.Op().Pos, t.Kind}] == nil && c.found.Err() != nil && rule != diag.CBShared {
		return &diag.Diagnostic{}
	}
	s.abandoned = true
	return c.fault(t, rule, format, args...)
}

func (e *end) explain(d *diag.Diagnostic) {
	if e.taken != nil {
		d.WithNote(e.taken.Pos, "last %s here", e.took)
	}
	if e.given != nil {
		d.WithNote(e.given.Pos, "last %s here, which ends the use of those pages and of pointers to them", e.gave)
	}
	d.WithFix("call %s first, for all the pages: calls do not add up", e.take)
}

func (r *ring) pages(t *thread, first, pages int) machine.Span {
	return machine.Span{Region: r.Region, Core: t.Core, Offset: first * r.PageSize, Size: pages * r.PageSize}
}

// checkQuiet checks that the thread's own transfers have done with some pages that it hands over.
// It may push pages that it is still sending, since the consumer only reads them too.
func (c *Checker) checkQuiet(t *thread, r *ring, own *end, first, pages int) {
	check := func(a *access, does string) {
		if a.fence != nil && a.thread == t.id && !t.after(a) {
			c.blame(a.op)
			c.fault(t, diag.MissingBarrier, "this %s pages of %s while a transfer that %s them is in flight", own.gives, r.Region.Name, does).
				WithNote(a.op.Pos, "the transfer starts here").WithFix("call %s first", a.fence.barrier())
		}
	}
	span := r.pages(t, first, pages).Storage()
	c.shadowOf(span).visit(span.Offset, span.Size, func(seg *segment) {
		check(&seg.write, "writes")
		for i := 0; own == &r.front && i < len(seg.reads); i++ {
			check(&seg.reads[i], "reads")
		}
	})
}

// checkHeld checks that a thread touches only those pages of its core's CBs that it holds.
// It gives the span back; if the address is vague, all that the access is allowed to touch.
func (c *Checker) checkHeld(t *thread, span machine.Span, write, vague bool) machine.Span {
	if span.Region.CB == nil {
		return wholeIf(vague, true, span)
	}
	r := c.ringOf(t, span.Region)
	back, front := r.back.heldBy(t), r.front.heldBy(t)
	switch {
	case vague && (back > 0 && front > 0 || r.Back+back > r.Pages || r.Front+front > r.Pages):
		return span.Whole(true)
	case vague && back > 0:
		return r.pages(t, r.Back, back)
	case vague && front > 0:
		return r.pages(t, r.Front, front)
	case t.Kind == chip.Unpack && t.core.dst.stalled && r.back.thread != nil && r.back.thread.Kind == chip.Pack:
		return span // it may read what pack has yet to push, and only a race is wrong
	case !vague && (r.covers(r.Back, back, span) || r.covers(r.Front, front, span)):
		return span
	}
	own, pointer, verb := &r.front, r.Front, consumer.use
	if write {
		verb = producer.use
	}
	if write && front == 0 || back > 0 {
		own, pointer = &r.back, r.Back
	}
	held := "no page"
	if n := own.heldBy(t); n > 0 {
		held = fmt.Sprintf("only %s of %d bytes, from page %d on", diag.Count(n, "page"), r.PageSize, pointer)
	}
	d := c.breach(t, r, own.rule, "this %s %v, but the thread has %s %s", verb, span, own.took, held)
	if own.explain(d); t.Kind == chip.Pack && r.front.thread != nil && r.front.thread.Kind == chip.Unpack {
		d.WithFix("the unpacker runs ahead of the packer: accumulate in DST, or pop, reserve and push in each round")
	}
	return span
}

func (e *end) heldBy(t *thread) int {
	if e.thread != t {
		return 0
	}
	return e.held
}

// covers reports whether a span lies in so many pages from the first, which may go on round the end.
func (r *ring) covers(first, pages int, span machine.Span) bool {
	offset := span.Offset - first*r.PageSize
	if offset < 0 {
		offset += r.Region.Size
	}
	return offset+span.Size <= pages*r.PageSize || pages == r.Pages
}

func wholeIf(vague, near bool, span machine.Span) machine.Span {
	if vague {
		return span.Whole(near)
	}
	return span
}

// checkLeftovers warns of pages that would block the kernels if they ran for longer.
func (c *Checker) checkLeftovers(t *thread) {
	for _, r := range t.core.rings {
		switch {
		case r == nil || r.Resident || r.Over != "":
		case r.back.thread == t && r.Pushed > 0 && r.front.thread == nil:
			c.faultAt(t, r.back.given, diag.CBLeftover, "%s is given %s, but nothing waits for any: it would block after %d", r.Region.Name, diag.Count(r.Pushed, "page"), r.Pages).
				WithFix("consume them, or do not push them")
		case r.front.thread == t && r.front.held > 0:
			c.faultAt(t, r.front.taken, diag.CBLeftover, "the kernel ends without popping %s of %s that it waited for", diag.Count(r.front.held, "page"), r.Region.Name).
				WithFix("call PopFront, or declare that the pages stay, with cores.Resident(%d)", r.Index)
		case r.front.thread == t && r.Pushed > r.Popped && r.front.retaken != nil:
			c.faultAt(t, r.front.retaken, diag.CBLeftover, "this waits for pages of %s that the thread holds already, and the kernel never gets to the last %d",
				r.Region.Name, r.Pushed-r.Popped).WithFix("pop each block before waiting for the next")
		}
	}
}
