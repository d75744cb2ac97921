package graph

import (
	"math"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/ttir"
	"github.com/tilewright/tilewright/ir"
	"github.com/tilewright/tilewright/lowering/graph/internal/index"
)

// product multiplies, broadcasting the batches. A b that all batches share is left as it is.
func (t *net) product(a, b *node, transposeB bool) *node {
	if b.isSwapped() {
		b, transposeB = b.args[0], !transposeB
	}
	if a.role == swaps { // the product will keep no more bits than this does
		a = t.transpose(a.args[0])
	}
	s := a.shape.with(colAxis, b.shape[lo.Ternary(transposeB, rowAxis, colAxis)])
	for axis := range rowAxis {
		s[axis] = max(s[axis], b.shape[axis])
	}
	batched := func(x *node) *node {
		return t.broadcast(x, s.with(rowAxis, x.shape[rowAxis]).with(colAxis, x.shape[colAxis]))
	}
	if a = batched(a); b.shape.batches() > 1 {
		b = batched(b)
	}
	return t.add(node{kind: product, shape: s, format: ttir.Unpacked(a.format), args: []*node{a, b}, transposeB: transposeB})
}

func (t *net) plusBias(x, bias *node) *node {
	if bias == nil {
		return x
	}
	return t.apply(add, x.format, x, bias)
}

func (t *net) linear(op *ir.Op, args []*node) *node {
	a, b := args[0], args[1]
	aIsVector, bIsVector := len(ttir.ShapeOf(op.Operands[0])) == 1, len(ttir.ShapeOf(op.Operands[1])) == 1
	if op.BoolAttr("transpose_a") && !aIsVector {
		a = t.transpose(a)
	}
	result := t.product(a, b, op.BoolAttr("transpose_b") || bIsVector)
	if s := result.shape; bIsVector {
		result = t.reshape(result, newShape(s[:lo.Ternary(aIsVector, rowAxis, colAxis)]...))
	} else if aIsVector {
		result = t.reshape(result, newShape(append(s[:rowAxis], s[colAxis])...))
	}
	return t.plusBias(result, lo.NthOrEmpty(args, 2))
}

func (t *net) attention(op *ir.Op, args []*node) *node {
	const headAxis = rowAxis - 1
	queries := args[0]
	perHead := func(x *node) *node {
		sharers := queries.shape[headAxis] / x.shape[headAxis]
		return t.view(x, x.shape.with(headAxis, queries.shape[headAxis]), func(at place) place { return at.with(headAxis, at[headAxis].Div(sharers)) })
	}
	operands := []*node{queries, perHead(args[1]), perHead(args[2])}
	if mask := args[3]; mask != nil {
		operands = append(operands, t.broadcast(mask, queries.shape.with(colAxis, mask.shape[colAxis])))
	}
	n := node{
		kind: attention, shape: queries.shape, format: ttir.FormatOf(op.Result()), args: operands,
		value: ttir.AttentionScale(op), causal: op.BoolAttr("is_causal"),
	}
	if !attentionFits(&n, 1) {
		return t.attentionInSteps(n)
	}
	return t.add(n)
}

// attentionInSteps stores the scores. It is for heads so wide that they outweigh them.
func (t *net) attentionInSteps(n node) *node {
	scores := t.product(n.args[0], n.args[1], true)
	scores.format = chip.F32
	scores = t.plusBias(t.apply(with(multiply, n.value), chip.F32, scores), lo.NthOrEmpty(n.args, 3))
	if s := scores.shape; n.causal {
		sees := t.cast(t.apply(named("Le"), wideInteger, t.positions(s, colAxis), t.positions(s, rowAxis)), chip.F32)
		scores = t.apply(where, chip.F32, sees, scores, t.scalar(math.Inf(-1), chip.F32, s))
	}
	return t.product(t.softmaxAlong(scores, colAxis, n.format), n.args[2], false)
}

// windows views flat images as [taps, pixels, channels]: for each element of the window, what it covers at each output pixel.
func (t *net) windows(flat *node, w ttir.Window, border float64) *node {
	const heightAxis, widthAxis = rowAxis - 1, rowAxis
	channels := flat.shape[colAxis]
	images := t.reshape(flat, newShape(w.In.Batch, w.In.Height, w.In.Width, channels))
	padded := func(x *node, axis int, s ttir.Slide, places int) *node {
		end := (places-1)*s.Stride + (s.Kernel-1)*s.Dilation + 1
		return t.pad(x, axis, s.Before, max(end-s.Before-x.shape[axis], 0), border)
	}
	images = padded(padded(images, widthAxis, w.Across, w.Out.Width), heightAxis, w.Down, w.Out.Height)
	along := func(s ttir.Slide, pixel, tap index.Expr) index.Expr {
		return pixel.Times(s.Stride).Add(tap.Times(s.Dilation))
	}
	return t.view(images, newShape(w.Down.Kernel*w.Across.Kernel, w.Out.Pixels(), channels), func(at place) place {
		tap := newShape(w.Down.Kernel, w.Across.Kernel).place(at[rowAxis-1])
		pixel := newShape(w.Out.Batch, w.Out.Height, w.Out.Width).place(at[rowAxis])
		return place{
			heightAxis - 1: pixel[rowAxis-1], heightAxis: along(w.Down, pixel[rowAxis], tap[rowAxis]),
			widthAxis: along(w.Across, pixel[colAxis], tap[colAxis]), colAxis: at[colAxis],
		}
	})
}

// convolve multiplies each pixel's window, as a row, by the filters as columns. Each group is a batch.
func (t *net) convolve(op *ir.Op, args []*node) *node {
	w, groups := lo.Must(ttir.WindowOf(op)), op.IntAttr("groups")
	images, taps := t.unpacked(args[0]), w.Down.Kernel*w.Across.Kernel
	count, channels, pixels := args[1].shape[rank-4], w.Channels/groups, w.Out.Pixels()
	perGroup, bias := count/groups, lo.NthOrEmpty(args, 2)
	filters := t.reshape(args[1], newShape(count, channels*taps))
	switch {
	case taps == 1 && groups == 1 && w.In == w.Out && w.Down.Stride*w.Across.Stride == 1:
		return t.plusBias(t.product(images, filters, true), bias)
	case channels == 1 && perGroup == 1 && groups > 1: // a matrix product would be nearly all padding
		weights := t.view(filters, newShape(taps, 1, count), func(at place) place { return place{rowAxis: at[colAxis], colAxis: at[rowAxis-1]} })
		sums := t.reduce(t.apply(multiply, chip.F32, t.windows(images, w, 0), weights), false, rowAxis-1)
		return t.plusBias(t.apply(same, images.format, sums), bias)
	case groups == 1:
		images = t.widened(images, w)
	}
	width := images.shape[colAxis] / groups
	rows := t.view(t.windows(images, w, 0), newShape(groups, pixels, taps*width), func(at place) place {
		tap, channel := at[colAxis].DivMod(width)
		return place{rowAxis - 1: tap, rowAxis: at[rowAxis], colAxis: at[rowAxis-1].Times(width).Add(channel)}
	})
	rows.role = windows
	columns := t.view(t.asColumns(filters), newShape(groups, taps, channels, perGroup), func(at place) place {
		return place{rowAxis: at[rowAxis].Times(taps).Add(at[rowAxis-1]), colAxis: at[rowAxis-2].Times(perGroup).Add(at[colAxis])}
	})
	columns = t.reshape(t.pad(columns, rowAxis, 0, width-channels, 0), newShape(groups, taps*width, perGroup))
	byPixel := [rank]int(lo.Range(rank))
	byPixel[rowAxis-1], byPixel[rowAxis] = rowAxis, rowAxis-1
	return t.plusBias(t.reshape(t.reorder(t.product(rows, columns, false), byPixel), newShape(pixels, count)), bias)
}

// asColumns has a column for each filter. Moving a few elements one by one is quicker than a launch to transpose them.
func (t *net) asColumns(filters *node) *node {
	if filters.shape.count() <= chip.TileElements {
		return t.view(filters, filters.shape.transposed(), place.transposed)
	}
	return t.transpose(filters)
}

// widened gives each pixel enough channels of zeros that the NoC can move it. They are the padding of its tile.
// If neighbouring windows cover neighbouring pixels, it fills whole faces: then one transfer moves a run of pixels.
func (t *net) widened(flat *node, w ttir.Window) *node {
	channels := flat.shape[colAxis]
	width := chip.AlignUp(channels, lo.Ternary(w.Across.Stride == 1, chip.FaceSide, chip.L1Align/flat.format.ElementBytes()))
	if width == channels {
		return flat
	}
	if images := unreshaped(flat); images.shape[colAxis] == channels {
		flat = images
	}
	return t.reshape(t.view(t.cleaned(flat), flat.shape.with(colAxis, width), unmoved), newShape(flat.shape.count()/channels, width))
}

func (t *net) pool(op *ir.Op, args []*node) *node {
	w, format := lo.Must(ttir.WindowOf(op)), ttir.FormatOf(op.Result())
	if op.Def == ttir.MaxPool2D {
		return t.apply(same, format, t.reduce(t.windows(args[0], w, math.Inf(-1)), true, rowAxis-1))
	}
	counted := func(s ttir.Slide, size, pixel int) (count int) {
		low, high := 0, size
		if op.BoolAttr("count_include_pad") {
			low, high = -s.Before, size+s.After
		}
		for tap := range s.Kernel {
			if at := pixel*s.Stride + tap*s.Dilation - s.Before; low <= at && at < high {
				count++
			}
		}
		return count
	}
	counts := lo.Times(w.Out.Height*w.Out.Width, func(i int) float64 {
		return float64(counted(w.Down, w.In.Height, i/w.Out.Width) * counted(w.Across, w.In.Width, i%w.Out.Width))
	})
	divisor := t.scalar(counts[0], chip.F32, newShape())
	if lo.Min(counts) != lo.Max(counts) {
		divisor = t.constant(lo.Flatten(lo.Times(w.Out.Batch, func(int) []float64 { return counts })), chip.F32, newShape(w.Out.Pixels(), 1))
	}
	return t.apply(named("Div"), format, t.reduce(t.windows(args[0], w, 0), false, rowAxis-1), divisor)
}
