package graph

import (
	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/lowering/graph/internal/index"
)

// relay fills a CB alike on each of a rectangle of cores. The first reads each block and multicasts it.
type relay struct {
	*kernel
	size         int
	cores        chip.ReceiversFunc
	ready, valid int // semaphores: how many receivers have room, and whether the block has arrived
}

func newRelay(k *kernel, size int, cores chip.ReceiversFunc) relay {
	r := relay{kernel: k, size: size, cores: cores}
	if size > 1 {
		r.ready, r.valid = k.job.newSemaphore(0), k.job.newSemaphore(1)
	}
	return r
}

func (r relay) fetch(cb ring, tiles int, read func(to pages)) {
	if r.size == 1 {
		r.kernel.fetch(cb, tiles, read)
		return
	}
	to := r.back(cb, tiles)
	sends := r.PerCore("sends", func(core chip.Core) int { return lo.Ternary(r.cores(core).First == core, 1, 0) })
	r.If(r.Compare(arith.NE, sends, r.Const(0)), func() {
		read(to)
		r.NoCAsyncReadBarrier()
		r.SemaphoreWait(r.SemaphorePointer(r.ready), r.Const(r.size-1))
		r.NoCSemaphoreSet(r.SemaphorePointer(r.ready), r.Const(0))
		start := to(index.Expr{})
		r.Multicast(start, r.cores, start, r.Const(tiles*cb.format.TileBytes()))
		r.NoCAsyncWriteBarrier()
		r.MulticastSemaphore(r.valid, r.cores)
	}, func() {
		x := r.PerCore("sender_x", func(core chip.Core) int { return r.job.Chip.Translate(r.cores(core).First).X })
		y := r.PerCore("sender_y", func(core chip.Core) int { return r.job.Chip.Translate(r.cores(core).First).Y })
		r.NoCSemaphoreSet(r.SemaphorePointer(r.valid), r.Const(0))
		r.NoCSemaphoreInc(r.GetNoCAddr(x, y, r.Semaphore(r.ready)), r.Const(1))
		r.SemaphoreWait(r.SemaphorePointer(r.valid), r.Const(1))
	})
	r.push(cb, tiles)
}

func (r relay) end() {
	if r.size > 1 {
		r.NoCAsyncAtomicBarrier()
		r.NoCAsyncWriteBarrier()
	}
}
