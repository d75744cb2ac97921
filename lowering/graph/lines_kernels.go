package graph

import (
	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/lowering/expr"
	"github.com/tilewright/tilewright/lowering/graph/internal/index"
)

// eachThinResult is for the core that has the start of the axis: others that share it would only get the same.
func (l *lines) eachThinResult(k *kernel, first place, body func(*node)) {
	for _, n := range l.stored {
		if l.isThin(n) {
			k.when([]index.Expr{first[l.along].Times(-1)}, func() { body(n) }, nil)
		}
	}
}

// eachLine loops over the core's lines, giving the place of each one's first tile.
func (l *lines) eachLine(k *kernel, body func(first place)) {
	k.each(l.items(), func(item index.Expr) {
		first := l.lineShape().place(item)
		body(first.with(l.along, first[l.along].Times(l.length)))
	})
}

// eachRun loops over a line, giving how many of its tiles are before each run.
func (l *lines) eachRun(k *kernel, first place, body func(done index.Expr)) {
	most := l.length / l.run
	runs := k.left(l.shape.tiles()[l.along]/l.run, first[l.along].Div(l.run), most)
	k.upTo(runs, most, func(i index.Expr) { body(i.Times(l.run)) })
}

func (l *lines) further(at place, tiles index.Expr) place {
	return at.with(l.along, at[l.along].Add(tiles))
}

func (l *lines) streams(s stage) []*held {
	return lo.FilterMap(s.leaves, func(n *node, _ int) (*held, bool) { return l.values[n], l.values[n].streamed })
}

// staying are the operands that are read once for a line.
func (l *lines) staying() []*held {
	return lo.FilterMap(l.inputs, func(n *node, _ int) (*held, bool) { return l.values[n], !l.values[n].streamed })
}

func (l *lines) read(k *kernel) {
	if l.masks() {
		k.fetchConstant(l.edge, edgeMask(l.shape, l.axis))
	}
	fetch := func(operands []*held, first place) {
		for _, h := range operands {
			to := k.back(h.ring, l.tiles(h))
			count := k.Const(l.tiles(h))
			if !h.steady && !h.streamed {
				count = k.left(l.shape.tiles()[l.along], first[l.along], l.length)
			}
			k.upTo(count, l.tiles(h), func(i index.Expr) { h.operand.read(k, l.further(first, i), to(i)) })
		}
		if len(operands) > 0 {
			k.NoCAsyncReadBarrier()
		}
		for _, h := range operands {
			k.push(h.ring, l.tiles(h))
		}
	}
	l.eachLine(k, func(first place) {
		fetch(l.staying(), first)
		for _, s := range l.stages {
			if streams := l.streams(s); len(streams) > 0 {
				l.eachRun(k, first, func(done index.Expr) { fetch(streams, l.further(first, done)) })
			}
		}
	})
}

// edgeMask is 1 where the last tile along an axis has elements, and 0 in its padding.
func edgeMask(s shape, axis int) func(row, col int) float64 {
	return func(row, col int) float64 {
		return lo.Ternary(lo.Ternary(axis == rowAxis, row, col) < s[axis]%chip.TileSide, 1.0, 0.0)
	}
}

func (l *lines) write(k *kernel) {
	l.eachLine(k, func(first place) {
		for _, s := range l.stages {
			if l.isShared(s) {
				l.share(k, l.values[s.member].exchange, first)
			}
		}
		if full := l.fullResults(); len(full) > 0 {
			l.eachRun(k, first, func(done index.Expr) {
				for _, n := range full {
					k.drain(l.results[n], l.run, k.job.storage[n], n.shape, func(i index.Expr) place { return l.further(first, done.Add(i)) })
				}
			})
		}
		l.eachThinResult(k, first, func(n *node) {
			k.drain(l.results[n], 1, k.job.storage[n], n.shape, func(index.Expr) place { return first.with(l.along, index.Expr{}) })
		})
	})
}

func (l *lines) compute(k *kernel) {
	if l.masks() {
		k.wait(l.edge, 1)
	}
	l.eachLine(k, func(first place) {
		inUse := l.staying()
		for _, h := range inUse {
			k.wait(h.ring, l.tiles(h))
		}
		for _, s := range l.stages {
			if l.computeStage(k, s, first); s.member != nil {
				h := l.values[s.member]
				k.wait(h.ring, l.tiles(h))
				inUse = append(inUse, h)
			}
		}
		l.eachThinResult(k, first, func(n *node) {
			k.store(l.results[n], 1, l.formulaAt(k, nil, first, index.Expr{}, index.Expr{}).of(n))
		})
		for _, h := range inUse {
			k.pop(h.ring, l.tiles(h))
		}
	})
	if l.masks() {
		k.pop(l.edge, 1)
	}
}

// formulaAt is for the tiles from the ith of a run on, while a member is being computed.
func (l *lines) formulaAt(k *kernel, computing *node, first place, done, i index.Expr) formula {
	return l.formula(k, l.further(first, done.Add(i)), func(n *node) *expr.Expr {
		h := l.values[n]
		if h == nil || n == computing {
			return nil
		}
		tile := h.tile(k.Const(0))
		if !h.steady {
			tile = h.block(k.value(lo.Ternary(h.streamed, i, done.Add(i))))
		}
		if h.operand != nil {
			return h.operand.leaf(tile)
		}
		return tile
	})
}

func (l *lines) computeStage(k *kernel, s stage, first place) {
	pass := func(body func(done index.Expr)) {
		l.eachRun(k, first, func(done index.Expr) {
			lo.ForEach(l.streams(s), func(h *held, _ int) { k.wait(h.ring, l.run) })
			body(done)
			lo.ForEach(l.streams(s), func(h *held, _ int) { k.pop(h.ring, l.run) })
		})
	}
	switch n := s.member; {
	case n == nil:
		pass(func(done index.Expr) {
			for _, result := range l.fullResults() {
				k.store(l.results[result], l.run, l.formulaAt(k, nil, first, done, index.Expr{}).of(result))
			}
		})
	case !s.isPass:
		k.store(l.values[n].ring, 1, l.formulaAt(k, n, first, index.Expr{}, index.Expr{}).of(n))
	case n.kind == mapped:
		k.reserve(l.values[n].ring, l.length)
		pass(func(done index.Expr) {
			k.pack(l.values[n].ring, l.run, l.formulaAt(k, n, first, done, index.Expr{}).of(n))
		})
		k.push(l.values[n].ring, l.length)
	default:
		c, h := combiner{n.isMax, n.format}, l.values[n]
		total := func() {
			k.eval(0, c.neutral())
			pass(func(done index.Expr) {
				k.repeat(l.run, func(i index.Expr) {
					k.eval(1, l.formulaAt(k, n, first, done, i).argument(n.args[0]))
					l.accumulate(k, c, first[l.along].Add(done).Add(i))
				})
			})
		}
		if l.isShared(s) {
			k.produce(total, h.exchange.own)
			total = func() { l.combine(k, h.exchange, c) }
		}
		k.produce(func() { total(); k.across(0, c, l.axis) }, h.ring)
	}
}

// accumulate takes the ith tile along the axis from slot 1 into slot 0, all but its padding.
func (l *lines) accumulate(k *kernel, c combiner, i index.Expr) {
	total, term := expr.Slot(0, c.format), expr.Slot(1, c.format)
	if l.masks() {
		mask := l.edge.tile(k.Const(0))
		if c.format.IsInteger() {
			mask = expr.Typecast(mask, c.format)
		}
		k.when([]index.Expr{i.Plus(1 - l.shape.tiles()[l.axis])}, func() { k.eval(1, where(mask, term, c.neutral())) }, nil)
	}
	k.evalAlone(0, c.apply(total, term))
}
