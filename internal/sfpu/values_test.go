package sfpu_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/internal/sfpu"
	"github.com/tilewright/tilewright/internal/tile"
)

// evaluate simulates a function of floats. The tests of whole programs hold the device to the same bits.
func evaluate(f *sfpu.Function, n numbers, inputs [][]float64, scalars []float64) []float64 {
	mode := tile.Mode{Arch: chip.Wormhole, WideDST: n == f32, Half: n == f16}
	var scalarBits []uint32
	for _, scalar := range scalars {
		scalarBits = append(scalarBits, uint32(f.Bits(scalar)))
	}
	results := make([]float64, len(inputs[0]))
	tiles := []*tile.Tile{{}, {}, {}}
	for first := 0; first < len(results); first += tileSize {
		count := min(tileSize, len(results)-first)
		for arg, input := range inputs {
			for i, x := range input[first:][:count] {
				tiles[arg][i] = math.Float32bits(float32(x))
			}
		}
		f.Apply(mode, tiles[0], tiles[:f.Inputs], scalarBits)
		for i, bits := range tiles[0][:count] {
			results[first+i] = float64(math.Float32frombits(bits))
		}
	}
	return results
}

func TestValuesAtTheEdges(t *testing.T) {
	inf, nan, minusZero := math.Inf(1), math.NaN(), math.Copysign(0, -1)
	for name, cases := range map[string][][]float64{ // each is the arguments and then the result
		"Exp":      {{-inf, 0}, {-3e38, 0}, {-1e4, 0}, {-88, 0}, {0, 1}, {89, inf}, {inf, inf}},
		"Exp2":     {{-inf, 0}, {10, 1024}, {-3, 0.125}, {128, inf}},
		"Expm1":    {{-inf, -1}, {0, 0}, {inf, inf}},
		"Log":      {{0, -inf}, {minusZero, -inf}, {1, 0}, {inf, inf}, {-1, nan}},
		"Log2":     {{1024, 10}, {0.125, -3}, {0, -inf}},
		"Softplus": {{-inf, 0}, {100, 100}, {inf, inf}},
		"Round":    {{2.5, 2}, {-3.5, -4}, {inf, inf}},
		"Log1p":    {{-1, -inf}, {0, 0}, {inf, inf}, {-2, nan}},
		"Recip":    {{0, inf}, {minusZero, -inf}, {inf, 0}, {1, 1}, {-4, -0.25}},
		"Div":      {{1, 0, inf}, {-1, 0, -inf}, {3, inf, 0}, {inf, -2, -inf}, {21, 7, 3}, {0x1.8p127, 0x1p127, 1.5}},
		"Sqrt":     {{0, 0}, {1, 1}, {49, 7}, {inf, inf}, {-1, nan}},
		"Rsqrt":    {{0, inf}, {1, 1}, {inf, 0}, {-1, nan}},
		"Pow":      {{0, 0, 1}, {0, 2, 0}, {0, -1, inf}, {-1, 3, -1}, {-1, 4, 1}, {1, inf, 1}, {2, -inf, 0}, {-8, 0.5, nan}},
		"Sigmoid":  {{-inf, 0}, {-100, 0}, {0, 0.5}, {100, 1}, {inf, 1}},
		"SiLU":     {{-inf, 0}, {0, 0}, {inf, inf}},
		"GELU":     {{-inf, 0}, {-100, 0}, {0, 0}, {100, 100}, {inf, inf}},
		"Tanh":     {{-inf, -1}, {0, 0}, {50, 1}},
		"Softsign": {{-inf, -1}, {inf, 1}},
		"Erf":      {{-inf, -1}, {0, 0}, {5, 1}},
		"Erfc":     {{-inf, 2}, {inf, 0}},
		"Sin":      {{0, 0}, {inf, nan}},
		"Cos":      {{0, 1}},
		"Acos":     {{1, 0}, {1.5, nan}},
		"Atan2":    {{0, 0, 0}, {1, inf, 0}},
		"Floor":    {{minusZero, 0}, {-0.25, -1}, {-inf, -inf}, {0x1p30, 0x1p30}},
		"Max":      {{-inf, -3, -3}, {inf, 3, inf}},
		"Eq":       {{minusZero, 0, 1}, {inf, inf, 1}, {0x1p-126, 0x1.8p-126, 0}},
		"Lt":       {{minusZero, 0, 0}, {-inf, inf, 1}, {inf, inf, 0}, {0x1p-126, 0x1.8p-126, 1}},
		"Where":    {{minusZero, 1, -inf, -inf}, {-2, 1, inf, 1}},
	} {
		for _, c := range cases {
			for _, n := range []numbers{bf16, f32} {
				var inputs [][]float64
				for _, x := range c[:len(c)-1] {
					inputs = append(inputs, []float64{x})
				}
				got, want := evaluate(sfpu.Named(name), n, inputs, nil)[0], c[len(c)-1]
				undefined := math.IsNaN(got) || n == bf16 && math.IsInf(got, 0)
				assert.True(t, got == want || math.IsNaN(want) && undefined, "%s%v in %v is %g", name, inputs, n.format, got)
			}
		}
	}
}

func TestNaNsPassThroughAWideDST(t *testing.T) {
	for _, f := range functionsOf(f32) {
		for arg := range f.Inputs {
			args := [3]float64{0.5, 0.5, 0.5}
			args[arg] = math.NaN()
			want := f.True(args[0], args[1], args[2])
			got := evaluate(f, f32, [][]float64{args[:1], args[1:2], args[2:]}[:f.Inputs], args[f.Inputs:][:len(f.Scalars)])[0]
			if f.Accuracy != sfpu.Coarse {
				assert.True(t, got == want || math.IsNaN(got) && math.IsNaN(want), "%s%v is %g", f.Name, args, got)
			}
		}
	}
}

// Index arithmetic in floats relies on these.
func TestWholeQuotientsAndRootsAreExact(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var a, b, products, squares []float64
	for range 32 * tileSize {
		x, y := float64(1+random.IntN(4096)), float64(1+random.IntN(4096))
		a, b, products, squares = append(a, x), append(b, y), append(products, x*y), append(squares, x*x)
	}
	require.Equal(t, a, evaluate(sfpu.Named("Div"), f32, [][]float64{products, b}, nil))
	require.Equal(t, a, evaluate(sfpu.Named("Sqrt"), f32, [][]float64{squares}, nil))
}
