package verify_test

import "github.com/tilewright/tilewright/dsl"

// An access must stay inside the buffer, CB or scratch memory that its address came from, and inside one page of a buffer.
func outOfBounds(p *dsl.Program, mended bool) {
	in, out := columns(p, 5)
	both := p.On(dsl.Grid(2, 1))
	memory := both.Scratch(tileBytes)
	both.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		share := kernel.CoreX().Eq(either(mended, 1, 0)).Select(3, 2)
		for i := range kernel.Range(share) {
			t, tile := i.Mul(2).Add(kernel.CoreX()), kernel.Addr(memory)
			noc.ReadTile(in, t, tile).ReadBarrier().WriteTile(out, t, tile).WriteBarrier() // here
		}
	})
}

// An address must name memory of the right kind that is declared on the core it is used on, and constants cannot be written.
// A multicast writes to every core of its rectangle, idle ones too.
func badAddress(p *dsl.Program, mended bool) {
	memory := p.On(dsl.Grid(either(mended, 2, 3), 1)).Scratch(64)
	p.On(dsl.Core(0, 0)).Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		noc.Zero(kernel.Addr(memory), 64).ReadBarrier()
		noc.Multicast(kernel.Addr(memory), dsl.Grid(3, 1), kernel.Addr(memory), 64).WriteBarrier() // here
	})
}

// The two addresses of a transfer must agree modulo 16; for a read of DRAM, modulo 32 on Wormhole and 64 on Blackhole.
// Neither has to be a multiple of that. A load or a store must be at a multiple of its size.
func misaligned(p *dsl.Program, mended bool) {
	in := p.Input("in", dsl.BF16, 32, 32)
	core := p.On(dsl.Core(0, 0))
	memory := core.Scratch(tileBytes)
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		to := kernel.Addr(memory).Add(either(mended, 0, 70))
		noc.Read(noc.PageAddr(in, 0).Add(6), to, 32).ReadBarrier() // here
	})
}

func faceRow(p *dsl.Program, mended bool) {
	in := p.Input("in", dsl.BF16, 32, 32)
	core := p.On(dsl.Core(0, 0))
	memory := core.Scratch(64)
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		noc.Read(noc.PageAddr(in, 0).Add(32), kernel.Addr(memory).Add(either(mended, 0, 32)), 32).ReadBarrier() // here
	})
}

// A copy within one core's L1 must not partly overlap its source.
func overlappingCopy(p *dsl.Program, mended bool) {
	core := p.On(dsl.Core(0, 0))
	memory := core.Scratch(128)
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		from := kernel.Addr(memory)
		noc.Zero(from, 64).ReadBarrier()
		noc.Read(noc.Here(from), from.Add(either(mended, 32, 64)), 64).ReadBarrier() // here
	})
}

// Only what has been written may be read. If unwritten bytes of a CB reach nothing but padding, say so with `cores.Partial`.
func unwrittenRead(p *dsl.Program, mended bool) {
	in, out := columns(p, 1)
	core := p.On(dsl.Core(0, 0))
	memory := core.Scratch(tileBytes)
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		noc.Read(noc.PageAddr(in, 0), kernel.Addr(memory), either(mended, 1024, 2048)).ReadBarrier()
		noc.WriteTile(out, 0, kernel.Addr(memory)).WriteBarrier() // here
	})
}

// Every element of every output must be written by the end of the last launch. Padding need not be.
func unwrittenOutput(p *dsl.Program, mended bool) {
	in := p.Input("in", dsl.BF16, 5*32, 32)
	out := p.Output("out", dsl.BF16, 5*32, 32) // here
	both := p.On(dsl.Grid(2, 1))
	both.CB(0, dsl.BF16, 2)
	tiles := both.Split(either(mended, 5/2*2, 5))
	both.StreamIn(tiles, dsl.Streams{0: in})
	both.StreamOut(tiles, dsl.Streams{0: out})
}

// Integer arithmetic must be defined: no division by zero, and no shift by 32 or more.
func divisionByZero(p *dsl.Program, mended bool) {
	both := p.On(dsl.Grid(2, 1))
	memory := both.Scratch(4)
	both.Reader(func(kernel *dsl.Kernel, _ *dsl.NoC) {
		kernel.Addr(memory).Store32(kernel.Int(8).Div(kernel.CoreX().Add(either(mended, 0, 1)))) // here
	})
}

// Each use of DST is Acquire, math and Commit, and then Wait, packs and Release, on every path.
func dstOrder(p *dsl.Program, mended bool) {
	pipeline(p, 1).Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		x, sum := kernel.CB(0).Consume(1), kernel.CB(16).Produce(1)
		dst.Acquire().AddTiles(x, x, 0, 0, 0).Commit()
		if mended {
			dst.Wait().Pack(0, sum).Release()
		} else {
			dst.Pack(0, sum).Wait().Release() // here
		}
	})
}

func commitInEmptyLoop(p *dsl.Program, mended bool) {
	p.On(dsl.Grid(2, 1)).Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		dst.Acquire() // here
		for range kernel.Range(either[dsl.Integer](mended, kernel.CoreX(), 1)) {
			dst.Commit()
		}
		dst.Wait().Release()
	})
}

// DST has 8 slots; half as many if it is 32 bits wide, and twice as many with `dsl.FullSync`.
func dstCapacity(p *dsl.Program, mended bool) {
	pipeline(p, 1).Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		dst.Acquire().CopyTile(kernel.CB(0).Consume(1), 0, 4).Commit() // here
		dst.Wait().Pack(4, kernel.CB(16).Produce(1)).Release()
	}, dsl.FP32Accumulate(), either(mended, nil, dsl.FullSync()))
}

// Only a slot that has been written since Acquire may be read or packed. A product or a reduction may add into an empty one.
func dstUnwritten(p *dsl.Program, mended bool) {
	pipeline(p, 1).Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		dst.Acquire().CopyTile(kernel.CB(0).Consume(1), 0, 0).Commit()
		dst.Wait().Pack(either(mended, 1, 0), kernel.CB(16).Produce(1)).Release() // here
	})
}

// A warning: the matrix unit adds an elementwise product to what its slot holds. `MulAddTiles` says that this is meant.
func dstAccumulate(p *dsl.Program, mended bool) {
	pipeline(p, 1).Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		x := kernel.CB(0).Consume(1)
		dst.Acquire().MulTiles(x, x, 0, 0, 0)
		either(mended, dst.MulTiles, dst.MulAddTiles)(x, x, 0, 0, 0) // here
		dst.Commit().Wait().Pack(0, kernel.CB(16).Produce(1)).Release()
	})
}

// Formats must go together. f16 cannot share a kernel's cores with bf16 or a block format, and the matrix unit takes few integers.
// In hand-written IR, the unpacker and the packer must be set for the CBs that they are given.
func formatMismatch(p *dsl.Program, mended bool) {
	core := pipeline(p, 1)
	core.CB(1, either(mended, dsl.F16, dsl.Bfp8), 1) // here
	core.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		dst.Acquire().CopyTile(kernel.CB(0).Consume(1), 0, 0).Commit().Wait().Pack(0, kernel.CB(16).Produce(1)).Release()
	})
}

// CBs, scratch memory and buffers in L1 must fit in what the firmware leaves of each core's memory.
func l1Budget(p *dsl.Program, mended bool) {
	core := p.On(dsl.Core(0, 0))
	for index := range 6 {
		core.CB(index, dsl.BF16, either(mended, 2, 1)*8*8) // here
	}
}

// A kernel can have 256 runtime arguments on a core.
func argBudget(p *dsl.Program, mended bool) {
	both := p.On(dsl.Grid(2, 1))
	memory := both.Scratch(4)
	both.Reader(func(kernel *dsl.Kernel, _ *dsl.NoC) { // here
		for i := range either(mended, 260, 130) {
			kernel.Addr(memory).Store32(kernel.PerCore("peer", func(x, _ int) int { return i + x }))
		}
	})
}

// A warning: by an estimate, the kernel is too large for its processor's code memory. It is an error if it cannot possibly fit.
// A plain Go loop is unrolled; `kernel.Range` is not.
func codeSize(p *dsl.Program, mended bool) {
	in := p.Input("in", dsl.BF16, 32*1000, 32)
	core := p.On(dsl.Core(0, 0))
	memory := core.Scratch(tileBytes)
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) { // here
		read := func(t dsl.Integer) { noc.ReadTile(in, t, kernel.Addr(memory)).ReadBarrier() }
		if mended {
			for t := range kernel.Range(1000) {
				read(t)
			}
		} else {
			for t := range 1000 {
				read(t)
			}
		}
	})
}

// A launch may make 2^30 loop passes over all its threads, 2^24 of them in while loops. `device.LoopBudget` changes that.
func stepBudget(p *dsl.Program, mended bool) {
	p.On(dsl.Core(0, 0)).Reader(func(kernel *dsl.Kernel, _ *dsl.NoC) {
		i := kernel.Var(0)
		kernel.While(func() dsl.Cond { return i.Get().Ne(9) }, func() { // here
			i.Set(i.Get().Add(either(mended, 2, 3)))
		})
	})
}

// Not a fault: an address, a page number or a divisor comes from data. `Program.Unproved` lists these.
// The simulator checks each as it runs. On the device, a guard keeps each address in its memory and fails the run.
func unprovedBounds(p *dsl.Program, mended bool) {
	in, out := p.Input("in", dsl.BF16, 4*32, 32), p.Output("out", dsl.BF16, 32, 32)
	index := p.Input("index", dsl.Int32, 1).RowMajor()
	core := p.On(dsl.Core(0, 0))
	word, memory := core.Scratch(4), core.Scratch(tileBytes)
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		noc.ReadPage(index, 0, kernel.Addr(word)).ReadBarrier()
		t := either[dsl.Integer](mended, kernel.Addr(word).Load32(), 3)
		noc.ReadTile(in, t, kernel.Addr(memory)).ReadBarrier() // here
		noc.WriteTile(out, 0, kernel.Addr(memory)).WriteBarrier()
	})
}

// Not a fault: data steers a count, a loop or a branch that synchronizes, or decides whether two accesses meet.
// The simulator then checks every rule as it runs, and Metalium refuses the program without `device.AllowUnproved`.
func unprovedSynchronization(p *dsl.Program, mended bool) {
	in, count := p.Input("in", dsl.BF16, 4*32, 32), p.Input("count", dsl.Int32, 1).RowMajor()
	core := p.On(dsl.Core(0, 0))
	word, memory := core.Scratch(4), core.Scratch(tileBytes)
	core.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		noc.ReadPage(count, 0, kernel.Addr(word)).ReadBarrier()
		for t := range kernel.Range(either[dsl.Integer](mended, kernel.Addr(word).Load32(), 4)) { // here
			noc.ReadTile(in, t, kernel.Addr(memory)).ReadBarrier()
		}
	})
}
