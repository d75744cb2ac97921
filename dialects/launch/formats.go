package launch

import (
	"slices"

	"github.com/tilewright/tilewright/chip"
)

// Half reports whether a compute kernel works in f16. Metalium decides that by the CBs on its cores, whoever uses them.
func (l *Launch) Half(k *Kernel) bool {
	return slices.ContainsFunc(l.CBs, func(cb CB) bool { return cb.Format == chip.F16 && cb.Cores.Overlaps(k.Cores) })
}

// ExponentCB is a CB that a host must add for a compute kernel with f32 CBs, if no other on its cores has a width of exponent.
// Metalium 0.59 would take the kernel for an f16 one, and cut its numbers to that range. The index is -1 if none is free.
func (l *Launch) ExponentCB(k *Kernel) (cb CB, needed bool) {
	for _, other := range l.CBs {
		switch {
		case k.Thread != chip.Compute || !other.Cores.Overlaps(k.Cores) || other.Format.IsInteger():
		case other.Format == chip.F32:
			needed = true
		default:
			return CB{}, false
		}
	}
	cb = CB{Index: chip.MaxCBs - 1, Format: chip.BF16, Pages: 1, PageSize: chip.L1Align, Cores: k.Cores}
	for cb.Index >= 0 && l.CBOn(k.Cores, cb.Index) != nil {
		cb.Index--
	}
	return cb, needed
}
