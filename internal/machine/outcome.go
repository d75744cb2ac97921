package machine

import (
	"cmp"
	"slices"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
)

// outcome is what went wrong in a launch that has come to rest: its faults, or else the threads that wait for ever.
func (m *machine) outcome(threads []*Thread) (faults diag.List) {
	stopped, blocked := false, false
	for _, t := range threads {
		stopped, blocked = stopped || t.fault != nil, blocked || !t.exited
		if t.fault != nil && t.GaveUp() == nil {
			faults = fold(faults, t.fault)
		}
	}
	for _, fault := range faults {
		slices.SortFunc(fault.Cores, chip.Core.Compare)
		fault.Cores = slices.Compact(fault.Cores)
	}
	if blocked && !stopped {
		return m.deadlocks(threads)
	}
	return faults
}

// fold adds a fault, or only its core if the list has the same fault on another.
func fold(faults diag.List, fault *diag.Diagnostic) diag.List {
	i := slices.IndexFunc(faults, func(d *diag.Diagnostic) bool { return d.Rule == fault.Rule && d.Pos == fault.Pos })
	if i < 0 {
		return append(faults, fault)
	}
	faults[i].Cores, faults[i].Thread = append(faults[i].Cores, fault.Cores...), faults[i].Thread|fault.Thread
	return faults
}

// whileShare is how much smaller the budget of while loops is. They alone can go on for ever, so they are cut short sooner.
const whileShare = 64

const budgetFix = "make the loop end; if it does, raise the budget with device.LoopBudget"

// overBudget blames the busiest loop, if the launch has used up either budget.
func (m *machine) overBudget(threads []*Thread, passes int64) *diag.Diagnostic {
	switch budget := m.MaxPasses; {
	case budget == 0:
	case m.whilePasses > budget/whileShare:
		busy := slices.MaxFunc(threads, func(a, b *Thread) int { return cmp.Compare(a.whilePasses, b.whilePasses) })
		fault := busy.Diagnostic(diag.StepBudget, "the launch has not ended after %d passes of while loops", budget/whileShare)
		fault.Pos = busy.lastWhile.Pos
		return fault.WithFix(budgetFix)
	case passes > budget:
		busy := threads[max(slices.IndexFunc(threads, func(t *Thread) bool { return !t.exited }), 0)]
		return busy.Diagnostic(diag.StepBudget, "the launch has not ended after %d loop passes", budget).WithFix(budgetFix)
	}
	return nil
}

// Exhaust stops a thread that has done more than a monitor can count.
func (t *Thread) Exhaust() {
	t.fail(diag.StepBudget, "the thread has not ended after billions of steps")
}
