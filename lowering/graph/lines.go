package graph

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
)

// lines is the template for elementwise functions and reductions. A line is a run of tiles along one axis, and
// each core takes some lines. For each, it makes a pass per reduction and a last one for the results. A line stays
// in L1 from pass to pass if it fits, and is read again if not. Without reductions, lines can be cut anywhere;
// with them, into a piece for each core of a team.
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

func (c *compiler) emitLines(g *group) error {
	l := &lines{group: g, operands: map[*node]*operand{}, results: map[*node]ring{}}
	l.inputs = g.leaves(g.members, func(*node) bool { return false })
	for _, n := range l.inputs {
		read := n
		if l.isThin(n) { // every thin tile is the same all along the axis, as a reduction's is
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
