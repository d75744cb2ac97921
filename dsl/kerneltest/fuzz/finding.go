package fuzz

import (
	"context"
	"errors"
	"strings"
	"unicode"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dsl/kerneltest/gen"
	"github.com/tilewright/tilewright/internal/mismatch"
)

// Kind is a way in which a check can fail.
type Kind string

// The kinds.
const (
	FalseAlarm      Kind = "false-alarm"  // a valid program is refused, warned of, or left unproved
	WrongAnswer     Kind = "wrong-answer" // on the simulator
	Panic           Kind = "panic"
	ScheduleMatters Kind = "schedule-matters"
	PassesMatter    Kind = "passes-matter"
	TextMatters     Kind = "text-matters"
	MissedFault     Kind = "missed-fault" // a mutant builds, and does harm
	WrongRule       Kind = "wrong-rule"   // a mutant is refused, but by none of the rules that it breaks
	MetaliumDiffers Kind = "metalium-differs"
	TTMLIRDiffers   Kind = "ttmlir-differs"
)

// Finding is a failed check. It stands for all that failed with the same symptom.
type Finding struct {
	Kind   Kind
	Index  int       // of the first program that had it, in its series
	Count  int       // how often it was met
	Case   *gen.Case // that program, or what it has been shrunk to; nil if no one program shows it
	Detail string

	symptom string
	mutant  string // if it is about one, its description
}

func withoutDigits(text string) string {
	return strings.Join(strings.FieldsFunc(text, unicode.IsDigit), "")
}

func newFinding(kind Kind, index int, c *gen.Case, err error) *Finding {
	f := &Finding{Kind: kind, Index: index, Count: 1, Case: c, Detail: err.Error()}
	if fault, ok := errors.AsType[*diag.Diagnostic](err); ok {
		f.symptom = string(fault.Rule)
	} else if _, ok := errors.AsType[*mismatch.Error](err); !ok {
		line, _, _ := strings.Cut(f.Detail, "\n")
		f.symptom = withoutDigits(line)
	}
	if c != nil {
		f.symptom += c.Family
	}
	return f
}

func (f *Finding) isLike(other *Finding) bool {
	return f.Kind == other.Kind && f.symptom == other.symptom
}

// How many smaller cases are tried. Outside tools are slow.
const (
	shrinkTries           = 1000
	shrinkTriesMetalium   = 20
	mutantsWhileShrinking = 6
)

// Shrink replaces a finding's case with the simplest that it can find with the same symptom.
func (j Judge) Shrink(ctx context.Context, f *Finding) {
	if f.Case == nil {
		return
	}
	narrow := j.only(f)
	gen.Shrink(f.Case, lo.Ternary(narrow.Metalium, shrinkTriesMetalium, shrinkTries), func(c *gen.Case) bool {
		t := narrow.newTrial(newReport(), f.Index)
		if t.Case, t.mutant = c, f.mutant; ctx.Err() == nil && t.run(ctx) && t.Metalium {
			onMetalium(ctx, []*trial{t})
		}
		again, found := lo.Find(t.report.Findings, f.isLike)
		if found = found && ctx.Err() == nil; found {
			f.Case, f.Detail = c, again.Detail
		}
		return found
	})
}

// only leaves out the checks that have no part in a finding.
func (j Judge) only(f *Finding) Judge {
	switch f.Kind {
	case Panic:
		j.Metalium = false
		return j
	case ScheduleMatters:
		return Judge{Schedules: harmlessAfter}
	case MissedFault, WrongRule:
		return Judge{Mutants: mutantsWhileShrinking}
	case MetaliumDiffers:
		return Judge{Metalium: true, Apart: j.Apart, Timeout: j.Timeout}
	case TTMLIRDiffers:
		return Judge{TTMLIROpt: j.TTMLIROpt}
	}
	return Judge{Unoptimized: f.Kind == PassesMatter, Reparsed: f.Kind == TextMatters}
}
