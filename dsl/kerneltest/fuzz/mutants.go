package fuzz

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dsl/kerneltest/gen"
)

// harmlessAfter is the number of hostile schedules under which a mutant that builds must change nothing.
const harmlessAfter = 16

func (t *trial) mutate(ctx context.Context) {
	if t.Mutants <= 0 {
		return
	}
	mutants := lo.Filter(gen.Mutants(t.program.Module()), func(m gen.Mutant, _ int) bool { return t.mutant == "" || m.String() == t.mutant })
	t.random.Shuffle(len(mutants), func(i, j int) { mutants[i], mutants[j] = mutants[j], mutants[i] })
	for _, mutant := range mutants[:min(len(mutants), t.Mutants)] {
		tally := t.report.Mutants[mutant.Fault]
		t.judgeMutant(ctx, mutant, &tally)
		t.report.Mutants[mutant.Fault] = tally
	}
}

func (t *trial) judgeMutant(ctx context.Context, mutant gen.Mutant, tally *Tally) {
	fail := func(kind Kind, err error) {
		finding := newFinding(kind, t.index, t.Case, fmt.Errorf("%w\nthe mutant is %v", err, mutant))
		finding.mutant, finding.symptom = mutant.String(), mutant.Fault+mutant.What+finding.symptom
		t.report.note(finding)
		tally.Failed++
	}
	program, err := device.Build(mutant.Module())
	faults, _ := errors.AsType[diag.List](err)
	if err == nil {
		faults = program.Warnings()
	}
	for _, rule := range lo.Uniq(lo.Map(faults, func(d *diag.Diagnostic, _ int) diag.Rule { return d.Rule })) {
		t.report.Rules[rule]++
	}
	switch caught := slices.ContainsFunc(mutant.Rules, faults.Has); {
	case caught:
		tally.Caught++
	case err != nil:
		fail(WrongRule, fmt.Errorf("%w\nwant one of %v", err, mutant.Rules))
	default:
		for range harmlessAfter {
			if err := t.sameBits(ctx, program, device.HostileSchedule(t.random.Uint64())); err != nil {
				fail(MissedFault, err)
				return
			}
		}
		tally.Harmless++
	}
}
