package builder

import (
	"github.com/tilewright/tilewright/dialects/affine"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/memref"
	"github.com/tilewright/tilewright/dialects/scf"
	"github.com/tilewright/tilewright/ir"
)

// Convert casts between i32 and index. It undoes a cast rather than add another.
func (b *Builder) Convert(v *ir.Value, to ir.Type) *ir.Value {
	switch n, constant := arith.ConstantOf(v); {
	case v.Type == to:
		return v
	case constant:
		return b.TypedConst(int(n), to)
	case v.Op != nil && v.Op.Def == arith.IndexCast && v.Op.Operands[0].Type == to:
		return v.Op.Operands[0]
	}
	return b.Cast(arith.IndexCast, v, to)
}

// AffineApply is the value of a map with one result.
func (b *Builder) AffineApply(applied affine.Applied) *ir.Value {
	switch e := applied.Map.Results[0]; e.Kind {
	case ir.AffineConst:
		return b.TypedConst(e.Value, ir.Index)
	case ir.AffineDim, ir.AffineSymbol:
		return applied.Operand(e)
	}
	op := b.Op(affine.Apply, nil, ir.Index)
	applied.Put(op)
	return op.Result()
}

// AffineFor is a loop whose counter can be a dimension of a map.
func (b *Builder) AffineFor(lower, upper affine.Applied, step int, body func(i *ir.Value)) {
	bound := &ir.Value{Type: ir.Index}
	b.For(bound, bound, bound, body) // for the variables that it carries
	op := b.Block().Last()
	op.Def, op.Body().Last().Def = affine.For, affine.Yield
	affine.Loop{Lower: lower, Upper: upper, Step: step, Carried: op.Operands[scf.ForBounds:]}.Put(op)
}

// DMAStart appends affine.dma_start.
func (b *Builder) DMAStart(dma affine.DMA) { dma.Put(b.Op(affine.DMAStart, nil)) }

// DMAWait appends affine.dma_wait.
func (b *Builder) DMAWait(tag affine.Access, count *ir.Value) {
	affine.DMA{Tag: tag, Count: count}.Put(b.Op(affine.DMAWait, nil))
}

// Tags is a memref for DMAs to be known by.
func (b *Builder) Tags(shape ir.Shape) *ir.Value {
	return Named("tags", b.Op(memref.Alloc, nil, ir.MemRef{Shape: shape, Element: ir.I32}).Result())
}

// View reads the core's own L1 as a memref.
func (b *Builder) View(address *ir.Value, shape ir.Shape, element ir.Type) *ir.Value {
	return b.Op(memref.View, []*ir.Value{address}, ir.MemRef{Shape: shape, Element: element, Space: memref.L1}).Result()
}

// MemRef is a whole buffer as a memref.
func (k *Kernel) MemRef(buffer int) *ir.Value {
	spec := &k.Program.Buffers[buffer]
	return k.once("memref "+spec.Name, spec.Name, func() *ir.Value {
		op := k.Op(memref.View, []*ir.Value{k.BufferAddress(buffer)}, memref.TypeOf(spec))
		op.Attrs.Set(memref.WholeAttr, ir.Flag{})
		return op.Result()
	})
}
