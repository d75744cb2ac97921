package dsl

import (
	"cmp"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/ttkernel"
)

// Grain is how many values a tile holds. A reduction gives a tile of some grain, and a broadcast of the same grain spreads it again.
type Grain = chip.Grain

// The grains.
const (
	PerRow    = chip.PerRow    // a value for each row, in the first column
	PerColumn = chip.PerColumn // a value for each column, in the first row
	PerTile   = chip.PerTile   // one value, in the top left corner
)

// CopyTile sets a slot to a tile of a CB.
func (d *DST) CopyTile(from CB, tile, slot Integer) *DST {
	return d.then(ttkernel.CopyTile, from, tile, slot)
}

// CopyBlock sets so many slots to as many tiles of a CB.
func (d *DST) CopyBlock(from CB, firstTile, firstSlot, count Integer) *DST {
	return d.then(ttkernel.CopyBlockMatmulPartials, from, firstTile, firstSlot, count)
}

// TransposeTile sets a slot to the transpose of a tile.
func (d *DST) TransposeTile(from CB, tile, slot Integer) *DST {
	return d.then(ttkernel.TransposeWHTile, from, tile, slot)
}

// BroadcastTile fills a slot with the values of a tile of some grain.
func (d *DST) BroadcastTile(grain Grain, from CB, tile, slot Integer) *DST {
	d.call(ttkernel.UnaryBcast, from, tile, slot).Attrs.Set("bcast_type", ttkernel.BcastFrom(d.grain(grain)))
	return d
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

// AddBroadcast is AddTiles for a second tile of some grain.
func (d *DST) AddBroadcast(grain Grain, a, b CB, tileA, tileB, slot Integer) *DST {
	return d.withBroadcast("add", grain, a, b, tileA, tileB, slot)
}

// SubBroadcast is SubTiles for a second tile of some grain.
func (d *DST) SubBroadcast(grain Grain, a, b CB, tileA, tileB, slot Integer) *DST {
	return d.withBroadcast("sub", grain, a, b, tileA, tileB, slot)
}

// MulBroadcast is MulTiles for a second tile of some grain. It too adds to its slot.
func (d *DST) MulBroadcast(grain Grain, a, b CB, tileA, tileB, slot Integer) *DST {
	return d.withBroadcast("mul", grain, a, b, tileA, tileB, slot)
}

func (d *DST) withBroadcast(operation string, grain Grain, operands ...Integer) *DST {
	op := d.call(ttkernel.BinaryBcast, operands...)
	op.Attrs.Set("eltwise_binary_type", ttkernel.BinaryTypes.Case(operation))
	op.Attrs.Set("bcast_type", ttkernel.BcastFrom(d.grain(grain)))
	return d
}

// AddToSlot sets a slot to slot + tile. The slot is first cut to the precision of the CB's format, or of TF32 if that is less.
func (d *DST) AddToSlot(from CB, tile, slot Integer) *DST {
	return d.reuse("add", "dest_to_srca", from, tile, slot)
}

// SubFromSlot sets a slot to slot - tile. See [DST.AddToSlot].
func (d *DST) SubFromSlot(from CB, tile, slot Integer) *DST {
	return d.reuse("sub", "dest_to_srca", from, tile, slot)
}

// SubSlotFrom sets a slot to tile - slot. See [DST.AddToSlot].
func (d *DST) SubSlotFrom(from CB, tile, slot Integer) *DST {
	return d.reuse("sub", "dest_to_srcb", from, tile, slot)
}

// MulSlotBy sets a slot to slot * tile. See [DST.AddToSlot].
func (d *DST) MulSlotBy(from CB, tile, slot Integer) *DST {
	return d.reuse("mul", "dest_to_srca", from, tile, slot)
}

func (d *DST) reuse(operation, way string, operands ...Integer) *DST {
	op := d.call(ttkernel.BinaryDestReuseTiles, operands...)
	op.Attrs.Set("eltwise_binary_type", ttkernel.BinaryTypes.Case(operation))
	op.Attrs.Set("reuse_type", ttkernel.ReuseTypes.Case(way))
	return d
}

// ReduceSum adds the sums of a tile's rows, columns or all its elements to a slot, which is empty or holds the sums so far.
//
// Each element is first multiplied by the scaler, a tile that holds one number throughout; PerTile multiplies twice.
// The slot is packed with zeros outside the grain. If other ops have changed it since, rely only on the grain.
func (d *DST) ReduceSum(grain Grain, from, scaler CB, tile, scalerTile, slot Integer) *DST {
	return d.reduce("reduce_sum", grain, from, scaler, tile, scalerTile, slot)
}

// ReduceMax is like [DST.ReduceSum] for the largest element. Its scaler must hold ones.
func (d *DST) ReduceMax(grain Grain, from, scaler CB, tile, scalerTile, slot Integer) *DST {
	return d.reduce("reduce_max", grain, from, scaler, tile, scalerTile, slot)
}

func (d *DST) reduce(kind string, grain Grain, operands ...Integer) *DST {
	op := d.call(ttkernel.ReduceTile, operands...)
	op.Attrs.Set("reduce_type", ttkernel.ReduceTypes.Case(kind))
	op.Attrs.Set("reduce_dim", ttkernel.ReduceTo(d.grain(grain)))
	return d
}

func (d *DST) grain(grain Grain) Grain {
	if grain < PerRow || grain > PerTile {
		d.use().fail(diag.BadOperand, "the grain must be dsl.PerRow, dsl.PerColumn or dsl.PerTile, not %d", uint8(grain))
		return PerTile
	}
	return grain
}

// MatmulTiles adds the matrix product of two tiles to a slot.
func (d *DST) MatmulTiles(a, b CB, tileA, tileB, slot Integer) *DST {
	return d.then(ttkernel.MatmulTiles, a, b, tileA, tileB, slot)
}

// BlockProduct is the shape, in tiles, of a product of two blocks. Each block lies row by row in its CB.
type BlockProduct struct {
	Rows, Inner, Cols int
	// Stride is the distance from one row of the right block to the next, if that is not Cols.
	Stride int
	// Transposed says that the right block is stored as its transpose: Cols rows of Inner tiles. It takes no Stride.
	Transposed bool
}

// MatmulBlock adds the product of two blocks to Rows x Cols slots, row by row.
// It unpacks fewer tiles than MatmulTiles would for the same result.
func (d *DST) MatmulBlock(a, b CB, firstA, firstB, firstSlot Integer, shape BlockProduct) *DST {
	stride := cmp.Or(shape.Stride, shape.Cols)
	if shape.Transposed {
		if stride = 1; shape.Stride != 0 {
			d.use().fail(diag.BadOperand, "a transposed block takes no stride")
		}
	}
	operands := []Integer{a, b, firstA, firstB, firstSlot, lo.Ternary(shape.Transposed, 1, 0), shape.Cols, shape.Rows, shape.Inner}
	if shape.Inner == 1 {
		return d.then(ttkernel.MatmulBlock, operands...)
	}
	return d.then(ttkernel.ExperimentalMatmulBlock, append(operands, stride)...)
}
