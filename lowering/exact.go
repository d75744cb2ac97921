package lowering

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/ir"
)

// keptCutAttr marks a kernel in which a copied float32 CB could not be made exact. The op in the way may then be
// optimized out, but the choice stands: neither those passes nor saving and loading may change a result.
const keptCutAttr = "tilewright.kept_cut"

// singleUses is what a kernel does with its float32 CBs.
type singleUses struct {
	copied, barred map[int]*ir.Op // by CB: an op that can send it straight to DST, and one that fails if it is set to go there
	cut            *ir.Op         // the first that takes any through the matrix unit
}

func (f formats) singleUses() singleUses {
	uses := singleUses{copied: map[int]*ir.Op{}, barred: map[int]*ir.Op{}}
	for op := range f.Func.Walk() {
		if op.Def.Init == nil || op.Def.Unit == ir.WholeCore {
			continue
		}
		a, b := f.sources(op)
		for _, cb := range []*launch.CB{a, b} {
			switch {
			case cb == nil || cb.Format != chip.F32:
			case copies(op.Def):
				uses.copied[cb.Index] = cmp.Or(uses.copied[cb.Index], op)
			case computes(op):
				uses.cut = cmp.Or(uses.cut, op)
			default:
				uses.barred[cb.Index], uses.cut = op, cmp.Or(uses.cut, op)
			}
		}
	}
	return uses
}

// chooseExactCBs has the float32 CBs that are copied unpack straight into DST, with all their bits.
// That is a property of the CB, and of the other ops that read it, only those with two operands still work.
func (f formats) chooseExactCBs() {
	var exact []int
	if f.WideDST {
		uses, chosen := f.singleUses(), f.Func.BoolAttr(keptCutAttr)
		for _, index := range slices.Sorted(slices.Values(append(slices.Collect(maps.Keys(uses.copied)), f.ExactCBs...))) {
			obstacle := uses.barred[index]
			if f.launch.Half(f.Kernel) { // the unpacker is then set to make f16 of float32
				obstacle = uses.cut
			}
			switch copied := uses.copied[index]; {
			case obstacle != nil && copied != nil:
				f.Func.Attrs.Set(keptCutAttr, ir.Bool(true))
				f.faults.Addf(diag.FormatMismatch, copied.Pos, "this copy keeps only 11 of the 24 bits of the f32 numbers in CB %d", index).
					WithNote(obstacle.Pos, "this needs them cut for the matrix unit").WithFix("do the two in different kernels").Severity = diag.Warning
			case obstacle == nil && (!chosen || slices.Contains(f.ExactCBs, index)):
				exact = append(exact, index)
			}
		}
	}
	if exact = slices.Compact(exact); !slices.Equal(exact, f.ExactCBs) {
		f.update(func(k *launch.Kernel) { k.ExactCBs = exact })
	}
}
