package device_test

import (
	"strings"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/dialects"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/api"
	"github.com/tilewright/tilewright/internal/testenv"
	"github.com/tilewright/tilewright/ir"
)

func saved(t *testing.T, program *device.Program) string {
	t.Helper()
	var text strings.Builder
	require.NoError(t, program.Save(&text))
	return text.String()
}

func loaded(t *testing.T, text string) *device.Program {
	t.Helper()
	program, err := device.Load("saved.mlir", strings.NewReader(text))
	require.NoError(t, err)
	return program
}

func reprinted(t *testing.T, text string) string {
	t.Helper()
	module, err := dialects.Parse(ir.Source{Name: "saved.mlir", Text: text})
	require.NoError(t, err)
	return ir.Print(module, ir.PrintOptions{Locations: true})
}

func TestSavedProgramReloadsWhole(t *testing.T) {
	testenv.OnChips(t, func(t *testing.T, chip dsl.Chip) {
		for _, p := range []*dsl.Program{api.Add(chip, 70, 200), api.MatMul(chip.WithGrid(4, 3), 96, dsl.FP32Accumulate())} {
			program, err := p.Build()
			require.NoError(t, err)
			text := saved(t, program)
			require.Contains(t, text, `kernels.go":`)
			again := loaded(t, text)
			require.Equal(t, text, reprinted(t, text))
			require.Equal(t, program.Chip(), again.Chip())
			require.Equal(t, lo.Must(program.Kernels()), lo.Must(again.Kernels()))

			t.Run("through ttmlir-opt", func(t *testing.T) {
				theirs := testenv.TTMLIROpt(t, text, "--mlir-print-debuginfo")
				require.Equal(t, theirs, testenv.TTMLIROpt(t, reprinted(t, theirs), "--mlir-print-debuginfo"))
				require.Equal(t, program.Name(), loaded(t, theirs).Name())
			})
		}
	})
}
