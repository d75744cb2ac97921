package affine

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/tilewright/tilewright/ir"
)

// Access is an element of a memref.
type Access struct {
	MemRef  *ir.Value
	Indices Applied
}

// Type is the type of the memref.
func (a Access) Type() ir.MemRef { return a.MemRef.Type.(ir.MemRef) }

// DMA is the parts of a DMAStart, or of a DMAWait, which has only a Tag and a Count.
//
// It moves Count elements. With a Stride, it takes them from the slower memory, or puts them there,
// in runs of PerStride that start so many elements apart.
type DMA struct {
	Source, Target, Tag Access
	Count               *ir.Value
	Stride, PerStride   *ir.Value // both or neither
}

// accesses are those that an op of this row has, in order.
func (d *DMA) accesses(def *ir.OpDef) []*Access {
	if def == DMAWait {
		return []*Access{&d.Tag}
	}
	return []*Access{&d.Source, &d.Target, &d.Tag}
}

// mapAttr names the attribute that holds the map of one of the accesses.
func (d *DMA) mapAttr(access *Access) string {
	switch access {
	case &d.Source:
		return "src_map"
	case &d.Target:
		return "dst_map"
	}
	return "tag_map"
}

func (d *DMA) counts() []*ir.Value {
	if d.Stride == nil {
		return []*ir.Value{d.Count}
	}
	return []*ir.Value{d.Count, d.Stride, d.PerStride}
}

// DMAOf takes a DMAStart or a DMAWait apart.
func DMAOf(op *ir.Op) DMA {
	d, _ := readDMA(op)
	return d
}

func readDMA(op *ir.Op) (d DMA, err error) {
	r := reader{op: op, rest: op.Operands}
	for _, access := range d.accesses(op.Def) {
		if memref := r.take(1); r.err == nil {
			*access = Access{memref[0], r.applied(d.mapAttr(access))}
		}
	}
	switch counts := r.indices(len(r.rest)); {
	case r.err != nil:
	case len(counts) == 1:
		d.Count = counts[0]
	case len(counts) == 3 && d.Source.MemRef != nil:
		d.Count, d.Stride, d.PerStride = counts[0], counts[1], counts[2]
	default:
		err = errors.New("must end with a count of elements, which in a start may be followed by a stride and the elements for each")
	}
	return d, cmp.Or(r.err, err)
}

// Put gives a DMAStart or a DMAWait these parts.
func (d DMA) Put(op *ir.Op) {
	op.Operands = nil
	for _, access := range d.accesses(op.Def) {
		op.Operands = append(append(op.Operands, access.MemRef), access.Indices.Operands...)
		op.Attrs.Set(d.mapAttr(access), access.Indices.Map)
	}
	op.Operands = append(op.Operands, d.counts()...)
}

func checkDMA(op *ir.Op) error {
	d, err := readDMA(op)
	if err != nil {
		return err
	}
	for _, access := range d.accesses(op.Def) {
		t, ok := access.MemRef.Type.(ir.MemRef)
		if !ok {
			return fmt.Errorf("needs a memref, not %v", access.MemRef.Type)
		}
		if given := len(access.Indices.Map.Results); given != t.Shape.Rank() {
			return fmt.Errorf("gives %d indices for %v, which has rank %d", given, t, t.Shape.Rank())
		}
	}
	if d.Source.MemRef != nil && d.Source.Type().Element != d.Target.Type().Element {
		return fmt.Errorf("cannot move %v into a memref of %v", d.Source.Type().Element, d.Target.Type().Element)
	}
	return nil
}

// Effect is a use of a memref.
type Effect struct {
	Access
	Write bool
}

// Effects are what a DMAStart or a DMAWait reads and writes, as in MLIR: only the target is written.
func Effects(op *ir.Op) (effects []Effect) {
	d := DMAOf(op)
	for _, access := range d.accesses(op.Def) {
		effects = append(effects, Effect{*access, access == &d.Target})
	}
	return effects
}
