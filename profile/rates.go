package profile

import (
	"strings"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/internal/machine"
	"github.com/tilewright/tilewright/internal/sfpu"
	"github.com/tilewright/tilewright/ir"
)

// rates are a chip's speeds, in bytes a cycle and in cycles. docs/profiler.md gives the source of each.
type rates struct {
	gigahertz float64
	link      float64 // into or out of a core, on one NoC
	bank      float64
	// toDRAM and fromDRAM are the most that each NoC carries between the whole grid and all banks.
	toDRAM, fromDRAM [chip.NoCs]float64
	crossing         float64 // of the NoC, one way, over the mean distance
}

// Rates that both chips share.
const (
	unpackOne, unpackBoth, packRate = 64, 80, 64
	matmulCycles, elementwiseCycles = 16, 8 // a tile, for each fidelity phase
	vectorsInTile                   = 32
	hopCycles, endCycles            = 9, 5
)

// We found no published figure for these.
const (
	callCycles, issueCycles, dramCycles = 10, 30, 100
	plainVectorOps, seriesVectorOps     = 5, 30 // SFPU instructions for each vector
)

func ratesOf(c chip.Chip) rates {
	crossing := func(columns, rows float64) float64 { return 2*endCycles + hopCycles*(columns+rows)/2 }
	r := rates{gigahertz: 1, link: 32, bank: 22.3, fromDRAM: [...]float64{200.3, 78.2}, toDRAM: [...]float64{52.3, 133.7}, crossing: crossing(10, 12)}
	if c.Arch() == chip.Blackhole {
		// Only its peak is published, so it is given Wormhole's shares of that.
		scale := 512 / 1.35 / 288
		r.gigahertz, r.link, r.bank, r.crossing = 1.35, 64, r.bank*scale*12/8, crossing(17, 12)
		for noc := range chip.NoCs {
			r.toDRAM[noc] *= scale
			r.fromDRAM[noc] *= scale
		}
	}
	return r
}

// mathCycles is how long the math thread takes over one tile of an op.
func mathCycles(op *ir.Op, fidelity chip.Fidelity, onMatrixUnit bool) float64 {
	switch {
	case !onMatrixUnit:
		if f := sfpu.Of(op); f != nil && f.Accuracy != sfpu.Bounded {
			return vectorsInTile * plainVectorOps
		}
		return vectorsInTile * seriesVectorOps
	case strings.Contains(op.Def.Mnemonic(), "matmul") && op.Def != ttkernel.CopyBlockMatmulPartials:
		return matmulCycles * float64(fidelity)
	case op.Def == ttkernel.MulTiles || op.Def == ttkernel.ReduceTile || op.TextAttr("eltwise_binary_type") == "mul":
		return elementwiseCycles * float64(fidelity)
	}
	return elementwiseCycles
}

// latency is the time from a transfer's last byte leaving until it has landed, and from then until its sender knows.
func (r *rates) latency(kind machine.TransferKind, inDRAM bool) (landed, known float64) {
	if inDRAM {
		landed = dramCycles
	}
	if kind == machine.Read {
		return landed + 2*r.crossing, 0
	}
	return landed + r.crossing, r.crossing
}
