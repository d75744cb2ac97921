package fuzz

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"os/exec"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/metalium"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/dsl/kerneltest/gen"
	"github.com/tilewright/tilewright/internal/mismatch"
	"github.com/tilewright/tilewright/ir"
)

// Judge says what is asked of each program. Always, it must build with no warning and nothing unproved but what
// its case allows, and give the expected outputs on the simulator, with unwritten memory poisoned.
type Judge struct {
	// Schedules is the number of hostile schedules under which it must give the same bits.
	Schedules int
	// Unoptimized asks for the same bits with the optional passes off, and Reparsed after printing and parsing.
	Unoptimized, Reparsed bool
	// Mutants is the most faults to plant in it, one at a time. Each must be caught or harmless.
	Mutants int
	// Metalium asks for the expected outputs there too and, unless Apart is set, for the simulator's bits.
	Metalium, Apart bool
	// Timeout is how long Metalium may take over a program before that counts as a hang. The default is two minutes.
	Timeout time.Duration
	// TTMLIROpt is the path of tt-mlir's ttmlir-opt. It must accept the program, convert it to EmitC, and print text that gives the same bits.
	TTMLIROpt string
}

// findTools finds out early if an outside tool is missing, which would otherwise look like a finding in every program.
func (j Judge) findTools(chips []dsl.Chip) error {
	for _, chip := range lo.CoalesceSliceOrEmpty(chips, []dsl.Chip{dsl.Wormhole, dsl.Blackhole}) {
		if j.Metalium && !metalium.CanRun(chip) {
			return fmt.Errorf("there is no Metalium with a card or ttsim for %v: see tilewright doctor", chip)
		}
	}
	if j.TTMLIROpt == "" {
		return nil
	}
	_, err := exec.LookPath(j.TTMLIROpt)
	return err
}

// Try judges one case, and does not shrink what it finds.
func (j Judge) Try(ctx context.Context, c *gen.Case) (*Report, error) {
	if err := j.findTools([]dsl.Chip{c.Chip}); err != nil {
		return nil, err
	}
	t := j.newTrial(newReport(), 0)
	if t.Case = c; t.run(ctx) && j.Metalium {
		onMetalium(ctx, []*trial{t})
	}
	return t.report, ctx.Err()
}

// trial is one case before a judge.
type trial struct {
	Judge
	*gen.Case
	report *Report
	index  int
	mutant string // if set, only mutants of this description are tried

	random  *rand.Rand
	traced  *ir.Op
	program *device.Program
	outputs device.Arrays // the simulator's
}

func (j Judge) newTrial(report *Report, index int) *trial {
	return &trial{Judge: j, report: report, index: index}
}

// run makes every check but Metalium's. It reports whether the program built and gave what was expected.
func (t *trial) run(ctx context.Context) (sound bool) {
	seed := fnv.New64a()
	seed.Write([]byte(t.Recipe))
	t.random = rand.New(rand.NewPCG(seed.Sum64(), 0))
	t.guard(func() {
		t.report.count(t.Case)
		if sound = t.holds(FalseAlarm, t.build()) && t.holds(WrongAnswer, t.simulate(ctx)); !sound {
			return
		}
		for range t.Schedules {
			t.holds(ScheduleMatters, t.sameBits(ctx, t.program, device.HostileSchedule(t.random.Uint64())))
		}
		if t.Unoptimized {
			t.holds(PassesMatter, t.unoptimized(ctx))
		}
		if t.Reparsed {
			t.holds(TextMatters, t.reparsed(ctx))
		}
		if t.TTMLIROpt != "" {
			t.holds(TTMLIRDiffers, t.throughTTMLIR(ctx))
		}
		t.mutate(ctx)
	})
	return sound
}

func (t *trial) guard(work func()) {
	defer func() {
		if cause := recover(); cause != nil {
			t.holds(Panic, fmt.Errorf("%v\n%s", cause, debug.Stack()))
		}
	}()
	work()
}

// holds counts a check, and records a finding if it gave an error.
func (t *trial) holds(kind Kind, err error) bool {
	t.report.Checks[kind]++
	if err != nil {
		t.report.note(newFinding(kind, t.index, t.Case, err))
	}
	return err == nil
}

func (t *trial) build() (err error) {
	if t.traced, err = t.Program.Module(); err != nil {
		return err
	}
	if t.program, err = t.Program.Build(); err != nil {
		return err
	}
	t.report.reach(t.traced, t.program.Module())
	alarms := slices.DeleteFunc(slices.Concat(t.program.Warnings(), t.program.Unproved()), func(d *diag.Diagnostic) bool {
		return slices.Contains(t.Warnings, d.Rule)
	})
	if len(alarms) > 0 {
		return alarms
	}
	return nil
}

func (t *trial) simulate(ctx context.Context) error {
	result, err := sim.Run(ctx, t.program, t.Inputs, device.Poison())
	if err != nil {
		return err
	}
	t.outputs = result.Outputs
	return t.Check(ctx, t.program, t.outputs)
}

// sameBits simulates another form of the program.
func (t *trial) sameBits(ctx context.Context, program *device.Program, options ...device.Option) error {
	result, err := sim.Run(ctx, program, t.Inputs, append(options, device.Poison(), device.PoisonPadding())...)
	if err != nil {
		return err
	}
	return t.compare(ctx, result.Outputs)
}

func (t *trial) compare(ctx context.Context, outputs device.Arrays) error {
	for _, buffer := range mismatch.Buffers(t.program, launch.Output) {
		if wrong := mismatch.Bits(buffer, outputs[buffer.Name], t.outputs[buffer.Name]); wrong != nil {
			return fmt.Errorf("not the bits of the first simulated run: %w", wrong.Blame(ctx, t.program, t.Inputs))
		}
	}
	return nil
}

func (t *trial) unoptimized(ctx context.Context) error {
	program, err := t.Program.Build(device.Unoptimized())
	if err != nil {
		return err
	}
	return t.sameBits(ctx, program)
}

// reparsed takes the traced or the saved program, in custom or generic form, through text.
func (t *trial) reparsed(ctx context.Context) error {
	module := lo.Ternary(t.random.IntN(2) == 0, t.traced, t.program.Module())
	return t.fromText(ctx, ir.Print(module, ir.PrintOptions{Generic: t.random.IntN(4) == 0, Locations: t.random.IntN(4) == 0}))
}

func (t *trial) fromText(ctx context.Context, text string) error {
	program, err := device.Load("printed.mlir", strings.NewReader(text))
	if err != nil {
		return err
	}
	return t.sameBits(ctx, program)
}

func (t *trial) throughTTMLIR(ctx context.Context) error {
	opt := func(text string, flags ...string) (string, error) {
		var complaints bytes.Buffer
		command := exec.CommandContext(ctx, t.TTMLIROpt, flags...)
		command.Stdin, command.Stderr = strings.NewReader(text), &complaints
		output, err := command.Output()
		if err != nil {
			return "", errors.Join(errors.New(strings.TrimSpace(complaints.String())), err)
		}
		return string(output), nil
	}
	if _, err := opt(t.program.MLIR(), convertToEmitC); err != nil {
		return err
	}
	theirs, err := opt(t.traced.String())
	if err != nil {
		return err
	}
	return t.fromText(ctx, theirs)
}

const convertToEmitC = "--convert-ttkernel-to-emitc"
