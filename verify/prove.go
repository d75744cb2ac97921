package verify

import (
	"context"
	"errors"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/internal/machine"
)

const maxLoopPasses = 1 << 28

// Options change what Prove asks of a program.
type Options struct {
	Skip bool // prove nothing
}

// Proof is what Prove found out about a program that it has no fault to find with.
type Proof struct {
	Unproved diag.List
	Passes   int64 // of loops, in a whole run; 0 if that depends on data
}

// Prove runs a program without tile data, and returns the faults that it meets.
func Prove(program *machine.Program, options Options) (Proof, diag.List) {
	if options.Skip {
		skipped := &diag.Diagnostic{Rule: diag.UnprovedSynchronization, Severity: diag.Warning, Message: "the build skipped the proof"}
		return Proof{Unproved: diag.List{skipped}}, nil
	}
	totals, err := program.Run(context.Background(), machine.Config{MaxPasses: maxLoopPasses})
	faults, _ := errors.AsType[diag.List](err)
	return Proof{Passes: totals.Passes}, faults
}

// Refusal is why the program must not run on a card unless the caller insists, or nil.
func (p Proof) Refusal() error {
	var refusals diag.List
	for _, unproved := range p.Unproved {
		if refusal := *unproved; refusal.Rule == diag.UnprovedSynchronization {
			refusal.Severity = diag.Error
			refusals = append(refusals, refusal.WithFix("check these inputs with sim.Run, then pass device.AllowUnproved()"))
		}
	}
	return refusals.Err()
}
