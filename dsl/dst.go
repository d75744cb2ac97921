package dsl

import (
	"github.com/samber/lo"

	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// DST is the compute engine and its registers, which hold a tile in each slot.
//
// Math fills the slots between Acquire and Commit; the packer drains them between Wait and Release.
// Tiles of a CB are counted from its front. Inits and format changes are added by Build.
type DST struct{ k *Kernel }

func (d *DST) use() *Kernel {
	if d == nil {
		d = &DST{}
	}
	return d.k.use()
}

// call records an op. Each operand is a CB or an Integer.
func (d *DST) call(def *ir.OpDef, operands ...Integer) *ir.Op {
	k := d.use()
	values := make([]*ir.Value, len(operands))
	for i, operand := range operands {
		cb, isCB := operand.(CB)
		switch row := def.Operands[i]; {
		case isCB && !row.Types.Contains(ir.I32):
			values[i] = k.cb(cb)
		case isCB && (row.Role == ir.SrcA || row.Role == ir.SrcB): // a C++ call, which takes its index
			k.cb(cb)
			values[i] = k.b.Const(cb.spec.Index)
		default:
			values[i] = k.integer(operand)
		}
	}
	return k.b.Op(def, values)
}

func (d *DST) then(def *ir.OpDef, operands ...Integer) *DST {
	d.call(def, operands...)
	return d
}

// Acquire waits until math may have the slots. They start empty.
func (d *DST) Acquire() *DST { return d.then(ttkernel.TileRegsAcquire) }

// Commit hands the slots from math to the packer.
func (d *DST) Commit() *DST { return d.then(ttkernel.TileRegsCommit) }

// Wait waits until the packer has the slots.
func (d *DST) Wait() *DST { return d.then(ttkernel.TileRegsWait) }

// Release empties the slots and hands them back to math.
func (d *DST) Release() *DST { return d.then(ttkernel.TileRegsRelease) }

// Pack stores a slot in the next reserved page of a CB, in the CB's format.
func (d *DST) Pack(slot Integer, to CB) *DST { return d.then(ttkernel.PackTile, slot, to, 0) }

// PackAt stores a slot in any of the reserved pages of a CB.
func (d *DST) PackAt(slot Integer, to CB, page Integer) *DST {
	d.call(ttkernel.PackTile, slot, to, page).Attrs.Set("out_of_order", ir.Bool(true))
	return d
}

// PackBlock stores so many slots in the next reserved pages of a CB.
func (d *DST) PackBlock(firstSlot Integer, to CB, count Integer) *DST {
	return d.then(ttkernel.PackTileBlock, firstSlot, to, count)
}

// Accumulate says whether packs from here on add to what their pages hold. It starts off.
// It takes CBs of f32, bf16 or f16, and rounds each sum to that format.
func (d *DST) Accumulate(on bool) *DST {
	return d.then(ttkernel.PackReconfigL1Acc, lo.Ternary(on, 1, 0))
}

// AccumulateIf is Accumulate for a condition that the device computes.
func (d *DST) AccumulateIf(on Cond) *DST {
	k := d.use()
	k.b.PackReconfigL1Acc(k.b.Cast(arith.ExtUI, k.unwrap(on.traced), ir.I32))
	return d
}

// StallOnPack holds the unpacker back until the packer has reached this point. A push and a wait do that too, and more.
func (d *DST) StallOnPack() *DST { return d.then(ttkernel.UnpackStallOnPack) }
