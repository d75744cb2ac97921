package launch

import (
	"slices"

	"github.com/tilewright/tilewright/chip"
)

// Half reports whether a compute kernel works in f16. Metalium decides that by the CBs on its cores, whoever uses them.
func (l *Launch) Half(k *Kernel) bool {
	return slices.ContainsFunc(l.CBs, func(cb CB) bool { return cb.Format == chip.F16 && cb.Cores.Overlaps(k.Cores) })
}
