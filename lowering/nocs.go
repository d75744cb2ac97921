package lowering

import (
	"slices"

	"github.com/tilewright/tilewright/builder"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// readyOtherNoC starts a kernel that uses the NoC which is not its own by reading that NoC's counters.
// The firmware leaves them as some earlier program had them, and a barrier would wait for ever.
func readyOtherNoC(function *ir.Op) {
	kernel, usesOther := launch.KernelOf(function), false
	if kernel == nil {
		return
	}
	for op := range function.Walk() {
		if op.Def == ttkernel.NoCLocalStateInit {
			return
		}
		noc, known := nocOf(op, kernel.NoC)
		usesOther = usesOther || op.Def.Effect == ir.Writes && (!known || noc != kernel.NoC)
	}
	if usesOther {
		b := builder.New(function.Pos)
		b.NoCLocalStateInit(b.TypedConst(1-kernel.NoC, ir.I8))
		function.Body().Ops = slices.Concat(b.Body().Ops, function.Body().Ops)
	}
}
