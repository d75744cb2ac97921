package movement

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/testenv"
)

// counting is an array of the numbers from first on.
func counting(first int, shape ...int) device.Array {
	return device.NewArray(lo.RangeFrom(first, lo.Product(shape)), shape...)
}

// check builds a program, and requires these outputs of it: unoptimized, saved and loaded, under hostile schedules, and on both back ends.
func check(t *testing.T, p *dsl.Program, inputs, want device.Arrays, options ...device.Option) {
	t.Helper()
	program, err := p.Build()
	require.NoError(t, err)
	require.Empty(t, program.Unproved())
	judge := func(t *testing.T, outputs device.Arrays) {
		require.Len(t, outputs, len(want))
		for name, array := range want {
			testenv.SameBits(t, name, array, outputs[name])
		}
	}

	unoptimized, err := p.Build(device.Unoptimized())
	require.NoError(t, err)
	var saved strings.Builder
	require.NoError(t, program.Save(&saved))
	loaded, err := device.Load("saved.mlir", strings.NewReader(saved.String()))
	require.NoError(t, err)
	for seed, variant := range []*device.Program{program, unoptimized, loaded} {
		result, err := sim.Run(t.Context(), variant, inputs, append(options, device.HostileSchedule(uint64(seed)), device.Poison())...)
		require.NoError(t, err)
		judge(t, result.Outputs)
	}

	t.Run("ttmlir-opt", func(t *testing.T) {
		traced, err := p.MLIR()
		require.NoError(t, err)
		testenv.TTMLIROpt(t, traced)
		testenv.TTMLIROpt(t, program.MLIR(), "--convert-ttkernel-to-emitc")
	})
	testenv.OnBackEnds(t, program, inputs, true, judge, options...)
}

// refused requires that a program has just one fault, at the line marked "// here".
func refused(t *testing.T, p *dsl.Program, rule diag.Rule, message string) {
	t.Helper()
	_, err := p.Build()
	faults, _ := errors.AsType[diag.List](err)
	require.Len(t, faults, 1, "%v", err)
	require.Equal(t, rule, faults[0].Rule, "%v", err)
	require.Contains(t, faults[0].Message, message)
	place := faults[0].Pos.Place()
	source, err := os.ReadFile(place.File)
	require.NoError(t, err)
	require.Contains(t, strings.Split(string(source), "\n")[place.Line-1], "// here", fmt.Sprint(faults))
}
