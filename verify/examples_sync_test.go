package verify_test

import "github.com/tilewright/tilewright/dsl"

// Every wait must end. The error names what nobody is going to do, or draws the cycle, and lists who else is held up.
func deadlock(p *dsl.Program, mended bool) {
	both := p.On(dsl.Grid(2, 1))
	both.CB(0, dsl.BF16, 1)
	ready, sent := both.NewSemaphore(0), both.NewSemaphore(0)
	p.On(dsl.Core(0, 0)).Writer(func(_ *dsl.Kernel, noc *dsl.NoC) {
		noc.SemaphoreWait(ready, 1).SemaphoreInc(noc.Addr(1, 0, sent), 1).AtomicBarrier()
	})
	p.On(dsl.Core(1, 0)).Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		kernel.CB(0).Produce(1)
		noc.SemaphoreWait(sent, 1) // here
	})
	p.On(dsl.Core(1, 0)).Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		if !mended {
			kernel.CB(0).WaitFront(1)
		}
		noc.SemaphoreInc(noc.Addr(0, 0, ready), 1).AtomicBarrier()
		kernel.CB(0).Consume(1)
	})
}

// A wait must not be able to miss its value. Whatever would change the semaphore again has to be ordered after the wait.
func semaphoreSkip(p *dsl.Program, mended bool) {
	sent := p.On(dsl.Grid(2, 1)).NewSemaphore(0)
	p.On(dsl.Core(0, 0)).Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for range kernel.Range(2) {
			noc.SemaphoreInc(noc.Addr(1, 0, sent), 1).AtomicBarrier()
		}
	})
	p.On(dsl.Core(1, 0)).Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for i := range kernel.Range(2) {
			either(mended, noc.SemaphoreWait, noc.SemaphoreWaitMin)(sent, i.Add(1)) // here
		}
	})
}

// Increments may land in any order, but a store must be ordered with every other update of its semaphore.
func semaphoreRace(p *dsl.Program, mended bool) {
	both := p.On(dsl.Grid(2, 1))
	ready, sent := both.NewSemaphore(0), both.NewSemaphore(7)
	p.On(dsl.Core(0, 0)).Writer(func(_ *dsl.Kernel, noc *dsl.NoC) {
		noc.SemaphoreWait(ready, 1).SemaphoreInc(noc.Addr(1, 0, sent), 1).AtomicBarrier() // here
	})
	p.On(dsl.Core(1, 0)).Reader(func(_ *dsl.Kernel, noc *dsl.NoC) {
		if mended {
			noc.SemaphoreSet(sent, 0)
		}
		noc.SemaphoreInc(noc.Addr(0, 0, ready), 1)
		if !mended {
			noc.SemaphoreSet(sent, 0)
		}
		noc.SemaphoreWait(sent, 1).AtomicBarrier()
	})
}

// A wait proves only what it could not have ended without. With two senders, waiting for at least one signal proves neither's data.
func ambiguousWait(p *dsl.Program, mended bool) {
	in, out := columns(p, 2)
	all := p.On(dsl.Grid(3, 1))
	memory, sent := all.Scratch(2*tileBytes), all.NewSemaphore(0)
	p.On(dsl.Grid(2, 1)).Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		tile := kernel.Addr(memory).Add(kernel.CoreX().Mul(tileBytes))
		noc.ReadTile(in, kernel.CoreX(), tile).ReadBarrier()
		noc.Write(tile, noc.Addr(2, 0, tile), tileBytes).WriteBarrier()
		noc.SemaphoreInc(noc.Addr(2, 0, sent), 1).AtomicBarrier()
	})
	p.On(dsl.Core(2, 0)).Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for i := range kernel.Range(2) {
			noc.SemaphoreWaitMin(sent, either[dsl.Integer](mended, i.Add(1), 2)) // here
			noc.WriteTile(out, i, kernel.Addr(memory).Add(i.Mul(tileBytes))).WriteBarrier()
		}
	})
}

// If two threads touch the same bytes of L1 or DRAM and one writes, something must order them.
// A transfer lasts until its barrier: a flush proves only that a write has left, and an increment can overtake it.
func race(p *dsl.Program, mended bool) {
	in, out := columns(p, 1)
	both := p.On(dsl.Grid(2, 1))
	memory, sent := both.Scratch(tileBytes), both.NewSemaphore(0)
	p.On(dsl.Core(0, 0)).Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		tile := kernel.Addr(memory)
		noc.ReadTile(in, 0, tile).ReadBarrier().Write(tile, noc.Addr(1, 0, tile), tileBytes)
		either(mended, noc.Flush, noc.WriteBarrier)()
		noc.SemaphoreInc(noc.Addr(1, 0, sent), 1).Barrier()
	})
	p.On(dsl.Core(1, 0)).Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		noc.SemaphoreWait(sent, 1)
		noc.WriteTile(out, 0, kernel.Addr(memory)).WriteBarrier() // here
	})
}

// A thread must wait for its own transfer before it uses, pushes or pops that memory.
// Reads, writes and increments each have a barrier of their own, on each NoC.
func missingBarrier(p *dsl.Program, mended bool) {
	in, out := columns(p, 1)
	core := p.On(dsl.Core(0, 0))
	core.CB(0, dsl.BF16, 2)
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		noc.ReadTile(in, 0, kernel.CB(0).ReserveBack(1).WritePtr())
		either(mended, noc.WriteBarrier, noc.ReadBarrier)()
		kernel.CB(0).PushBack(1) // here
		noc.ReadBarrier()
	})
	core.StreamOut(core.Split(1), dsl.Streams{0: out})
}

// Nothing may be in flight when a kernel ends. The firmware does not wait for it, and a later program hangs.
func inFlightAtExit(p *dsl.Program, mended bool) {
	both := p.On(dsl.Grid(2, 1))
	done := both.NewSemaphore(0)
	both.Writer(func(_ *dsl.Kernel, noc *dsl.NoC) {
		noc.SemaphoreInc(noc.Addr(0, 0, done), 1) // here
		either(mended, noc.WriteBarrier, noc.AtomicBarrier)()
	})
}

// Each affine DMA must be met by a wait on the same tag, for the same number of elements, before that tag is used again.
func dmaTag(p *dsl.Program, mended bool) {
	in, core := p.Input("in", dsl.BF16, 1, 32).RowMajor(), p.On(dsl.Core(0, 0))
	memory := core.Scratch(64)
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		to, tags := kernel.Addr(memory).View(dsl.BF16, 32), kernel.Tags(2)
		noc.DMAStart(kernel.MemRef(in).At(0, 0), to.At(0), tags.At(0), 32)
		noc.DMAWait(tags.At(either(mended, 1, 0)), 32) // here
	})
}

// A core's reader and writer cannot use the same NoC: each compares that NoC's counters with counts of its own.
func sharedNoC(p *dsl.Program, mended bool) {
	in := p.Input("in", dsl.BF16, 32, 32)
	core := p.On(dsl.Core(0, 0))
	memory, done := core.Scratch(tileBytes), core.NewSemaphore(0)
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) { noc.ReadTile(in, 0, kernel.Addr(memory)).ReadBarrier() })
	core.Writer(func(_ *dsl.Kernel, noc *dsl.NoC) {
		noc = noc.On(either(mended, 0, 1))
		noc.SemaphoreInc(noc.Addr(0, 0, done), 1).AtomicBarrier() // here
	})
}

// After a linked multicast, the next thing sent on that NoC must be a multicast to the same receivers.
func linkedMulticast(p *dsl.Program, mended bool) {
	in, out := columns(p, 1)
	all, others := p.On(dsl.Grid(3, 1)), dsl.CoreRange(dsl.Core(1, 0), dsl.Core(2, 0))
	memory, valid := all.Scratch(tileBytes), all.NewSemaphore(0)
	p.On(dsl.Core(0, 0)).Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		tile := kernel.Addr(memory)
		noc.ReadTile(in, 0, tile).ReadBarrier().SemaphoreSet(valid, 1)
		noc.Multicast(tile, others, tile, tileBytes, dsl.Linked)
		if mended {
			noc.SemaphoreMulticast(valid, others)
		}
		noc.WriteTile(out, 0, tile) // here
		noc.SemaphoreMulticast(valid, others).WriteBarrier()
	})
}

func poppedBeforeItLeaves(p *dsl.Program, mended bool) {
	in, out := columns(p, 4)
	core := p.On(dsl.Core(0, 0))
	core.CB(0, dsl.BF16, 2)
	core.StreamIn(core.Split(4), dsl.Streams{0: in})
	core.Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for t := range kernel.Range(4) {
			if noc.WriteTile(out, t, kernel.CB(0).WaitFront(1).ReadPtr()); mended {
				noc.Flush()
			}
			kernel.CB(0).PopFront(1) // here
		}
		noc.WriteBarrier()
	})
}

// flags multicasts two values of a flag. The faulty one changes it in flight, or does not wait to hear that it was seen.
func flags(flushes bool) example {
	return func(p *dsl.Program, mended bool) {
		both, receiver := p.On(dsl.Grid(2, 1)), dsl.Core(1, 0)
		flag, seen := both.NewSemaphore(0), both.NewSemaphore(0)
		p.On(dsl.Core(0, 0)).Reader(func(_ *dsl.Kernel, noc *dsl.NoC) {
			if noc.SemaphoreSet(flag, 5).SemaphoreMulticast(flag, receiver); flushes {
				noc.WriteBarrier()
			}
			if mended {
				noc.SemaphoreWait(seen, 1)
			}
			noc.SemaphoreSet(flag, 3).SemaphoreMulticast(flag, receiver).WriteBarrier() // here
		})
		p.On(receiver).Reader(func(_ *dsl.Kernel, noc *dsl.NoC) {
			noc.SemaphoreWait(flag, 5).SemaphoreInc(noc.Addr(0, 0, seen), 1).SemaphoreWait(flag, 3).AtomicBarrier() // here
		})
	}
}

// dataThenFlag is how the vendor's matmuls multicast. The sender never waits for a write until the end.
func dataThenFlag(p *dsl.Program, flushes bool) {
	const rounds, receivers = 5, 3
	in, out := p.Input("in", dsl.BF16, 32*rounds, 32), p.Output("out", dsl.BF16, 32*rounds*receivers, 32)
	all, others := p.On(dsl.Grid(1+receivers, 1)), dsl.CoreRange(dsl.Core(1, 0), dsl.Core(receivers, 0))
	all.CB(0, dsl.BF16, 2)
	ready, valid := all.NewSemaphore(0), all.NewSemaphore(1)
	p.On(dsl.Core(0, 0)).Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for t := range kernel.Range(rounds) {
			page := kernel.CB(0).Produce(1).WritePtr()
			noc.ReadTile(in, t, page).ReadBarrier().SemaphoreWait(ready, receivers).SemaphoreSet(ready, 0)
			if noc.Multicast(page, others, page, tileBytes); flushes {
				noc.Flush()
			}
			noc.SemaphoreMulticast(valid, others)
		}
		noc.WriteBarrier()
	})
	p.On(dsl.Core(0, 0)).Writer(func(kernel *dsl.Kernel, _ *dsl.NoC) {
		for range kernel.Range(rounds) {
			kernel.CB(0).Consume(1)
		}
	})
	p.On(others).Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for range kernel.Range(rounds) {
			kernel.CB(0).Produce(1)
			noc.SemaphoreSet(valid, 0).SemaphoreInc(noc.Addr(0, 0, ready), 1).SemaphoreWait(valid, 1)
		}
		noc.AtomicBarrier()
	})
	p.On(others).Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for t := range kernel.Range(rounds) {
			noc.WriteTile(out, kernel.CoreX().Sub(1).Mul(rounds).Add(t), kernel.CB(0).Consume(1).ReadPtr()).WriteBarrier() // here
		}
	})
}

func twoCoresOnePage(p *dsl.Program, mended bool) {
	in, out := columns(p, 1)
	both := p.On(dsl.Grid(either(mended, 2, 1), 1))
	both.CB(0, dsl.BF16, 1)
	both.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		page := kernel.CB(0).ReserveBack(1).WritePtr()
		noc.ReadTile(in, 0, page).ReadBarrier().WriteTile(out, 0, page).WriteBarrier() // here
	})
}

// The proof bets that an input is only read, so here it has to think again.
func inputOverwritten(p *dsl.Program, mended bool) {
	in := p.Input("in", dsl.BF16, 64, 32)
	both := p.On(dsl.Grid(2, 1))
	memory := both.Scratch(tileBytes)
	both.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		noc.ReadTile(in, kernel.CoreX(), kernel.Addr(memory)).ReadBarrier()
		kernel.If(kernel.CoreX().Eq(1), func() {
			noc.WriteTile(in, either(mended, 0, 1), kernel.Addr(memory)).WriteBarrier() // here
		})
	})
}

// The second sender signals only long after the wait has ended in the proof's first run.
func lateSecondSender(p *dsl.Program, mended bool) {
	in, out := columns(p, 1)
	all := p.On(dsl.Grid(3, 1))
	memory, sent := all.Scratch(tileBytes), all.NewSemaphore(0)
	p.On(dsl.Core(0, 0)).Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		tile := kernel.Addr(memory)
		noc.ReadTile(in, 0, tile).ReadBarrier().Write(tile, noc.Addr(2, 0, tile), tileBytes).WriteBarrier()
		noc.SemaphoreInc(noc.Addr(2, 0, sent), 2).AtomicBarrier()
	})
	p.On(dsl.Core(1, 0)).Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for range kernel.Range(20000) {
			kernel.Addr(memory).Store32(0)
		}
		noc.SemaphoreInc(noc.Addr(2, 0, sent), either(mended, 2, 1)).AtomicBarrier()
	})
	p.On(dsl.Core(2, 0)).Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		noc.SemaphoreWaitMin(sent, 2).WriteTile(out, 0, kernel.Addr(memory)).WriteBarrier() // here
	})
}

func otherNoCsBarrier(p *dsl.Program, mended bool) {
	in, out := columns(p, 1)
	core := p.On(dsl.Core(0, 0))
	memory := core.Scratch(tileBytes)
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		noc.On(1).ReadTile(in, 0, kernel.Addr(memory))
		noc.On(either(mended, 0, 1)).ReadBarrier()
		noc.WriteTile(out, 0, kernel.Addr(memory)).Barrier().On(1).ReadBarrier() // here
	})
}

func otherTransactionsBarrier(p *dsl.Program, mended bool) {
	in, out := columns(p, 1)
	core := p.On(dsl.Core(0, 0))
	memory := core.Scratch(2 * tileBytes)
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		noc.WithID(1).ReadPage(in, 0, kernel.Addr(memory))
		noc.WithID(2).ReadPage(in, 0, kernel.Addr(memory).Add(tileBytes))
		noc.WithID(either(mended, 2, 1)).ReadBarrier()
		noc.WriteTile(out, 0, kernel.Addr(memory)).Barrier() // here
	})
}

func postedAndForgotten(p *dsl.Program, mended bool) {
	done := p.On(dsl.Grid(2, 1)).NewSemaphore(0)
	p.On(dsl.Core(0, 0)).Reader(func(_ *dsl.Kernel, noc *dsl.NoC) {
		noc.SemaphoreIncPosted(noc.Addr(1, 0, done), 1).SemaphoreIncPosted(noc.Addr(1, 0, done), 1) // here
	})
	p.On(dsl.Core(1, 0)).Reader(func(_ *dsl.Kernel, noc *dsl.NoC) { noc.SemaphoreWaitMin(done, either(mended, 1, 2)) })
}

// The increments are 2, 1 and 2, and only the 1 follows the data. The other two make 4 without it.
func spareIncrement(p *dsl.Program, mended bool) {
	in, out := columns(p, 1)
	all := p.On(dsl.Grid(3, 1))
	memory, sent := all.Scratch(tileBytes), all.NewSemaphore(0)
	p.On(dsl.Core(0, 0)).Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		tile, signal := kernel.Addr(memory), noc.Addr(2, 0, sent)
		noc.SemaphoreInc(signal, 2).ReadTile(in, 0, tile).ReadBarrier().Write(tile, noc.Addr(2, 0, tile), tileBytes).WriteBarrier()
		noc.SemaphoreInc(signal, 1).AtomicBarrier()
	})
	p.On(dsl.Core(1, 0)).Reader(func(_ *dsl.Kernel, noc *dsl.NoC) { noc.SemaphoreInc(noc.Addr(2, 0, sent), 2).AtomicBarrier() })
	p.On(dsl.Core(2, 0)).Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		noc.SemaphoreWaitMin(sent, either(mended, 4, 5)).WriteTile(out, 0, kernel.Addr(memory)).WriteBarrier() // here
	})
}
