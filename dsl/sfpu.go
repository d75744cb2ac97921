package dsl

//go:generate go run ../internal/gen/sfpu

import (
	"math"
	"reflect"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/ttcore"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/internal/sfpu"
	"github.com/tilewright/tilewright/ir"
)

// Number is a scalar operand of floating-point arithmetic: a Go number of any type, or a [Float].
type Number = Integer

// number gives a float32's bits, as a value of type i32 or f32.
func (k *Kernel) number(n Number, as ir.Type) *ir.Value {
	if traced, ok := n.(Float); ok {
		if as == ir.F32 {
			return k.b.Cast(arith.Bitcast, k.unwrap(traced.traced), as)
		}
		return k.unwrap(traced.traced)
	}
	var x float64
	switch v := reflect.ValueOf(n); {
	case v.CanFloat():
		x = v.Float()
	case v.CanInt():
		x = float64(v.Int())
	case v.CanUint():
		x = float64(v.Uint())
	default:
		k.fail(diag.BadOperand, "the scalar must be a Go number or a dsl.Float, not %T", n)
	}
	if math.IsInf(float64(float32(x)), 0) && !math.IsInf(x, 0) {
		k.fail(diag.BadOperand, "%g does not fit in a float32", x)
	}
	return k.b.TypedConst(int(int32(math.Float32bits(float32(x)))), as)
}

// scalar is the ith scalar operand of a function.
func (k *Kernel) scalar(f *sfpu.Function, i int, n Number) *ir.Value {
	if f.Kind.IsInteger() {
		return k.integer(n)
	}
	return k.number(n, f.Scalars[i].Type)
}

// elementwise records a function of the vector unit. Its operands are slots and then scalars.
func (d *DST) elementwise(name string, operands ...Integer) *DST {
	k, f := d.use(), sfpu.Named(name)
	values, slots := make([]*ir.Value, len(operands)), len(operands)-len(f.Scalars)
	for i, operand := range operands {
		if i < slots {
			values[i] = k.integer(operand)
		} else {
			values[i] = k.scalar(f, i-slots, operand)
		}
	}
	k.b.Append(f.NewOp(k.b.Pos, k.b.Spec.WideDST, values[:f.Inputs], values[slots-1], values[slots:]...))
	return d
}

// Seed restarts the core's random numbers. Each core draws other numbers from the same seed, which is 0 at the start of a kernel.
func (d *DST) Seed(seed Integer) *DST { return d.then(ttkernel.RandTileInit, seed) }

// Rand fills slot out with evenly spread random numbers from from up to, but not including, from + scale. They are not for secrets.
func (d *DST) Rand(out Integer, from, scale Number) *DST {
	k := d.use()
	k.b.RandTile(k.integer(out), k.number(from, ir.I32), k.number(scale, ir.I32))
	return d
}

// Typecast converts the numbers in slot x from one format to another. A float becomes an integer
// by cutting it toward zero and to the format's range; an integer wraps around in a narrower format.
func (d *DST) Typecast(x Integer, from, to Format) *DST {
	if !from.Valid() || !to.Valid() {
		d.use().fail(diag.BadOperand, "a typecast is between two formats, not from %v to %v", from, to)
		return d
	}
	op := d.call(ttkernel.TypecastTile, x)
	op.Attrs.Set("in_dtype", ttcore.DataType(from))
	op.Attrs.Set("out_dtype", ttcore.DataType(to))
	return d
}
