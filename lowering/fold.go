package lowering

import (
	"slices"

	"github.com/tilewright/tilewright/builder"
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/scf"
	"github.com/tilewright/tilewright/dialects/ttcore"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// fold works out whatever is constant, branches included, and gathers the constants at the top of each function.
func fold(module *ir.Op) diag.List {
	target, _ := ttcore.ChipOf(module) // bare kernels name none, and keep their coordinate conversions
	for function := range functions(module) {
		f := folder{chip: target, constants: builder.New(function.Pos), replaced: ir.Replacements{}}
		ops := f.block(function.Body())
		function.Body().Ops = slices.Concat(f.constants.Body().Ops, ops)
	}
	return nil
}

type folder struct {
	chip      chip.Chip
	constants *builder.Builder
	replaced  ir.Replacements
}

func (f *folder) block(block *ir.Block) []*ir.Op {
	kept := make([]*ir.Op, 0, len(block.Ops))
	for _, op := range block.Ops {
		f.replaced.Apply(op)
		if v := f.value(op); v != nil {
			f.replaced[op.Result()] = v
			continue
		}
		if ops, ok := f.control(op); ok {
			kept = append(kept, ops...)
			continue
		}
		for _, region := range op.Regions {
			region.Ops = f.block(region)
		}
		kept = append(kept, op)
	}
	return kept
}

// control gives the ops that stand for a branch whose way is known, or for a loop that never runs.
func (f *folder) control(op *ir.Op) (ops []*ir.Op, known bool) {
	var results []*ir.Value
	switch op.Def {
	case scf.If:
		condition, ok := arith.ConstantOf(op.Operands[0])
		if !ok {
			return nil, false
		}
		if ops = f.block(op.Regions[1-condition]); len(ops) > 0 {
			ops, results = ops[:len(ops)-1], ops[len(ops)-1].Operands
		}
	case scf.For:
		from, fromKnown := arith.ConstantOf(op.Operands[0])
		to, toKnown := arith.ConstantOf(op.Operands[1])
		if !fromKnown || !toKnown || from < to {
			return nil, false
		}
		results = op.Operands[scf.ForBounds:]
	default:
		return nil, false
	}
	for i, v := range results {
		f.replaced[op.Results[i]] = v
	}
	return ops, true
}

// value is an existing value or a constant that the op's result always equals, or nil.
func (f *folder) value(op *ir.Op) *ir.Value {
	if len(op.Results) != 1 || op.Result().Type == ir.I64 {
		return nil
	}
	if n, ok := f.number(op); ok {
		f.constants.Pos = op.Pos
		return f.constants.TypedConst(int(n&arith.Mask(op.Result().Type)), op.Result().Type)
	}
	is := func(operand int, n int32) bool {
		value, ok := arith.ConstantOf(op.Operands[operand])
		return ok && value == n
	}
	switch op.Def {
	case arith.AddI, arith.OrI, arith.XOrI:
		return either(op, is(1, 0), is(0, 0))
	case arith.MulI:
		return either(op, is(1, 1) || is(0, 0), is(0, 1) || is(1, 0))
	case arith.SubI, arith.ShLI, arith.ShRSI, arith.ShRUI:
		return either(op, is(1, 0), false)
	case arith.DivSI, arith.DivUI:
		return either(op, is(1, 1), false)
	case arith.Select:
		return either(op, is(0, 1), is(0, 0))
	}
	return nil
}

func either(op *ir.Op, left, right bool) *ir.Value {
	switch {
	case left:
		return op.Operand("lhs")
	case right:
		return op.Operand("rhs")
	}
	return nil
}

func (f *folder) number(op *ir.Op) (int32, bool) {
	if op.Def == arith.Constant {
		_, isFloat := op.Attr("value").(ir.Float)
		n, ok := arith.ConstantOf(op.Result())
		return n, ok && !isFloat
	}
	if len(op.Operands) == 0 {
		return 0, false
	}
	x, known := arith.ConstantOf(op.Operands[0])
	if function := arith.FunctionOf(op); function != nil {
		y, yKnown := arith.ConstantOf(op.Operands[1])
		n, defined := function(x, y)
		return n, known && yKnown && defined
	}
	switch op.Def {
	case arith.IndexCast, arith.ExtUI, arith.TruncI:
		return x, known
	case ttkernel.ConvertLogicalXToTranslated:
		return int32(f.chip.Translate(chip.Core{X: int(x)}).X), known && f.chip.Valid()
	case ttkernel.ConvertLogicalYToTranslated:
		return int32(f.chip.Translate(chip.Core{Y: int(x)}).Y), known && f.chip.Valid()
	}
	return 0, false
}
