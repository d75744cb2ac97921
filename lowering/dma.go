package lowering

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/builder"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/affine"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/memref"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

const maxTags = 1 << 16

// tagSet is a memref of tags. A kernel's tags are numbered from 0, and take turns at the chip's transaction ids.
type tagSet struct {
	first         int
	reads, writes bool // what its DMAs become
}

// survey checks each use of a memref, and numbers the tags. It reports whether all is well.
func (l *affineLowerer) survey(function *ir.Op) bool {
	before := len(*l.faults)
	for op := range function.Walk() {
		var err error
		switch {
		case op.Def == affine.DMAStart || op.Def == affine.DMAWait:
			err = l.surveyDMA(op)
		case slices.ContainsFunc(op.Operands, func(v *ir.Value) bool { return v != nil && v.Op != nil && isMemRef(v.Op) }):
			err = errors.New("cannot take a memref: only DMAs can")
		}
		if err != nil {
			l.faults.Addf(diag.Unsupported, op.Pos, "%v %v", op.Def, err)
		}
	}
	return len(*l.faults) == before
}

func (l *affineLowerer) surveyDMA(op *ir.Op) error {
	effects := affine.Effects(op)
	tags, err := l.tagsOf(effects[len(effects)-1].Access)
	if err != nil || op.Def == affine.DMAWait {
		return err
	}
	for _, effect := range effects[:2] {
		if err := l.checkView(effect.Access); err != nil {
			return fmt.Errorf("%s %v, which %w", lo.Ternary(effect.Write, "writes", "reads"), effect.Type(), err)
		}
	}
	switch dma := affine.DMAOf(op); {
	case l.bufferOf(dma.Target) == nil:
		tags.reads = true
	case l.bufferOf(dma.Source) == nil:
		tags.writes = true
	default:
		return errors.New("is between two buffers, but one end of a transfer must be a view of the core's own L1")
	}
	return nil
}

func (l *affineLowerer) tagsOf(tag affine.Access) (*tagSet, error) {
	if l.tags[tag.MemRef] == nil {
		if _, err := memref.ElementBytes(tag.Type()); err != nil || tag.MemRef.Op == nil || tag.MemRef.Op.Def != memref.Alloc {
			return nil, errors.New("needs a tag that is in a memref of fixed shape from memref.alloc")
		}
		l.tags[tag.MemRef] = &tagSet{first: l.tagCount}
		if l.tagCount += tag.Type().Shape.Elements(); l.tagCount > maxTags {
			return nil, fmt.Errorf("brings the kernel's tags to more than the limit of %d", maxTags)
		}
	}
	return l.tags[tag.MemRef], nil
}

func (l *affineLowerer) checkView(access affine.Access) error {
	view, t := access.MemRef.Op, access.Type()
	switch {
	case l.plan == nil || view == nil || view.Def != memref.View || view.Operands[0].Type != ir.I32:
		return errors.New("is not a view of an i32 address in a whole program: declare a buffer, a CB or scratch memory")
	case view.Attr(memref.WholeAttr) == nil && t.Space != memref.L1:
		return errors.New("is neither in L1 nor marked " + memref.WholeAttr)
	case view.Attr(memref.WholeAttr) != nil && (l.bufferOf(access) == nil || memref.TypeOf(l.bufferOf(access)) != t):
		return errors.New("is not the type of a buffer at that address")
	}
	_, err := memref.ElementBytes(t)
	return err
}

// bufferOf is nil for a view of the core's own L1.
func (l *affineLowerer) bufferOf(access affine.Access) *launch.Buffer {
	view := access.MemRef.Op
	if arg, ok := l.kernel.ArgOf(view.Operands[0]); ok && arg.Kind == launch.BufferAddress && view.Attr(memref.WholeAttr) != nil {
		return &l.plan.Buffers[arg.Ref]
	}
	return nil
}

// bounds are pairs of an index and the size that it must be below.
type bounds []*ir.Value

func (l *affineLowerer) require(b *bounds, index *ir.Value, size int) {
	if n, known := arith.ConstantOf(index); !known || n < 0 || int(n) >= size {
		*b = append(*b, index, l.Const(size))
	}
}

// place is an element of a memref, seen as rows of its last dimension.
type place struct {
	row, col *ir.Value
	width    int
}

func (l *affineLowerer) locate(access affine.Access, b *bounds) place {
	p, dims := place{l.Const(0), l.Const(0), 1}, access.Type().Shape.Dims()
	for i, index := range l.evaluate(access.Indices) {
		l.require(b, index, dims[i])
		p = place{l.element(p), index, dims[i]}
	}
	return p
}

// element counts from the start of the memref.
func (l *affineLowerer) element(p place) *ir.Value {
	return l.Add(l.Mul(p.row, l.Const(p.width)), p.col)
}

// holds reports whether so many elements from here on are known to lie in one row.
func (p place) holds(count *ir.Value) bool {
	col, colKnown := arith.ConstantOf(p.col)
	n, known := arith.ConstantOf(count)
	return known && (n == 1 || colKnown && int(col)+int(n) <= p.width)
}

func (l *affineLowerer) tag(access affine.Access, b *bounds) (tag, id *ir.Value) {
	const ids = ttkernel.TransactionIDs - 1
	tag = l.Add(l.element(l.locate(access, b)), l.Const(l.tags[access.MemRef].first))
	if id = tag; l.tagCount > ids {
		id = l.Mod(tag, l.Const(ids))
	}
	return tag, l.Add(id, l.Const(1))
}

func (l *affineLowerer) wait(dma affine.DMA) {
	var b bounds
	tag, id := l.tag(dma.Tag, &b)
	l.CheckDMAWait(tag, l.Convert(dma.Count, ir.I32), b...)
	if l.tags[dma.Tag.MemRef].reads {
		l.NoCAsyncReadBarrierWithTrID(id)
	}
	if l.tags[dma.Tag.MemRef].writes {
		l.NoCAsyncWriteBarrierWithTrID(id)
	}
}

// finish has the kernel checked for DMAs that it never waits for.
func (l *affineLowerer) finish(function *ir.Op) {
	if body := function.Body(); l.tagCount > 0 {
		body.Ops = slices.Insert(body.Ops, len(body.Ops)-1, ir.NewOp(ttkernel.CheckDMADone, function.Pos, nil))
	}
}

// route is a DMA as transfers see it. The near end is a view of the core's own L1; the far end is the one that strides.
type route struct {
	*affineLowerer
	near, far affine.Access
	buffer    *launch.Buffer // at the far end, unless that is in the core's own L1 too
	writes    bool
	id        *ir.Value
}

func (l *affineLowerer) start(dma affine.DMA) {
	r := route{affineLowerer: l, near: dma.Target, far: dma.Source, writes: l.bufferOf(dma.Target) != nil}
	if r.writes {
		r.near, r.far = r.far, r.near
	}
	var b bounds
	var tag *ir.Value
	tag, r.id = l.tag(dma.Tag, &b)
	r.buffer = l.bufferOf(r.far)
	near, far, count := l.locate(r.near, &b), l.locate(r.far, &b), l.Convert(dma.Count, ir.I32)

	last := l.Sub(count, l.Const(1))
	if !near.holds(count) {
		l.require(&b, l.Add(l.element(near), last), r.near.Type().Shape.Elements())
	}
	if dma.Stride == nil {
		if !far.holds(count) {
			l.require(&b, l.Add(l.element(far), last), r.far.Type().Shape.Elements())
		}
		l.CheckDMAStart(tag, count, b...)
		r.run(l.element(near), far, count)
		return
	}

	stride, perStride := l.Convert(dma.Stride, ir.I32), l.Convert(dma.PerStride, ir.I32)
	lastRun := l.Div(last, perStride)
	l.require(&b, l.Add(l.element(l.advance(far, lastRun, stride)), l.Mod(last, perStride)), r.far.Type().Shape.Elements())
	if n, known := arith.ConstantOf(perStride); known && n < 1 {
		l.faults.Addf(diag.BadCount, l.Pos, "a DMA must move at least one element for each stride, not %d", n)
	} else if !known {
		l.require(&b, l.Sub(perStride, l.Const(1)), math.MaxInt32)
	}
	l.CheckDMAStart(tag, count, b...)
	l.Range(l.Add(lastRun, l.Const(1)), func(run *ir.Value) {
		done, length := l.Mul(run, perStride), perStride
		if _, whole := exactQuotient(count, perStride); !whole {
			length = l.Binary(arith.MinSI, perStride, l.Sub(count, done))
		}
		r.run(l.Add(l.element(near), done), l.advance(far, run, stride), length)
	})
}

// advance moves on by so many strides. If they are whole rows, the column stays known.
func (l *affineLowerer) advance(p place, strides, stride *ir.Value) place {
	if rows, whole := exactQuotient(stride, l.Const(p.width)); whole {
		return place{l.Add(p.row, l.Mul(strides, l.Const(rows))), p.col, p.width}
	}
	element, width := l.Add(l.element(p), l.Mul(strides, stride)), l.Const(p.width)
	return place{l.Div(element, width), l.Mod(element, width), p.width}
}

// exactQuotient is x / y, if both are constants and there is no remainder.
func exactQuotient(x, y *ir.Value) (quotient int, exact bool) {
	dividend, xKnown := arith.ConstantOf(x)
	divisor, yKnown := arith.ConstantOf(y)
	if !xKnown || !yKnown || divisor < 1 {
		return 0, false
	}
	return int(dividend / divisor), dividend%divisor == 0
}

func (r route) bytes(elements *ir.Value) *ir.Value {
	size, _ := memref.ElementBytes(r.near.Type()) // survey has checked it
	return r.Mul(elements, r.Const(size))
}

func (r route) address(view affine.Access, element *ir.Value) *ir.Value {
	return r.Add(view.MemRef.Op.Operands[0], r.bytes(element))
}

// run moves elements that are neighbours at both ends, with a transfer for each page that they touch.
func (r route) run(near *ir.Value, far place, count *ir.Value) {
	switch n, _ := arith.ConstantOf(count); {
	case r.buffer == nil:
		r.transfer(near, r.Here(r.address(r.far, r.element(far))), count)
	case r.buffer.RowMajor && far.holds(count):
		r.transfer(near, r.Offset(r.page(far.row), r.bytes(far.col)), count)
	case r.buffer.RowMajor:
		r.acrossRows(near, far, count)
	case n == 1:
		r.transfer(near, r.page(r.element(far)), count)
	default:
		r.Range(count, func(i *ir.Value) { r.transfer(r.Add(near, i), r.page(r.Add(r.element(far), i)), r.Const(1)) })
	}
}

// acrossRows counts elements from the start of the first row.
func (r route) acrossRows(near *ir.Value, far place, count *ir.Value) {
	width, end := r.Const(far.width), r.Add(far.col, count)
	r.For(r.Const(0), end, width, func(start *ir.Value) {
		from, to := r.Binary(arith.MaxSI, far.col, start), r.Binary(arith.MinSI, end, r.Add(start, width))
		page := r.page(r.Add(far.row, r.Div(start, width)))
		r.transfer(r.Add(near, r.Sub(from, far.col)), r.Offset(page, r.bytes(r.Sub(from, start))), r.Sub(to, from))
	})
}

func (r route) page(page *ir.Value) builder.Remote {
	return r.PageIn(r.buffer.Banks(r.plan.Chip), r.far.MemRef.Op.Operands[0], page)
}

func (r route) transfer(near *ir.Value, far builder.Remote, count *ir.Value) {
	local, size := r.address(r.near, near), r.bytes(count)
	if r.writes {
		r.WriteWithID(r.id, func() { r.Write(local, far, size) })
	} else {
		r.ReadWithID(r.id, func() { r.Read(far, local, size) })
	}
}
