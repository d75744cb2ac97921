package sfpu_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/internal/sfpu"
)

var update = flag.Bool("update", false, "write the tables of docs/sfpu.md")

const (
	manual     = "../../docs/sfpu.md"
	tablesMark = "<!-- The rest is written by: go test ./internal/sfpu -run Manual -update -->\n"
)

// TestManual measures the errors that the manual gives. With Metalium and ttsim, TestFloatFunctions finds the device's the same.
func TestManual(t *testing.T) {
	var tables strings.Builder
	tables.WriteString("\n| Function | Result | Range | bf16 | f16 | f32 |\n|---|---|---|---|---|---|\n")
	for _, f := range functionsOf(f32) {
		if f.Accuracy != sfpu.Exact {
			errors := lo.Map([]numbers{bf16, f16, f32}, func(n numbers, _ int) string {
				s := newSweep(f, n)
				results := evaluate(f, n, s.inputs, s.scalars)
				if f.Accuracy == sfpu.Coarse {
					misses := lo.Times(sampleTiles*tileSize, func(i int) float64 { return math.Abs(results[i] - f.True(s.inputs[0][i], 0, 0)) })
					return fmt.Sprintf("±%.2g", lo.Max(misses))
				}
				worst, _ := s.worst(results)
				return lo.Ternary(worst < 1e-4, fmt.Sprintf("%.0e", worst), fmt.Sprintf("%.2g%%", 100*worst))
			})
			fmt.Fprintf(&tables, "| `%s` | %s | %s | %s |\n", f.Name, f.Doc, ranges(f), strings.Join(errors, " | "))
		}
	}
	for _, integers := range []bool{false, true} {
		fmt.Fprintf(&tables, "\n## Exact functions of %s\n\n| Function | Result |\n|---|---|\n", lo.Ternary(integers, "integers", "floats"))
		for _, f := range sfpu.Functions {
			if f.Accuracy == sfpu.Exact && f.Kind.IsInteger() == integers {
				fmt.Fprintf(&tables, "| `%s` | %s%s |\n", f.Name, f.Doc, lo.Ternary(f.Kind == sfpu.Signed, "; not for uint32", ""))
			}
		}
	}

	text, err := os.ReadFile(manual)
	require.NoError(t, err)
	prose, written, found := strings.Cut(string(text), tablesMark)
	require.True(t, found)
	if *update {
		require.NoError(t, os.WriteFile(manual, []byte(prose+tablesMark+tables.String()), 0o644))
		return
	}
	require.Equal(t, tables.String(), written)
}

func ranges(f *sfpu.Function) string {
	var limits []string
	for i, r := range f.Ranges {
		name := string("xyz"[i])
		if i >= f.Inputs {
			name = f.Scalars[i-f.Inputs].Name
		}
		switch low, high := r.Min > -math.MaxFloat32, r.Max < math.MaxFloat32; {
		case r.Min == f32.least:
			limits = append(limits, name+" > 0")
		case low && high:
			limits = append(limits, fmt.Sprintf("%g ≤ %s ≤ %g", r.Min, name, r.Max))
		case low:
			limits = append(limits, fmt.Sprintf("%s ≥ %g", name, r.Min))
		case high:
			limits = append(limits, fmt.Sprintf("%s ≤ %g", name, r.Max))
		}
	}
	return lo.CoalesceOrEmpty(strings.Join(limits, ", "), "all")
}

// TestEachNumberInRange tries the bounded functions of one tile on each 16-bit number, and on as many 32-bit ones near those.
func TestEachNumberInRange(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for n, tolerance := range map[numbers]float64{bf16: 0.005, f16: 0.001, f32: 2e-5} {
		var all []float64
		for bits := uint64(0); bits <= math.MaxUint32; bits += lo.Ternary[uint64](n == f16, 1<<13, 1<<16) {
			x := float64(math.Float32frombits(uint32(bits) | random.Uint32()>>16&lo.Ternary(n == f32, n.mask, 0)))
			if math.Abs(x) >= n.least && math.Abs(x) <= n.most {
				all = append(all, x)
			}
		}
		for _, f := range functionsOf(n) {
			if f.Accuracy != sfpu.Bounded || len(f.Ranges) > 1 {
				continue
			}
			inputs := lo.Filter(all, func(x float64, _ int) bool { return f.Ranges[0].Min <= x && x <= f.Ranges[0].Max })
			for i, got := range evaluate(f, n, [][]float64{inputs}, nil) {
				if want := f.True(inputs[i], 0, 0); n.relativeError(got, want) > tolerance {
					t.Errorf("%s(%g) in %v is %g, not %g", f.Name, inputs[i], n.format, got, want)
					break
				}
			}
		}
	}
}
