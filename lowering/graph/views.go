package graph

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/lowering/graph/internal/index"
)

// Views are stored once they get so involved that a reader's code would grow large.
const (
	maxViewDepth  = 6
	maxViewPieces = 8
)

// view takes the element at each place of a shape from x, at the place that locate gives.
func (t *net) view(x *node, s shape, locate func(place) place) *node {
	if x.kind == scalar {
		return t.scalar(x.value, x.format, s)
	}
	return t.add(node{kind: view, shape: s, format: x.format, args: []*node{x}, locate: locate})
}

func unmoved(at place) place { return at }

// copied is a stored copy of x.
func (t *net) copied(x *node) *node {
	return t.add(node{kind: view, shape: x.shape, format: x.format, args: []*node{x}, locate: unmoved, kept: true})
}

// stored is x, such that its users read it from memory.
func (t *net) stored(x *node) *node {
	if x.isComputed() || x.isView() {
		x.kept, x.plain = true, false
	}
	return x
}

// cleaned is x, stored with zeros as padding.
func (t *net) cleaned(x *node) *node {
	if !x.clean {
		x = t.copied(x)
		x.clean = true
	}
	return x
}

// simple is x, stored if it is a view that is too involved to build more on.
func (t *net) simple(x *node) *node {
	if depth, pieces := involvement(x); depth > maxViewDepth || pieces > maxViewPieces {
		return t.stored(x)
	}
	return x
}

func involvement(x *node) (depth, pieces int) {
	if !x.isView() || x.kept {
		return 0, 1
	}
	for _, arg := range x.args {
		d, p := involvement(arg)
		depth, pieces = max(depth, d+1), pieces+p
	}
	return depth, pieces
}

// unreshaped is what x is a reshape of, or else x.
func unreshaped(x *node) *node {
	if x.role == reshapes && !x.kept {
		return x.args[0]
	}
	return x
}

func (t *net) reshape(x *node, s shape) *node {
	if x.shape == s {
		return x
	}
	if x = t.unpacked(unreshaped(x)); x.shape == s {
		return x
	}
	from := x.shape
	reshaped := t.view(x, s, func(at place) place { return reshapedPlace(at, s, from) })
	if reshaped.kind == view {
		reshaped.role = reshapes
	}
	return reshaped
}

// reshapedPlace pairs off the shortest runs of axes that have as many elements, so that an axis that stays keeps its position as it is.
func reshapedPlace(at place, s, to shape) (moved place) {
	for end, toEnd := rank, rank; end > 0 && toEnd > 0; {
		start, toStart := end-1, toEnd-1
		for {
			count, toCount := lo.Product(s[start:end]), lo.Product(to[toStart:toEnd])
			if count == toCount {
				break
			}
			if count < toCount {
				start--
			} else {
				toStart--
			}
		}
		separate(to[toStart:toEnd], join(s[start:end], at[start:end]), moved[toStart:toEnd])
		end, toEnd = start, toStart
	}
	return moved
}

// broadcast stretches x. If x is plain, it stretches its arguments instead, which saves storing it.
func (t *net) broadcast(x *node, s shape) *node { return t.stretch(x, s, map[*node]*node{}) }

func (t *net) stretch(x *node, s shape, done map[*node]*node) *node {
	switch {
	case x.shape == s:
		return x
	case done[x] != nil:
	case x.role == spreads && !x.kept:
		done[x] = t.stretch(x.args[0], s, done)
	case x.kind == mapped && x.plain:
		stretched := *x
		stretched.shape, stretched.args = s, lo.Map(x.args, func(arg *node, _ int) *node { return t.stretch(arg, s, done) })
		done[x] = t.add(stretched)
	case x.kind == scalar:
		done[x] = t.scalar(x.value, x.format, s)
	default:
		done[x] = t.add(spreadView(x, s))
	}
	return done[x]
}

func spreadView(x *node, s shape) node {
	from := x.shape
	return node{kind: view, role: spreads, shape: s, format: x.format, args: []*node{x}, plain: x.plain, locate: func(at place) place {
		for axis, size := range from {
			if size == 1 {
				at[axis] = index.Expr{}
			}
		}
		return at
	}}
}

// permute makes axis i of the result axis order[i] of x. If that takes the last axis away, a reader would have to
// move each element alone, so that part is split off as a swap of the last two.
func (t *net) permute(x *node, order [rank]int) *node {
	x = t.unpacked(x)
	moved := lo.Filter(order[:], func(axis, _ int) bool { return x.shape[axis] > 1 })
	last := order[colAxis]
	if last == colAxis || slices.IsSorted(moved) || x.kind == scalar {
		return t.reorder(x, order)
	}
	exchange := func(axis, a, b int) int { return lo.Switch[int, int](axis).Case(a, b).Case(b, a).Default(axis) }
	var first [rank]int
	for axis := range rank {
		first[axis], order[axis] = exchange(axis, rowAxis, last), exchange(exchange(order[axis], rowAxis, last), rowAxis, colAxis)
	}
	return t.reorder(t.swap(t.reorder(x, first)), order)
}

func (t *net) reorder(x *node, order [rank]int) *node {
	var s shape
	for i, axis := range order {
		s[i] = x.shape[axis]
	}
	if slices.IsSorted(lo.Filter(order[:], func(axis, _ int) bool { return x.shape[axis] > 1 })) {
		return t.reshape(x, s)
	}
	return t.view(x, s, func(at place) (from place) {
		for i, axis := range order {
			from[axis] = at[i]
		}
		return from
	})
}

// swap exchanges the last two axes, on the matrix unit if that loses no bits.
func (t *net) swap(x *node) *node {
	if x.format == chip.BF16 || x.format == chip.F16 {
		return t.transpose(x)
	}
	swapped := t.view(x, x.shape.transposed(), place.transposed)
	if swapped.kind == view {
		swapped.role = swaps
	}
	return swapped
}

func (n *node) isSwapped() bool { return n.kind == transposed || n.role == swaps }

// transpose exchanges the last two axes on the matrix unit, which keeps 11 bits of a float32.
func (t *net) transpose(x *node) *node {
	if x.isSwapped() {
		return x.args[0]
	}
	x = t.unpacked(x)
	return t.add(node{kind: transposed, shape: x.shape.transposed(), format: x.format, args: []*node{x}})
}

func (t *net) concat(axis int, parts ...*node) *node {
	parts = lo.FilterMap(parts, func(part *node, _ int) (*node, bool) { return t.unpacked(part), part.shape[axis] > 0 })
	if len(parts) == 1 {
		return parts[0]
	}
	if len(parts) > maxViewPieces {
		return t.concat(axis, lo.Map(lo.Chunk(parts, maxViewPieces), func(some []*node, _ int) *node { return t.stored(t.concat(axis, some...)) })...)
	}
	size := lo.SumBy(parts, func(part *node) int { return part.shape[axis] })
	return t.add(node{kind: joined, axis: axis, shape: parts[0].shape.with(axis, size), format: parts[0].format, args: parts})
}

func (t *net) pad(x *node, axis, before, after int, value float64) *node {
	x = t.unpacked(x)
	return t.concat(axis, t.scalar(value, x.format, x.shape.with(axis, before)), x, t.scalar(value, x.format, x.shape.with(axis, after)))
}

// adoptReshapes lays out each input that is only ever reshaped in the shape that it is used in, which costs the host nothing.
func (t *net) adoptReshapes() {
	nodes, users := t.live()
	for _, in := range nodes {
		if in.kind != input && in.kind != constant || len(users[in]) != 1 || users[in][0].role != reshapes {
			continue
		}
		reshaped := users[in][0]
		movedAgain := slices.ContainsFunc(users[reshaped], func(user *node) bool { return user.isView() && user.role != spreads })
		if !t.isOutput(reshaped) && (!movedAgain || reshaped.shape[colAxis] > in.shape[colAxis]) {
			in.id, in.shape = reshaped.id, reshaped.shape
			*reshaped, *in = *in, node{kind: scalar}
		}
	}
}
