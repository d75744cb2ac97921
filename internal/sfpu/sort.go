package sfpu

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/internal/lanes"
	"github.com/tilewright/tilewright/internal/tile"
	"github.com/tilewright/tilewright/internal/vector"
)

// Columns is one or two tiles of values, and their indices. Its methods follow tilewright/sfpu/sort.h.
type Columns struct {
	Values, Indices [2]*tile.Tile
	RowMajor        bool
}

// DST is lines of 16 elements, and the vector unit takes a block of four at a time.
const (
	lineSize   = chip.FaceSide
	tileLines  = chip.TileElements / lineSize
	blockLines = 4
	twoTiles   = 2 * chip.TileSide // rows
)

// step orders each row and the one a distance further on, the larger first. Equal values stay where they are.
type step struct {
	rows      int // that take part
	distance  int // a power of two
	skip      int // rows that have any of these bits stay as they are
	turn      int // rows that have this bit are ordered the other way
	ascending bool
}

func (c Columns) run(s step) {
	apart := 2 * s.distance
	if !c.RowMajor && s.distance < chip.FaceSide {
		apart = s.distance
	}
	lines := 1
	if apart >= blockLines {
		lines = blockLines
	}
	for line := 0; line < chip.TilesFor(s.rows)*tileLines; line += lines {
		row := line%16 + line/32*16
		if c.RowMajor {
			row = line / 2
		}
		switch {
		case row&(s.distance|s.skip) != 0 || row+s.distance >= s.rows:
		case s.ascending != (row&s.turn != 0):
			c.order(line+apart, line, lines)
		default:
			c.order(line, line+apart, lines)
		}
	}
}

// order leaves the larger of each pair in the lines that start at high.
func (c Columns) order(high, low, lines int) {
	at := func(tiles *[2]*tile.Tile, line int) []uint32 {
		return tiles[line/tileLines][line%tileLines*lineSize:][:lines*lineSize]
	}
	highValues, lowValues, highIndices, lowIndices := at(&c.Values, high), at(&c.Values, low), at(&c.Indices, high), at(&c.Indices, low)
	if vector.Enabled {
		vector.LanesOrder(&highValues[0], &lowValues[0], &highIndices[0], &lowIndices[0], lines)
		return
	}
	for i := range highValues {
		if lanes.Rank(highValues[i]) < lanes.Rank(lowValues[i]) {
			highValues[i], lowValues[i] = lowValues[i], highValues[i]
			highIndices[i], lowIndices[i] = lowIndices[i], highIndices[i]
		}
	}
}

// sortBitonic sorts each run of this length, which must rise and then fall or the other way round.
func (c Columns) sortBitonic(length int, s step) {
	for s.distance = length / 2; s.distance > 0; s.distance /= 2 {
		c.run(s)
	}
}

// LocalSort does some phases of a bitonic sort. After phase n, runs of 2<<n rows are sorted, in alternate directions.
func (c Columns) LocalSort(ascending bool, firstPhase, lastPhase int) {
	for length := 2 << firstPhase; length <= 2<<lastPhase; length *= 2 {
		c.sortBitonic(length, step{rows: twoTiles, turn: length, ascending: ascending})
	}
}

// Merge leaves the k largest of each two runs, which are k<<round rows apart, in the first of them.
func (c Columns) Merge(round, k int) {
	distance := min(k<<round, chip.TileSide)
	c.run(step{rows: twoTiles, distance: distance, skip: distance - min(k, chip.TileSide)})
}

// Rebuild sorts the runs that Merge has left, in alternate directions.
func (c Columns) Rebuild(ascending bool, round, k int, skipSecond bool) {
	spacing, rows := max(min(2*k<<round, chip.TileSide), k), twoTiles
	if skipSecond {
		rows = max(chip.TileSide, k)
	}
	c.sortBitonic(k, step{rows: rows, skip: spacing - k, turn: spacing, ascending: ascending})
}

// MaxFirst brings the largest of so many rows to the first row: of equal ones, the earliest.
func (c Columns) MaxFirst(rows int) {
	for distance := 1; distance < rows; distance *= 2 {
		c.run(step{rows: rows, distance: distance, skip: (distance - 1) &^ 3})
	}
}

// Accumulate keeps a running maximum in the first row of the second tiles, and leaves it in the first ones too.
func (c Columns) Accumulate(first bool) {
	from, to := 0, 1
	if !first {
		c.order(tileLines, 0, blockLines)
		c.order(tileLines+chip.FaceSide, chip.FaceSide, blockLines)
		from, to = 1, 0
	}
	*c.Values[to], *c.Indices[to] = *c.Values[from], *c.Indices[from]
}
