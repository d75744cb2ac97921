package checker

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/internal/machine"
	"github.com/tilewright/tilewright/ir"
)

const (
	unpackSlot = 2
	handOver   = "each use of DST is Acquire, math, Commit, and then Wait, packs, Release"
)

// dst is what the checker knows of a core's DST.
type dst struct {
	acquired, awaited   *ir.Op // while math, or pack, holds a section
	filling             slots
	committed, released int
	sections            [2]section // by turn
	broken              bool
	stalls              []clock // where pack has passed a stall that unpack has not
	stalled             bool    // unpack has passed one
}

// slots are the ops that last wrote each slot.
type slots [chip.DSTTiles]*ir.Op

type section struct {
	slots
	commit              *ir.Op
	committed, released clock
}

// DST checks the order of the hand-over, and orders math and pack by it.
func (c *Checker) DST(m *machine.Thread, action machine.DSTAction) {
	t := c.threads[m.ID]
	switch d := t.core.dst; action {
	case machine.Acquire:
		if d.acquired != nil {
			c.disorder(t, t.Op(), "DST is acquired again without a Commit").WithNote(d.acquired.Pos, "acquired here")
		}
		reused := d.committed // the turn before last, unless there is just one section
		if t.Kernel.FullSync {
			reused++
		}
		t.join(&d.sections[reused%2].released)
		d.acquired, d.filling = t.Op(), slots{}
	case machine.Commit:
		if d.acquired == nil {
			c.disorder(t, t.Op(), "DST is committed without an Acquire")
		}
		s := &d.sections[d.committed%2]
		s.slots, s.commit, s.committed = d.filling, t.Op(), *t.tell()
		d.acquired, d.committed = nil, d.committed+1
	case machine.Await:
		if d.awaited != nil {
			c.disorder(t, t.Op(), "DST is waited for again without a Release").WithNote(d.awaited.Pos, "waited for here")
		}
		t.join(&d.sections[d.released%2].committed)
		d.awaited = t.Op()
	case machine.Release:
		if d.awaited == nil {
			c.disorder(t, t.Op(), "DST is released without a Wait")
		}
		d.sections[d.released%2].released = *t.tell()
		d.awaited, d.released = nil, d.released+1
	}
}

// disorder reports only a core's first fault of the hand-over, since the rest follow from it.
func (c *Checker) disorder(t *thread, op *ir.Op, message string) *diag.Diagnostic {
	if t.core.dst.broken {
		return &diag.Diagnostic{}
	}
	t.core.dst.broken = true
	return c.faultAt(t, op, diag.DSTOrder, "%s", message).WithFix(handOver)
}

// Slot checks that a thread holds DST, and that what it reads there has been written.
func (c *Checker) Slot(m *machine.Thread, slot int, use machine.SlotUse) {
	t := c.threads[m.ID]
	d, op := t.core.dst, m.Op()
	writer := &d.filling[slot]
	switch {
	case t.Kind == chip.Pack && d.awaited == nil:
		c.disorder(t, op, "this packs DST without a Wait, so math may not have finished with it")
	case t.Kind == chip.Pack:
		writer = &d.sections[d.released%2].slots[slot]
	case d.acquired == nil:
		c.disorder(t, op, "this uses DST without an Acquire, so the packer may not have finished with it")
	}
	switch {
	case d.broken:
	case *writer == nil && (use == ir.SlotIn || use == ir.SlotInOut):
		c.fault(t, diag.DSTUnwritten, "this reads DST slot %d, which nothing has written since Acquire", slot).
			WithFix("write the slot first: nothing in DST outlives a Release")
	case *writer != nil && use == ir.SlotSum && op.Def == ttkernel.MulTiles && !op.BoolAttr(ttkernel.AccumulateAttr):
		c.fault(t, diag.DSTAccumulate, "this adds its product to what DST slot %d already holds", slot).
			WithNote((*writer).Pos, "written here").WithFix("use another slot, or say that you mean it, with MulAddTiles")
	}
	if use != ir.SlotIn {
		*writer = op
	}
}

// Compute orders math after the unpacker's reading of its operands. The unpacker runs ahead, so it learns nothing.
func (c *Checker) Compute(m *machine.Thread, _ int, fed bool) {
	if t := c.threads[m.ID]; fed {
		t.join(t.core.threads[unpackSlot].tell())
	}
}

// Stall orders the unpacker after the packs that come before it in the kernel.
func (c *Checker) Stall(m *machine.Thread) {
	t := c.threads[m.ID]
	if d := t.core.dst; t.Kind == chip.Pack {
		d.stalls = append(d.stalls, *t.tell())
	} else {
		t.join(&d.stalls[0])
		d.stalls, d.stalled = d.stalls[1:], true
	}
}

func (c *Checker) checkHandedOver(t *thread) {
	switch d := t.core.dst; {
	case t.Kind == chip.Math && d.acquired != nil:
		c.disorder(t, d.acquired, "DST is acquired here, and never committed")
	case t.Kind == chip.Pack && d.awaited != nil:
		c.disorder(t, d.awaited, "DST is waited for here, and never released")
	}
}

func (c *Checker) checkLastSection(t *thread) {
	if d := t.core.dst; t.Kind == chip.Math && d.committed > d.released {
		c.disorder(t, d.sections[d.released%2].commit, "DST is committed here, and never waited for and released")
	}
}
