package sim

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/internal/backend"
	"github.com/tilewright/tilewright/internal/machine"
	"github.com/tilewright/tilewright/internal/tile"
)

func poisonPadding(job *backend.Job, l *machine.Launch) {
	for i := range job.Plan.Buffers {
		buffer := &job.Plan.Buffers[i]
		if job.Pages[i] == nil || buffer.RowMajor || buffer.Role == launch.Input || buffer.Role == launch.Constant {
			continue
		}
		_, rows, cols := buffer.Matrices()
		down, across := chip.TilesFor(rows), chip.TilesFor(cols)
		for page := range buffer.Pages() {
			bytes := job.Pages[i][l.Regions[1+i].Page(page).Offset:][:buffer.PageSize()]
			poisonBeyond(bytes, buffer.Format, rows-page/across%down*chip.TileSide, cols-page%across*chip.TileSide)
		}
	}
}

// poisonBeyond poisons all of a tile but its first rows and columns.
func poisonBeyond(page []byte, format chip.Format, rows, cols int) {
	if rows >= chip.TileSide && cols >= chip.TileSide {
		return
	}
	const exponents = chip.TileElements / chip.FaceSide // they are shared with real elements, so they stay
	for n := range chip.TileElements {
		row, col := n/chip.TileSide, n%chip.TileSide
		switch i := tile.Index(row, col); {
		case row < rows && col < cols:
		case format == chip.Bfp8:
			page[exponents+i] = machine.PoisonByte
		case format == chip.Bfp4:
			page[exponents+i/2] |= 7 << (i % 2 * 4)
		default:
			copy(page[i*format.ElementBytes():], machine.Poisoned(format.ElementBytes()))
		}
	}
}
