package dsl

import (
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// Resident says that the pages of a CB are meant to stay until the launch ends, as a scaler or a mask does.
// Build then gives no warning if they are never popped.
func (c *Cores) Resident(index int) { c.promise(index, func(cb *launch.CB) { cb.Resident = true }) }

// Partial says that kernels may read bytes of a CB that nothing has written, because those reach only padding.
// Build takes your word for it; a run with device.Poison puts it to the test.
func (c *Cores) Partial(index int) { c.promise(index, func(cb *launch.CB) { cb.Partial = true }) }

func (c *Cores) promise(index int, keep func(*launch.CB)) {
	c = c.use()
	cbs, found := c.program.b.Launches[c.launch].CBs, false
	for i := range cbs {
		if cbs[i].Index == index && cbs[i].Cores.Overlaps(c.set) {
			keep(&cbs[i])
			found = true
		}
	}
	if !found {
		c.program.faults.Addf(diag.Undeclared, caller(), "CB %d is not declared on these cores: declare it first, with cores.CB", index)
	}
}

// MulAddTiles is MulTiles for a slot that is meant to hold something already. Build warns of MulTiles there.
func (d *DST) MulAddTiles(a, b CB, tileA, tileB, slot Integer) *DST {
	d.call(ttkernel.MulTiles, a, b, tileA, tileB, slot).Attrs.Set(ttkernel.AccumulateAttr, ir.Bool(true))
	return d
}
