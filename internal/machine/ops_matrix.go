package machine

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/internal/tile"
	"github.com/tilewright/tilewright/ir"
)

var operations = map[string]tile.Operation{"add": tile.Plus, "sub": tile.Minus, "mul": tile.Times}

func init() {
	define(table{
		ttkernel.CopyTile:                onTiles(func(o operands) { o.Copy(o.dst[0], o.in[0]) }),
		ttkernel.CopyBlockMatmulPartials: fed(offerBlock, copyBlock),
		ttkernel.TransposeWHTile:         onTiles(func(o operands) { o.Transpose(o.dst[0], o.in[0]) }),
		ttkernel.AddTiles:                onTiles(func(o operands) { o.Add(o.dst[0], o.in[0], o.in[1]) }),
		ttkernel.SubTiles:                onTiles(func(o operands) { o.Sub(o.dst[0], o.in[0], o.in[1]) }),
		ttkernel.MulTiles:                onTiles(func(o operands) { o.Mul(o.dst[0], o.in[0], o.in[1]) }),
		ttkernel.MatmulTiles:             onTiles(func(o operands) { o.thread.multiply(o.dst[0], o.in[0], o.in[1]) }),
		ttkernel.MatmulBlock:             fed(offerFactors, multiplyBlock),
		ttkernel.ExperimentalMatmulBlock: fed(offerFactors, multiplyBlock),
		ttkernel.UnaryBcast: func(c *compiler, op *ir.Op) {
			grain := ttkernel.BcastGrain(op)
			onTiles(func(o operands) { o.Broadcast(o.dst[0], o.in[0], grain) })(c, op)
		},
		ttkernel.BinaryBcast: func(c *compiler, op *ir.Op) {
			operation, grain := operations[op.TextAttr("eltwise_binary_type")], ttkernel.BcastGrain(op)
			onTiles(func(o operands) { o.WithBroadcast(o.dst[0], operation, o.in[0], o.in[1], grain) })(c, op)
		},
		ttkernel.BinaryDestReuseTiles: func(c *compiler, op *ir.Op) {
			operation, dstFirst := operations[op.TextAttr("eltwise_binary_type")], op.TextAttr("reuse_type") == "dest_to_srca"
			if c.thread == chip.Math {
				c.emitWith(op, func(t *Thread, _ *instr) bool { return t.readsBack() }, nil)
			}
			onTiles(func(o operands) { o.Reuse(o.dst[0], operation, o.in[0], dstFirst) })(c, op)
		},
	})
}

// readsBack fails where DST cannot go back into a source register: the chip would take half of a float32 for an f16.
func (t *Thread) readsBack() bool {
	if mode := t.Core.dst.mode; mode.Half && mode.WideDST {
		t.fail(diag.Unsupported, "%s sends DST back to the matrix unit, which cannot turn 32-bit numbers into f16", t.Op().Def.Mnemonic())
		t.fault.WithFix("keep DST at 16 bits on cores with an f16 CB, or use the SFPU")
	}
	return t.fault == nil
}

// count is an operand that says how many tiles an op takes.
func (t *Thread) count(in *instr, operand int) (int, bool) {
	n := t.int(in, operand)
	return n, n >= 1 || t.fail(diag.BadCount, "%s needs a count of at least 1 tile, not %d", in.op.Def.Mnemonic(), n)
}

func offerBlock(t *Thread, in *instr) bool {
	cb, ok := t.cb(in, 0)
	n, counted := t.count(in, 3)
	for i := 0; ok && i < n; i++ {
		ok = t.offer(cb, t.int(in, 1)+i)
	}
	return ok && counted
}

func copyBlock(t *Thread, in *instr, pages []tile.Page) bool {
	for i, page := range pages {
		dst, ok := t.filled(t.int(in, 2)+i, ir.SlotOut)
		if !ok {
			return false
		}
		if t.computed(1, i == 0) {
			t.Core.engine.Copy(dst, page)
		}
	}
	return true
}

// multiply transposes the right tile if the init said so: both of matmul's inits have that as their third operand.
func (t *Thread) multiply(dst *tile.Tile, left, right tile.Page) {
	if t.setup().inits[ir.MatrixUnit].args[2] != 0 {
		t.Core.engine.MatmulTransposed(dst, left, right)
	} else {
		t.Core.engine.Matmul(dst, left, right)
	}
}

// The operands of the block matmuls, after their two CBs. Only the experimental one has the last.
const (
	blockLeft = iota + 2
	blockRight
	blockSlot
	blockTranspose
	blockCols
	blockRows
	blockInner
	blockStride
)

// offerFactors offers a column of the left block and then a row of the right, for each step along the inner dimension.
func offerFactors(t *Thread, in *instr) bool {
	left, leftOK := t.cb(in, 0)
	right, rightOK := t.cb(in, 1)
	cols, colsOK := t.count(in, blockCols)
	rows, rowsOK := t.count(in, blockRows)
	inner, innerOK := t.count(in, blockInner)
	ok := leftOK && rightOK && colsOK && rowsOK && innerOK
	if flag := t.int(in, blockTranspose); flag != 0 && flag != 1 {
		return t.fail(diag.BadOperand, "transpose must be 0 or 1, not %d", flag)
	}
	steps, down, across := 1, 0, 1
	if len(in.args) > blockStride {
		steps, down = inner, t.int(in, blockStride)
		if t.int(in, blockTranspose) != 0 {
			across = inner
		}
	}
	for k := 0; ok && k < steps; k++ {
		for r := 0; ok && r < rows; r++ {
			ok = t.offer(left, t.int(in, blockLeft)+r*inner+k)
		}
		for c := 0; ok && c < cols; c++ {
			ok = t.offer(right, t.int(in, blockRight)+k*down+c*across)
		}
	}
	return ok
}

func multiplyBlock(t *Thread, in *instr, pages []tile.Page) bool {
	rows, cols := t.int(in, blockRows), t.int(in, blockCols)
	for i := range rows * cols {
		dst, ok := t.filled(t.int(in, blockSlot)+i, ir.SlotSum)
		if !ok {
			return false
		}
		if t.computed(len(pages)/(rows+cols), i == 0) {
			for k := 0; k < len(pages); k += rows + cols {
				t.multiply(dst, pages[k+i/cols], pages[k+rows+i%cols])
			}
		}
	}
	return true
}
