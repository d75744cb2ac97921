package lowering

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// grains is what each DST slot holds.
type grains [chip.DSTTiles]chip.Grain

// packMasks finds the packs of slots that hold a reduction, or something computed from one, and the grain of each.
// A slot whose number is not constant may be any. Where that misleads, the verifier refuses the pack.
func packMasks(function *ir.Op) map[*ir.Op]chip.Grain {
	masks := map[*ir.Op]chip.Grain{}
	new(grains).follow(function.Body(), masks)
	return masks
}

func (g *grains) follow(block *ir.Block, masks map[*ir.Op]chip.Grain) {
	for _, op := range block.Ops {
		switch {
		case len(op.Regions) > 0:
			entry := *g
			*g = grains{}
			for _, region := range op.Regions {
				exit := entry
				exit.follow(region, masks)
				for slot := range g {
					g[slot] |= exit[slot]
				}
			}
		case op.Def == ttkernel.TileRegsAcquire:
			*g = grains{}
		case op.Def == ttkernel.ReduceTile || *g != grains{}:
			g.apply(op, masks)
		}
	}
}

func (g *grains) apply(op *ir.Op, masks map[*ir.Op]chip.Grain) {
	grain := ttkernel.ReduceGrain(op)
	var written [][]chip.Grain
	for i := range op.Def.Operands {
		use := ttkernel.UseOf(op, i)
		if use < ir.SlotIn {
			continue
		}
		slots := g[:]
		if n, ok := arith.ConstantOf(op.Operands[i]); ok && 0 <= n && int(n) < len(g) {
			slots = g[n : n+1]
		}
		if use != ir.SlotIn {
			written = append(written, slots)
		}
		if use != ir.SlotOut && op.Def != ttkernel.ReduceTile {
			for _, held := range slots {
				grain |= held
			}
		}
	}
	if op.Def.Threads == chip.Pack {
		masks[op] = grain
	}
	for _, slots := range written {
		for i := range slots {
			if len(slots) == 1 || grain != chip.PerElement {
				slots[i] = grain
			}
		}
	}
}
