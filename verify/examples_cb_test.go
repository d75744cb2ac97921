package verify_test

import "github.com/tilewright/tilewright/dsl"

// A count must be possible: no more pages than the CB has, at least one byte in a transfer, a loop's step above zero.
func badCount(p *dsl.Program, mended bool) {
	core := pipeline(p, 1)
	core.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		x := kernel.CB(0).WaitFront(either(mended, 99, 1)) // here
		dst.Acquire().CopyTile(x, 0, 0).Commit().Wait().Pack(0, kernel.CB(16).Produce(1)).Release()
		x.PopFront(1)
	})
}

// On each core, one thread reserves and pushes a CB's pages, and one waits for and pops them.
// On another core they may be other threads.
func cbShared(p *dsl.Program, mended bool) {
	in, out := columns(p, 2)
	core := p.On(dsl.Core(0, 0))
	core.CB(0, dsl.BF16, 2)
	core.StreamIn(core.Split(2), dsl.Streams{0: in})
	core.StreamOut(core.Split(2), dsl.Streams{0: out})
	core.Compute(func(kernel *dsl.Kernel, _ *dsl.DST) {
		if !mended {
			kernel.CB(0).PopFront(0) // here
		}
	})
}

// A thread writes and pushes only pages that it has reserved. Reserves do not add up, and a pointer is dead once its page is pushed.
func cbUnreserved(p *dsl.Program, mended bool) {
	in, out := columns(p, 4)
	core := p.On(dsl.Core(0, 0))
	core.CB(0, dsl.BF16, 2)
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for t := range kernel.Range(4) {
			if mended {
				kernel.CB(0).ReserveBack(1)
			}
			noc.ReadTile(in, t, kernel.CB(0).WritePtr()).ReadBarrier() // here
			kernel.CB(0).PushBack(1)
		}
	})
	core.StreamOut(core.Split(4), dsl.Streams{0: out})
}

// A thread reads and pops only pages that it has waited for. Waits do not add up, and a pointer is dead once its page is popped.
func cbUnwaited(p *dsl.Program, mended bool) {
	core := pipeline(p, 2)
	core.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		x, sum := kernel.CB(0).WaitFront(1), kernel.CB(16).Produce(2)
		x.WaitFront(either(mended, 1, 2))
		dst.Acquire().AddTiles(x, x, 0, 1, 0).Commit() // here
		dst.Wait().Pack(0, sum).Pack(0, sum).Release()
		x.PopFront(2)
	})
}

// No block that is used or handed over may cross the end of the ring. Blocks need not be of one size, nor divide its depth.
func cbWrap(p *dsl.Program, mended bool) {
	core := p.On(dsl.Core(0, 0))
	core.CB(0, dsl.BF16, 4)
	blocks := either(mended, []int{2, 1, 2}, []int{3, 1, 3, 1})
	core.Reader(func(kernel *dsl.Kernel, _ *dsl.NoC) {
		for _, pages := range blocks {
			kernel.CB(0).ReserveBack(pages) // here
			kernel.CB(0).PushBack(pages)
		}
	})
	core.Writer(func(kernel *dsl.Kernel, _ *dsl.NoC) {
		for _, pages := range blocks {
			kernel.CB(0).WaitFront(pages).PopFront(pages)
		}
	})
}

// A warning: pages are waited for and never popped, or a CB is filled that nothing waits on.
// Either would hang once the kernels ran for longer.
func cbLeftover(p *dsl.Program, mended bool) {
	core := pipeline(p, 1)
	if mended {
		core.Resident(0)
	}
	core.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		x := kernel.CB(0).WaitFront(1) // here
		dst.Acquire().CopyTile(x, 0, 0).Commit().Wait().Pack(0, kernel.CB(16).Produce(1)).Release()
	})
}

func unequalTotals(p *dsl.Program, mended bool) {
	in, out := columns(p, 6)
	core := p.On(dsl.Core(0, 0))
	core.CB(0, dsl.BF16, 2)
	core.StreamIn(core.Split(either(mended, 4, 6)), dsl.Streams{0: in})
	core.StreamOut(core.Split(6), dsl.Streams{0: out}) // here
}

func undrained(batches int) example {
	return func(p *dsl.Program, mended bool) {
		mask := p.Input("mask", dsl.BF16, 32*batches, 32)
		core := p.On(dsl.Core(0, 0))
		core.CB(3, dsl.BF16, 4)
		core.StreamIn(core.Split(batches), dsl.Streams{3: mask}) // here
		core.Compute(func(kernel *dsl.Kernel, _ *dsl.DST) {
			if mended {
				for range kernel.Range(batches) {
					kernel.CB(3).Consume(1)
				}
			}
		})
	}
}

func stageLeftOut(p *dsl.Program, scales bool) {
	core := pipeline(p, 1)
	core.CB(24, dsl.BF16, 1)
	core.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		x, temporary := kernel.CB(0).Consume(1), kernel.CB(24)
		if scales {
			dst.Acquire().MulTiles(x, x, 0, 0, 0).Commit().Wait().Pack(0, temporary.ReserveBack(1)).Release()
			temporary.PushBack(1).WaitFront(1)
		}
		dst.Acquire().AddTiles(temporary, x, 0, 0, 0).Commit() // here
		dst.Wait().Pack(0, kernel.CB(16).Produce(1)).Release()
		temporary.PopFront(1)
	})
}

func poppedTwice(p *dsl.Program, mended bool) {
	in := p.Input("in", dsl.BF16, 64, 32)
	core := p.On(dsl.Core(0, 0))
	core.CB(0, dsl.BF16, 2)
	core.StreamIn(core.Split(2), dsl.Streams{0: in})
	core.Writer(func(kernel *dsl.Kernel, _ *dsl.NoC) {
		kernel.CB(0).WaitFront(either(mended, 1, 2)).PopFront(1)
		kernel.CB(0).PopFront(1) // here
	})
}

func stalePointer(p *dsl.Program, mended bool) {
	in, out := columns(p, 2)
	core := p.On(dsl.Core(0, 0))
	core.CB(0, dsl.BF16, 2)
	core.StreamIn(core.Split(2), dsl.Streams{0: in})
	core.Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		first := kernel.CB(0).ReadPtr()
		for t := range kernel.Range(2) {
			front := kernel.CB(0).Consume(1).ReadPtr()
			noc.WriteTile(out, t, either(mended, first, front)).WriteBarrier() // here
		}
	})
}

func pageTooSmall(p *dsl.Program, mended bool) {
	indices := p.Input("indices", dsl.Int32, 4, 16).RowMajor()
	core := p.On(dsl.Core(0, 0))
	core.RowCB(0, dsl.Int32, 4, either(mended, 16, 64))
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		noc.ReadPage(indices, 0, kernel.CB(0).ReserveBack(1).WritePtr()).ReadBarrier() // here
	})
}

func accumulatesInPlace(p *dsl.Program, mended bool) {
	core := pipeline(p, 1)
	core.CB(24, dsl.BF16, 2)
	core.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		x, sum := kernel.CB(0).Consume(1), kernel.CB(24).ReserveBack(1)
		dst.Acquire().CopyTile(x, 0, 0).Commit().Wait().Pack(0, sum).Release()
		sum.PushBack(1)
		for range kernel.Range(3) {
			dst.Acquire().AddTiles(sum.WaitFront(1), x, 0, 0, 0).Commit()
			if mended {
				sum.PopFront(1).ReserveBack(1)
			}
			dst.Wait().PackAt(0, sum, 0).Release() // here
			if mended {
				sum.PushBack(1)
			}
		}
		dst.Acquire().CopyTile(sum.Consume(1), 0, 0).Commit().Wait().Pack(0, kernel.CB(16).Produce(1)).Release()
	})
}

// The unpacker runs ahead of the packer unless it is made to stall.
func readsWhatItPacks(p *dsl.Program, mended bool) {
	core := pipeline(p, 1)
	core.CB(24, dsl.BF16, 1)
	core.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		x, sum := kernel.CB(0).Consume(1), kernel.CB(24).ReserveBack(1)
		dst.Acquire().CopyTile(x, 0, 0).Commit().Wait().PackAt(0, sum, 0).Release().StallOnPack()
		dst.Acquire().AddTiles(sum, x, 0, 0, 0).Commit().Wait().PackAt(0, sum, 0).Release() // here
		if mended {
			dst.StallOnPack()
		}
		dst.Acquire().CopyTile(sum, 0, 0).Commit().Wait().Pack(0, kernel.CB(16).Produce(1)).Release() // here
	})
}

// The stall makes the pop wait for the push, so the CB needs room for both.
func carriesState(p *dsl.Program, mended bool) {
	core := pipeline(p, 1)
	core.CB(24, dsl.BF16, either(mended, 1, 2))
	core.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		x, state := kernel.CB(0).Consume(1), kernel.CB(24).ReserveBack(1)
		dst.Acquire().CopyTile(x, 0, 0).Commit().Wait().Pack(0, state).Release()
		state.PushBack(1)
		for range kernel.Range(3) {
			state.WaitFront(1).ReserveBack(1)
			dst.Acquire().AddTiles(state, x, 0, 0, 0).Commit().Wait().Pack(0, state).Release()
			state.PushBack(1)
			dst.StallOnPack() // here
			state.PopFront(1)
		}
		dst.Acquire().CopyTile(state.Consume(1), 0, 0).Commit().Wait().Pack(0, kernel.CB(16).Produce(1)).Release()
	})
}

func popLeftOut(p *dsl.Program, mended bool) {
	in, out := columns(p, 2)
	core := p.On(dsl.Core(0, 0))
	core.CB(0, dsl.BF16, 2)
	core.StreamIn(core.Split(2), dsl.Streams{0: in})
	core.Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for t := range 2 {
			noc.WriteTile(out, t, kernel.CB(0).WaitFront(1).ReadPtr()).WriteBarrier() // here
			if t == 1 || mended {
				kernel.CB(0).PopFront(1)
			}
		}
	})
}
