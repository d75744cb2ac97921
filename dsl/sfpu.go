package dsl

import "github.com/tilewright/tilewright/dialects/ttkernel"

// Exp raises e to each element of a slot.
func (d *DST) Exp(slot Integer) *DST { return d.then(ttkernel.ExpTile, slot) }
