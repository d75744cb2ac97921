package verify

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

const instructionBytes = 4

// callBytes is about what a call adds to each thread's code, as measured on unrolled kernels under Metalium 0.59.
var callBytes = map[chip.Thread]int{chip.Reader: 45, chip.Writer: 45, chip.Unpack: 90, chip.Math: 20, chip.Pack: 70}

// CodeSize warns of lowered kernels that seem too large for their processors, and refuses those that surely are.
func CodeSize(plan *launch.Plan) (faults diag.List) {
	for _, kernel := range plan.Kernels {
		for thread := chip.Reader; thread <= chip.Pack; thread <<= 1 {
			if kernel.Thread&thread == 0 {
				continue
			}
			calls, estimate := measure(kernel.Func, thread)
			if limit := plan.Chip.CodeSize(thread); estimate > limit {
				fault := faults.Addf(diag.CodeSize, kernel.Func.Pos, "the %v thread has %d calls, an estimated %d bytes of code, and room for %d", thread, calls, estimate, limit).
					WithFix("a plain Go loop is unrolled: use kernel.Range")
				if calls*instructionBytes <= limit {
					fault.Severity = diag.Warning
				}
				break
			}
		}
	}
	return faults
}

func measure(function *ir.Op, thread chip.Thread) (calls, bytes int) {
	perCall := callBytes[thread]
	for op := range function.Walk() {
		switch def := op.Def; {
		case def.Threads&thread == 0 || def.Effect != ir.Writes:
		case def == ttkernel.StoreToL1:
			calls, bytes = calls+1, bytes+3*instructionBytes
		default:
			calls, bytes = calls+1, bytes+perCall
		}
	}
	return calls, bytes
}
