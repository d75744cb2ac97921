package verify

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/internal/machine"
	"github.com/tilewright/tilewright/verify/internal/checker"
)

const (
	defaultBudget = 1 << 30
	maxRuns       = 8 // nearly all programs need one
)

// Options change what Prove asks of a program.
type Options struct {
	Skip   bool  // prove nothing
	Strict bool  // a multicast flag says nothing of the multicast data before it
	Budget int64 // of loop passes in a launch, if not the default
}

// Proof is what Prove found out about a program that it has no fault to find with.
type Proof struct {
	Unproved diag.List
	Passes   int64 // of loops, in a whole run; 0 if that depends on data

	options Options
	watch   bool // runs need the checker: the machine's own checks do not cover what is unproved
}

// Prove runs a program without tile data, and returns what could go wrong on any schedule.
func Prove(program *machine.Program, options Options) (Proof, diag.List) {
	proof := Proof{options: options, watch: true}
	if options.Skip {
		proof.Unproved = unproved("the build skipped the proof")
		return proof, nil
	}
	config := machine.Config{MaxPasses: cmp.Or(options.Budget, defaultBudget)}
	if faults := plainlyOverBudget(program.Plan, config.MaxPasses); faults != nil {
		return proof, faults
	}
	last, err := check(context.Background(), program, options, func(int) machine.Config { return config })
	stopped, _ := errors.AsType[diag.List](err)
	findings := slices.Concat(last.Findings(), stopped)
	guessed := false
	for _, l := range program.Launches {
		findings, guessed = append(findings, l.Doubts...), guessed || l.Guessed
	}
	proof.Unproved, findings = lo.FilterReject(findings, func(d *diag.Diagnostic, _ int) bool {
		return d.Rule == diag.UnprovedBounds || d.Rule == diag.UnprovedSynchronization
	})
	if last.Lessons() != nil {
		proof.Unproved = append(proof.Unproved, unproved("what the waits for semaphores prove did not settle")...)
	}
	if proof.watch = last.NeedsWatching() || last.Lessons() != nil; !proof.watch && !guessed {
		proof.Passes = last.totals.Passes
	}
	return proof, findings
}

func unproved(reason string) diag.List {
	return diag.List{{Rule: diag.UnprovedSynchronization, Severity: diag.Warning, Message: reason}}
}

type checked struct {
	*checker.Checker
	totals machine.Totals
}

// check runs a program under the checker until it finds a fault, or all that it assumed comes true. It gives the last run.
func check(ctx context.Context, program *machine.Program, options Options, configure func(run int) machine.Config) (last checked, err error) {
	var lessons *checker.Lessons
	for run := range maxRuns {
		last.Checker = checker.New(program, options.Strict, lessons)
		config := configure(run)
		config.Monitors = append(slices.Clip(config.Monitors), last.Checker)
		last.totals, err = program.Run(ctx, config)
		if lessons = last.Lessons(); lessons == nil || err != nil || last.Findings().Err() != nil {
			break
		}
	}
	if stopped, ok := errors.AsType[diag.List](err); ok && last.Findings().Has(diag.SemaphoreSkip) {
		err = lo.Reject(stopped, func(d *diag.Diagnostic, _ int) bool { return d.Rule == diag.Deadlock }).Err() // it says the same
	}
	return last, err
}

// Run runs a program with data, and checks what was left unproved.
func (p Proof) Run(ctx context.Context, program *machine.Program, config machine.Config) (machine.Totals, error) {
	if !p.watch {
		return program.Run(ctx, config)
	}
	inputs := machine.FreshCopy(program.Plan, config.Buffers)
	last, err := check(ctx, program, p.options, func(run int) machine.Config {
		if run == 0 {
			return config
		}
		return machine.Config{Buffers: machine.FreshCopy(program.Plan, inputs), Poison: config.Poison}
	})
	stopped, isFault := errors.AsType[diag.List](err)
	if err != nil && !isFault {
		return last.totals, err
	}
	faults := lo.Filter(last.Findings(), func(d *diag.Diagnostic, _ int) bool { return d.Severity == diag.Error })
	if faults = append(faults, stopped...); len(faults) == 0 && last.Lessons() != nil {
		faults.Addf(diag.UnprovedSynchronization, diag.Pos{}, "what the waits for semaphores prove did not settle, so this run may have raced").
			WithFix("give each sender a semaphore of its own, or pass device.Unchecked()")
	}
	return last.totals, faults.Err()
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
