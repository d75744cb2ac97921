// Package lanes is straight-line code for one 32-bit lane of the vector unit.
//
// A [Program] is printed as C++ for the chip, and run on whole tiles for the simulator. Each of its
// steps has one exact meaning in both, so the two agree bit for bit. That is why there is no fused
// multiply-add: the chip's is only partly fused, and a host would be slow to follow it.
//
// The vector unit has eight registers and cannot spill. Steps run in the order they were made,
// so a program keeps within that by making each value shortly before it is needed.
package lanes

import "math"

// Value is 32 bits in each lane. Whether they are a float32 or an integer is up to the step that reads them.
type Value = *step

type step struct {
	op      *op // nil for an argument or a constant
	args    []Value
	program *Program // nil for a constant

	bits    uint32 // of a constant
	isFloat bool   // of a constant, for printing it
}

// Program computes one value from its arguments.
type Program struct {
	tiles, scalars []Value
	steps          []Value
	result         Value
}

// Build records what body does with its arguments: so many tiles, and then so many scalars.
func Build(tiles, scalars int, body func(args []Value) Value) *Program {
	p := &Program{}
	args := make([]Value, tiles+scalars)
	for i := range args {
		args[i] = &step{program: p}
	}
	p.tiles, p.scalars = args[:tiles], args[tiles:]
	p.result = body(args)
	return p
}

// Float is a float32 constant.
func Float(x float32) Value { return &step{bits: math.Float32bits(x), isFloat: true} }

// Bits is a constant given by its bits.
func Bits(bits uint32) Value { return &step{bits: bits} }

// Int is a two's complement constant.
func Int(n int32) Value { return Bits(uint32(n)) }

// apply adds a step. At least one of its arguments is not a constant.
func apply(op *op, args ...Value) Value {
	s := &step{op: op, args: args}
	for _, arg := range args {
		if arg.program != nil {
			s.program = arg.program
		}
	}
	s.program.steps = append(s.program.steps, s)
	return s
}

// Add is x + y as float32s, rounded to nearest. Denormal numbers count as zero, here and in Sub and Mul.
func (x *step) Add(y Value) Value { return apply(&add, x, y) }

// Sub is x - y as float32s.
func (x *step) Sub(y Value) Value { return apply(&sub, x, y) }

// Mul is x * y as float32s.
func (x *step) Mul(y Value) Value { return apply(&mul, x, y) }

// Min is the smaller as sign and magnitude: -0 is below 0, and a NaN is beyond the infinity of its sign.
func (x *step) Min(y Value) Value { return apply(&minimum, x, y) }

// Max is the larger as sign and magnitude.
func (x *step) Max(y Value) Value { return apply(&maximum, x, y) }

// Abs clears the sign bit.
func (x *step) Abs() Value { return apply(&abs, x) }

// Neg flips the sign bit.
func (x *step) Neg() Value { return apply(&neg, x) }

// WithSign is x with the sign bit of y.
func (x *step) WithSign(y Value) Value { return apply(&withSign, x, y) }

// Exponent is the exponent field, from 0 to 255.
func (x *step) Exponent() Value { return apply(&exponent, x) }

// WithExponent is x with the low eight bits of y as its exponent field.
func (x *step) WithExponent(y Value) Value { return apply(&withExponent, x, y) }

// ToFloat is the float32 nearest to an integer in sign and magnitude.
func (x *step) ToFloat() Value { return apply(&toFloat, x) }

// ToBF16 rounds to bf16 as the packer does: ties go away from zero, NaN becomes infinite, and zero positive.
func (x *step) ToBF16() Value { return apply(&toBF16, x) }

// AddInt is x + y as integers.
func (x *step) AddInt(y Value) Value { return apply(&addInt, x, y) }

// SubInt is x - y as integers.
func (x *step) SubInt(y Value) Value { return apply(&subInt, x, y) }

// And is x & y.
func (x *step) And(y Value) Value { return apply(&and, x, y) }

// Or is x | y.
func (x *step) Or(y Value) Value { return apply(&or, x, y) }

// Xor is x ^ y.
func (x *step) Xor(y Value) Value { return apply(&xor, x, y) }

// Shift moves the bits left by y, or right if y is negative, modulo 32. Zeros come in.
func (x *step) Shift(y Value) Value { return apply(&shift, x, y) }

// IfNegative is yes where x has its sign bit set, and no elsewhere.
func (x *step) IfNegative(yes, no Value) Value { return apply(&ifNegative, x, yes, no) }

// IfZero is yes where x has no bit set, and no elsewhere.
func (x *step) IfZero(yes, no Value) Value { return apply(&ifZero, x, yes, no) }
