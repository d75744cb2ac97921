package lowering

import (
	"slices"

	"github.com/tilewright/tilewright/builder"
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// completeFormats follows each change of format with what Metalium leaves undone.
func completeFormats(f formats) {
	if f.Thread != chip.Compute {
		return
	}
	// Metalium does not tell the two kinds of float32 operand apart when it reconfigures.
	bothKinds := len(f.ExactCBs) > 0 && f.singleUses().cut != nil
	// A copy of f16 or uint8 into a 32-bit DST mixes formats by itself: it adds zeros from SrcB.
	if bothKinds || f.mixes() || f.WideDST && f.used(chip.F16, chip.UInt8) != nil {
		c, body := completer{f, builder.New(f.Func.Pos)}, f.Func.Body()
		c.block(body)
		body.Ops = append(c.constants.Body().Ops, body.Ops...)
	}
}

// mixes reports whether the kernel has CBs that the matrix unit takes in different ways.
func (f formats) mixes() bool {
	kinds := 0
	for _, alike := range [][]chip.Format{{chip.BF16, chip.Bfp8, chip.Bfp4}, {chip.F32}, {chip.F16}, {chip.Int32, chip.UInt32}, {chip.UInt16}, {chip.UInt8}} {
		if f.used(alike...) != nil {
			kinds++
		}
	}
	return kinds > 1
}

type completer struct {
	formats
	constants *builder.Builder
}

func (c completer) block(block *ir.Block) {
	ops := make([]*ir.Op, 0, len(block.Ops))
	for i, op := range block.Ops {
		for _, region := range op.Regions {
			c.block(region)
		}
		ops = append(ops, op)
		if i+1 == len(block.Ops) || !completes(block.Ops[i+1].Def) {
			ops = append(ops, c.after(op)...)
		}
	}
	block.Ops = ops
}

func completes(def *ir.OpDef) bool { return def.Header == ttkernel.CompletePack.Header }

// after is the calls that complete what an op has set up.
func (c completer) after(op *ir.Op) (calls []*ir.Op) {
	call := func(def *ir.OpDef, operand int) {
		calls = append(calls, ir.NewOp(def, op.Pos, []*ir.Value{c.constants.Const(operand)}))
	}
	cbs, sets := ttkernel.FormatsOf(op)
	if !sets && !slices.Contains(alsoSetFormats, op.Def) {
		return nil
	}
	if a := c.cb(cbs[0]); a != nil {
		call(ttkernel.CompleteSrcA, a.Index)
	}
	if b := c.cb(cbs[1]); b != nil {
		call(ttkernel.CompleteSrcB, b.Index)
	}
	switch out := c.cb(cbs[2]); {
	case out == nil || out.Format != chip.F16 || !c.WideDST:
	case op.Def == ttkernel.TilizeInit:
		call(ttkernel.CompleteStrides, 1)
	case op.Def == ttkernel.PackUntilizeInit:
		call(ttkernel.CompleteStrides, 0)
	default:
		call(ttkernel.CompletePack, out.Index)
	}
	return calls
}

// alsoSetFormats are the inits that undo some of what completing a format has done.
var alsoSetFormats = []*ir.OpDef{
	ttkernel.TilizeInit, ttkernel.TilizeUninit, ttkernel.PackUntilizeInit, ttkernel.PackUntilizeUninit, ttkernel.MMBlockInitShort,
}
