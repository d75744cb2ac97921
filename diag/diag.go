// Package diag describes what is wrong with a program, and where.
//
// Every stage reports its faults as a [List]. Use errors.As to get the list,
// or its first *[Diagnostic], out of an error.
package diag

import (
	"fmt"
	"slices"

	"github.com/tilewright/tilewright/chip"
)

// Severity says whether a diagnostic stops the build.
type Severity uint8

// Only an Error stops the build.
const (
	Error Severity = iota
	Warning
)

func (s Severity) String() string { return [...]string{"error", "warning"}[s] }

// Diagnostic is one fault.
type Diagnostic struct {
	Rule     Rule
	Severity Severity
	Pos      Pos
	Message  string
	Fix      string      // what to change
	Cores    []chip.Core // where it happens; empty if it does not depend on the core
	Thread   chip.Thread
	Related  []Note
	Cycle    []Note // of a deadlock: each thread waits for the next, and the last for the first
}

// Note is another position that has a part in a fault.
type Note struct {
	Pos     Pos
	Message string
}

// New makes an error.
func New(rule Rule, pos Pos, format string, args ...any) *Diagnostic {
	return &Diagnostic{Rule: rule, Pos: pos, Message: fmt.Sprintf(format, args...)}
}

// WithFix says what to change.
func (d *Diagnostic) WithFix(format string, args ...any) *Diagnostic {
	d.Fix = fmt.Sprintf(format, args...)
	return d
}

// WithNote adds a related position.
func (d *Diagnostic) WithNote(pos Pos, format string, args ...any) *Diagnostic {
	d.Related = append(d.Related, Note{pos, fmt.Sprintf(format, args...)})
	return d
}

// List is every fault that a stage found.
type List []*Diagnostic

// Addf appends a new error and returns it.
func (l *List) Addf(rule Rule, pos Pos, format string, args ...any) *Diagnostic {
	d := New(rule, pos, format, args...)
	*l = append(*l, d)
	return d
}

// Err is the list as an error, or nil if it holds only warnings.
func (l List) Err() error {
	if slices.ContainsFunc(l, func(d *Diagnostic) bool { return d.Severity == Error }) {
		return l
	}
	return nil
}

// Has reports whether the list holds a diagnostic of this rule.
func (l List) Has(rule Rule) bool {
	return slices.ContainsFunc(l, func(d *Diagnostic) bool { return d.Rule == rule })
}

// Unwrap lets errors.As find the diagnostics.
func (l List) Unwrap() []error {
	errs := make([]error, len(l))
	for i, d := range l {
		errs[i] = d
	}
	return errs
}
