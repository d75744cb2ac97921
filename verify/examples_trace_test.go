package verify_test

import "github.com/tilewright/tilewright/dsl"

// A chip, buffer, CB, semaphore or kernel must be one that can exist, and be declared once. A core has 32 CBs and 16 semaphores.
func badDeclaration(p *dsl.Program, mended bool) {
	p.On(dsl.Core(0, 0)).CB(either(mended, 32, 31), dsl.BF16, 2) // here
}

// An operand must be of the right type and range, and a handle must not be nil or a zero value.
func badOperand(p *dsl.Program, mended bool) {
	p.On(dsl.Core(0, 0)).Reader(func(kernel *dsl.Kernel, _ *dsl.NoC) {
		kernel.Int(either[dsl.Integer](mended, 2.5, 2)) // here
	})
}

// A core must be on the grid of the chip that the program is for.
func offGrid(p *dsl.Program, mended bool) {
	p.On(dsl.Core(either(mended, 13, 7), 0)) // here
}

// A kernel uses only the CBs and semaphores that are declared on all its cores.
func undeclared(p *dsl.Program, mended bool) {
	core := p.On(dsl.Core(0, 0))
	core.CB(0, dsl.BF16, 2)
	core.Reader(func(kernel *dsl.Kernel, _ *dsl.NoC) {
		kernel.CB(either(mended, 1, 0)).ReserveBack(1) // here
	})
}

// A value belongs to the kernel that made it, and a declaration to its program and launch.
func foreignValue(p *dsl.Program, mended bool) {
	core := p.On(dsl.Core(0, 0))
	var x dsl.Int
	core.Reader(func(kernel *dsl.Kernel, _ *dsl.NoC) { x = kernel.CoreX() })
	core.Writer(func(kernel *dsl.Kernel, _ *dsl.NoC) {
		kernel.Int(either(mended, x, kernel.CoreX())) // here
	})
}

// A value made in a traced loop or branch cannot be used after it. A `kernel.Var` carries one out.
func outOfScope(p *dsl.Program, mended bool) {
	p.On(dsl.Core(0, 0)).Reader(func(kernel *dsl.Kernel, _ *dsl.NoC) {
		last, escaped := kernel.Var(0), make(chan dsl.Int, 1)
		for i := range kernel.Range(4) {
			last.Set(i)
			escaped <- i
		}
		kernel.Int(either(mended, <-escaped, last.Get())) // here
	})
}

// The Go body of a traced loop runs once, so `break` and `return` would not do what they say.
func earlyExit(p *dsl.Program, mended bool) {
	p.On(dsl.Core(0, 0)).Reader(func(kernel *dsl.Kernel, _ *dsl.NoC) {
		if !mended {
			for range kernel.Range(4) { // here
				break // here
			}
		}
	})
}

// For the same reason, a traced loop or branch cannot assign to a Go variable from outside it.
func outerAssignment(p *dsl.Program, mended bool) {
	p.On(dsl.Core(0, 0)).Reader(func(kernel *dsl.Kernel, _ *dsl.NoC) {
		if sum, total := 0, kernel.Var(0); mended {
			for range kernel.Range(4) {
				total.Set(total.Get().Add(1))
			}
		} else {
			for range kernel.Range(4) {
				sum++ // here
			}
		}
	})
}

// Some ops are only for readers and writers, and some only for compute kernels.
func wrongThread(p *dsl.Program, mended bool) {
	core := p.On(dsl.Core(0, 0))
	memory := core.Scratch(4)
	store := func(kernel *dsl.Kernel) { kernel.Addr(memory).Store32(1) } // here
	if mended {
		core.Reader(func(kernel *dsl.Kernel, _ *dsl.NoC) { store(kernel) })
	} else {
		core.Compute(func(kernel *dsl.Kernel, _ *dsl.DST) { store(kernel) })
	}
}

// What the chip or Metalium 0.59 cannot do is refused, never approximated.
func unsupported(p *dsl.Program, mended bool) {
	both := p.On(dsl.Grid(2, 1))
	flag := both.NewSemaphore(0)
	p.On(dsl.Core(0, 0)).Reader(func(_ *dsl.Kernel, noc *dsl.NoC) {
		noc.SemaphoreMulticast(flag, dsl.Core(1, 0), either(mended, dsl.Posted, 0)).WriteBarrier() // here
	})
}
