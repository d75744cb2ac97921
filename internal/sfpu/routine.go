package sfpu

import (
	"sync"

	"github.com/tilewright/tilewright/internal/lanes"
	"github.com/tilewright/tilewright/internal/tile"
)

type value = lanes.Value

// precision is the DST that code is made for. A 16-bit one gets shorter code, which takes NaN for an infinity.
type precision struct{ wide bool }

// body is what a routine does in each lane. Its arguments are the tiles and then the scalars.
type body func(p precision, x, y, z value) value

// Routine is the one source of a function's C++ and of its simulation.
type Routine struct {
	Reads, Writes  Kind
	tiles, scalars int
	body           body

	wide, bf16, narrow func() *lanes.Code
}

func newRoutine(tiles, scalars int, reads, writes Kind, body body) *Routine {
	r := &Routine{Reads: reads, Writes: writes, tiles: tiles, scalars: scalars, body: body}
	compiled := func(wide bool, store func(value) value) func() *lanes.Code {
		return sync.OnceValue(func() *lanes.Code { return r.program(wide, store).Compile() })
	}
	// These follow store_float and store_int in tilewright/sfpu.h.
	r.wide = compiled(true, unchanged)
	switch {
	case writes == Floats:
		r.bf16, r.narrow = compiled(false, value.ToBF16), compiled(false, func(x value) value { return x.AddInt(halfRounding) })
	case writes.IsInteger():
		r.narrow = compiled(false, func(x value) value { return x.And(bits(0xffff)) })
		r.bf16 = r.narrow
	default:
		r.bf16, r.narrow = r.wide, r.wide
	}
	return r
}

// Program is the routine for a DST of 32 or 16 bits, up to where it stores its result.
func (r *Routine) Program(wideDST bool) *lanes.Program { return r.program(wideDST, unchanged) }

func (r *Routine) program(wide bool, store func(value) value) *lanes.Program {
	return lanes.Build(r.tiles, r.scalars, func(args []value) value {
		var all [3]value
		copy(all[:], args)
		return store(r.body(precision{wide}, all[0], all[1], all[2]))
	})
}

var machines = sync.Pool{New: func() any { return new(lanes.Machine) }}

// Apply sets out, which may be one of the tiles, to what the chip would store there.
func (r *Routine) Apply(mode tile.Mode, out *tile.Tile, tiles []*tile.Tile, scalars []uint32) {
	code := r.bf16
	switch {
	case mode.WideDST:
		code = r.wide
	case mode.Half:
		code = r.narrow
	}
	m := machines.Get().(*lanes.Machine)
	m.Run(code(), mode.Arch, out, tiles, scalars)
	machines.Put(m)
	if mode.Half && !mode.WideDST && r.Writes == Floats {
		mode.Store(out)
	}
}

func unchanged(x value) value { return x }

// The constants of the routines.
var (
	float   = lanes.Float
	bits    = lanes.Bits
	integer = lanes.Int

	zero, one    = integer(0), float(1)
	infinity     = bits(0x7f800000)
	notANumber   = bits(0x7fc00000)
	halfRounding = bits(0x1000) // half of an f16's last place
)

// of1 and of2 are the bodies of routines that are the same at any precision.
func of1(f func(x value) value) body { return func(_ precision, x, _, _ value) value { return f(x) } }
func of2(f func(x, y value) value) body {
	return func(_ precision, x, y, _ value) value { return f(x, y) }
}

// keepingNaN is the body of a function of one tile whose code would not pass a NaN on by itself.
func keepingNaN(f func(p precision, x value) value) body {
	return func(p precision, x, _, _ value) value { return p.ifNaN(x, notANumber, f(p, x)) }
}

// ifNaN is yes where x is NaN, in a DST that has NaNs, and no elsewhere.
func (p precision) ifNaN(x, yes, no value) value {
	if !p.wide {
		return no
	}
	return infinity.SubInt(x.Abs()).IfNegative(yes, no)
}

// ifBelow is yes where x is less than a limit, and no elsewhere. Neither may have its sign bit set.
func ifBelow(x, limit, yes, no value) value { return x.SubInt(limit).IfNegative(yes, no) }

// plain makes minus zero and denormal numbers plus zero.
func plain(x value) value { return x.Add(zero) }

func clamp(x, low, high value) value { return x.Max(low).Min(high) }

// polynomial is the coefficients, from the constant term up, of a minimax fit for each precision.
type polynomial struct{ narrow, wide []float32 }

func (p precision) evaluate(poly polynomial, x value) value {
	coefficients := poly.narrow
	if p.wide {
		coefficients = poly.wide
	}
	sum := float(coefficients[len(coefficients)-1])
	for i := len(coefficients) - 2; i >= 0; i-- {
		sum = sum.Mul(x).Add(float(coefficients[i]))
	}
	return sum
}

// wholeMaker rounds a number that is added to it to a whole one, which is then in the sum's low bits.
const wholeMaker = 0x1.8p23
