package machine

import (
	"slices"

	"github.com/tilewright/tilewright/diag"
)

// outcome is what went wrong in a launch that has come to rest: its faults, or else the threads that wait for ever.
func (m *machine) outcome(threads []*Thread) (faults diag.List) {
	for _, t := range threads {
		if t.fault != nil {
			faults = fold(faults, t.fault)
		}
	}
	if len(faults) > 0 {
		return faults
	}
	for _, t := range threads {
		if !t.exited {
			faults = fold(faults, t.Diagnostic(diag.Deadlock, "deadlock: %s waits for ever", t.Op().Def.Mnemonic()))
		}
	}
	return faults
}

// fold adds a fault, or only its core if the list has the same fault on another.
func fold(faults diag.List, fault *diag.Diagnostic) diag.List {
	i := slices.IndexFunc(faults, func(d *diag.Diagnostic) bool {
		return d.Rule == fault.Rule && d.Pos == fault.Pos && d.Thread == fault.Thread
	})
	if i < 0 {
		return append(faults, fault)
	}
	faults[i].Cores = append(faults[i].Cores, fault.Cores...)
	return faults
}

func overBudget(threads []*Thread, budget int64) *diag.Diagnostic {
	busy := threads[max(slices.IndexFunc(threads, func(t *Thread) bool { return !t.exited }), 0)]
	return busy.Diagnostic(diag.StepBudget, "the launch has not ended after %d loop passes", budget)
}
