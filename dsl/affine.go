package dsl

import (
	"iter"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/affine"
	"github.com/tilewright/tilewright/ir"
)

// Index is an affine function of the counters of affine loops and of symbols. DMAs take it where other ops take an [Int].
// Unlike an Int's, its division rounds down, so its remainder is never negative.
type Index struct {
	traced
	applied affine.Applied
}

// Affine is an operand that is a Go integer of any type, or an [Index].
type Affine any

func (k *Kernel) newIndex(applied affine.Applied) Index {
	if applied.Large() {
		value := k.b.AffineApply(applied)
		if applied = affine.Symbol(value); value.Op != nil && affine.AppliedOf(value.Op).Map.Dims > 0 {
			applied = affine.Dim(value)
		}
	}
	return Index{k.wrap(nil), applied}
}

func (k *Kernel) affine(n Affine) affine.Applied {
	switch n := n.(type) {
	case Index:
		if k.unwrap(n.traced) != nil { // the stand-in after a fault
			return affine.Constant(1)
		}
		return n.applied
	case Int:
		k.fail(diag.BadOperand, "a dsl.Int is not affine: loop with kernel.AffineRange, or make it a kernel.Symbol")
		return affine.Constant(1)
	}
	return affine.Join(affine.Symbol(k.integer(n)))
}

// AffineRange is a loop like [Kernel.Range] whose counter is an [Index].
func (k *Kernel) AffineRange(n Affine) iter.Seq[Index] { return k.AffineRangeBy(0, n, 1) }

// AffineRangeBy is a loop like [Kernel.RangeBy] whose counter is an [Index].
func (k *Kernel) AffineRangeBy(from, to Affine, step int) iter.Seq[Index] {
	return loopOver(k, counterIndex, func(k *Kernel, body func(*ir.Value)) { k.b.AffineFor(k.affine(from), k.affine(to), step, body) })
}

func counterIndex(counter traced) Index { return counter.k.newIndex(affine.Dim(counter.value)) }

// Share is the run of a split's items that falls to this core, as the bounds of an affine loop.
func (k *Kernel) Share(split Split) (first, end Index) {
	k = k.use()
	k.owns("split", split.launchOf)
	from, to := k.b.Share(split.items, split.among)
	return k.symbol(from), k.symbol(to)
}

// Symbol makes an [Index] of a number that is fixed while the kernel runs: one that is worked out outside all loops and branches.
func (k *Kernel) Symbol(n Integer) Index {
	k = k.use()
	return k.symbol(k.integer(n))
}

func (k *Kernel) symbol(v *ir.Value) Index {
	return k.newIndex(affine.Join(affine.Symbol(k.b.Convert(v, ir.Index))))
}

// Int is the index as a plain integer.
func (i Index) Int() Int {
	k := i.k.use()
	return Int{k.wrap(k.b.Convert(k.b.AffineApply(k.affine(i)), ir.I32))}
}

// Add is i + other.
func (i Index) Add(other Affine) Index { return i.combine(other, (*ir.AffineExpr).Add) }

// Sub is i - other.
func (i Index) Sub(other Affine) Index { return i.combine(other, (*ir.AffineExpr).Sub) }

// Mul is i * other. One of the two must be free of counters.
func (i Index) Mul(other Affine) Index { return i.combine(other, (*ir.AffineExpr).Mul) }

// FloorDiv is i / other, rounded down. The divisor must be positive, and free of counters.
func (i Index) FloorDiv(other Affine) Index { return i.combine(other, (*ir.AffineExpr).FloorDiv) }

// CeilDiv is like FloorDiv, but rounds up.
func (i Index) CeilDiv(other Affine) Index { return i.combine(other, (*ir.AffineExpr).CeilDiv) }

// Mod is the remainder of FloorDiv.
func (i Index) Mod(other Affine) Index { return i.combine(other, (*ir.AffineExpr).Mod) }

func (i Index) combine(other Affine, operator func(x, y *ir.AffineExpr) *ir.AffineExpr) Index {
	k := i.k.use()
	both := affine.Join(k.affine(i), k.affine(other))
	e := operator(both.Map.Results[0], both.Map.Results[1])
	if e.Kind >= ir.AffineMul && e.Right.HasDims() && (e.Kind != ir.AffineMul || e.Left.HasDims()) {
		k.fail(diag.BadOperand, "this is not affine: it multiplies two counters, or divides by one")
		e = ir.Const(0)
	}
	if n, constant := e.Constant(); constant && !k.fits(n) {
		e = ir.Const(0)
	}
	both.Map.Results = []*ir.AffineExpr{e}
	return k.newIndex(both)
}
