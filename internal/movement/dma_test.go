package movement

import (
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/machine"
	"github.com/tilewright/tilewright/internal/run"
	"github.com/tilewright/tilewright/internal/testenv"
)

func TestDMA(t *testing.T) {
	testenv.OnChips(t, func(t *testing.T, chip dsl.Chip) {
		p, inputs, want := dsl.NewProgram("dma", chip), device.Arrays{}, device.Arrays{}
		for _, part := range []func(*dsl.Program, device.Arrays, device.Arrays){doubleBuffered, window, tileColumns, manyTags} {
			part(p, inputs, want)
		}
		check(t, p, inputs, want)
	})
}

// doubleBuffered copies rows, and reads each while it writes the one before.
func doubleBuffered(p *dsl.Program, inputs, want device.Arrays) {
	const n, cols = 6, 256
	x, y := rows(p.Input, "x", n, cols), rows(p.Output, "y", n, cols)
	inputs["x"], want["y"] = counting(0, n, cols), counting(0, n, cols)
	core := p.On(dsl.Core(0, 0))
	scratch := core.Scratch(2 * cols * 4)
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		from, to := kernel.MemRef(x), kernel.MemRef(y)
		slots := kernel.Addr(scratch).View(dsl.Int32, 2, cols)
		arrived, left := kernel.Tags(2), kernel.Tags()

		noc.DMAStart(from.At(0, 0), slots.At(0, 0), arrived.At(0), cols)
		for i := range kernel.AffineRange(n) {
			this, next := i.Mod(2), i.Add(1).Mod(2)
			kernel.If(i.Int().Lt(n-1), func() {
				noc.DMAStart(from.At(i.Add(1), 0), slots.At(next, 0), arrived.At(next), cols)
			})
			noc.DMAWait(arrived.At(this), cols)
			noc.DMAStart(slots.At(this, 0), to.At(i, 0), left.At(), cols).DMAWait(left.At(), cols)
		}
	})
}

// window gathers a block with a stride, splits its halves within L1, and writes them across the ends of rows.
func window(p *dsl.Program, inputs, want device.Arrays) {
	const cols, width, height = 64, 16, 5
	matrix, out := rows(p.Input, "matrix", 8, cols), rows(p.Output, "window", 4, 20).InL1(dsl.Grid(2, 1))
	var left, right []int
	for row := range height {
		left, right = append(left, lo.RangeFrom((2+row)*cols+32, width/2)...), append(right, lo.RangeFrom((2+row)*cols+40, width/2)...)
	}
	inputs["matrix"], want["window"] = counting(0, 8, cols), device.NewArray(slices.Concat(left, right), 4, 20)
	core := p.On(dsl.Core(1, 0))
	first, second := core.Scratch(height*width*4), core.Scratch(height*width*4)
	core.Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		block, halves := kernel.Addr(first).View(dsl.Int32, height, width), kernel.Addr(second).View(dsl.Int32, 2, 40)
		tag, top := kernel.Tags(1).At(0), kernel.Symbol(kernel.CoreX().Mul(2))
		noc.DMAStartStrided(kernel.MemRef(matrix).At(top, 32), block.At(0, 0), tag, height*width, cols, width).DMAWait(tag, height*width)
		for half := range kernel.AffineRange(2) {
			noc.DMAStartStrided(block.At(0, half.Mul(8)), halves.At(half, 0), tag, 40, width, 8).DMAWait(tag, 40)
		}
		noc.DMAStart(halves.At(0, 0), kernel.MemRef(out).At(0, 0), tag, 28).DMAWait(tag, 28)
		noc.DMAStart(halves.At(0, 28), kernel.MemRef(out).At(1, 8), tag, 52).DMAWait(tag, 52)
	})
}

// tileColumns has two cores pass columns of tiles through a CB, into a sharded buffer.
func tileColumns(p *dsl.Program, inputs, want device.Arrays) {
	const down, across = 3, 5
	in := p.Input("tiles", dsl.Int32, 32*down, 32*across)
	out := p.Output("columns", dsl.Int32, 32*down, 32*across).Sharded(dsl.Grid(3, 2), 64, 64)
	inputs["tiles"], want["columns"] = counting(0, 32*down, 32*across), counting(0, 32*down, 32*across)
	cores := p.On(dsl.Core(2, 0), dsl.Core(2, 1))
	cores.CB(0, dsl.Int32, 2*down)
	columns := cores.Split(across)
	cores.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		first, end := kernel.Share(columns)
		tag := kernel.Tags().At()
		for col := range kernel.AffineRangeBy(first, end, 1) {
			block := kernel.CB(0).Produce(down).WritePtr().TileView(dsl.Int32, down)
			noc.DMAStartStrided(kernel.MemRef(in).At(0, col), block.At(0), tag, down, across, 1).DMAWait(tag, down)
		}
	})
	cores.Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		first, end := kernel.Share(columns)
		tag := kernel.Tags().At()
		for col := range kernel.AffineRangeBy(first, end, 1) {
			block := kernel.CB(0).Consume(down).ReadPtr().TileView(dsl.Int32, down)
			noc.DMAStartStrided(block.At(0), kernel.MemRef(out).At(0, col), tag, down, across, 1).DMAWait(tag, down)
		}
	})
}

// manyTags has more DMAs in flight than the chip has ids. It rotates rows with a remainder of negative numbers, and carries a variable.
func manyTags(p *dsl.Program, inputs, want device.Arrays) {
	const n, cols = 21, 16
	in, out := rows(p.Input, "unrotated", n, cols), rows(p.Output, "rotated", n, cols)
	values := lo.Range(n * cols)
	inputs["unrotated"], want["rotated"] = counting(0, n, cols), device.NewArray(slices.Concat(values[(n-4)*cols:], values[:(n-4)*cols]), n, cols)
	core := p.On(dsl.Core(3, 0))
	scratch := core.Scratch(n * cols * 4)
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		all, tags, total := kernel.Addr(scratch).View(dsl.Int32, n, cols), kernel.Tags(7, 3), kernel.Var(0)
		for i := range kernel.AffineRange(n) {
			noc.DMAStart(kernel.MemRef(in).At(i.Sub(4).Mod(n), 0), all.At(i, 0), tags.At(i.FloorDiv(3), i.Mod(3)), cols)
		}
		for group := range kernel.AffineRangeBy(0, n, 3) {
			for i := range kernel.AffineRangeBy(group, group.Add(3), 1) {
				noc.DMAWait(tags.At(i.Sub(2).CeilDiv(3), i.Sub(group)), cols)
				total.Set(total.Get().Add(cols))
			}
		}
		noc.DMAStart(all.At(0, 0), kernel.MemRef(out).At(0, 0), tags.At(0, 0), total.Get()).DMAWait(tags.At(0, 0), n*cols)
	})
}

// overlap counts the barriers that end with a read still in flight.
type overlap struct {
	machine.Unmonitored
	reads, overlapped int
}

func (o *overlap) Issue(tr *machine.Transfer) { o.reads += lo.Ternary(tr.Kind == machine.Read, 1, 0) }
func (o *overlap) Land(tr *machine.Transfer)  { o.reads -= lo.Ternary(tr.Kind == machine.Read, 1, 0) }

func (o *overlap) Barrier(*machine.Thread, machine.Barrier) { o.overlapped += min(o.reads, 1) }

func TestDoubleBufferingOverlaps(t *testing.T) {
	p, inputs := dsl.NewProgram("overlap", dsl.Wormhole), device.Arrays{}
	doubleBuffered(p, inputs, device.Arrays{})
	program, err := p.Build()
	require.NoError(t, err)
	var seen overlap
	_, err = sim.Run(t.Context(), program, inputs, func(s *run.Settings) { s.Monitors = append(s.Monitors, &seen) })
	require.NoError(t, err)
	require.Equal(t, 2*5, seen.overlapped, "both waits of every row but the last")

	sources, err := program.Kernels()
	require.NoError(t, err)
	require.Contains(t, sources[0].Text, "noc_async_read_barrier_with_trid(")
	require.False(t, strings.Contains(sources[0].Text, "_barrier()"), sources[0].Text)
}

func TestDMAFaults(t *testing.T) {
	type scene struct {
		*dsl.Kernel
		*dsl.NoC
		buffer, view dsl.MemRef
		local        dsl.Addr
		tags         dsl.Tags
	}
	for _, c := range []struct {
		rule    diag.Rule
		message string
		body    func(s scene)
	}{
		{diag.DMATag, "ends without a wait", func(s scene) {
			s.DMAStart(s.buffer.At(0, 0), s.view.At(0, 0), s.tags.At(0), 16).ReadBarrier() // here
		}},
		{diag.DMATag, "no DMA is under way", func(s scene) {
			s.DMAStart(s.buffer.At(0, 0), s.view.At(0, 0), s.tags.At(0), 16)
			s.DMAWait(s.tags.At(1), 16) // here
		}},
		{diag.DMATag, "is for 8 elements, but the DMA with its tag moves 16", func(s scene) {
			s.DMAStart(s.buffer.At(0, 0), s.view.At(0, 0), s.tags.At(0), 16)
			s.DMAWait(s.tags.At(0), 8) // here
		}},
		{diag.DMATag, "still that of another DMA", func(s scene) {
			for i := range s.AffineRange(2) {
				s.DMAStart(s.buffer.At(i, 0), s.view.At(i, 0), s.tags.At(0), 16) // here
			}
		}},
		{diag.MissingBarrier, "", func(s scene) {
			s.DMAStart(s.buffer.At(0, 0), s.view.At(0, 0), s.tags.At(0), 16).DMAStart(s.buffer.At(1, 0), s.view.At(1, 0), s.tags.At(1), 16)
			s.DMAWait(s.tags.At(0), 16)
			s.local.Add(64).Store32(1) // here
			s.DMAWait(s.tags.At(1), 16)
		}},
		{diag.OutOfBounds, "index 16 of", func(s scene) {
			s.DMAStart(s.buffer.At(0, 16), s.view.At(0, 0), s.tags.At(0), 16) // here
		}},
		{diag.OutOfBounds, "index 47 of a memref or a dimension that has 32", func(s scene) {
			s.DMAStart(s.buffer.At(0, 0), s.view.At(0, 0), s.tags.At(0), 48) // here
		}},
		{diag.OutOfBounds, "index 2 of", func(s scene) {
			s.DMAWait(s.tags.At(2), 16) // here
		}},
		{diag.BadCount, "at least one element", func(s scene) {
			s.DMAStart(s.buffer.At(0, 0), s.view.At(0, 0), s.tags.At(0), 0) // here
		}},
		{diag.Misaligned, "", func(s scene) {
			s.DMAStart(s.buffer.At(0, 1), s.view.At(0, 0), s.tags.At(0), 4).DMAWait(s.tags.At(0), 4) // here
		}},
		{diag.MalformedOp, "gives 1 indices", func(s scene) {
			s.DMAStart(s.buffer.At(0), s.view.At(0, 0), s.tags.At(0), 16) // here
		}},
		{diag.MalformedOp, "cannot move si32 into a memref of bf16", func(s scene) {
			s.DMAStart(s.buffer.At(0, 0), s.local.View(dsl.BF16, 16).At(0), s.tags.At(0), 16) // here
		}},
		{diag.Unsupported, "between two buffers", func(s scene) {
			s.DMAStart(s.buffer.At(0, 0), s.buffer.At(1, 0), s.tags.At(0), 16) // here
		}},
		{diag.BadOperand, "a dsl.Int is not affine", func(s scene) {
			s.buffer.At(s.CoreX(), 0) // here
		}},
		{diag.BadOperand, "multiplies two counters", func(s scene) {
			for i := range s.AffineRange(2) {
				i.Mul(i) // here
			}
		}},
		{diag.BadOperand, "not affine: it changes in a loop", func(s scene) {
			for i := range s.Range(2) {
				s.DMAWait(s.tags.At(s.Symbol(i)), 16) // here
			}
		}},
		{diag.DivisionByZero, "cannot divide by 0", func(s scene) {
			for i := range s.AffineRange(2) {
				s.DMAWait(s.tags.At(i.Mod(0)), 16) // here
			}
		}},
		{diag.EarlyExit, "", func(s scene) {
			for range s.AffineRange(2) {
				break // here
			}
		}},
		{diag.BadOperand, "only as tiles", func(s scene) {
			s.local.View(dsl.Bfp8, 4) // here
		}},
	} {
		t.Run(string(c.rule)+" "+c.message, func(t *testing.T) {
			p := dsl.NewProgram("faulty", dsl.Wormhole)
			buffer, core := rows(p.Input, "x", 4, 16), p.On(dsl.Core(0, 0))
			scratch := core.Scratch(1024)
			core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
				local := kernel.Addr(scratch)
				c.body(scene{kernel, noc, kernel.MemRef(buffer), local.View(dsl.Int32, 2, 16), local, kernel.Tags(2)})
			})
			refused(t, p, c.rule, c.message)
		})
	}
}

func TestDMAFromARowThatDataChooses(t *testing.T) {
	declare := func(waitForData bool) *dsl.Program {
		p := dsl.NewProgram("gather", dsl.Wormhole)
		choice, table, out := rows(p.Input, "choice", 1, 1), rows(p.Input, "table", 5, 16).InL1(dsl.Grid(2, 2)), rows(p.Output, "row", 1, 16)
		core := p.On(dsl.Core(0, 0))
		scratch := core.Scratch(128)
		core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
			word, tag := kernel.Addr(scratch), kernel.Tags().At()
			noc.ReadPage(choice, 0, word).ReadBarrier()
			row, local := word.Load32(), word.Add(64).View(dsl.Int32, 16).At(0)
			noc.DMAStart(kernel.MemRef(table).At(kernel.Symbol(row), 0), local, tag, 16).DMAWait(tag, lo.Ternary[dsl.Integer](waitForData, row, 16))
			noc.DMAStart(local, kernel.MemRef(out).At(0, 0), tag, 16).DMAWait(tag, 16)
		})
		return p
	}
	choosing := func(row int) device.Arrays {
		return device.Arrays{"choice": counting(row, 1, 1), "table": counting(0, 5, 16)}
	}

	program, err := declare(false).Build()
	require.NoError(t, err)
	require.True(t, program.Unproved().Has(diag.UnprovedBounds))
	require.False(t, program.Unproved().Has(diag.UnprovedSynchronization))
	testenv.OnBackEnds(t, program, choosing(4), true, func(t *testing.T, outputs device.Arrays) {
		testenv.SameBits(t, "row", counting(64, 1, 16), outputs["row"])
	})
	_, err = sim.Run(t.Context(), program, choosing(5))
	require.ErrorContains(t, err, "reaches index 5")

	program, err = declare(true).Build()
	require.NoError(t, err)
	require.True(t, program.Unproved().Has(diag.UnprovedSynchronization))
	_, err = sim.Run(t.Context(), program, choosing(4))
	require.ErrorContains(t, err, "the wait is for 4 elements")
}
