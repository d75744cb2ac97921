package dsl

import (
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
		if cb, ok := operand.(CB); ok && !def.Operands[i].Types.Contains(ir.I32) {
			values[i] = k.cb(cb)
		} else {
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

// CopyTile sets a slot to a tile of a CB.
func (d *DST) CopyTile(from CB, tile, slot Integer) *DST {
	return d.then(ttkernel.CopyTile, from, tile, slot)
}

// AddTiles sets a slot to the sum of two tiles.
func (d *DST) AddTiles(a, b CB, tileA, tileB, slot Integer) *DST {
	return d.then(ttkernel.AddTiles, a, b, tileA, tileB, slot)
}

// SubTiles sets a slot to the difference of two tiles.
func (d *DST) SubTiles(a, b CB, tileA, tileB, slot Integer) *DST {
	return d.then(ttkernel.SubTiles, a, b, tileA, tileB, slot)
}

// MulTiles adds the elementwise product of two tiles to a slot.
func (d *DST) MulTiles(a, b CB, tileA, tileB, slot Integer) *DST {
	return d.then(ttkernel.MulTiles, a, b, tileA, tileB, slot)
}

// MatmulTiles adds the matrix product of two tiles to a slot.
func (d *DST) MatmulTiles(a, b CB, tileA, tileB, slot Integer) *DST {
	return d.then(ttkernel.MatmulTiles, a, b, tileA, tileB, slot)
}
