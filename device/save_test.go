package device_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/api"
	"github.com/tilewright/tilewright/internal/testenv"
)

func saved(t *testing.T, program *device.Program) string {
	t.Helper()
	var text strings.Builder
	require.NoError(t, program.Save(&text))
	return text.String()
}

func loaded(t *testing.T, text string) *device.Program {
	t.Helper()
	program, err := device.Load("saved.mlir", strings.NewReader(text), device.Unoptimized())
	require.NoError(t, err)
	return program
}

func TestSavedProgramReloadsWhole(t *testing.T) {
	testenv.OnChips(t, func(t *testing.T, chip dsl.Chip) {
		for _, p := range []*dsl.Program{api.Add(chip, 70, 200), api.MatMul(chip.WithGrid(4, 3), 96, dsl.FP32Accumulate())} {
			program, err := p.Build()
			require.NoError(t, err)
			text := saved(t, program)
			require.Contains(t, text, `kernels.go":`)
			again := loaded(t, text)
			require.Equal(t, text, saved(t, again))
			require.Equal(t, program.Chip(), again.Chip())

			t.Run("through ttmlir-opt", func(t *testing.T) {
				theirs := testenv.TTMLIROpt(t, text, "--mlir-print-debuginfo")
				require.Equal(t, theirs, testenv.TTMLIROpt(t, saved(t, loaded(t, theirs)), "--mlir-print-debuginfo"))
			})
		}
	})
}
