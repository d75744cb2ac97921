// Lesson 7 builds two faulty programs, to show how Build reports a deadlock and a race.
package main

import (
	"errors"
	"fmt"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dsl"
)

// deadlock reads all of a before any of b, but its writer wants them in pairs.
func deadlock() *dsl.Program {
	p := dsl.NewProgram("deadlock", dsl.Wormhole)
	a, b := p.Input("a", dsl.BF16, 128, 32), p.Input("b", dsl.BF16, 128, 32)
	cores := p.On(dsl.Wormhole.Grid())
	cores.CB(0, dsl.BF16, 2)
	cores.CB(1, dsl.BF16, 2)
	cores.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for index, buffer := range []dsl.Buffer{a, b} {
			for t := range kernel.Range(4) {
				cb := kernel.CB(index).ReserveBack(1)
				noc.ReadTile(buffer, t, cb.WritePtr()).ReadBarrier()
				cb.PushBack(1)
			}
		}
	})
	cores.Writer(func(kernel *dsl.Kernel, _ *dsl.NoC) {
		for range kernel.Range(4) {
			kernel.CB(0).WaitFront(1).PopFront(1)
			kernel.CB(1).WaitFront(1).PopFront(1)
		}
	})
	return p
}

// race signals as soon as its data has left, which is before it has arrived.
func race() *dsl.Program {
	p := dsl.NewProgram("race", dsl.Wormhole)
	in, out := p.Input("in", dsl.BF16, 32, 32), p.Output("out", dsl.BF16, 32, 32)
	both := p.On(dsl.Grid(2, 1))
	mailbox, filled := both.Scratch(in.PageSize()), both.NewSemaphore(0)
	p.On(dsl.Core(0, 0)).Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		page := kernel.Addr(mailbox)
		noc.ReadTile(in, 0, page).ReadBarrier()
		noc.Write(page, noc.Addr(1, 0, page), in.PageSize()).Flush()
		noc.SemaphoreInc(noc.Addr(1, 0, filled), 1)
		noc.WriteBarrier().AtomicBarrier()
	})
	p.On(dsl.Core(1, 0)).Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		noc.SemaphoreWait(filled, 1)
		noc.WriteTile(out, 0, kernel.Addr(mailbox)).WriteBarrier()
	})
	return p
}

func main() {
	for _, p := range []*dsl.Program{deadlock(), race()} {
		_, err := p.Build()
		fmt.Println(err)
		if fault, ok := errors.AsType[*diag.Diagnostic](err); ok {
			fmt.Printf("as data: rule %q, line %d, cores %d\n\n", fault.Rule, fault.Pos.Place().Line, len(fault.Cores))
		}
	}
}
