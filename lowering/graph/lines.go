package graph

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/lowering/expr"
	"github.com/tilewright/tilewright/lowering/graph/internal/index"
)

// lines is the template for elementwise functions and reductions. A line is a run of tiles along one axis, and
// each core takes some lines. For each, it makes a pass per reduction and a last one for the results. A line stays
// in L1 from pass to pass if it fits, and is read again if not. Without reductions, lines can be cut anywhere.
type lines struct {
	*group
	along       int // the axis
	length, run int // the tiles in a line, and how many of them go through a CB together

	inputs   []*node // from outside the group
	operands map[*node]*operand
	stages   []stage
	values   map[*node]*held
	results  map[*node]ring
	edge     ring // a mask of the elements in a line's last tile, if it has padding
}

// stage computes a member for later stages to use or, if it is the last, the members that are stored.
type stage struct {
	member *node
	isPass bool    // it goes along the line
	leaves []*node // what it takes from CBs
}

// held is an operand or a member, in a CB.
type held struct {
	ring
	operand  *operand // nil for a member
	steady   bool     // one tile serves the whole line
	streamed bool     // only a run of it is there at a time
	exchange exchange // of a reduction that a team shares
	passes   int      // that use it
}

// tiles is how many of its tiles the CB must hold at once.
func (l *lines) tiles(h *held) int {
	return lo.Ternary(h.steady, 1, lo.Ternary(h.streamed, l.run, l.length))
}

func (l *lines) isThin(n *node) bool { return n.shape != l.shape }

func (l *lines) fullResults() []*node {
	return lo.Reject(l.stored, func(n *node, _ int) bool { return l.isThin(n) })
}

// eachThinResult is for the core that has the start of the axis: others that share it would only get the same.
func (l *lines) eachThinResult(k *kernel, first place, body func(*node)) {
	for _, n := range l.stored {
		if l.isThin(n) {
			k.when([]index.Expr{first[l.along].Times(-1)}, func() { body(n) }, nil)
		}
	}
}

func (c *compiler) emitLines(g *group) error {
	l := &lines{group: g, operands: map[*node]*operand{}, results: map[*node]ring{}}
	l.inputs = g.leaves(g.members, func(*node) bool { return false })
	for _, n := range l.inputs {
		read := n
		if l.isThin(n) && l.axis >= rowAxis { // every thin tile is the same all along the axis, as a reduction's is
			read = new(spreadView(n, l.shape))
		}
		l.operands[n] = c.plan(read, mayBroadcast, false)
	}
	l.cutLines(c)
	// Each way holds less in L1 than the one before it.
	for _, way := range []struct{ caches, resides bool }{{true, true}, {false, true}, {false, false}} {
		if l.schedule(way.caches, way.resides); l.heldBytes() <= cbBudget*3/4 {
			break
		}
	}
	c.limitTraffic(lo.Map(l.inputs, func(n *node, _ int) reading {
		h := l.values[n]
		return reading{h.operand, lo.Ternary(h.steady, l.items(), l.shape.tiles().count()*lo.Ternary(h.streamed, h.passes, 1))}
	}), l.stored...)

	j := c.newJob(g.anchor(), l.items())
	l.declare(j)
	return j.kernels(g, l.read, l.compute, l.write)
}

// cutLines chooses the lines. If no reduction decides, they run along the axis that most operands are broadcast along,
// and are long enough for reading those once a line to cost little.
func (l *lines) cutLines(c *compiler) {
	tiles := l.shape.tiles()
	steady := func(axis int) int {
		return lo.CountBy(lo.Values(l.operands), func(o *operand) bool {
			return tiles[axis] > 1 && !o.varies[axis] && (!o.readsOneRow() || o.spreadsItself())
		})
	}
	if l.along = l.axis; l.axis != noAxis {
		team := teamSize(tiles.count()/tiles[l.axis], tiles[l.axis], c.Chip.Grid().Count())
		l.run = divisorUpTo(tiles[l.axis], maxRun)
		l.length = chip.AlignUp(ceilDiv(tiles[l.axis], team), l.run)
	} else {
		l.along = lo.MaxBy(lo.Range(rank), func(a, b int) bool {
			return steady(a) > steady(b) || steady(a) == steady(b) && tiles[a] >= min(tiles[b], maxRun)
		})
		l.run = c.runOf(tiles[l.along], tiles.count())
		l.length = min(chip.AlignUp(max(maxRun*steady(l.along), 1), l.run), tiles[l.along])
	}
	if l.takesPositions() {
		l.run = 1
	}
}

// lineShape is the shape of the array of lines.
func (l *lines) lineShape() shape {
	tiles := l.shape.tiles()
	return tiles.with(l.along, ceilDiv(tiles[l.along], l.length))
}

func (l *lines) items() int { return l.lineShape().count() }

// schedule lists the stages, and decides how each value is held.
func (l *lines) schedule(caches, resides bool) {
	l.values = map[*node]*held{}
	for n, o := range l.operands {
		l.values[n] = &held{operand: o, steady: !o.varies[l.along] && (l.length > 1 || l.isThin(n))}
	}
	for _, n := range l.members {
		if n.kind == reduced {
			l.values[n] = &held{steady: true}
		}
		for _, arg := range n.args {
			if arg.role == spreads && l.has(arg.args[0]) {
				l.values[arg.args[0]] = &held{steady: true}
			}
		}
	}
	l.listStages()
	for _, n := range slices.Backward(l.members) {
		if caches && n.costly && !l.isThin(n) && l.passesThrough(n) > 1 {
			l.values[n] = &held{}
			l.listStages()
		}
	}
	for n, h := range l.values {
		h.passes = lo.CountBy(l.stages, func(s stage) bool { return s.isPass && slices.Contains(s.leaves, n) })
		h.streamed = h.operand != nil && !h.steady && (h.passes == 1 || !resides)
	}
}

func (l *lines) isHeld(n *node) bool { return l.values[n] != nil }

func (l *lines) listStages() {
	l.stages = nil
	for _, n := range l.members {
		if l.isHeld(n) {
			l.stages = append(l.stages, stage{n, n.kind == reduced || !l.isThin(n), l.leaves(n.args, l.isHeld)})
		}
	}
	if full := l.fullResults(); len(full) > 0 {
		l.stages = append(l.stages, stage{isPass: true, leaves: l.leaves(full, l.isHeld)})
	}
}

// passesThrough counts the stages that compute a member.
func (l *lines) passesThrough(member *node) int {
	return lo.CountBy(l.stages, func(s stage) bool {
		roots := l.fullResults()
		if s.member != nil {
			roots = s.member.args
		}
		return slices.Contains(l.leaves(roots, func(n *node) bool { return n == member || l.isHeld(n) }), member)
	})
}

func (l *lines) formatOf(n *node) chip.Format { return lo.Ternary(l.has(n), wide(n.format), n.format) }

func (l *lines) heldBytes() (bytes int) {
	for n, h := range l.values {
		bytes += l.tiles(h) * l.formatOf(n).TileBytes()
	}
	return bytes
}

// declare gives an operand room to be read ahead, if there is any.
func (l *lines) declare(j *job) {
	roomy := l.heldBytes() <= cbBudget*3/8
	for _, n := range l.inputs {
		h := l.values[n]
		h.ring = j.newRing(n.format, l.tiles(h)*lo.Ternary(roomy || h.steady || h.streamed, 2, 1))
	}
	for _, s := range l.stages {
		if h := l.values[s.member]; h != nil {
			if h.ring = j.newRing(l.formatOf(s.member), l.tiles(h)); l.isShared(s) {
				h.exchange = l.newExchange(j, s.member)
			}
		}
	}
	for _, n := range l.stored {
		l.results[n] = j.newRing(n.format, 2*lo.Ternary(l.isThin(n), 1, l.run))
		j.allocate(n)
	}
	if l.masks() {
		l.edge = j.newRing(chip.F32, 1)
	}
}

func (l *lines) isShared(s stage) bool {
	return s.member != nil && s.member.kind == reduced && l.team() > 1
}

func (l *lines) masks() bool { return l.anchor().kind == reduced && l.shape.ragged(l.axis) }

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
