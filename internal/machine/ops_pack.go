package machine

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

func init() {
	define(table{
		ttkernel.PackTile:          compilePack,
		ttkernel.PackTileBlock:     does(packBlock),
		ttkernel.PackReconfigL1Acc: does(setAdding),
		ttkernel.UnpackStallOnPack: does(stallOnPack),
	})
}

// compilePack ignores the op's index unless it is out of order, as the packer does.
func compilePack(c *compiler, op *ir.Op) {
	outOfOrder := op.BoolAttr("out_of_order")
	c.emit(op, func(t *Thread, in *instr) bool {
		cb, ok := t.cb(in, 1)
		switch {
		case !ok || !t.undone():
			return false
		case outOfOrder:
			return t.pack(t.int(in, 0), cb, t.int(in, 2))
		}
		return t.packNext(t.int(in, 0), cb)
	})
}

func packBlock(t *Thread, in *instr) bool {
	cb, ok := t.cb(in, 1)
	n, counted := t.count(in, 2)
	ok = ok && counted && t.undone()
	for i := 0; ok && i < n; i++ {
		ok = t.packNext(t.int(in, 0)+i, cb)
	}
	return ok
}

func (t *Thread) packNext(slot int, cb *CB) bool {
	cb.packed++
	return t.pack(slot, cb, cb.packed-1)
}

func (t *Thread) pack(slot int, cb *CB, index int) bool {
	if t.setup().adding {
		if cb.Format.IsBlock() || cb.Format.IsInteger() {
			return t.fail(diag.Unsupported, "the packer can add to f32, bf16 and f16, but CB %d holds %v", cb.Index, cb.Format)
		}
		t.tileAt(cb, cb.Back, index, false) // it reads the page first
	}
	dst, slotOK := t.slot(slot, ir.SlotIn)
	page, pageOK := t.backTile(cb, index)
	if !slotOK || !pageOK || !t.maskSuits(slot) || !t.meets(slot, ir.SlotIn, cb.Format) {
		return false
	}
	if dst == nil {
		return true
	}
	engine := t.Core.engine
	if t.setup().mask != chip.PerElement {
		dst = engine.Masked(dst, t.setup().mask)
	}
	if t.setup().adding {
		engine.PackAdding(page, dst)
	} else {
		engine.Pack(page, dst)
	}
	return true
}

// maskSuits fails if the packer would lose part of a slot's result, or let through the rubbish around it.
func (t *Thread) maskSuits(slot int) bool {
	held := t.contentOf(slot)
	if !held.written || held.grain == t.setup().mask {
		return true
	}
	t.fail(diag.MissingInit, "slot %d holds %v, but the packer is set to keep %v", slot, held.grain, t.setup().mask)
	t.fault.WithFix("pack a reduction by a constant slot number, or apart from other tiles; with inits of your own, put reduce_uninit after its pack and before any other")
	return false
}

func setAdding(t *Thread, in *instr) bool {
	flag := t.int(in, 0)
	t.setup().adding = flag == 1
	return flag == 0 || flag == 1 || t.fail(diag.BadOperand, "the packer's accumulation is switched by 0 or 1, not %d", flag)
}

func stallOnPack(t *Thread, _ *instr) bool {
	stalls := &t.Core.feed.stalls
	switch {
	case t.Kind == chip.Pack:
		*stalls++
	case *stalls == 0:
		return false
	default:
		*stalls--
	}
	t.machine.monitor.Stall(t)
	return true
}
