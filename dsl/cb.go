package dsl

import (
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// CB is a kernel's handle on a circular buffer. One thread reserves and pushes pages; another waits for and pops them.
type CB struct {
	k    *Kernel
	spec launch.CB
}

// CB gives the circular buffer that was declared with this index.
func (k *Kernel) CB(index int) CB {
	k = k.use()
	spec := k.b.Launch().CBOn(k.b.Spec.Cores, index)
	if spec == nil {
		k.fail(diag.Undeclared, "CB %d is not declared on this kernel's cores: declare it first, with cores.CB", index)
		return CB{k: k}
	}
	for _, other := range k.b.Launch().CBs {
		if other.Index == index && other.Cores.Overlaps(k.b.Spec.Cores) && (other.Format != spec.Format || other.PageSize != spec.PageSize) {
			k.fail(diag.BadDeclaration, "CB %d has pages of different kinds on this kernel's cores, but a kernel is compiled once for them all", index)
		}
	}
	return CB{k, *spec}
}

// cb gives the IR of a handle, if it is this kernel's.
func (k *Kernel) cb(cb CB) *ir.Value {
	if cb.k != k {
		return k.unwrap(traced{k: cb.k})
	}
	if cb.spec.Cores == nil { // Kernel.CB has reported it
		return k.b.Const(0)
	}
	return k.b.CB(cb.spec.Index)
}

func (cb CB) count(def *ir.OpDef, pages Integer) CB {
	k := cb.k.use()
	k.b.Op(def, []*ir.Value{k.cb(cb), k.integer(pages)})
	return cb
}

// ReserveBack waits until so many pages at the back are free. Reserves do not add up.
func (cb CB) ReserveBack(pages Integer) CB { return cb.count(ttkernel.CBReserveBack, pages) }

// PushBack hands so many reserved pages to the consumer. It does not wait for the NoC.
func (cb CB) PushBack(pages Integer) CB { return cb.count(ttkernel.CBPushBack, pages) }

// WaitFront waits until so many pages at the front have been pushed. Waits do not add up.
func (cb CB) WaitFront(pages Integer) CB { return cb.count(ttkernel.CBWaitFront, pages) }

// PopFront frees so many pages at the front. It does not wait for the NoC.
func (cb CB) PopFront(pages Integer) CB { return cb.count(ttkernel.CBPopFront, pages) }

// WritePtr is the address of the first reserved page, good until it is pushed.
func (cb CB) WritePtr() Addr {
	k := cb.k.use()
	return Addr{k.wrap(k.b.GetWritePtr(k.cb(cb)))}
}

// ReadPtr is the address of the first page waited for, good until it is popped.
func (cb CB) ReadPtr() Addr {
	k := cb.k.use()
	return Addr{k.wrap(k.b.GetReadPtr(k.cb(cb)))}
}

// PageSize is the number of bytes in a page.
func (cb CB) PageSize() int {
	cb.k.use()
	return cb.spec.PageSize
}

// Addr is an address in the core's own L1.
type Addr struct{ traced }

// Addr is the start of some scratch memory.
func (k *Kernel) Addr(scratch Scratch) Addr {
	k = k.use()
	if !k.owns("scratch memory", scratch.launchOf) {
		return Addr{k.wrap(k.b.Const(0))}
	}
	return Addr{k.wrap(k.b.Scratch(scratch.index))}
}

// Add is the address so many bytes further on.
func (a Addr) Add(bytes Integer) Addr { return Addr{a.apply(arith.AddI, bytes)} }
