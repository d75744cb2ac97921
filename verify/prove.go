package verify

import (
	"context"
	"errors"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/internal/machine"
)

const maxLoopPasses = 1 << 28

// Prove runs a program without tile data, and returns the faults that it meets.
func Prove(program *machine.Program) diag.List {
	_, err := program.Run(context.Background(), machine.Config{MaxPasses: maxLoopPasses})
	faults, _ := errors.AsType[diag.List](err)
	return faults
}
