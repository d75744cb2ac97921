package checker

import (
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/internal/machine"
)

// maxSwept bounds the bytes that the proof visits for accesses that could be anywhere in one buffer.
const maxSwept = 1 << 32

// Access checks a load, a store, or the unpacker's or the packer's use of a tile.
func (c *Checker) Access(m *machine.Thread, span machine.Span, write bool) {
	t := c.threads[m.ID]
	a := access{stamp: t.now(), op: m.Op(), vague: m.Vague.Near}
	if span = c.checkHeld(t, span, write, a.vague); write {
		c.write(t, span, &a, nil)
	} else {
		c.read(t, span, &a)
	}
}

func (c *Checker) shadowOf(storage machine.Span) *shadow {
	region := storage.Region
	var s **shadow
	if storage.Core == nil {
		s = &c.buffers[region.ID]
	} else {
		s = &c.coreOf(storage.Core).shadows[c.local(region)]
	}
	if *s == nil {
		*s = newShadow(region, unwritten)
		if c.isFixed(region) || region.Buffer != nil && region.Buffer.Role == launch.Input {
			(*s).initially = written
		}
	}
	return *s
}

func (c *Checker) isFixed(region *machine.Region) bool {
	return region == c.launch.Zeros || region.Buffer != nil && region.Buffer.Role == launch.Constant
}

func (c *Checker) read(t *thread, span machine.Span, a *access) {
	partial := span.Region.CB != nil && span.Region.CB.Partial
	span = span.Storage()
	s := c.shadowOf(span)
	if a.vague {
		c.doubtBounds(t, span, span.Core != nil || s.initially != written)
	}
	if s.initially == written && !s.written && (s.skipped || !c.lessons.rewritten[c.placeOf(span)]) {
		s.skipped = true
		return
	}
	if s.abandoned || a.vague && c.sweepsTooMuch(t, s) {
		return
	}
	least := written
	s.visit(span.Offset, span.Size, func(seg *segment) {
		least = min(least, seg.content)
		if !t.after(&seg.write) {
			c.conflict(t, span, a, "reads", &seg.write, "writes")
		}
		seg.reads = t.addRead(seg.reads, a)
	})
	switch {
	case least == written || partial || a.vague:
	case least == perhapsWritten:
		c.watch = true
		c.fault(t, diag.UnprovedBounds, "whether this part of %s has been written depends on data", span.Region.Name)
	default:
		c.reportUnwritten(t, span)
	}
}

// addRead keeps only the reads that a later write must be checked against.
func (t *thread) addRead(reads []access, a *access) []access {
	kept := 0
	for i := range reads {
		earlier := &reads[i]
		endsFirst := earlier.fence == a.fence && a.fence != nil && earlier.seen.sameStream(a.seen)
		if !endsFirst && !t.after(earlier) {
			reads[kept] = *earlier
			kept++
		}
	}
	return append(reads[:kept], *a)
}

// write checks and records a write. If it is a transfer's, that is given.
func (c *Checker) write(t *thread, span machine.Span, a *access, tr *machine.Transfer) {
	span = span.Storage()
	s := c.shadowOf(span)
	if !s.written {
		if s.skipped {
			c.mistaken, c.learned.rewritten[c.placeOf(span)] = true, true
		}
		if s.written = !c.isFixed(span.Region); !s.written {
			c.fault(t, diag.BadAddress, "%s cannot be written", span.Region.Name)
			return
		}
	}
	content := written
	if a.vague {
		content = perhapsWritten
		c.doubtBounds(t, span, true)
		if s.abandoned || c.sweepsTooMuch(t, s) {
			return
		}
	}
	s.visit(span.Offset, span.Size, func(seg *segment) {
		if !t.after(&seg.write) && !t.follows(&seg.write, a, tr) && !s.abandoned {
			c.conflict(t, span, a, "writes", &seg.write, "writes")
		}
		for i := range seg.reads {
			if !t.after(&seg.reads[i]) && !s.abandoned {
				c.conflict(t, span, a, "writes", &seg.reads[i], "reads")
			}
		}
		seg.content, seg.write, seg.reads = max(seg.content, content), *a, seg.reads[:0]
	})
}

func (c *Checker) placeOf(span machine.Span) place {
	if span.Core == nil {
		return place{c.launch.Index, span.Region.ID, 0}
	}
	return place{c.launch.Index, span.Region.ID, span.Core.Index}
}

// doubtBounds reports an address that depends on data. The machine always checks that it lies in its region.
func (c *Checker) doubtBounds(t *thread, span machine.Span, needsWatching bool) {
	c.watch = c.watch || needsWatching
	if !c.fold(t, diag.UnprovedBounds, t.Op().Pos) {
		t.BlameData(c.fault(t, diag.UnprovedBounds, "where this touches %s depends on data, so it is not proved to be within bounds", span.Region.Name))
	}
}

func (c *Checker) sweepsTooMuch(t *thread, s *shadow) bool {
	if s.sweeps++; s.region.Buffer != nil && int64(s.sweeps)*int64(s.region.Size) > maxSwept {
		s.abandoned = true
		t.BlameData(c.fault(t, diag.UnprovedSynchronization, "too many accesses to %s depend on data to prove that none race", s.region.Name))
	}
	return s.abandoned
}

// conflict reports an access that is not ordered after an earlier one of the same bytes.
func (c *Checker) conflict(t *thread, span machine.Span, a *access, does string, earlier *access, did string) {
	other := c.byID[earlier.thread]
	switch {
	case a.vague || earlier.vague:
		c.shadowOf(span).abandoned = true
		t.BlameData(c.fault(t, diag.UnprovedSynchronization, "whether this races on %s depends on data", span.Region.Name)).
			WithNote(earlier.op.Pos, "%v %s it here", other, did)
	case c.blamed[earlier.op]:
	case other == t:
		c.fault(t, diag.MissingBarrier, "this %s %s while a transfer that %s it is in flight", does, span, did).
			WithNote(earlier.op.Pos, "the transfer starts here").WithFix("call %s first", earlier.fence.barrier())
	case c.blameWait(t, span, earlier):
	case earlier.fence != nil && t.clock.knows(earlier.stamp):
		c.fault(t, diag.Race, "this %s %s, but a transfer that %s it may still be in flight: the signal can overtake it", does, span, did).
			WithNote(earlier.op.Pos, "%v starts the transfer here", other).WithFix("%s", c.overtakingFix(earlier))
	default:
		c.fault(t, diag.Race, "this %s %s, and nothing orders that with another thread that %s it", does, span, did).
			WithNote(earlier.op.Pos, "%v %s it here", other, did).
			WithFix("give each thread memory of its own, or order them: a barrier and then a semaphore, or a new launch")
	}
}
