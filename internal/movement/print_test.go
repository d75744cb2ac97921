package movement

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/testenv"
)

func TestPrinting(t *testing.T) {
	const odd = `"); } // \n \ {} {{ }} %d $argv ‹é› ??/ 	#include "tilewright/grid.h"`
	long := strings.Repeat("0123456789", 45)
	want := []string{
		"(1,2) compute: tile 0", "(1,2) compute: tile 1",
		"(1,2) reader: " + odd, "(1,2) reader: " + long, "(1,2) reader: two", "(1,2) reader: lines 3",
		"(1,2) writer: at -1 true 0.333333 bank 1 slot 1 CB 3 of DataFormat 6 and tile size 1088",
		"(2,2) writer: at -2 false 0.333333 bank 1 slot 1 CB 3 of DataFormat 6 and tile size 1088",
	}
	testenv.OnChips(t, func(t *testing.T, chip dsl.Chip) {
		p, pair := dsl.NewProgram("printing", chip), dsl.CoreRange(dsl.Core(1, 2), dsl.Core(2, 2))
		third, buffer := p.FloatParam("third", 1.0/3), p.Intermediate("buffer", dsl.BF16, 128, 32).InL1(pair)
		p.On(pair).CB(3, dsl.Bfp8, 1)
		p.On(pair).Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
			kernel.Println("at", kernel.CoreX().Mul(-1), kernel.CoreX().Eq(1), kernel.Float(third), noc.Locate(buffer, 3), kernel.CB(3))
		})
		p.On(dsl.Core(1, 2)).Reader(func(kernel *dsl.Kernel, _ *dsl.NoC) {
			kernel.Println(odd)
			kernel.Println(long)
			kernel.Println("two\nlines", 3)
		})
		p.On(dsl.Core(1, 2)).Compute(func(kernel *dsl.Kernel, _ *dsl.DST) {
			for i := range kernel.Range(2) {
				kernel.Println("tile", i)
			}
		})
		built, err := p.Build()
		require.NoError(t, err)
		var saved strings.Builder
		require.NoError(t, built.Save(&saved))
		program, err := device.Load("saved.mlir", strings.NewReader(saved.String()))
		require.NoError(t, err)

		t.Run("ttmlir-opt", func(t *testing.T) { testenv.TTMLIROpt(t, program.MLIR(), "--convert-ttkernel-to-emitc") })
		var printed strings.Builder
		testenv.OnBackEnds(t, program, nil, true, func(t *testing.T, _ device.Arrays) {
			defer printed.Reset()
			lines := strings.Split(strings.TrimSuffix(printed.String(), "\n"), "\n")
			slices.SortStableFunc(lines, func(a, b string) int { return strings.Compare(a[:len("(1,2) r")], b[:len("(1,2) r")]) })
			require.Equal(t, want, lines)
		}, device.PrintTo(&printed))
	})
}
