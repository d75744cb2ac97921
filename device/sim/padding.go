package sim

import (
	"bytes"
	"context"
	"slices"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/internal/backend"
	"github.com/tilewright/tilewright/internal/machine"
	"github.com/tilewright/tilewright/internal/tile"
)

// checkPadding runs a job once more for each input that has padding, with that padding poisoned, and compares the outputs.
// Taking one input at a time lets a matmul through: the other operand's zeros cancel the poison.
func checkPadding(ctx context.Context, job *backend.Job) error {
	code, buffers := job.Program.Code(), job.Plan.Buffers
	regions := code.Launches[0].Regions[1:]
	run := func(poisoned int, monitors ...machine.Monitor) ([][]byte, error) {
		pages := machine.FreshCopy(job.Plan, job.Pages)
		if poisoned >= 0 {
			poisonPadding(regions[poisoned], pages[poisoned])
		}
		_, err := job.Program.Proof().Run(ctx, code, machine.Config{Buffers: pages, Monitors: monitors})
		for i := range buffers {
			if err == nil && buffers[i].Role == launch.Output {
				poisonPadding(regions[i], pages[i]) // so that only real elements can differ
			}
		}
		return pages, err
	}
	var tracked device.Result
	want, err := run(-1, trackWriters(job.Plan, &tracked))
	for i := 0; err == nil && i < len(buffers); i++ {
		if buffers[i].Role != launch.Input || !hasPadding(&buffers[i]) {
			continue
		}
		var got [][]byte
		got, err = run(i)
		for j := 0; err == nil && j < len(buffers); j++ {
			if buffers[j].Role == launch.Output {
				err = compare(regions[i], regions[j], want[j], got[j], tracked.Writers[buffers[j].Name])
			}
		}
	}
	return err
}

func compare(input, output *machine.Region, want, got []byte, writers []device.Writer) error {
	for page, writer := range writers {
		if span := output.Page(page); !bytes.Equal(want[span.Offset:][:span.Size], got[span.Offset:][:span.Size]) {
			fault := diag.New(diag.PaddingLeak, writer.Pos, "page %d of %s depends on the padding of %s", page, output.Name, input.Name).
				WithNote(input.Pos, "of shape %v, declared here", input.Buffer.Shape).WithFix("mask the padding before it is reduced")
			if fault.Cores, fault.Thread = []chip.Core{writer.Core}, writer.Thread; writer.Packed.Known() {
				fault.Pos, fault.Thread = writer.Packed, chip.Pack
			}
			return diag.List{fault}
		}
	}
	return nil
}

// poisonResults poisons the padding of the buffers that kernels fill.
func poisonResults(job *backend.Job, l *machine.Launch) {
	for i, pages := range job.Pages {
		if pages != nil && slices.Contains([]launch.Role{launch.Intermediate, launch.Output}, job.Plan.Buffers[i].Role) {
			poisonPadding(l.Regions[1+i], pages)
		}
	}
}

func hasPadding(buffer *launch.Buffer) bool {
	_, rows, cols := buffer.Matrices()
	return !buffer.RowMajor && (rows%chip.TileSide != 0 || cols%chip.TileSide != 0)
}

func poisonPadding(region *machine.Region, stored []byte) {
	buffer := region.Buffer
	_, rows, cols := buffer.Matrices()
	down, across := chip.TilesFor(rows), chip.TilesFor(cols)
	for page := 0; hasPadding(buffer) && page < buffer.Pages(); page++ {
		span := region.Page(page)
		poisonBeyond(stored[span.Offset:][:span.Size], buffer.Format, rows-page/across%down*chip.TileSide, cols-page%across*chip.TileSide)
	}
}

// poisonBeyond poisons all of a tile but its first rows and columns.
func poisonBeyond(page []byte, format chip.Format, rows, cols int) {
	if rows >= chip.TileSide && cols >= chip.TileSide {
		return
	}
	const exponents = chip.TileElements / chip.FaceSide // they are shared with real elements, so they stay
	poison := machine.Poisoned(format.ElementBytes())
	for n := range chip.TileElements {
		row, col := n/chip.TileSide, n%chip.TileSide
		switch i := tile.Index(row, col); {
		case row < rows && col < cols:
		case format == chip.Bfp8:
			page[exponents+i] = machine.PoisonByte
		case format == chip.Bfp4:
			page[exponents+i/2] |= 7 << (i % 2 * 4)
		default:
			copy(page[i*len(poison):], poison)
		}
	}
}
