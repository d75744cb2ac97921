package machine

import (
	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/internal/sfpu"
	"github.com/tilewright/tilewright/ir"
)

func init() {
	for _, f := range sfpu.Functions {
		define(table{f.Row: compileElementwise})
	}
	define(table{
		arith.Bitcast:             compileCast,
		ttkernel.TypecastTile:     compileTypecast,
		ttkernel.RandTile:         compileRand,
		ttkernel.RandTileInit:     does(seedRand),
		ttkernel.SFPUReduce:       compileSlotReduction,
		ttkernel.SFPUReduceFloats: compileSlotReduction,
	})
}

func compileTypecast(c *compiler, op *ir.Op) {
	from, to := ttkernel.CastFormats(op)
	cast := sfpu.Casts[sfpu.Cast{From: from, To: to}]
	if cast == nil || !ttkernel.FormatAttr(op, "in_dtype").Valid() {
		c.refuse(op, "there is no typecast from %s to %s", op.TextAttr("in_dtype"), op.TextAttr("out_dtype"))
		return
	}
	onTiles(func(o operands) { cast.Apply(o.Mode, o.dst[0], o.dst[:1], nil) })(c, op)
	named := ttkernel.FormatAttr(op, "in_dtype")
	c.emit(op, func(t *Thread, in *instr) bool {
		slot, mode := t.int(in, 0), t.Core.dst.mode
		held := t.contentOf(slot)
		switch {
		case !mode.WideDST && (from == chip.Int32 || to != chip.UInt16 && to != lo.Ternary(mode.Half, chip.F16, chip.BF16)):
			t.fail(diag.FormatMismatch, "this kernel's 16-bit DST cannot hold a typecast from %v to %v", named, to)
			t.fault.WithFix("give the kernel a 32-bit DST, with dsl.FP32Accumulate()")
			return false
		case held.numbers != noNumbers && held.numbers != numbersOf(named) && (held.numbers != smallIntegers || !named.IsInteger()):
			return t.misreads(slot, named.String())
		}
		held.numbers = numbersOf(to)
		return true
	})
}

func compileElementwise(c *compiler, op *ir.Op) {
	if op.Def == ttkernel.ExpTile && !isPlainExp(op) {
		c.refuse(op, "exp_tile cannot be scaled, nor done on part of a tile: use mul_unary_tile first")
	}
	f := sfpu.Of(op)
	slots := len(op.Operands) - len(f.Scalars)
	onTiles(func(o operands) {
		var scalars [2]uint32
		for i := range f.Scalars {
			scalars[i] = o.param(slots + i)
		}
		f.Apply(o.Mode, o.dst[slots-1], o.dst[:f.Inputs], scalars[:len(f.Scalars)])
	})(c, op)
	c.keepsAccount(op, slots, f.Inputs, f.Kind)
}

// isPlainExp overlooks the attributes that only allow a coarser result.
func isPlainExp(op *ir.Op) bool {
	const allIterations, scaleOfOne = 8, 0x3f800000
	iterations, scale := op.Attr("iterations"), op.Attr("scale")
	return (iterations == nil || iterations == ir.Int32(allIterations)) && (scale == nil || scale == ir.Int32(scaleOfOne))
}

func compileSlotReduction(c *compiler, op *ir.Op) {
	reduction := sfpu.ReductionOf(op)
	onTiles(func(o operands) { reduction.Apply(o.Mode, o.dst[0]) })(c, op)
	kind := sfpu.Floats
	if reduction.Integers {
		kind = lo.Ternary(reduction.Max, sfpu.Signed, sfpu.Integers)
	}
	c.keepsAccount(op, 1, 1, kind)
	c.emit(op, func(t *Thread, in *instr) bool { return t.filledAlong(t.int(in, 0), reduction.Grain) })
}

// filledAlong fails if an op that works along rows or columns would take in the rubbish around a matrix-unit reduction.
func (t *Thread) filledAlong(slot int, along chip.Grain) bool {
	held := t.contentOf(slot).grain
	return held&along == 0 || t.fail(diag.Unsupported, "%s would take in all of slot %d, which holds only %v", t.Op().Def.Mnemonic(), slot, held)
}

func compileRand(c *compiler, op *ir.Op) {
	onTiles(func(o operands) {
		core := o.thread.Core
		core.feed.random.Draw(o.Mode, core.Core, o.dst[0], o.param(1), o.param(2))
	})(c, op)
	c.keepsAccount(op, 1, 0, sfpu.Floats)
}

func seedRand(t *Thread, in *instr) bool {
	t.Core.feed.random = sfpu.Random{Seed: uint32(t.word(in, 0).bits)}
	return true
}
