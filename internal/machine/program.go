// Package machine is the model of a chip that the verifier and the simulator share.
// With tile data it computes; without, it only follows control flow, addresses and synchronisation.
//
// Kernels compile to flat code with a program counter for each thread. The files named ops_*.go
// give each op its meaning, in terms of the primitives in the others.
package machine

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/internal/taint"
)

// Program is a lowered module, ready to run any number of times, concurrently too.
type Program struct {
	Plan     *launch.Plan
	Launches []*Launch
}

// Launch is one launch's memory and code.
type Launch struct {
	*launch.Launch
	Index   int
	Regions []*Region // by ID; the first is nil, and the program's buffers follow
	Zeros   *Region   // the firmware's, if a kernel uses them
	Doubts  diag.List // arithmetic and assertions that may fail, depending on data
	Guessed bool      // a run without data goes through some loop or branch once, whatever the data would say

	firstLocal   int // the ID of the first region that is not a buffer
	firstScratch int
	kernels      []*kernel
}

type kernel struct {
	launch.Function
	cores    []chip.Core
	threads  []*code
	blind    []*code // for a run without data
	waitsFor uint32  // a bit for each semaphore that it may wait for
}

// Compile turns verified, lowered IR into flat code.
func Compile(plan *launch.Plan) (*Program, diag.List) {
	p := &Program{Plan: plan}
	buffers := bufferRegions(plan)
	for i := range plan.Launches {
		l := &Launch{Launch: &plan.Launches[i], Index: i}
		l.layOut(plan.Chip, buffers)
		p.Launches = append(p.Launches, l)
	}
	var faults diag.List
	for _, function := range plan.Kernels {
		k := &kernel{Function: function, cores: function.Cores.Cores(), waitsFor: awaitedSemaphores(function.Func)}
		l := p.Launches[function.Launch]
		k.threads = compileThreads(plan, l, function, nil, &faults)
		if k.blind = k.threads; len(faults) == 0 {
			if loads := taint.Of(function.Func); loads != nil {
				k.blind = compileThreads(plan, l, function, loads, &faults)
			}
		}
		l.kernels = append(l.kernels, k)
	}
	return p, faults
}

func compileThreads(plan *launch.Plan, l *Launch, function launch.Function, loads taint.Loads, faults *diag.List) (threads []*code) {
	for thread := chip.Reader; thread <= chip.Pack; thread <<= 1 {
		if function.Thread&thread != 0 {
			threads = append(threads, compile(plan, l, function, thread, loads, faults))
		}
	}
	return threads
}

// BuffersOf lists the buffers that a kernel can reach.
func (l *Launch) BuffersOf(k launch.Function) (buffers []*Region) {
	for _, arg := range k.Args() {
		if arg.Kind == launch.BufferAddress {
			buffers = append(buffers, l.Regions[1+arg.Ref])
		}
	}
	for _, region := range l.Regions[l.firstLocal:] {
		if region.over != nil {
			buffers = append(buffers, region.over)
		}
	}
	return buffers
}
