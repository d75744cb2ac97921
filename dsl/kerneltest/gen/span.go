package gen

import (
	"math"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dsl"
)

const (
	side     = chip.TileSide
	elements = chip.TileElements
)

// span is the values that an element may have. Expected outputs are computed on spans, in float64 and
// without any of the simulator's arithmetic: each step widens them by as much as the chip may lose there.
type span struct{ low, high float64 }

// unknown is the span of an element about which nothing is promised. It spreads through arithmetic, as NaNs do.
var unknown = span{math.NaN(), math.NaN()}

func (x span) known() bool { return x.low <= x.high }

func (x span) size() float64 { return max(-x.low, x.high) }

func (x span) plus(y span) span { return span{x.low + y.low, x.high + y.high} }

func (x span) negated() span { return span{-x.high, -x.low} }

func (x span) times(y span) span {
	a, b, c, d := x.low*y.low, x.low*y.high, x.high*y.low, x.high*y.high
	return span{min(a, b, c, d), max(a, b, c, d)}
}

func (x span) widened(by float64) span { return span{x.low - by, x.high + by} }

// middle gives a number, and a distance from it that reaches both ends.
func (x span) middle() (middle float64, slack float32) {
	switch {
	case !x.known():
		return 0, float32(math.Inf(1))
	case x.low == x.high:
		return x.low, 0
	}
	middle = float64(float32((x.low + x.high) / 2))
	return middle, math.Nextafter32(float32(max(x.high-middle, middle-x.low)), math.MaxFloat32)
}

// wholeBelow reports whether the span is one whole number, of less than this size.
func (x span) wholeBelow(limit float64) bool {
	return x.low == x.high && x.size() < limit && x.low == float64(int(x.low))
}

// Beyond these sizes, some format overflows or flushes to zero.
const (
	huge = 1 << 14
	tiny = 1.0 / (1 << 14)
)

// rounded is what the span may become in a format of so many significant bits, whichever way that rounds.
func (x span) rounded(bits int) span {
	switch size := x.size(); {
	case !(size < huge):
		return unknown
	case size > 0 && x.low < tiny && x.high > -tiny:
		x = span{min(x.low, 0), max(x.high, 0)}
	}
	return span{-roundedUp(-x.low, bits), roundedUp(x.high, bits)}
}

func roundedUp(x float64, bits int) float64 {
	if x > 0 {
		x = math.Float64frombits(math.Float64bits(x) + 1<<(53-bits) - 1)
	}
	return towardZero(x, bits)
}

func towardZero(x float64, bits int) float64 {
	return math.Float64frombits(math.Float64bits(x) &^ (1<<(53-bits) - 1))
}

// precision is the significant bits of a format that is not of integers.
func precision(format dsl.Format) int {
	return [...]int{dsl.BF16: 8, dsl.F32: 24, dsl.F16: 11, dsl.Bfp8: 7, dsl.Bfp4: 3, dsl.UInt8: 0}[format]
}

// tile holds a span for each element, row by row. It never changes once it is made.
type tile struct{ low, high []float64 }

func exactly(values []float64) tile { return tile{values, values} }

func (t tile) isExact() bool { return &t.low[0] == &t.high[0] }

func (t tile) at(i int) span { return span{t.low[i], t.high[i]} }

func tileOf(element func(i int) span) tile {
	both := make([]float64, 2*elements)
	t, exact := tile{both[:elements], both[elements:]}, true
	for i := range elements {
		x := element(i)
		t.low[i], t.high[i], exact = x.low, x.high, exact && x.low == x.high
	}
	if exact {
		return exactly(t.low)
	}
	return t
}

var zeros = exactly(make([]float64, elements))
