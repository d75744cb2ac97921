package verify

import (
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/scf"
	"github.com/tilewright/tilewright/ir"
)

// plainlyOverBudget refuses at once a kernel whose loops' bounds show that a run would use up the budget, which takes minutes.
func plainlyOverBudget(plan *launch.Plan, budget int64) (faults diag.List) {
	for _, kernel := range plan.Kernels {
		cores := len(kernel.Cores.Cores())
		if passes := float64(cores) * leastPasses(kernel.Func.Body(), kernel.Kernel, cores); passes > float64(budget) {
			faults.Addf(diag.StepBudget, kernel.Func.Pos, "this kernel makes at least %.3g loop passes over its cores, and a launch may make %d", passes, budget).
				WithFix("do less in one launch, or raise the budget with device.LoopBudget")
		}
	}
	return faults
}

// leastPasses counts, for the mean core, the passes of the loops that are sure to run. Means do not multiply,
// so inside a loop whose bounds differ by core, only constant bounds count: there the kernel is nil.
func leastPasses(block *ir.Block, kernel *launch.Kernel, cores int) (passes float64) {
	for _, op := range block.Ops {
		if op.Def != scf.For {
			continue
		}
		trips, inner := 0.0, kernel
		for core := range cores {
			var bounds [scf.ForBounds]int64
			known := true
			for i := range bounds {
				n, constant := arith.ConstantOf(op.Operands[i])
				if arg, ok := kernel.ArgOf(op.Operands[i]); ok && arg.Kind == launch.PerCore {
					n, constant, inner = int32(arg.Values[core]), true, nil
				}
				bounds[i], known = int64(n), known && constant
			}
			if from, to, step := bounds[0], bounds[1], bounds[2]; known && step > 0 && from < to {
				trips += float64((to - from) / step)
			}
		}
		if trips > 0 {
			passes += trips / float64(cores) * (1 + leastPasses(op.Body(), inner, cores))
		}
	}
	return passes
}
