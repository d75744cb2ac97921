package verify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
)

// memoryBudgets checks that each launch fits in L1 and in DRAM. The declarations are sound by themselves.
func memoryBudgets(plan *launch.Plan) (faults diag.List) {
	layout, facts := plan.Layout(), plan.Chip.Facts()
	for index, l := range plan.Launches {
		if usage := layout.Fullest(index); usage.Free < 0 {
			has := facts.L1Size - facts.L1Base
			faults.Addf(diag.L1Budget, largest(usage.Blocks).Pos, "launch %q needs %d bytes of L1 on core %v, but %v has %d:%s",
				l.Name, has-usage.Free, usage.Core, plan.Chip, has, usageTable(usage.Blocks, has-usage.Free)).
				WithFix("free %d bytes: give CBs fewer pages, spread buffers over more cores, or keep them in DRAM", -usage.Free)
		}
		inDRAM := lo.Filter(layout.Buffers, func(b launch.Block, _ int) bool { return b.Cores == nil && b.LivesIn(index) })
		if needs := totalSize(inDRAM); int64(needs) > facts.DRAMBankSize {
			faults.Addf(diag.BadDeclaration, largest(inDRAM).Pos, "launch %q needs %d bytes in each DRAM bank, but those of %v have %d:%s",
				l.Name, needs, plan.Chip, facts.DRAMBankSize, usageTable(inDRAM, needs))
		}
	}
	// A buffer that is too large is so in each launch that it lives through.
	return lo.UniqBy(faults, func(d *diag.Diagnostic) diag.Pos { return d.Pos })
}

func largest(blocks []launch.Block) launch.Block {
	return slices.MaxFunc(blocks, func(a, b launch.Block) int { return a.Size - b.Size })
}

func totalSize(blocks []launch.Block) int {
	return lo.SumBy(blocks, func(b launch.Block) int { return b.Size })
}

// usageTable lists blocks, the largest first, and what else makes up the total.
func usageTable(blocks []launch.Block, total int) string {
	var table strings.Builder
	for _, block := range slices.SortedStableFunc(slices.Values(blocks), func(a, b launch.Block) int { return b.Size - a.Size }) {
		fmt.Fprintf(&table, "\n%12d  %s, declared at %v", block.Size, block.Name, block.Pos)
	}
	if gaps := total - totalSize(blocks); gaps > 0 {
		fmt.Fprintf(&table, "\n%12d  gaps, since each block is aligned and has one address on all its cores", gaps)
	}
	return table.String()
}
