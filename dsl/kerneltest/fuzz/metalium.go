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

// groupOnMetalium halves a group that fails until it has the trials to blame. It reports whether it found any.
func groupOnMetalium(ctx context.Context, group []*trial) (found bool) {
	if len(group) == 1 {
		return !group[0].holds(MetaliumDiffers, group[0].runOnMetalium(ctx, 1))
	}
	err := together(ctx, group)
	if err == nil || ctx.Err() != nil {
		group[0].report.Checks[MetaliumDiffers] += len(group)
		return false
	}
	first, second := groupOnMetalium(ctx, group[:len(group)/2]), groupOnMetalium(ctx, group[len(group)/2:])
	if !first && !second {
		recipes := lo.Map(group, func(t *trial, _ int) string { return t.Recipe })
		group[0].report.note(newFinding(MetaliumDiffers, group[0].index, nil, fmt.Errorf("%w\nonly when gen.Join joins %q", err, recipes)))
	}
	return true
}

func together(ctx context.Context, group []*trial) error {
	joined, err := gen.Join(lo.Map(group, func(t *trial, _ int) *gen.Case { return t.Case })...)
	if err != nil {
		return err
	}
	t := group[0].newTrial(newReport(), 0)
	t.Case = joined
	if err := t.build(); err != nil {
		return err
	}
	if err := t.simulate(ctx); err != nil {
		return err
	}
	return t.runOnMetalium(ctx, len(group))
}

func (t *trial) runOnMetalium(ctx context.Context, programs int) error {
	limit := cmp.Or(t.Timeout, 2*time.Minute)
	result, err := metalium.Run(ctx, t.program, t.Inputs, device.Timeout(limit+limit*time.Duration(programs-1)/4))
	if err != nil {
		return err
	}
	if err := t.Check(ctx, t.program, result.Outputs); err != nil || t.Apart {
		return err
	}
	return t.compare(ctx, result.Outputs)
}
