package affine

import (
	"slices"

	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/ir"
)

// Applied is a map with its operands: the dimensions, and then the symbols.
type Applied struct {
	Map      ir.AffineMap
	Operands []*ir.Value
}

// Constant is the map that gives a number.
func Constant(n int) Applied {
	return Applied{Map: ir.AffineMap{Results: []*ir.AffineExpr{ir.Const(n)}}}
}

// Dim is the map that gives a value, as a dimension.
func Dim(v *ir.Value) Applied {
	return Applied{ir.AffineMap{Dims: 1, Results: []*ir.AffineExpr{ir.Dim(0)}}, []*ir.Value{v}}
}

// Symbol is the map that gives a value, as a symbol.
func Symbol(v *ir.Value) Applied {
	return Applied{ir.AffineMap{Symbols: 1, Results: []*ir.AffineExpr{ir.Sym(0)}}, []*ir.Value{v}}
}

// Operand is the value that a dimension or a symbol of the map stands for.
func (a Applied) Operand(leaf *ir.AffineExpr) *ir.Value {
	if leaf.Kind == ir.AffineSymbol {
		return a.Operands[a.Map.Dims+leaf.Value]
	}
	return a.Operands[leaf.Value]
}

// Large reports whether the map is better applied by itself than composed, which can double its size each time.
func (a Applied) Large() bool {
	const mostTerms = 64
	terms := 0
	for pending := slices.Clone(a.Map.Results); len(pending) > 0 && terms <= mostTerms; terms++ {
		e := pending[0]
		if pending = pending[1:]; e.Left != nil {
			pending = append(pending, e.Left, e.Right)
		}
	}
	return terms > mostTerms
}

// Join is one map with the results of all, folded: constants and Apply ops move into it, and each operand that it needs is there once.
func Join(parts ...Applied) Applied {
	return gather(gather(parts...)) // the first time, an operand may be taken in before it turns out not to matter
}

func gather(parts ...Applied) Applied {
	var g gatherer
	var results []*ir.AffineExpr
	for _, part := range parts {
		for _, e := range part.Map.Results {
			results = append(results, g.rewrite(e, part, true))
		}
	}
	return Applied{ir.AffineMap{Dims: len(g.dims), Symbols: len(g.symbols), Results: results}, append(g.dims, g.symbols...)}
}

type gatherer struct{ dims, symbols []*ir.Value }

var combination = map[ir.AffineKind]func(x, y *ir.AffineExpr) *ir.AffineExpr{
	ir.AffineAdd: (*ir.AffineExpr).Add, ir.AffineMul: (*ir.AffineExpr).Mul, ir.AffineMod: (*ir.AffineExpr).Mod,
	ir.AffineFloorDiv: (*ir.AffineExpr).FloorDiv, ir.AffineCeilDiv: (*ir.AffineExpr).CeilDiv,
}

// rewrite composes one level deep: ops are folded in order, so an Apply has already taken in those before it.
func (g *gatherer) rewrite(e *ir.AffineExpr, in Applied, compose bool) *ir.AffineExpr {
	switch {
	case e.Kind == ir.AffineConst:
		return e
	case e.Left != nil:
		return combination[e.Kind](g.rewrite(e.Left, in, compose), g.rewrite(e.Right, in, compose))
	}
	v := in.Operand(e)
	if n, ok := arith.ConstantOf(v); ok {
		return ir.Const(int(n))
	}
	if compose && v.Op != nil && v.Op.Def == Apply {
		if inner := AppliedOf(v.Op); !inner.Large() && (e.Kind == ir.AffineDim || inner.Map.Dims == 0) {
			return g.rewrite(inner.Map.Results[0], inner, false)
		}
	}
	values := &g.dims
	if e.Kind == ir.AffineSymbol {
		values = &g.symbols
	}
	if !slices.Contains(*values, v) {
		*values = append(*values, v)
	}
	return &ir.AffineExpr{Kind: e.Kind, Value: slices.Index(*values, v)}
}

// EachMap visits the maps of an op of any dialect, and keeps the changes that are made to them.
func EachMap(op *ir.Op, visit func(*Applied)) {
	switch op.Def {
	case Apply:
		applied := AppliedOf(op)
		visit(&applied)
		applied.Put(op)
	case For:
		loop := LoopOf(op)
		visit(&loop.Lower)
		visit(&loop.Upper)
		loop.Put(op)
	case DMAStart, DMAWait:
		d := DMAOf(op)
		for _, access := range d.accesses(op.Def) {
			visit(&access.Indices)
		}
		d.Put(op)
	}
}

// Fold folds each map of an op, as [Join] does.
func Fold(op *ir.Op) { EachMap(op, func(a *Applied) { *a = Join(*a) }) }
