package gen

import (
	"math"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dsl"
)

// engine is how a compute kernel is set up, and so how much its arithmetic may lose.
type engine struct {
	formats        []dsl.Format // those that its CBs may have
	wide, fullSync bool
	fidelity       chip.Fidelity
}

// engine sets up a kernel for floating-point numbers.
func (s *scene) engine() engine {
	e := engine{formats: floatFormats, wide: s.flag("fp32"), fullSync: s.flag("full-sync")}
	e.fidelity = pick(s.chooser, "fidelity", dsl.HiFi4, dsl.HiFi3, dsl.HiFi2, dsl.LoFi)
	switch s.oneOf("formats", "bf16", "f32", "mixed", "f16") {
	case "bf16":
		e.formats = []dsl.Format{dsl.BF16}
	case "f32":
		e.formats = []dsl.Format{dsl.BF16, dsl.F32}
	case "f16":
		e.formats = []dsl.Format{dsl.F16}
	}
	return e
}

func (s *scene) formatFor(e engine) dsl.Format { return pick(s.chooser, "format", e.formats...) }

func (e engine) options() []dsl.ComputeOption {
	options := []dsl.ComputeOption{dsl.Fidelity(e.fidelity)}
	if e.wide {
		options = append(options, dsl.FP32Accumulate())
	} else if slices.Contains(e.formats, dsl.F32) {
		options = append(options, dsl.NarrowDST())
	}
	if e.fullSync {
		options = append(options, dsl.FullSync())
	}
	return options
}

func (e engine) slots() int {
	return (&launch.Kernel{WideDST: e.wide, FullSync: e.fullSync}).DSTSlots()
}

func (e engine) integers() bool { return e.formats[0].IsInteger() }

// sourceBits is the most that the matrix unit's source registers hold.
const sourceBits = 11

// dstBits is the significant bits of a slot.
func (e engine) dstBits() int {
	switch {
	case e.wide:
		return precision(dsl.F32)
	case e.formats[0] == dsl.F16:
		return precision(dsl.F16)
	}
	return precision(dsl.BF16)
}

// unpack is a tile of a CB as it reaches the matrix unit, or a slot.
func (e engine) unpack(t tile) tile {
	if e.integers() {
		return t
	}
	bits := min(e.dstBits(), sourceBits)
	return tileOf(func(i int) span { return t.at(i).rounded(bits) })
}

func (e engine) unpackAll(tiles []tile) []tile {
	return lo.Map(tiles, func(t tile, _ int) tile { return e.unpack(t) })
}

// The matrix unit is exact on whole numbers whose sums bf16 holds, and whose factors fit its first phase.
const (
	exactSum    = 256
	exactFactor = 16
)

// add is the matrix unit's sum, which aligns both terms to the larger's exponent.
func (e engine) add(a, b tile) tile {
	bits := e.dstBits()
	return tileOf(func(i int) span {
		x, y := a.at(i), b.at(i)
		if x.wholeBelow(exactSum/2) && y.wholeBelow(exactSum/2) {
			return x.plus(y)
		}
		return x.plus(y).widened((x.size() + y.size()) / (1 << (sourceBits - 2))).rounded(bits)
	})
}

// onMatrixUnit is the Add, Sub or Mul of two unpacked tiles.
func (e engine) onMatrixUnit(name string, a, b tile) tile {
	switch name {
	case "Add":
		return e.add(a, b)
	case "Sub":
		return e.add(a, tileOf(func(i int) span { return b.at(i).negated() }))
	}
	return e.mul(a, b)
}

// onEitherUnit is the same for operands that may be in slots, which the matrix unit first cuts to the precision of some CB.
// The SFPU loses less, so this covers it too.
func (e engine) onEitherUnit(name string, a, b tile) tile {
	narrow := e
	narrow.wide = false
	return e.onMatrixUnit(name, narrow.unpack(a), narrow.unpack(b))
}

// losses are the shares of a product that the fidelity drops, and of a slot that adding all its phases there may lose.
func (e engine) losses() (product, sum float64) {
	dropped := [...]float64{dsl.LoFi: 0x1p-4 + 0x1p-6, dsl.HiFi2: 0x1p-6 + 0x1p-9, dsl.HiFi3: 0x1p-8, dsl.HiFi4: 0x1p-9}[e.fidelity]
	return dropped, float64(e.fidelity) * math.Ldexp(1, -min(e.dstBits(), 20))
}

// mul is the matrix unit's elementwise product, into an empty slot.
func (e engine) mul(a, b tile) tile {
	bits := e.dstBits()
	ofProduct, ofSum := e.losses()
	return tileOf(func(i int) span {
		x, y := a.at(i), b.at(i)
		product := x.times(y)
		if x.wholeBelow(exactFactor) && y.wholeBelow(exactFactor) {
			return product
		}
		return product.widened(product.size()*(ofProduct+ofSum) + e.underflow()).rounded(bits)
	})
}

// underflow is what the phases of a product may lose by being too small for a slot.
func (e engine) underflow() float64 {
	if e.formats[0] == dsl.F16 {
		return 4 * tiny
	}
	return 0
}

// matmul adds the matrix product of two tiles to a slot.
func (e engine) matmul(slot, a, b tile) tile {
	left, right := centre(a), centre(b)
	sums, sizes := matrixProduct(left.middles, right.middles), matrixProduct(left.sizes, right.sizes)
	ofProduct, ofSum := e.losses()
	bits := e.dstBits()
	return tileOf(func(i int) span {
		before := slot.at(i)
		sum := before.plus(span{sums[i], sums[i]})
		if left.whole && right.whole && before.wholeBelow(exactSum-sizes[i]) {
			return sum
		}
		// Each phase adds two groups of 16 products, each aligned to its largest.
		lost := sizes[i]*(ofProduct+0x1p-8) + 2*ofSum*(sizes[i]+before.size()) + 2*e.underflow()
		inherited := left.rowWidths[i/side]*right.largest + right.colWidths[i%side]*left.largest
		return sum.widened(lost + inherited).rounded(bits)
	})
}

// centred is a tile as the middles of its spans, with sums of how far those reach.
type centred struct {
	middles, sizes       *[elements]float64
	rowWidths, colWidths [side]float64
	largest              float64
	whole                bool
}

func centre(t tile) centred {
	c := centred{middles: new([elements]float64), sizes: new([elements]float64), whole: true}
	for i := range elements {
		x := t.at(i)
		c.middles[i], c.sizes[i] = (x.low+x.high)/2, x.size()
		c.rowWidths[i/side] += x.high - c.middles[i]
		c.colWidths[i%side] += x.high - c.middles[i]
		c.largest, c.whole = max(c.largest, c.sizes[i]), c.whole && x.wholeBelow(exactFactor)
	}
	return c
}

func matrixProduct(a, b *[elements]float64) *[elements]float64 {
	product := new([elements]float64)
	for row := 0; row < elements; row += side {
		for col := 0; col < side; col += 4 { // four sums at once hide the latency of each
			var s0, s1, s2, s3 float64
			for k, x := range a[row:][:side] {
				y := b[k*side+col:][:4]
				s0, s1, s2, s3 = s0+x*y[0], s1+x*y[1], s2+x*y[2], s3+x*y[3]
			}
			copy(product[row+col:], []float64{s0, s1, s2, s3})
		}
	}
	return product
}

// pack is a slot as it is stored in a CB.
func (e engine) pack(t tile, format dsl.Format) tile {
	bits := precision(format)
	switch {
	case e.integers():
		return t
	case !format.IsBlock():
		return tileOf(func(i int) span { return t.at(i).rounded(bits) })
	}
	var steps [elements / chip.FaceSide]float64 // between the numbers that each run of 16 can hold
	for i := range elements {
		steps[i/chip.FaceSide] = max(steps[i/chip.FaceSide], t.at(i).rounded(bits).size())
	}
	for run, largest := range steps {
		steps[run] = towardZero(largest, 1) / float64(int(1)<<(bits-1))
		if math.IsNaN(largest) {
			steps[run] = largest
		}
	}
	return tileOf(func(i int) span {
		x, step := t.at(i), steps[i/chip.FaceSide]
		if step == 0 {
			return x
		}
		return span{math.Floor(x.low/step) * step, math.Ceil(x.high/step) * step}
	})
}
