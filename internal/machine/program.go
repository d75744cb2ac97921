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

	firstLocal   int // the ID of the first region that is not a buffer
	firstScratch int
	kernels      []*kernel
}

type kernel struct {
	launch.Function
	cores   []chip.Core
	threads []*code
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
		k := &kernel{Function: function, cores: function.Cores.Cores()}
		l := p.Launches[function.Launch]
		for thread := chip.Reader; thread <= chip.Pack; thread <<= 1 {
			if function.Thread&thread != 0 {
				k.threads = append(k.threads, compile(plan, l, function, thread, &faults))
			}
		}
		l.kernels = append(l.kernels, k)
	}
	return p, faults
}
