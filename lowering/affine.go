package lowering

import (
	"math"
	"math/bits"
	"slices"

	"github.com/tilewright/tilewright/builder"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/affine"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/memref"
	"github.com/tilewright/tilewright/dialects/scf"
	"github.com/tilewright/tilewright/ir"
)

func isAffine(op *ir.Op) bool {
	return op.Def == affine.For || op.Def == affine.Apply || op.Def == affine.DMAStart || op.Def == affine.DMAWait || isMemRef(op)
}

func isMemRef(op *ir.Op) bool { return op.Def == memref.Alloc || op.Def == memref.View }

// lowerAffine folds affine maps, and turns them into arithmetic, their loops into scf.for, and DMAs into transfers.
func lowerAffine(module *ir.Op) (faults diag.List) {
	for function := range functions(module) {
		if !holds(function, isAffine) {
			continue
		}
		if misplaced := checkAffineOperands(function); misplaced != nil {
			faults = append(faults, misplaced...)
			continue
		}
		for op := range function.Walk() {
			affine.Fold(op)
		}
		l := &affineLowerer{faults: &faults, kernel: launch.KernelOf(function), tags: map[*ir.Value]*tagSet{}}
		l.plan, _ = launch.Read(module) // bare kernels have none, and so no buffers
		if l.survey(function) {
			l.block(function.Body())
			l.finish(function)
		}
	}
	return faults
}

func holds(function *ir.Op, is func(*ir.Op) bool) bool {
	for op := range function.Walk() {
		if is(op) {
			return true
		}
	}
	return false
}

// checkAffineOperands has MLIR's rule: a symbol is fixed for the whole kernel, and a dimension may also follow affine loops.
func checkAffineOperands(function *ir.Op) (faults diag.List) {
	const dimension, symbol = 1, 2
	rank := map[*ir.Value]int{}
	for _, v := range function.Body().Args {
		rank[v] = symbol
	}
	for _, op := range function.Body().Ops {
		for _, v := range op.Results {
			rank[v] = symbol
		}
	}
	for op := range function.Walk() {
		least := symbol
		for _, v := range op.Operands {
			if v != nil {
				least = min(least, rank[v])
			}
		}
		switch {
		case op.Def == affine.For:
			rank[op.Body().Args[0]] = dimension
		case op.Def == affine.Apply, op.Def.Effect == ir.Pure && least == symbol:
			rank[op.Result()] = max(rank[op.Result()], least)
		}
		affine.EachMap(op, func(a *affine.Applied) {
			if slices.ContainsFunc(a.Operands[:a.Map.Dims], func(v *ir.Value) bool { return rank[v] < dimension }) ||
				slices.ContainsFunc(a.Operands[a.Map.Dims:], func(v *ir.Value) bool { return rank[v] < symbol }) {
				faults.Addf(diag.BadOperand, op.Pos, "%v has an index that is not affine: it changes in a loop or branch, and not by an affine loop's counter", op.Def).
					WithFix("loop with kernel.AffineRange, and work out each kernel.Symbol outside all loops and branches")
			}
		})
	}
	return slices.CompactFunc(faults, func(a, b *diag.Diagnostic) bool { return a.Pos == b.Pos })
}

type affineLowerer struct {
	*builder.Builder // of what takes the place of one op

	plan     *launch.Plan
	kernel   *launch.Kernel
	faults   *diag.List
	tags     map[*ir.Value]*tagSet
	tagCount int
}

func (l *affineLowerer) block(block *ir.Block) {
	lowered := make([]*ir.Op, 0, len(block.Ops))
	for _, op := range block.Ops {
		if isAffine(op) {
			lowered = append(lowered, l.replace(op)...)
		} else {
			lowered = append(lowered, op)
		}
		for _, region := range op.Regions {
			l.block(region)
		}
	}
	block.Ops = lowered
}

func (l *affineLowerer) replace(op *ir.Op) []*ir.Op {
	if l.Builder = builder.New(op.Pos); l.kernel != nil {
		l.NoC = l.kernel.NoC
	}
	switch op.Def {
	case affine.Apply:
		l.Append(castInto(op.Result(), l.evaluate(affine.AppliedOf(op))[0], op.Pos))
	case affine.For:
		l.loop(op)
	case affine.DMAStart:
		l.start(affine.DMAOf(op))
	case affine.DMAWait:
		l.wait(affine.DMAOf(op))
	}
	return l.Body().Ops
}

// castInto makes an index the cast of an i32, so that its users need not change.
func castInto(index, from *ir.Value, pos diag.Pos) *ir.Op {
	index.Op = &ir.Op{Def: arith.IndexCast, Operands: []*ir.Value{from}, Results: []*ir.Value{index}, Pos: pos}
	return index.Op
}

func (l *affineLowerer) loop(op *ir.Op) {
	loop, body := affine.LoopOf(op), op.Body()
	extreme := func(def *ir.OpDef, bounds []*ir.Value) *ir.Value {
		for _, other := range bounds[1:] {
			bounds[0] = l.Binary(def, bounds[0], other)
		}
		return bounds[0]
	}
	bounds := []*ir.Value{extreme(arith.MaxSI, l.evaluate(loop.Lower)), extreme(arith.MinSI, l.evaluate(loop.Upper)), l.number(loop.Step)}
	op.Def, op.Attrs, op.Operands, body.Last().Def = scf.For, nil, slices.Concat(bounds, loop.Carried), scf.Yield

	index := body.Args[0]
	body.Args[0] = &ir.Value{Type: ir.I32, Name: index.Name}
	index.Name, body.Ops = "", slices.Insert(body.Ops, 0, castInto(index, body.Args[0], op.Pos))
	l.Append(op)
}

func (l *affineLowerer) number(n int) *ir.Value {
	if n < math.MinInt32 || n > math.MaxInt32 {
		l.faults.Addf(diag.BadOperand, l.Pos, "%d does not fit in the device's 32 bits", n)
	}
	return l.Const(n)
}

// evaluate gives each result of a map as an i32.
func (l *affineLowerer) evaluate(applied affine.Applied) (results []*ir.Value) {
	for _, e := range applied.Map.Results {
		results = append(results, l.expression(e, applied))
	}
	return results
}

func (l *affineLowerer) expression(e *ir.AffineExpr, in affine.Applied) *ir.Value {
	switch e.Kind {
	case ir.AffineConst:
		return l.number(e.Value)
	case ir.AffineDim, ir.AffineSymbol:
		return l.Convert(in.Operand(e), ir.I32)
	}
	x, y := l.expression(e.Left, in), l.expression(e.Right, in)
	divisor, constant := e.Right.Constant()
	switch {
	case e.Kind == ir.AffineAdd:
		return l.Add(x, y)
	case e.Kind == ir.AffineMul:
		return l.Mul(x, y)
	case constant && divisor < 1:
		l.faults.Addf(diag.DivisionByZero, l.Pos, "an affine map cannot divide by %d", divisor)
		return x
	case constant && divisor&(divisor-1) == 0 && e.Kind == ir.AffineMod:
		return l.Binary(arith.AndI, x, l.Const(divisor-1))
	case constant && divisor&(divisor-1) == 0 && e.Kind == ir.AffineFloorDiv:
		return l.Binary(arith.ShRSI, x, l.Const(bits.TrailingZeros(uint(divisor))))
	}
	return l.divide(e.Kind, x, y)
}

// divide corrects a division that rounds toward zero. tt-mlir has no C++ for the arith ops that round otherwise.
func (l *affineLowerer) divide(kind ir.AffineKind, x, y *ir.Value) *ir.Value {
	remainder, zero, one := l.Mod(x, y), l.Const(0), l.Const(1)
	switch kind {
	case ir.AffineCeilDiv:
		return l.Add(l.Div(x, y), l.Select(l.Compare(arith.SGT, remainder, zero), one, zero))
	case ir.AffineFloorDiv:
		return l.Sub(l.Div(x, y), l.Select(l.Compare(arith.SLT, remainder, zero), one, zero))
	}
	return l.Add(remainder, l.Select(l.Compare(arith.SLT, remainder, zero), y, zero))
}
