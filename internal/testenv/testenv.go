// Package testenv is what our own tests share: the back ends, the outside tools, and test data.
// Outside tools are named in the environment, and a test that lacks one skips and says so.
package testenv

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/metalium"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/lowering/cpp"
)

// Need is the value of an environment variable. It skips the test if that is not set.
func Need(t testing.TB, variable string) string {
	t.Helper()
	value := os.Getenv(variable)
	if value == "" {
		t.Skipf("%s is not set", variable)
	}
	return value
}

// NeedTTSim skips the test unless it can run on Metalium and ttsim for the chip.
func NeedTTSim(t testing.TB, c chip.Chip) {
	t.Helper()
	Need(t, "TT_METAL_HOME")
	Need(t, "TTSIM_"+strings.ToUpper(c.Facts().Name))
}

// OnChips runs a subtest for each architecture.
func OnChips(t *testing.T, test func(t *testing.T, c chip.Chip)) {
	for _, c := range []chip.Chip{chip.Wormhole, chip.Blackhole} {
		t.Run(c.String(), func(t *testing.T) { test(t, c) })
	}
}

// Runner is sim.Run or metalium.Run.
type Runner func(context.Context, *device.Program, device.Arrays, ...device.Option) (*device.Result, error)

// OnBackEnds runs a program in the subtests "sim" and "metalium", and has check judge each one's outputs.
// With Metalium but no ttsim, the second only compiles it. If exact, the two must agree bit for bit.
func OnBackEnds(t *testing.T, program *device.Program, inputs device.Arrays, exact bool, check func(*testing.T, device.Arrays), options ...device.Option) {
	t.Helper()
	simulated, err := sim.Run(t.Context(), program, inputs, options...)
	require.NoError(t, err)
	t.Run("sim", func(t *testing.T) { check(t, simulated.Outputs) })
	t.Run("metalium", func(t *testing.T) {
		Need(t, "TT_METAL_HOME")
		if variable := "TTSIM_" + strings.ToUpper(program.Chip().Facts().Name); os.Getenv(variable) == "" {
			_, err := metalium.Compile(t.Context(), program)
			require.NoError(t, err)
			t.Skipf("compiled but not run: %s is not set", variable)
		}
		result, err := metalium.Run(t.Context(), program, inputs, options...)
		require.NoError(t, err)
		check(t, result.Outputs)
		for name, want := range result.Outputs {
			if exact {
				SameBits(t, name, want, simulated.Outputs[name])
			}
		}
		logOps(t, program)
	})
}

// SameBits fails the test at the first element in which two arrays differ.
func SameBits(t testing.TB, name string, want, got device.Array) {
	t.Helper()
	require.Equal(t, want.Shape(), got.Shape(), name)
	if want.IsInteger() {
		require.Equal(t, want.Int64s(), got.Int64s(), name)
		return
	}
	for i, w := range want.Float32s() {
		if g := got.Float32s()[i]; math.Float32bits(g) != math.Float32bits(w) {
			t.Fatalf("%s[%d] is %g (%#08x), want %g (%#08x)", name, i, g, math.Float32bits(g), w, math.Float32bits(w))
		}
	}
}

// SameKernels fails the test unless two programs have the same C++, with each line from the same place.
func SameKernels(t testing.TB, want, got *device.Program) {
	t.Helper()
	described := func(source cpp.Source, _ int) string { return fmt.Sprint(source.Name, source.Text, source.Lines) }
	require.Equal(t, lo.Map(lo.Must(want.Kernels()), described), lo.Map(lo.Must(got.Kernels()), described))
}

// Random is an array of numbers from -1 to 1 that bf16 holds exactly.
func Random(seed uint64, shape ...int) device.Array {
	n := 1
	for _, size := range shape {
		n *= size
	}
	random, data := rand.New(rand.NewPCG(seed, 0)), make([]float32, n)
	for i := range data {
		data[i] = math.Float32frombits(math.Float32bits(random.Float32()*2-1) &^ 0xffff)
	}
	return device.NewArray(data, shape...)
}

// TTMLIROpt gives what tt-mlir's own ttmlir-opt prints for some text, and fails the test if it refuses it.
func TTMLIROpt(t testing.TB, text string, flags ...string) string {
	t.Helper()
	var errors strings.Builder
	opt := exec.CommandContext(t.Context(), Need(t, "TTMLIR_OPT"), flags...)
	opt.Stdin, opt.Stderr = strings.NewReader(text), &errors
	output, err := opt.Output()
	require.NoError(t, err, errors.String())
	return string(output)
}

// Thorough skips a long sweep unless TILEWRIGHT_THOROUGH is set.
func Thorough(t testing.TB) {
	t.Helper()
	Need(t, "TILEWRIGHT_THOROUGH")
}
