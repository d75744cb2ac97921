package fuzz

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/dsl/kerneltest/gen"
	"github.com/tilewright/tilewright/ir"
)

// Report is what some checks found, and how far they reached. Its size does not grow with the number of programs.
type Report struct {
	Programs int
	Families map[string]int
	Chips    map[dsl.Chip]int
	// Elements counts those of the expected outputs, and Unjudged those among them of which nothing was promised.
	Elements, Unjudged int64
	// Checks counts the checks that were made, by the kind of finding that each looks for.
	Checks map[Kind]int
	// Mutants says what came of each kind of planted fault, and Rules how many mutants each rule was reported for.
	Mutants map[string]Tally
	Rules   map[diag.Rule]int
	// Ops holds each op that was in a program, as traced or as lowered.
	Ops      map[*ir.OpDef]bool
	Findings []*Finding
}

// Tally counts mutants. One that is neither caught nor harmless has failed, and is a finding.
type Tally struct{ Caught, Harmless, Failed int }

func (t Tally) plus(other Tally) Tally {
	return Tally{t.Caught + other.Caught, t.Harmless + other.Harmless, t.Failed + other.Failed}
}

func newReport() *Report {
	return &Report{
		Families: map[string]int{}, Chips: map[dsl.Chip]int{}, Checks: map[Kind]int{},
		Mutants: map[string]Tally{}, Rules: map[diag.Rule]int{}, Ops: map[*ir.OpDef]bool{},
	}
}

func (r *Report) count(c *gen.Case) {
	r.Programs++
	r.Families[c.Family]++
	r.Chips[c.Chip]++
	for name, want := range c.Want {
		r.Elements += int64(want.Len())
		r.Unjudged += int64(lo.Count(c.Slack[name], float32(math.Inf(1))))
	}
}

func (r *Report) reach(modules ...*ir.Op) {
	for _, module := range modules {
		for op := range module.Walk() {
			r.Ops[op.Def] = true
		}
	}
}

func (r *Report) note(f *Finding) {
	if i := slices.IndexFunc(r.Findings, f.isLike); i < 0 {
		r.Findings = append(r.Findings, f)
	} else if known := r.Findings[i]; f.Index < known.Index {
		f.Count, r.Findings[i] = f.Count+known.Count, f
	} else {
		known.Count += f.Count
	}
	slices.SortFunc(r.Findings, func(a, b *Finding) int {
		return cmp.Or(a.Index-b.Index, cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.symptom, b.symptom))
	})
}

func (r *Report) add(other *Report) {
	r.Programs += other.Programs
	r.Elements += other.Elements
	r.Unjudged += other.Unjudged
	addCounts(r.Families, other.Families)
	addCounts(r.Chips, other.Chips)
	addCounts(r.Checks, other.Checks)
	addCounts(r.Rules, other.Rules)
	maps.Copy(r.Ops, other.Ops)
	for fault, tally := range other.Mutants {
		r.Mutants[fault] = r.Mutants[fault].plus(tally)
	}
	for _, f := range other.Findings {
		r.note(f)
	}
}

func addCounts[K comparable](to, from map[K]int) {
	for key, n := range from {
		to[key] += n
	}
}

func listCounts[K cmp.Ordered](counts map[K]int) string {
	return strings.Join(lo.Map(slices.Sorted(maps.Keys(counts)), func(key K, _ int) string { return fmt.Sprint(key, " ", counts[key]) }), ", ")
}

// Unreached are the ops of a dialect that no program had.
func (r *Report) Unreached(dialect *ir.Dialect) []*ir.OpDef {
	return lo.Reject(dialect.Ops, func(def *ir.OpDef, _ int) bool { return r.Ops[def] })
}

// String is the findings, and then a summary.
func (r *Report) String() string {
	var text strings.Builder
	for _, f := range r.Findings {
		fmt.Fprintf(&text, "%s in program %d (met %d times):\n", f.Kind, f.Index, f.Count)
		if f.Case != nil {
			fmt.Fprintf(&text, "  recipe: %s\n", f.Case.Recipe)
		}
		fmt.Fprintf(&text, "  %s\n\n", strings.ReplaceAll(f.Detail, "\n", "\n  "))
	}
	line := func(name, format string, args ...any) {
		fmt.Fprintf(&text, "%-9s %s\n", name, fmt.Sprintf(format, args...))
	}
	line("programs", "%d: %s", r.Programs, listCounts(r.Families))
	line("chips", "%s", listCounts(r.Chips))
	line("elements", "%d expected, of which %d have no bound", r.Elements, r.Unjudged)
	line("checks", "%s", listCounts(r.Checks))
	if len(r.Mutants) > 0 {
		all := lo.Reduce(lo.Values(r.Mutants), func(sum, t Tally, _ int) Tally { return sum.plus(t) }, Tally{})
		line("mutants", "%d: %d caught, %d harmless, %d neither", all.Caught+all.Harmless+all.Failed, all.Caught, all.Harmless, all.Failed)
		line("rules", "%d of %d: %s", len(r.Rules), len(diag.Rules()), listCounts(r.Rules))
	}
	line("ops", "%s", strings.Join(lo.Map(dialects.All(), func(d *ir.Dialect, _ int) string {
		return fmt.Sprintf("%s %d of %d", d.Name, len(d.Ops)-len(r.Unreached(d)), len(d.Ops))
	}), ", "))
	line("findings", "%d", len(r.Findings))
	return text.String()
}
