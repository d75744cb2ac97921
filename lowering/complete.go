package lowering

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tilewright/tilewright/builder"
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// completeFormats has float32 tiles copied with all their bits, and follows each change of format with what Metalium leaves undone.
func completeFormats(f formats) {
	if f.Thread != chip.Compute {
		return
	}
	exact, besideCut := f.exactCBs()
	if !slices.Equal(exact, f.ExactCBs) {
		f.update(func(k *launch.Kernel) { k.ExactCBs = exact })
	}
	// A copy of f16 or uint8 into a 32-bit DST mixes formats by itself: it adds zeros from SrcB.
	if besideCut || f.mixes() || f.WideDST && f.used(chip.F16, chip.UInt8) != nil {
		c, body := completer{f, builder.New(f.Func.Pos)}, f.Func.Body()
		c.block(body)
		body.Ops = append(c.constants.Body().Ops, body.Ops...)
	}
}

// exactCBs finds the float32 CBs to unpack straight into DST. That is a property of the CB, and
// of the other ops that read it, only those with two operands still work. It also reports whether
// the kernel has both kinds of float32 operand, which Metalium does not tell apart when it reconfigures.
func (f formats) exactCBs() (exact []int, besideCut bool) {
	if !f.WideDST {
		return nil, false
	}
	copied, barred := map[int]*ir.Op{}, map[int]*ir.Op{}
	var firstOther *ir.Op
	for op := range f.Func.Walk() {
		if op.Def.Init == nil || op.Def.Unit == ir.WholeCore {
			continue
		}
		a, b := f.sources(op)
		for _, cb := range []*launch.CB{a, b} {
			switch {
			case cb == nil || cb.Format != chip.F32:
			case copies(op.Def):
				copied[cb.Index] = cmp.Or(copied[cb.Index], op)
			case computes(op):
				firstOther = cmp.Or(firstOther, op)
			default:
				barred[cb.Index], firstOther = op, cmp.Or(firstOther, op)
			}
		}
	}
	for _, index := range slices.Sorted(maps.Keys(copied)) {
		obstacle := barred[index]
		if f.launch.Half(f.Kernel) { // the unpacker is then set to make f16 of float32
			obstacle = firstOther
		}
		if obstacle == nil {
			exact = append(exact, index)
			continue
		}
		f.faults.Addf(diag.FormatMismatch, copied[index].Pos, "this copy keeps only 11 of the 24 bits of the f32 numbers in CB %d", index).
			WithNote(obstacle.Pos, "this needs them cut for the matrix unit").WithFix("do the two in different kernels").Severity = diag.Warning
	}
	return exact, len(exact) > 0 && firstOther != nil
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
