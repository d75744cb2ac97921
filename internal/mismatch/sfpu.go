package mismatch

import (
	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/ir"
)

// UsesSFPU reports whether a program has ops on which the simulator and the chip agree only within a bound.
func UsesSFPU(program *device.Program) bool {
	for op := range program.Module().Walk() {
		if op.Def.Unit == ir.VectorUnit || op.Def.Init != nil && op.Def.Init.Unit == ir.VectorUnit {
			return true
		}
	}
	return false
}
