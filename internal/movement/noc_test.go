package movement

import (
	"slices"
	"testing"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/testenv"
)

// rows is a row-major buffer of 32-bit integers.
func rows(declare func(string, dsl.Format, ...int) dsl.Buffer, name string, count, words int) dsl.Buffer {
	return declare(name, dsl.Int32, count, words).RowMajor()
}

// Each part has cores of its own, so that all share a launch.
func TestTransfers(t *testing.T) {
	testenv.OnChips(t, func(t *testing.T, chip dsl.Chip) {
		p, inputs, want := dsl.NewProgram("transfers", chip), device.Arrays{}, device.Arrays{}
		for _, part := range []func(*dsl.Program, device.Arrays, device.Arrays){transactions, preparedReads, words, arguments} {
			part(p, inputs, want)
		}
		check(t, p, inputs, want)
	})
}

// transactions copies rows that are longer than a packet, with the next one always on its way.
func transactions(p *dsl.Program, inputs, want device.Arrays) {
	const count, size, short = 5, 20032, 64
	in, out := rows(p.Input, "long", count, size/4), rows(p.Output, "long copy", count, size/4)
	inputs["long"], want["long copy"] = counting(0, count, size/4), counting(0, count, size/4)
	core := p.On(dsl.Core(0, 0))
	scratch := core.Scratch(2 * size)
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		slot := func(i dsl.Int) dsl.Addr { return kernel.Addr(scratch).Add(i.Mod(2).Mul(size)) }
		id := func(i dsl.Int) dsl.Transaction { return noc.WithID(i.Mod(2).Add(1)) }
		noc.WithID(1).ReadPage(in, 0, kernel.Addr(scratch))
		for i := range kernel.Range(count) {
			next := i.Add(1)
			kernel.If(next.Lt(count), func() { id(next).WriteBarrier().Read(noc.PageAddr(in, next), slot(next), size) })
			id(i).ReadBarrier()
			kernel.IfElse(i.Eq(2), func() { id(i).WritePage(out, i, slot(i)) }, func() {
				to := noc.PageAddr(out, i)
				id(i).Write(slot(i), to, short).Write(slot(i).Add(short), to.Add(short), size-short)
			})
		}
		noc.WriteBarrier()
	})
}

// preparedReads reverses the four parts of a row as it reads them from DRAM, and swaps its halves within L1.
func preparedReads(p *dsl.Program, inputs, want device.Arrays) {
	const part = 64
	in, out := rows(p.Input, "parts", 1, part), rows(p.Output, "shuffled", 1, part)
	parts := lo.Chunk(lo.Range(part), part/4)
	inputs["parts"], want["shuffled"] = counting(0, 1, part), device.NewArray(slices.Concat(parts[1], parts[0], parts[3], parts[2]), 1, part)
	core := p.On(dsl.Core(1, 0))
	first, second := core.Scratch(4*part), core.Scratch(4*part)
	core.Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		reads := noc.PrepareReads(noc.PageAddr(in, 0), part)
		for i := range kernel.Range(4) {
			reads.Read(i.Mul(part), kernel.Addr(first).Add(kernel.Int(3).Sub(i).Mul(part)))
		}
		noc.ReadBarrier()
		noc.PrepareReads(noc.Here(kernel.Addr(first)), 2*part).Read(2*part, kernel.Addr(second)).Read(0, kernel.Addr(second).Add(2*part))
		noc.ReadBarrier().WritePage(out, 0, kernel.Addr(second)).WriteBarrier()
	})
}

// words sends single words in every way, to memory and to semaphores.
func words(p *dsl.Program, _, want device.Arrays) {
	out, direct := rows(p.Output, "words", 1, 4), rows(p.Output, "direct", 2, 1)
	want["words"], want["direct"] = device.NewArray([]int{-7, 11, 12, 13}, 1, 4), device.NewArray([]int{11, 11}, 2, 1)
	sender, receiver := dsl.Core(2, 0), dsl.Core(7, 1)
	both := p.On(sender, receiver)
	mailbox, staging := both.Scratch(16), both.Scratch(32)
	inline, copied, posted, elsewhere := both.NewSemaphore(0), both.NewSemaphore(0), both.NewSemaphore(0), both.NewSemaphore(0)
	five := both.NewSemaphore(5)
	p.On(sender).Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		box, own := noc.Addr(7, 1, kernel.Addr(mailbox)), kernel.Addr(staging)
		own.Store32(11)
		own.Add(20).Store32(11)
		noc.WriteInline(box, -7).WriteWord(own.Add(20), box.Add(4)).WriteInline(box.Add(8), 12).WriteInline(box.Add(12), 13)
		noc.WriteWord(own, noc.PageAddr(direct, 0)).WriteWord(own, noc.PageAddr(direct, 1).Add(0)).WriteBarrier()
		noc.WriteInline(noc.Addr(7, 1, inline), 3).WriteWord(five, noc.Addr(7, 1, copied))
		noc.SemaphoreIncPosted(noc.Addr(7, 1, posted), 2)
		noc.On(1).SemaphoreInc(noc.Addr(7, 1, elsewhere), 4).AtomicBarrier()
		noc.Barrier()
	})
	p.On(receiver).Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		noc.SemaphoreWait(inline, 3).SemaphoreWait(copied, 5).SemaphoreWaitMin(posted, 2).SemaphoreWait(elsewhere, 4)
		noc.WritePage(out, 0, kernel.Addr(mailbox)).WriteBarrier()
	})
}

// arguments has each core report its arguments, and which parts of some buffers it holds.
func arguments(p *dsl.Program, inputs, want device.Arrays) {
	pair := dsl.CoreRange(dsl.Core(3, 0), dsl.Core(4, 0))
	sharded, out := rows(p.Input, "sharded", 4, 4).Sharded(pair, 2, 4), rows(p.Output, "arguments", 2, 10)
	inputs["sharded"] = counting(0, 4, 4)
	want["arguments"] = device.NewArray([]int{-30, 1 << 30, -5, 9, 0, 1, 0, 1, 0, 0, -40, 1 << 30, -5, 9, 1, 0, 1, 0, 0, 8}, 2, 10)
	nine := p.IntParam("nine", 9)
	cores := p.On(pair)
	scratch := cores.Scratch(40)
	cores.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		row := kernel.Addr(scratch)
		for i, value := range []dsl.Int{
			kernel.PerCore("tens", func(x, _ int) int { return -10 * x }),
			kernel.CommonArg("large", 1<<30),
			kernel.CompileArg("small", -5),
			kernel.Param(nine),
			noc.HasPage(sharded, 2).Select(1, 0),
			noc.HasShard(sharded, 0).Select(1, 0),
			noc.HasAddr(sharded, noc.PageAddr(sharded, 3)).Select(1, 0),
			noc.HasBank(sharded, noc.ShardAddr(sharded, 0)).Select(1, 0),
			noc.HasPage(out, 0).Select(1, 0),
			kernel.Shard(sharded).Load32(),
		} {
			row.Add(4 * i).Store32(value)
		}
		noc.WritePage(out, kernel.CoreX().Sub(3), row).WriteBarrier()
	})
}

func TestMulticasts(t *testing.T) {
	testenv.OnChips(t, func(t *testing.T, chip dsl.Chip) {
		p, inputs, want := dsl.NewProgram("multicasts", chip), device.Arrays{}, device.Arrays{}
		last := chip.Grid().Width() - 1
		first := min(last-2, 6) // on Blackhole, across the gap in its columns
		alongRows(p, dsl.CoreRange(dsl.Core(first, 0), dsl.Core(first+2, 1)), inputs, want)
		downColumns(p, dsl.CoreRange(dsl.Core(0, 2), dsl.Core(1, 4)), inputs, want)
		meet(p, dsl.CoreRange(dsl.Core(first, 5), dsl.Core(first+2, 6)), want)
		check(t, p, inputs, want)
	})
}

// alongRows has the first core of each row send more than a packet to the rest, linked to its signal.
func alongRows(p *dsl.Program, grid dsl.Rect, inputs, want device.Arrays) {
	const size = 20032
	in, out := rows(p.Input, "rows", 2, size/4), rows(p.Output, "along", 6, size/4)
	first, second := lo.Range(size/4), lo.RangeFrom(size/4, size/4)
	inputs["rows"] = counting(0, 2, size/4)
	want["along"] = device.NewArray(slices.Concat(slices.Repeat(first, 3), slices.Repeat(second, 3)), 6, size/4)
	cores := p.On(grid)
	scratch, valid := cores.Scratch(size), cores.NewSemaphore(0)
	cores.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		data, column := kernel.Addr(scratch), kernel.CoreX().Sub(grid.First.X)
		kernel.If(column.Eq(0), func() {
			noc.ReadPage(in, kernel.CoreY(), data).ReadBarrier().SemaphoreSet(valid, 1)
			noc.Multicast(data, dsl.OwnRow(grid), data, size, dsl.Linked).Flush()
			noc.SemaphoreMulticast(valid, dsl.OwnRow(grid))
		})
		noc.SemaphoreWait(valid, 1).WritePage(out, kernel.CoreY().Mul(3).Add(column), data).WriteBarrier()
	})
}

// downColumns has the middle core of each column send to all of it, itself included.
func downColumns(p *dsl.Program, grid dsl.Rect, inputs, want device.Arrays) {
	const size = 64
	in, out := rows(p.Input, "columns", 2, size/4), rows(p.Output, "down", 6, size/4)
	inputs["columns"], want["down"] = counting(0, 2, size/4), device.NewArray(slices.Repeat(lo.Range(size/2), 3), 6, size/4)
	cores := p.On(grid)
	source, middle, target, valid := cores.Scratch(size), cores.Scratch(size), cores.Scratch(size), cores.NewSemaphore(0)
	cores.Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		row, own := kernel.CoreY().Sub(grid.First.Y), dsl.ReceiversFunc(dsl.Core)
		kernel.If(row.Eq(1), func() {
			noc.ReadPage(in, kernel.CoreX(), kernel.Addr(source)).ReadBarrier()
			noc.Multicast(kernel.Addr(source), own, kernel.Addr(middle), size, dsl.Loopback).WriteBarrier()
			noc.Multicast(kernel.Addr(middle), dsl.OwnColumn(grid), kernel.Addr(target), size/2, dsl.Loopback)
			noc.Multicast(kernel.Addr(middle).Add(size/2), dsl.OwnColumn(grid), kernel.Addr(target).Add(size/2), size/2)
			noc.Write(kernel.Addr(middle).Add(size/2), noc.Here(kernel.Addr(target).Add(size/2)), size/2).WriteBarrier()
			noc.SemaphoreSet(valid, 1).SemaphoreMulticast(valid, dsl.OwnColumn(grid), dsl.Loopback).WriteBarrier()
		})
		noc.SemaphoreWait(valid, 1).WritePage(out, row.Mul(2).Add(kernel.CoreX()), kernel.Addr(target)).WriteBarrier()
	})
}

// meet has each core wait for all the others, and then read its neighbour's memory.
func meet(p *dsl.Program, grid dsl.Rect, want device.Arrays) {
	out := rows(p.Output, "met", 6, 1)
	want["met"] = device.NewArray([]int{1, 2, 0, 4, 5, 3}, 6, 1)
	cores := p.On(grid)
	scratch, arrived, done := cores.Scratch(32), cores.NewSemaphore(0), cores.NewSemaphore(0)
	cores.Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		own, column := kernel.Addr(scratch), kernel.CoreX().Sub(grid.First.X)
		index := kernel.CoreY().Sub(grid.First.Y).Mul(3).Add(column)
		own.Store32(index)
		noc.SemaphoreIncMulticast(arrived, grid, 1, dsl.Loopback).SemaphoreWait(arrived, grid.Count())
		noc.Read(noc.Addr(column.Add(1).Mod(3).Add(grid.First.X), kernel.CoreY(), own), own.Add(16), 4).ReadBarrier()
		noc.SemaphoreIncMulticast(done, grid, 2, dsl.Posted).SemaphoreWait(done, 2*(grid.Count()-1))
		noc.WritePage(out, index, own.Add(16)).Barrier()
	})
}
