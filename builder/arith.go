package builder

import (
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/ir"
)

// Binary applies an arith op to two values of one type.
func (b *Builder) Binary(def *ir.OpDef, x, y *ir.Value) *ir.Value {
	return b.Op(def, []*ir.Value{x, y}, x.Type).Result()
}

// Add is x + y.
func (b *Builder) Add(x, y *ir.Value) *ir.Value { return b.Binary(arith.AddI, x, y) }

// Sub is x - y.
func (b *Builder) Sub(x, y *ir.Value) *ir.Value { return b.Binary(arith.SubI, x, y) }

// Mul is x * y.
func (b *Builder) Mul(x, y *ir.Value) *ir.Value { return b.Binary(arith.MulI, x, y) }

// Div is x / y, rounded toward zero.
func (b *Builder) Div(x, y *ir.Value) *ir.Value { return b.Binary(arith.DivSI, x, y) }

// Mod is x % y, with the sign of x.
func (b *Builder) Mod(x, y *ir.Value) *ir.Value { return b.Binary(arith.RemSI, x, y) }

// Compare gives a truth value.
func (b *Builder) Compare(predicate arith.Predicate, x, y *ir.Value) *ir.Value {
	op := b.Op(arith.CmpI, []*ir.Value{x, y}, ir.I1)
	op.Attrs.Set("predicate", predicate.Attr())
	return op.Result()
}

// Select is x where the condition holds and y elsewhere.
func (b *Builder) Select(condition, x, y *ir.Value) *ir.Value {
	return b.Op(arith.Select, []*ir.Value{condition, x, y}, x.Type).Result()
}

// Cast applies arith.IndexCast, ExtUI or TruncI.
func (b *Builder) Cast(def *ir.OpDef, x *ir.Value, to ir.Type) *ir.Value {
	return b.Op(def, []*ir.Value{x}, to).Result()
}
