package fuzz

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/metalium"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/dsl/kerneltest/gen"
)

// onMetalium runs trials that have passed on the simulator. Those for one chip become the launches of one
// program, so that they share the opening of the device. Each then also starts with what the last left in L1.
func onMetalium(ctx context.Context, trials []*trial) {
	joinable, alone := lo.FilterReject(trials, func(t *trial, _ int) bool { return t.Joinable() })
	for _, group := range append(lo.PartitionBy(joinable, func(t *trial) dsl.Chip { return t.Chip }), lo.Chunk(alone, 1)...) {
		group[0].guard(func() { groupOnMetalium(ctx, group) })
	}
}

// groupOnMetalium halves a group that does not run to its end, until it has the trials to blame. It reports whether all ended.
func groupOnMetalium(ctx context.Context, group []*trial) (ended bool) {
	outputs, err := runTogether(ctx, group)
	switch {
	case err == nil:
		for i, t := range group {
			t.holds(MetaliumDiffers, t.judgeMetalium(ctx, outputs(i)))
		}
	case len(group) == 1 || ctx.Err() != nil:
		group[0].holds(MetaliumDiffers, err)
	default:
		if first, second := groupOnMetalium(ctx, group[:len(group)/2]), groupOnMetalium(ctx, group[len(group)/2:]); first && second {
			recipes := lo.Map(group, func(t *trial, _ int) string { return t.Recipe })
			group[0].report.note(newFinding(MetaliumDiffers, group[0].index, nil, fmt.Errorf("%w\nonly when gen.Join joins %q", err, recipes)))
		}
	}
	return err == nil
}

func runTogether(ctx context.Context, group []*trial) (outputs func(i int) device.Arrays, err error) {
	c, program, limit := group[0].Case, group[0].program, cmp.Or(group[0].Timeout, 2*time.Minute)
	if len(group) > 1 {
		if c, err = gen.Join(lo.Map(group, func(t *trial, _ int) *gen.Case { return t.Case })...); err != nil {
			return nil, err
		}
		if program, err = c.Program.Build(); err != nil {
			return nil, err
		}
	}
	result, err := metalium.Run(ctx, program, c.Inputs, device.Timeout(limit+limit*time.Duration(len(group)-1)/4))
	return func(i int) device.Arrays {
		return lo.Ternary(len(group) > 1, gen.Part(result.Outputs, i), result.Outputs)
	}, err
}

func (t *trial) judgeMetalium(ctx context.Context, outputs device.Arrays) error {
	if err := t.Check(ctx, t.program, outputs); err != nil || t.Apart {
		return err
	}
	return t.compare(ctx, outputs)
}
