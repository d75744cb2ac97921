package checker

import (
	"fmt"
	"slices"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/ir"
)

// findings are diagnostics, each once however many cores and loop passes meet it.
type findings struct {
	found    diag.List
	known    map[finding]*diag.Diagnostic
	suspects diag.List       // reads of unwritten memory, which may turn out to be races with a write to come
	blamed   map[*ir.Op]bool // accesses that a fault has named, so that their races are no news
	raced    bool
	watch    bool
}

type finding struct {
	rule   diag.Rule
	pos    diag.Pos
	thread chip.Thread
}

// Findings are the faults, warnings and unproved parts, in the order they were met.
func (f *findings) Findings() diag.List {
	for _, d := range f.found {
		slices.SortFunc(d.Cores, chip.Core.Compare)
	}
	return f.found
}

// NeedsWatching reports whether the unproved parts are more than the machine checks by itself on every run.
func (f *findings) NeedsWatching() bool { return f.watch }

// fault reports an error of the op that a thread is at.
func (f *findings) fault(t *thread, rule diag.Rule, format string, args ...any) *diag.Diagnostic {
	return f.faultAt(t, t.Op(), rule, format, args...)
}

// faultAt gives the diagnostic for the caller to add notes to; a spare one, if it is not the first of its kind.
func (f *findings) faultAt(t *thread, op *ir.Op, rule diag.Rule, format string, args ...any) *diag.Diagnostic {
	d := &diag.Diagnostic{Rule: rule, Severity: severityOf(rule), Pos: op.Pos}
	if f.add(t, d) {
		d.Message = fmt.Sprintf(format, args...)
	}
	return d
}

func (f *findings) add(t *thread, d *diag.Diagnostic) (first bool) {
	f.watch = f.watch || d.Rule == diag.UnprovedSynchronization
	if f.fold(t, d.Rule, d.Pos) {
		return false
	}
	if f.known == nil {
		f.known = map[finding]*diag.Diagnostic{}
	}
	d.Thread, d.Cores, f.known[finding{d.Rule, d.Pos, t.Kind}] = t.Kind, []chip.Core{t.Core.Core}, d
	switch d.Rule {
	case diag.UnwrittenRead:
		f.suspects = append(f.suspects, d)
		return true
	case diag.Race, diag.AmbiguousWait:
		f.raced = true
	}
	f.found = append(f.found, d)
	return true
}

// fold adds the thread's core to a finding, if there is one already.
func (f *findings) fold(t *thread, rule diag.Rule, pos diag.Pos) bool {
	d := f.known[finding{rule, pos, t.Kind}]
	if d != nil && d.Cores[len(d.Cores)-1] != t.Core.Core && !slices.Contains(d.Cores, t.Core.Core) {
		d.Cores = append(d.Cores, t.Core.Core)
	}
	return d != nil
}

func (f *findings) confirmSuspects() {
	if !f.raced {
		f.found = append(f.found, f.suspects...)
	}
	f.suspects = nil
}

func (f *findings) blame(op *ir.Op) {
	if f.blamed == nil {
		f.blamed = map[*ir.Op]bool{}
	}
	f.blamed[op] = true
}

func severityOf(rule diag.Rule) diag.Severity {
	switch rule {
	case diag.CBLeftover, diag.DSTAccumulate, diag.UnprovedBounds, diag.UnprovedSynchronization:
		return diag.Warning
	}
	return diag.Error
}
