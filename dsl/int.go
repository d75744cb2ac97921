package dsl

import (
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/ir"
)

// Int is a signed 32-bit integer that the device computes. Its arithmetic is Go's for int32.
type Int struct{ traced }

// Int makes a Go integer into one that has the methods of Int.
func (k *Kernel) Int(n Integer) Int {
	k = k.use()
	return Int{k.wrap(k.integer(n))}
}

// CoreX is the logical column of the core that runs the kernel.
func (k *Kernel) CoreX() Int {
	k = k.use()
	return Int{k.wrap(k.b.CoreX())}
}

// CoreY is the logical row of the core that runs the kernel.
func (k *Kernel) CoreY() Int {
	k = k.use()
	return Int{k.wrap(k.b.CoreY())}
}

func (t traced) apply(def *ir.OpDef, y Integer) traced {
	k := t.k.use()
	return k.wrap(k.b.Binary(def, k.unwrap(t), k.integer(y)))
}

// Add is x + y.
func (x Int) Add(y Integer) Int { return Int{x.apply(arith.AddI, y)} }

// Sub is x - y.
func (x Int) Sub(y Integer) Int { return Int{x.apply(arith.SubI, y)} }

// Mul is x * y.
func (x Int) Mul(y Integer) Int { return Int{x.apply(arith.MulI, y)} }

// Div is x / y, rounded toward zero.
func (x Int) Div(y Integer) Int { return Int{x.apply(arith.DivSI, y)} }

// Mod is x % y, which has the sign of x.
func (x Int) Mod(y Integer) Int { return Int{x.apply(arith.RemSI, y)} }

// And is x & y.
func (x Int) And(y Integer) Int { return Int{x.apply(arith.AndI, y)} }

// Or is x | y.
func (x Int) Or(y Integer) Int { return Int{x.apply(arith.OrI, y)} }

// Xor is x ^ y.
func (x Int) Xor(y Integer) Int { return Int{x.apply(arith.XOrI, y)} }

// Shl is x << y, for y from 0 to 31.
func (x Int) Shl(y Integer) Int { return Int{x.apply(arith.ShLI, y)} }

// Shr is x >> y, for y from 0 to 31. It keeps the sign.
func (x Int) Shr(y Integer) Int { return Int{x.apply(arith.ShRSI, y)} }

// Min is the smaller of x and y.
func (x Int) Min(y Integer) Int { return Int{x.apply(arith.MinSI, y)} }

// Max is the larger of x and y.
func (x Int) Max(y Integer) Int { return Int{x.apply(arith.MaxSI, y)} }

func (x Int) compare(predicate arith.Predicate, y Integer) Cond {
	k := x.k.use()
	return Cond{k.wrap(k.b.Compare(predicate, k.unwrap(x.traced), k.integer(y)))}
}

// Eq is x == y.
func (x Int) Eq(y Integer) Cond { return x.compare(arith.EQ, y) }

// Ne is x != y.
func (x Int) Ne(y Integer) Cond { return x.compare(arith.NE, y) }

// Lt is x < y.
func (x Int) Lt(y Integer) Cond { return x.compare(arith.SLT, y) }

// Le is x <= y.
func (x Int) Le(y Integer) Cond { return x.compare(arith.SLE, y) }

// Gt is x > y.
func (x Int) Gt(y Integer) Cond { return x.compare(arith.SGT, y) }

// Ge is x >= y.
func (x Int) Ge(y Integer) Cond { return x.compare(arith.SGE, y) }

// Cond is a truth value that the device computes.
type Cond struct{ traced }

// And holds if both do. Both are computed.
func (c Cond) And(other Cond) Cond { return c.join(arith.AndI, other) }

// Or holds if either does. Both are computed.
func (c Cond) Or(other Cond) Cond { return c.join(arith.OrI, other) }

func (c Cond) join(def *ir.OpDef, other Cond) Cond {
	k := c.k.use()
	return Cond{k.wrap(k.b.Binary(def, k.unwrap(c.traced), k.unwrap(other.traced)))}
}

// Not holds if c does not.
func (c Cond) Not() Cond {
	k := c.k.use()
	return Cond{k.wrap(k.b.Binary(arith.XOrI, k.unwrap(c.traced), k.b.TypedConst(1, ir.I1)))}
}

// Select is x if c holds, and y if not.
func (c Cond) Select(x, y Integer) Int {
	k := c.k.use()
	return Int{k.wrap(k.b.Select(k.unwrap(c.traced), k.integer(x), k.integer(y)))}
}
