package api

import (
	"math"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/testenv"
)

// classify is Classifier for one image, in plain loops.
func classify(image, filters, weights, bias []float32) []float64 {
	scores := lo.Map(bias, func(b float32, _ int) float64 { return float64(b) })
	for feature := range 14 * 14 * 8 {
		pooled := 0.0
		for corner := range 4 {
			sum := 0.0
			for tap := range 9 {
				y, x := feature/8/14*2+corner/2+tap/3-1, feature/8%14*2+corner%2+tap%3-1
				if min(x, y) >= 0 && max(x, y) < 28 {
					sum += float64(image[y*28+x] * filters[feature%8*9+tap])
				}
			}
			pooled = max(pooled, sum)
		}
		for class := range scores {
			scores[class] += pooled * float64(weights[feature*10+class])
		}
	}
	total := lo.SumBy(scores, math.Exp)
	return lo.Map(scores, func(score float64, _ int) float64 { return math.Exp(score) / total })
}

func TestClassifier(t *testing.T) {
	const batch = 3
	weights := lo.Map(testenv.Random(3, 14*14*8, 10).Float32s(), func(w float32, _ int) float32 { return w / 32 })
	inputs := device.Arrays{
		"images": testenv.Random(1, batch, 28, 28, 1), "filters": testenv.Random(2, 8, 1, 3, 3),
		"weights": device.NewArray(weights, 14*14*8, 10), "bias": testenv.Random(4, 10),
	}
	want := lo.FlatMap(lo.Chunk(inputs["images"].Float32s(), 28*28), func(image []float32, _ int) []float64 {
		return classify(image, inputs["filters"].Float32s(), weights, inputs["bias"].Float32s())
	})
	testenv.OnChips(t, func(t *testing.T, chip dsl.Chip) {
		program, err := Classifier(chip, batch)
		require.NoError(t, err)
		result, err := sim.Run(t.Context(), program, inputs)
		require.NoError(t, err)
		require.InEpsilonSlice(t, want, device.Elements[float64](result.Outputs["classes"]), 0.03)
	})
}

func TestNormalize(t *testing.T) {
	const rows, cols = 70, 300
	x := testenv.Random(1, rows, cols)
	var y, spread []float64
	for _, row := range lo.Chunk(device.Elements[float64](x), cols) {
		mean := lo.Mean(row)
		variance := lo.MeanBy(row, func(v float64) float64 { return (v - mean) * (v - mean) })
		y = append(y, lo.Map(row, func(v float64, _ int) float64 { return (v - mean) / math.Sqrt(variance+1e-5) })...)
		spread = append(spread, lo.SumBy(row, func(v float64) float64 { return math.Exp(math.Tanh(v)) })-lo.Max(row))
	}
	testenv.OnChips(t, func(t *testing.T, chip dsl.Chip) {
		program, err := Normalize(chip, rows, cols)
		require.NoError(t, err)
		testenv.OnBackEnds(t, program, device.Arrays{"x": x}, true, func(t *testing.T, outputs device.Arrays) {
			require.InDeltaSlice(t, y, outputs["y"].Float32s(), 1.0/200)
			require.InEpsilonSlice(t, spread, device.Elements[float64](outputs["spread"]), 1.0/250)
		})
		result, err := sim.Run(t.Context(), program, device.Arrays{"x": x})
		require.NoError(t, err)
		require.EqualValues(t, (2*3*10+3)*dsl.BF16.TileBytes(), Traffic(result)) // each tile once
	})
}
