package dsl

import (
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// Tilize turns a row-major matrix at the front of one CB into tiles, in the next reserved pages of another.
// The matrix is rows x cols tiles large. Tilize does its own hand-over, so DST must not be held.
func (d *DST) Tilize(from, to CB, rows, cols Integer) *DST {
	var op *ir.Op
	if isOne(d.use().integer(rows)) {
		op = d.call(ttkernel.TilizeBlock, from, cols, to)
	} else {
		op = d.call(ttkernel.ExperimentalTilizeBlock, from, to, rows, cols)
	}
	return d.asRows(op, "cb_in", from)
}

// Untilize is the reverse of [DST.Tilize]. It writes from the first reserved page on.
//
// It is quickest if cols is a Go integer. An [Int] takes a slower way, which needs tile-sized pages and refuses Bfp8 and Bfp4.
func (d *DST) Untilize(from, to CB, rows, cols Integer) *DST {
	k := d.use()
	width, fixed := arith.ConstantOf(k.integer(cols))
	var op *ir.Op
	switch _, traced := cols.(Int); {
	case fixed && !traced:
		op = d.call(ttkernel.PackUntilizeBlock, from, to, rows, cols)
		pass, total := untilizePass, max(int(width), 1)
		for total%pass != 0 {
			pass--
		}
		op.Attrs.Set("colsPerDstPass", ir.Int32(pass))
		op.Attrs.Set("totalColTiles", ir.Int32(total))
	case isOne(k.integer(rows)):
		op = d.call(ttkernel.UntilizeBlock, from, cols, to)
	default:
		op = d.call(ttkernel.ExperimentalUntilizeBlock, from, to, rows, cols)
	}
	return d.asRows(op, "cb_out", to)
}

// untilizePass is as many tiles as any DST holds, however wide Build makes it.
const untilizePass = 4

// asRows marks an operand as the row-major side.
func (d *DST) asRows(op *ir.Op, operand string, cb CB) *DST {
	if i := op.Def.OperandIndex(operand); op.Operands[i].Type != ir.I32 { // or else the handle has been refused
		op.Operands[i] = cb.k.b.RowsOf(cb.spec.Index)
	}
	return d
}

func isOne(v *ir.Value) bool {
	n, ok := arith.ConstantOf(v)
	return ok && n == 1
}

// WriteRowMask overwrites the front tile of a CB of f32, bf16 or int32: so many rows with ones, and the rest with zeros.
func (d *DST) WriteRowMask(cb CB, rows Integer) *DST {
	return d.then(ttkernel.WriteRowMaskTile, rows, cb)
}

// WriteColumnMask is [DST.WriteRowMask] for columns.
func (d *DST) WriteColumnMask(cb CB, cols Integer) *DST {
	return d.then(ttkernel.WriteColMaskTile, cols, cb)
}

// WriteIndices overwrites the front tile of such a CB with the numbers 0 to 1023, row by row. In bf16 they lose their low bits.
func (d *DST) WriteIndices(cb CB) *DST { return d.then(ttkernel.FillArangeTile, cb) }
