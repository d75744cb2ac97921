package bench

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/testenv"
)

// movement is a program that moves a square bf16 matrix x to y, on the whole grid.
type movement struct {
	*dsl.Program
	*dsl.Cores
	x, y dsl.Buffer
}

const (
	movedSide    = 2048
	movedRowSize = 2 * movedSide
)

func BenchmarkMovement(b *testing.B) {
	grid := dsl.Wormhole.Grid()
	tiled := func(b dsl.Buffer) dsl.Buffer { return b }
	rowMajor := dsl.Buffer.RowMajor
	for _, family := range []struct {
		name  string
		place func(dsl.Buffer) dsl.Buffer
		move  func(movement)
	}{
		{"tiles", tiled, movement.streamed},
		{"l1-interleaved", func(b dsl.Buffer) dsl.Buffer { return b.InL1() }, movement.streamed},
		{"sharded", func(b dsl.Buffer) dsl.Buffer { return b.Sharded(grid, movedSide/8, movedSide/8) }, movement.streamed},
		{"transaction-ids", rowMajor, movement.withIDs},
		{"prepared-reads", rowMajor, movement.prepared},
		{"affine-dma", rowMajor, movement.byDMA},
		{"multicast", rowMajor, movement.multicast},
		{"semaphores-and-words", rowMajor, movement.signalled},
	} {
		b.Run(family.name, func(b *testing.B) {
			p := dsl.NewProgram("movement", dsl.Wormhole)
			x, y := p.Input("x", dsl.BF16, movedSide, movedSide), p.Output("y", dsl.BF16, movedSide, movedSide)
			family.move(movement{p, p.On(grid), family.place(x), family.place(y)})
			program, err := p.Build()
			require.NoError(b, err)
			besideTTSim(b, program, device.Arrays{"x": testenv.Random(1, movedSide, movedSide)})
		})
	}
}

func (m movement) streamed() {
	m.CB(0, dsl.BF16, 2)
	m.StreamIn(m.Split(m.x.Tiles()), dsl.Streams{0: m.x})
	m.StreamOut(m.Split(m.x.Tiles()), dsl.Streams{0: m.y})
}

// eachRow has body move each row, by way of scratch memory for two.
func (m movement) eachRow(body func(kernel *dsl.Kernel, noc *dsl.NoC, row dsl.Int, via dsl.Addr)) {
	scratch := m.Scratch(2 * movedRowSize)
	m.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for row := range kernel.Each(m.Split(movedSide)) {
			body(kernel, noc, row, kernel.Addr(scratch))
		}
		noc.Barrier()
	})
}

func (m movement) withIDs() {
	m.eachRow(func(_ *dsl.Kernel, noc *dsl.NoC, row dsl.Int, via dsl.Addr) {
		slot := via.Add(row.And(1).Mul(movedRowSize))
		noc.WithID(row.And(1).Add(1)).WriteBarrier().ReadPage(m.x, row, slot).ReadBarrier().Write(slot, noc.PageAddr(m.y, row), movedRowSize)
	})
}

func (m movement) prepared() {
	const packet = 512
	m.eachRow(func(kernel *dsl.Kernel, noc *dsl.NoC, row dsl.Int, via dsl.Addr) {
		reads := noc.PrepareReads(noc.PageAddr(m.x, row), packet)
		for offset := range kernel.RangeBy(0, movedRowSize, packet) {
			reads.Read(offset, via.Add(offset))
		}
		noc.ReadBarrier().WritePage(m.y, row, via).Flush()
	})
}

func (m movement) byDMA() {
	const block = 32
	scratch := m.Scratch(block * 8 * 2 * block)
	m.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		view, tag := kernel.Addr(scratch).View(dsl.BF16, block, 8*block).At(0, 0), kernel.Tags().At()
		first, end := kernel.Share(m.Split(movedSide / block * movedSide / (8 * block)))
		for i := range kernel.AffineRangeBy(first, end, 1) {
			const across, count = movedSide / (8 * block), block * 8 * block
			row, col := i.FloorDiv(across).Mul(block), i.Mod(across).Mul(8*block)
			noc.DMAStartStrided(kernel.MemRef(m.x).At(row, col), view, tag, count, movedSide, 8*block).DMAWait(tag, count)
			noc.DMAStartStrided(view, kernel.MemRef(m.y).At(row, col), tag, count, movedSide, 8*block).DMAWait(tag, count)
		}
	})
}

// multicast has the first core of each row send every row of its part to the others, who take turns to write it out.
func (m movement) multicast() {
	const each = movedSide / 8
	scratch, ready, valid := m.Scratch(movedRowSize), m.NewSemaphore(0), m.NewSemaphore(0)
	others := dsl.OwnRow(dsl.Wormhole.Grid())
	m.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		data, x, y := kernel.Addr(scratch), kernel.CoreX(), kernel.CoreY()
		for i := range kernel.Range(each) {
			row := y.Mul(each).Add(i)
			kernel.IfElse(x.Eq(0), func() {
				noc.ReadPage(m.x, row, data).ReadBarrier().SemaphoreWait(ready, i.Add(1).Mul(7))
				noc.Multicast(data, others, data, movedRowSize).WriteBarrier()
				noc.SemaphoreSet(valid, i.Add(1)).SemaphoreMulticast(valid, others).WriteBarrier()
			}, func() {
				noc.SemaphoreInc(noc.Addr(0, y, ready), 1).SemaphoreWait(valid, i.Add(1))
			})
			kernel.If(i.Mod(8).Eq(x), func() { noc.WritePage(m.y, row, data).Flush() })
		}
		noc.Barrier()
	})
}

// signalled has each core meet its row before every row that it moves, and leave its neighbour a word.
func (m movement) signalled() {
	word, arrived := m.Scratch(4), m.NewSemaphore(0)
	m.eachRow(func(kernel *dsl.Kernel, noc *dsl.NoC, row dsl.Int, via dsl.Addr) {
		noc.WriteInline(noc.Addr(kernel.CoreX().Xor(1), kernel.CoreY(), kernel.Addr(word)), row).WriteBarrier()
		noc.SemaphoreIncMulticast(arrived, dsl.OwnRow(dsl.Wormhole.Grid()), 1).SemaphoreWaitMin(arrived, row.Mod(movedSide/64).Add(1).Mul(7))
		noc.ReadPage(m.x, row, via).ReadBarrier().WritePage(m.y, row, via)
	})
}
