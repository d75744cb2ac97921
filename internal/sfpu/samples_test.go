package sfpu_test

import (
	"math"
	"math/rand/v2"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/internal/sfpu"
)

// numbers is what a format holds in DST.
type numbers struct {
	format      chip.Format
	mask        uint32  // of a float32's bits
	least, most float64 // the magnitudes of its normal numbers, or the range of its integers
}

var (
	bf16    = numbers{chip.BF16, 0xffff0000, 0x1p-126, 0x1.fep127}
	f16     = numbers{chip.F16, 0xffffe000, 0x1p-14, 65504}
	f32     = numbers{chip.F32, 0xffffffff, 0x1p-126, math.MaxFloat32}
	int32s  = numbers{format: chip.Int32, least: math.MinInt32, most: math.MaxInt32}
	uint32s = numbers{format: chip.UInt32, most: math.MaxUint32}
	uint16s = numbers{format: chip.UInt16, most: math.MaxUint16}
	uint8s  = numbers{format: chip.UInt8, most: math.MaxUint8}
)

// cut drops what the format does not hold of x. Integers wrap.
func (n numbers) cut(x float64) float64 {
	if n.format.IsInteger() {
		size := int64(n.most-n.least) + 1
		return n.least + float64((int64(x-n.least)%size+size)%size)
	}
	if math.Abs(x) < n.least {
		return 0
	}
	return float64(math.Float32frombits(math.Float32bits(float32(x)) & n.mask))
}

// sample is a number of the format in a range. A quarter each are spread over the range,
// over its magnitudes, from -8 to 8, and over small whole numbers, which also makes ties.
func (n numbers) sample(random *rand.Rand, r sfpu.Range) float64 {
	r = sfpu.Range{Min: max(r.Min, -n.most), Max: min(r.Max, n.most)}
	for {
		var x float64
		switch random.IntN(4) {
		case 0:
			x = r.Min + (r.Max-r.Min)*random.Float64()
		case 1:
			x = math.Copysign(math.Exp2(254*random.Float64()-126), random.Float64()-0.5)
		case 2:
			x = 16*random.Float64() - 8
		default:
			x = float64(random.IntN(17) - 8)
		}
		if math.Abs(x) > n.most {
			continue
		}
		if x = n.cut(x); r.Min <= x && x <= r.Max {
			return x
		}
	}
}

// specials are the values at which arithmetic tends to go wrong: 32 of them, so that a tile holds each pair.
func (n numbers) specials() []float64 {
	if n.format.IsInteger() {
		values := []float64{
			0, 1, -1, 2, -2, 31, 32, 33, -31, -32, 255, 256, 2047, 2048, 32767, 32768, 65535, 65536, -65536, 1<<22 - 1, 1 << 22,
			1<<24 + 1, 1<<24 + 3, -1<<24 - 1, 1 << 30, math.MaxInt32, math.MaxInt32 - 1, math.MinInt32, math.MinInt32 + 1, 0x7f800001, 0x55555555, -0x55555556,
		}
		for i, x := range values {
			values[i] = n.cut(x)
		}
		return values
	}
	return []float64{
		0, math.Copysign(0, -1), 1, -1, 0.5, -0.5, 0.75, 2, -2, 3, -2.5, 88.5, 89, -87, -88, -200, 1e4, 70000, 0x1p23, 0x1p31, -0x1p31, 0x1p32,
		math.Inf(1), math.Inf(-1), math.NaN(), -math.NaN(), n.most, -n.most, n.least, -1.5 * n.least, n.least / 4, -n.least / 4,
	}
}

// relativeError is how far got is from want. It counts nothing at the ends of the format's range, where results underflow and overflow.
func (n numbers) relativeError(got, want float64) float64 {
	switch size := math.Abs(want); {
	case got == want:
		return 0
	case math.IsNaN(want) && !(math.Abs(got) <= n.most):
		return 0
	case size < 4*n.least && math.Abs(got-want) <= 4*n.least:
		return 0
	case size > n.most && !(got*math.Copysign(1, want) < n.most): // the host reads an f16 beyond its range as NaN
		return 0
	case math.IsNaN(got):
		return math.Inf(1)
	}
	return math.Abs(got/want - 1)
}

// lastPlace is the most that rounding to the format changes a number by, relatively.
func (n numbers) lastPlace() float64 { return float64(^n.mask+1) * 0x1p-24 }
