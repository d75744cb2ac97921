package verify

import (
	"math"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/ir"
)

// Buffer checks a buffer's declaration by itself, but for a constant's data.
func Buffer(target chip.Chip, b *launch.Buffer) *diag.Diagnostic {
	bad := func(format string, args ...any) *diag.Diagnostic {
		return diag.New(diag.BadDeclaration, b.Pos, "buffer %q "+format, append([]any{b.Name}, args...)...)
	}
	switch {
	case b.Name == "":
		return diag.New(diag.BadDeclaration, b.Pos, "a buffer needs a name")
	case !slices.Contains([]launch.Role{launch.Input, launch.Output, launch.Intermediate, launch.Constant}, b.Role):
		return bad("has the unknown role %q", b.Role)
	case !b.Format.Valid():
		return bad("has the unknown format %v", b.Format)
	case len(b.Shape) == 0 || len(b.Shape) > ir.MaxRank || slices.Min(b.Shape) < 1:
		return bad("has shape %v, but a shape is 1 to %d sizes, each at least 1", b.Shape, ir.MaxRank)
	case b.Layout != nil && (len(b.Layout) == 0 || len(b.Layout) > ir.MaxRank || slices.Min(b.Layout) < 1 || product(b.Layout) != product(b.Shape)):
		return bad("of shape %v cannot be laid out as %v", b.Shape, b.Layout)
	case b.RowMajor && b.Format.IsBlock():
		return bad("cannot be row-major: %v exists only as tiles", b.Format)
	case isHuge(target, b):
		return diag.New(diag.BadDeclaration, b.Pos, "buffer %q of shape %v is larger than the %d bytes that a buffer can have on %v",
			b.Name, b.Shape, int64(target.Facts().DRAMBanks)*maxBankShare(target), target)
	case b.Memory != launch.DRAM && b.Memory != launch.L1:
		return bad("is in the unknown memory %q", b.Memory)
	case b.Memory == launch.DRAM && (b.Cores != nil || b.Shard != nil || b.ByColumn):
		return bad("is in DRAM, but only a buffer in L1 has cores or shards")
	case len(b.Cores) > 1:
		return bad("must be on one rectangle of cores, not on %v", b.Cores)
	}
	if fault := OnGrid(target, b.Cores, b.Pos); fault != nil && b.Cores != nil {
		return fault
	}
	switch {
	case b.Shard == nil:
		return nil
	case len(b.Shard) != 2 || slices.Min(b.Shard) < 1 || slices.Max(b.Shard) > math.MaxInt32>>8:
		return bad("has shards of shape %v, but a shard is some rows by some columns, and fits in L1", b.Shard)
	case b.RowMajor && b.Columns()%b.Shard[1] != 0:
		return bad("is row-major, so the width of its shards must divide its %d columns, which %d does not", b.Columns(), b.Shard[1])
	case len(b.PagedShape()) > ir.MaxRank:
		return bad("has too many dimensions for shards to cut its rows: it can have %d", ir.MaxRank-1)
	case !b.RowMajor && (b.Shard[0]%chip.TileSide != 0 || b.Shard[1]%chip.TileSide != 0):
		return bad("is tiled, so its shards must be whole tiles, not %dx%d", b.Shard[0], b.Shard[1]).WithFix("use multiples of %d", chip.TileSide)
	}
	if banks := b.Banks(target); banks.Count > banks.Cores.Count() {
		return bad("has %d shards of %dx%d, but %v holds %d cores", banks.Count, b.Shard[0], b.Shard[1], banks.Cores, banks.Cores.Count()).
			WithFix("use larger shards, or more cores")
	}
	return nil
}

// maxBankShare is the most that one buffer can have in a DRAM bank, where kernels find it with 32-bit arithmetic.
func maxBankShare(target chip.Chip) int64 { return min(target.Facts().DRAMBankSize, math.MaxInt32) }

// product is a float, since it may overflow.
func product(shape []int) float64 {
	return lo.ProductBy(shape, func(n int) float64 { return float64(n) })
}

func isHuge(target chip.Chip, b *launch.Buffer) bool {
	if product(b.Shape) > float64(2*int64(target.Facts().DRAMBanks)*maxBankShare(target)) {
		return true
	}
	inDRAM := *b
	inDRAM.Memory = launch.DRAM
	return int64(inDRAM.BankSize(target)) > maxBankShare(target)
}
