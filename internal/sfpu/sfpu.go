package sfpu

import (
	"math"

	"github.com/tilewright/tilewright/internal/tile"
)

// Apply sets out to the function of some tiles and scalars.
func (f *Function) Apply(mode tile.Mode, out *tile.Tile, in []*tile.Tile, scalars []uint32) {
	value := func(bits uint32) float64 {
		if f.Kind.IsInteger() {
			return float64(int32(bits))
		}
		return float64(math.Float32frombits(bits))
	}
	var args [3]float64
	for n, bits := range scalars {
		args[len(in)+n] = value(bits)
	}
	for i := range out {
		for n, t := range in {
			args[n] = value(t[i])
		}
		out[i] = uint32(f.Bits(f.True(args[0], args[1], args[2])))
		if !mode.WideDST && !f.Kind.IsInteger() {
			out[i] = (out[i] + 0x8000) & 0xffff0000
		}
	}
}
