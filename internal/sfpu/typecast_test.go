package sfpu_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/sfpu"
)

// converted is a number of one format in another.
func converted(x float64, from, to numbers) float64 {
	switch {
	case !to.format.IsInteger():
		return x
	case from.format.IsInteger():
		return to.cut(x)
	case math.IsNaN(x):
		return 0
	}
	return min(max(math.Trunc(x), to.least), to.most)
}

// cast converts to one format, and then to that of the rig's output.
func cast(from, to, out numbers) trial {
	span := sfpu.Range{Min: -from.most, Max: from.most}
	if to == f16 {
		span = sfpu.Range{Min: -f16.most, Max: f16.most}
	}
	input := slices.Concat(from.tile(1, span), from.tile(2, sfpu.Range{Min: -5e9, Max: 5e9}), slices.Repeat(from.specials(), 32))
	checked := len(input)
	switch {
	case to == f16:
		checked = tileSize
	case from != f32 && !from.format.IsInteger(): // these formats change some special values on the way in
		checked = 2 * tileSize
	}
	return trial{
		name: fmt.Sprint("to ", to.format, " in ", out.format), inputs: [][]float64{input}, results: []int{0},
		ops: func(_ kernel, dst *dsl.DST) {
			if dst.Typecast(0, from.format, to.format); to != out {
				dst.Typecast(0, to.format, out.format)
			}
		},
		check: func(t *testing.T, results [][]float64) {
			for i, x := range input[:checked] {
				got, want := results[0][i], converted(converted(x, from, to), to, out)
				if to.format.IsInteger() {
					require.Equal(t, want, got, "of %g", x)
				} else {
					require.LessOrEqual(t, to.relativeError(got, want), to.lastPlace()+f32.lastPlace(), "%g gives %g", x, got)
					require.Zero(t, math.Float32bits(float32(got))&^to.mask, "%g gives %g", x, got)
				}
			}
		},
	}
}

func TestTypecast(t *testing.T) {
	var rigs []rig
	for _, from := range []numbers{f32, int32s, uint32s} {
		rigs = append(rigs,
			rig{in: from, out: f32, trials: []trial{cast(from, f32, f32), cast(from, bf16, f32), cast(from, f16, f32)}},
			rig{in: from, out: int32s, trials: []trial{cast(from, int32s, int32s), cast(from, uint32s, int32s), cast(from, uint16s, int32s), cast(from, uint8s, int32s)}})
	}
	for _, pair := range [][2]numbers{{bf16, uint16s}, {uint16s, bf16}, {f16, uint16s}, {uint16s, f16}, {bf16, uint32s}, {int32s, bf16}, {uint8s, f32}, {bf16, uint8s}} {
		rigs = append(rigs, rig{in: pair[0], out: pair[1], trials: []trial{cast(pair[0], pair[1], pair[1])}})
	}
	runRigs(t, rigs...)
}
