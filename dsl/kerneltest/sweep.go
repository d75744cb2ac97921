package kerneltest

import (
	"fmt"
	"testing"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/dsl"
)

// Space is what Sweep varies. A field that is left out has a default.
type Space struct {
	// Chips are both architectures by default.
	Chips []dsl.Chip
	// Grids are widths and heights. By default they are one core, a row, a column, a block of 3 by 2 and the whole chip.
	Grids [][2]int
	// Formats are bf16 alone by default.
	Formats []dsl.Format
	// Shapes are rows and columns. By default they lie on and to both sides of the edges of faces and tiles.
	Shapes [][2]int
}

// Point is one choice from each field of a Space.
type Point struct {
	Chip       dsl.Chip // with the grid, so that Chip.Grid() is the cores to use
	Format     dsl.Format
	Rows, Cols int
}

var awkwardShapes = [][2]int{{1, 1}, {32, 32}, {31, 33}, {17, 95}, {161, 15}, {130, 200}}

// Sweep runs a subtest for every point of the space. Each is named like wormhole/3x2/bf16/31x33, for go test -run.
func Sweep(t *testing.T, space Space, test func(t *testing.T, at Point)) {
	t.Helper()
	for _, chip := range lo.CoalesceSliceOrEmpty(space.Chips, []dsl.Chip{dsl.Wormhole, dsl.Blackhole}) {
		width, height := chip.Grid().Width(), chip.Grid().Height()
		grids := lo.Uniq([][2]int{{1, 1}, {width, 1}, {1, height}, {min(3, width), min(2, height)}, {width, height}})
		for _, grid := range lo.CoalesceSliceOrEmpty(space.Grids, grids) {
			for _, format := range lo.CoalesceSliceOrEmpty(space.Formats, []dsl.Format{dsl.BF16}) {
				for _, shape := range lo.CoalesceSliceOrEmpty(space.Shapes, awkwardShapes) {
					at := Point{Chip: chip.WithGrid(grid[0], grid[1]), Format: format, Rows: shape[0], Cols: shape[1]}
					name := fmt.Sprintf("%v/%dx%d/%v/%dx%d", chip.Arch(), grid[0], grid[1], format, at.Rows, at.Cols)
					t.Run(name, func(t *testing.T) { test(t, at) })
				}
			}
		}
	}
}
