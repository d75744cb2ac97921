package dsl

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/affine"
	"github.com/tilewright/tilewright/dialects/memref"
	"github.com/tilewright/tilewright/dialects/ttcore"
	"github.com/tilewright/tilewright/ir"
)

// MemRef is memory with a shape, for DMAs to move elements of. An element is a number, or a whole tile.
type MemRef struct{ traced }

// Tags is an array of tags. A DMA has a tag to itself from its start to its wait.
// The chip tells 15 apart: if a kernel has more, a wait may also be for DMAs with other tags.
type Tags struct{ traced }

// Element is a place in a [MemRef].
type Element struct {
	traced
	indices affine.Applied
}

// Tag is one of some [Tags].
type Tag struct{ element Element }

// MemRef is a whole buffer: of numbers if it is row-major, and otherwise of tiles, with its last two dimensions counted in tiles.
func (k *Kernel) MemRef(buffer Buffer) MemRef {
	k = k.use()
	if !k.ownsBuffer(buffer) {
		return MemRef{k.wrap(k.b.Const(0))}
	}
	return MemRef{k.wrap(k.b.MemRef(buffer.index))}
}

// View reads the L1 from an address on as a row-major array of numbers.
func (a Addr) View(format Format, shape ...int) MemRef {
	return a.view(format, memref.Scalar(format), shape)
}

// TileView reads the L1 from an address on as a row-major array of tiles.
func (a Addr) TileView(format Format, shape ...int) MemRef {
	return a.view(format, ttcore.Tile{Format: format}, shape)
}

func (a Addr) view(format Format, element ir.Type, shape []int) MemRef {
	k := a.k.use()
	if !format.Valid() || element == nil {
		return MemRef{k.wrap(k.fail(diag.BadOperand, "there is no such view of %v: a block format exists only as tiles", format))}
	}
	return MemRef{k.wrap(k.b.View(a.address(k), k.shape(shape), element))}
}

// Tags declares an array of tags.
func (k *Kernel) Tags(shape ...int) Tags {
	k = k.use()
	return Tags{k.wrap(k.b.Tags(k.shape(shape)))}
}

func (k *Kernel) shape(dims []int) ir.Shape {
	if len(dims) > ir.MaxRank || slices.ContainsFunc(dims, func(n int) bool { return n < 1 }) {
		k.fail(diag.BadOperand, "%v is not a shape: that is up to %d sizes, each at least 1", dims, ir.MaxRank)
	}
	return ir.NewShape(dims...)
}

// At is the element with these indices, one for each dimension.
func (m MemRef) At(indices ...Affine) Element { return m.at(indices) }

// At is the tag with these indices, one for each dimension.
func (t Tags) At(indices ...Affine) Tag { return Tag{t.at(indices)} }

func (t traced) at(indices []Affine) Element {
	k := t.k.use()
	return Element{k.wrap(k.unwrap(t)), affine.Join(lo.Map(indices, func(n Affine, _ int) affine.Applied { return k.affine(n) })...)}
}

func (k *Kernel) access(e Element) affine.Access {
	return affine.Access{MemRef: k.unwrap(e.traced), Indices: e.indices}
}

// count need not be affine.
func (k *Kernel) count(n Integer) *ir.Value {
	if i, ok := n.(Index); ok {
		return k.b.AffineApply(k.affine(i))
	}
	return k.b.Convert(k.integer(n), ir.Index)
}

// DMAStart starts moving so many elements, in row-major order. One end must be a view of the core's own L1.
// It is affine.dma_start, and becomes one transfer for each page that it touches.
func (n *NoC) DMAStart(from, to Element, tag Tag, count Integer) *NoC {
	k := n.forDMA()
	k.b.DMAStart(k.dma(from, to, tag, count))
	return n
}

// DMAStartStrided is DMAStart for elements that lie in runs of perStride, which start stride elements apart.
// They do so in the buffer, or in the source if both ends are views. At the other end they are neighbours.
func (n *NoC) DMAStartStrided(from, to Element, tag Tag, count, stride, perStride Integer) *NoC {
	k := n.forDMA()
	dma := k.dma(from, to, tag, count)
	dma.Stride, dma.PerStride = k.count(stride), k.count(perStride)
	k.b.DMAStart(dma)
	return n
}

func (k *Kernel) dma(from, to Element, tag Tag, count Integer) affine.DMA {
	return affine.DMA{Source: k.access(from), Target: k.access(to), Tag: k.access(tag.element), Count: k.count(count)}
}

// DMAWait waits until the DMA with this tag has arrived, while others stay in flight. The count must be that of its start.
func (n *NoC) DMAWait(tag Tag, count Integer) *NoC {
	k := n.forDMA()
	k.b.DMAWait(k.access(tag.element), k.count(count))
	return n
}

func (n *NoC) forDMA() *Kernel {
	k := n.use()
	if k.b.NoC != k.b.Spec.NoC {
		k.fail(diag.Unsupported, "a DMA goes over the kernel's own NoC: choose that with dsl.UseNoC")
	}
	return k
}
