package graph

import (
	"math"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/ir"
	"github.com/tilewright/tilewright/lowering/expr"
	"github.com/tilewright/tilewright/lowering/graph/internal/index"
)

// attender is the template for attention. A core takes one row of tiles of queries at a time, and goes through the keys
// in chunks. It keeps the largest score so far, and sums of weights and of weighted values that are relative to it,
// scaling both down when it rises. So only a chunk's scores ever exist, and only in a CB.
type attender struct {
	*node
	q, k, v, mask       *operand
	width, keys, chunk  int // in tiles
	queries, keyTiles   ring
	values, biases      ring
	edge                ring // which elements count in a row's last tile of scores
	scores, weights     ring
	peak, factor, total ring
	sums, results       ring
}

const maxChunk = 8

func (c *compiler) emitAttention(n *node) error {
	a := &attender{node: n, q: c.plan(n.args[0], cleanCols, false), k: c.plan(n.args[1], cleanCols, true), v: c.plan(n.args[2], cleanRows, true)}
	if mask := lo.NthOrEmpty(n.args, 3); mask != nil {
		a.mask = c.plan(mask, mayBroadcast, false)
	}
	a.width, a.keys = n.shape.tiles()[colAxis], a.k.shape.tiles()[rowAxis]
	for a.chunk = min(a.keys, maxChunk); a.chunk > 1 && !attentionFits(n, a.chunk); {
		a.chunk--
	}
	scores := a.items() * lo.Ternary(a.causal, a.keys+1, 2*a.keys) / 2
	readings := []reading{{a.q, a.items() * a.width}, {a.k, scores * a.width}, {a.v, scores * a.width}}
	if a.mask != nil {
		readings = append(readings, reading{a.mask, scores})
	}
	c.limitTraffic(readings, n)

	j := c.newJob(n, a.items())
	a.declare(j)
	to := c.allocate(n)
	j.reader(a.read)
	j.writer(func(k *kernel) {
		a.eachRow(k, func(row place) {
			k.drain(a.results, a.width, to, n.shape, func(i index.Expr) place { return row.with(colAxis, i) })
		})
	})
	return j.compute(a.compute)
}

// attentionFits reports whether a core has room for the CBs of an attention node, given the tiles in a chunk.
func attentionFits(n *node, chunk int) bool {
	width, narrow, wide := n.shape.tiles()[colAxis], n.format.TileBytes(), chip.F32.TileBytes()
	return (3+4*chunk)*width*narrow+(2*width+4*chunk+6)*wide <= cbBudget
}

func (a *attender) declare(j *job) {
	a.queries, a.results = j.newRing(a.q.format, 2*a.width), j.newRing(a.format, a.width)
	a.keyTiles, a.values = j.newRing(a.k.format, 2*a.chunk*a.width), j.newRing(a.v.format, 2*a.chunk*a.width)
	a.scores, a.weights = j.newRing(chip.F32, a.chunk), j.newRing(a.format, a.chunk)
	a.peak, a.factor, a.total, a.sums = j.newRing(chip.F32, 2), j.newRing(chip.F32, 1), j.newRing(chip.F32, 2), j.newRing(chip.F32, 2*a.width)
	if a.mask != nil {
		a.biases = j.newRing(a.mask.format, 2*a.chunk)
	}
	if a.masksEdge() {
		a.edge = j.newRing(chip.F32, 1)
	}
}

func (a *attender) masksEdge() bool { return a.causal || a.k.shape.ragged(rowAxis) }

func (a *attender) items() int { return a.shape.tiles().count() / a.width }

// eachRow loops over the core's rows of queries. Causal rows grow longer, so they are taken from both ends in turn.
func (a *attender) eachRow(k *kernel, body func(row place)) {
	rows := a.shape.tiles().with(colAxis, 1)
	k.each(a.items(), func(item index.Expr) {
		at := rows.place(item)
		if count := rows[rowAxis]; a.causal && count > 2 {
			pair, second := at[rowAxis].DivMod(2)
			isSecond := k.Compare(arith.NE, k.value(second), k.Const(0))
			at[rowAxis] = k.vars.Var(k.Select(isSecond, k.value(index.Const(count-1).Sub(pair)), k.value(pair)), count)
		}
		body(at)
	})
}

// span is the tiles of keys that a row of queries attends to.
func (a *attender) span(row place) index.Expr {
	return lo.Ternary(a.causal, row[rowAxis].Plus(1), index.Const(a.keys))
}

// chunk is some tiles of keys.
type chunk struct {
	first index.Expr
	count *ir.Value
}

func (a *attender) eachChunk(k *kernel, row place, body func(chunk)) {
	k.upTo(k.value(a.span(row).Plus(a.chunk-1).Div(a.chunk)), ceilDiv(a.keys, a.chunk), func(i index.Expr) {
		first := i.Times(a.chunk)
		body(chunk{first, k.atMost(a.span(row).Sub(first), a.chunk)})
	})
}

func (a *attender) read(k *kernel) {
	if a.causal {
		k.fetchConstant(a.edge, func(row, col int) float64 { return lo.Ternary(col <= row, 1.0, 0.0) })
	} else if a.masksEdge() {
		k.fetchConstant(a.edge, edgeMask(a.k.shape.transposed(), colAxis))
	}
	a.eachRow(k, func(row place) {
		k.fetch(a.queries, a.width, func(to pages) {
			k.repeat(a.width, func(i index.Expr) { a.q.read(k, row.with(colAxis, i), to(i)) })
		})
		a.eachChunk(k, row, func(c chunk) {
			fetchRows := func(r ring, o *operand) {
				k.fetch(r, a.chunk*a.width, func(to pages) {
					k.upTo(c.count, a.chunk, func(key index.Expr) {
						k.repeat(a.width, func(i index.Expr) {
							o.read(k, row.with(rowAxis, c.first.Add(key)).with(colAxis, i), to(key.Times(a.width).Add(i)))
						})
					})
				})
			}
			if fetchRows(a.keyTiles, a.k); a.mask != nil {
				k.fetch(a.biases, a.chunk, func(to pages) {
					k.upTo(c.count, a.chunk, func(key index.Expr) { a.mask.read(k, row.with(colAxis, c.first.Add(key)), to(key)) })
				})
			}
			fetchRows(a.values, a.v)
		})
	})
}

func (a *attender) compute(k *kernel) {
	first := k.Const(0)
	if a.masksEdge() {
		k.wait(a.edge, 1)
	}
	a.eachRow(k, func(row place) {
		k.store(a.peak, 1, expr.Const(-math.MaxFloat32)) // finite, so that a chunk that is all masked weighs nothing
		k.store(a.total, 1, expr.Const(0))
		k.store(a.sums, a.width, expr.Const(0))
		k.wait(a.queries, a.width)
		a.eachChunk(k, row, func(c chunk) {
			a.score(k, row, c)
			a.weigh(k, c)
			a.accumulate(k, c)
		})
		k.pop(a.queries, a.width)

		k.wait(a.total, 1)
		k.produce(func() {
			k.eval(0, a.total.tile(first))
			k.across(0, combiner{format: chip.F32}, colAxis)
			k.eval(0, reciprocal(firstSlot))
		}, a.factor)
		k.wait(a.factor, 1)
		k.wait(a.sums, a.width)
		k.store(a.results, a.width, multiply(a.sums.block(first), a.factor.tile(first)))
		k.pop(a.sums, a.width)
		for _, r := range []ring{a.factor, a.total, a.peak} {
			k.wait(r, 1)
			k.pop(r, 1)
		}
	})
	if a.masksEdge() {
		k.pop(a.edge, 1)
	}
}

var firstSlot = expr.Slot(0, chip.F32)

// fill pushes a block, computing so many of its tiles one by one in the first slot.
func (k *kernel) fill(r ring, tiles int, count *ir.Value, math func(i index.Expr)) {
	k.reserve(r, tiles)
	k.upTo(count, tiles, func(i index.Expr) {
		k.inDST(func() { math(i) }, func() { k.packAt(k.Const(0), r, k.value(i)) })
	})
	k.push(r, tiles)
}

func (a *attender) score(k *kernel, row place, c chunk) {
	k.wait(a.keyTiles, a.chunk*a.width)
	if a.mask != nil {
		k.wait(a.biases, a.chunk)
	}
	k.fill(a.scores, a.chunk, c.count, func(key index.Expr) {
		k.repeat(a.width, func(i index.Expr) {
			k.multiplyBlock(a.queries, i, a.keyTiles, key.Times(a.width).Add(i), block{1, 1}, 1, true)
		})
		score := multiply(firstSlot, expr.Const(a.value))
		if a.mask != nil {
			score = add(score, a.mask.leaf(a.biases.tile(k.value(key))))
		}
		if k.eval(0, score); a.masksEdge() {
			isLast := c.first.Add(key).Plus(1).Sub(a.span(row))
			k.when([]index.Expr{isLast}, func() { k.eval(0, where(a.edge.tile(k.Const(0)), firstSlot, expr.Const(math.Inf(-1)))) }, nil)
		}
	})
	if k.pop(a.keyTiles, a.chunk*a.width); a.mask != nil {
		k.pop(a.biases, a.chunk)
	}
}

// weigh raises the peak, finds the factor by which that shrinks the sums so far, and turns the scores into weights.
func (a *attender) weigh(k *kernel, c chunk) {
	peak := a.peak.tile(k.Const(0))
	k.wait(a.scores, a.chunk)
	k.wait(a.peak, 1)
	k.produce(func() {
		k.eval(0, peak)
		k.upTo(c.count, a.chunk, func(key index.Expr) { k.eval(0, maximum(firstSlot, a.scores.tile(k.value(key)))) })
		k.across(0, combiner{true, chip.F32}, colAxis)
		k.eval(1, exp(subtract(peak, firstSlot)))
	}, a.peak, a.factor)
	k.pop(a.peak, 1)
	k.wait(a.peak, 1)
	k.fill(a.weights, a.chunk, c.count, func(key index.Expr) { k.eval(0, exp(subtract(a.scores.tile(k.value(key)), peak))) })
	k.pop(a.scores, a.chunk)
}

func (a *attender) accumulate(k *kernel, c chunk) {
	factor := a.factor.tile(k.Const(0))
	k.wait(a.weights, a.chunk)
	k.wait(a.factor, 1)
	k.wait(a.total, 1)
	k.produce(func() {
		k.eval(0, multiply(a.total.tile(k.Const(0)), factor))
		k.upTo(c.count, a.chunk, func(key index.Expr) { k.eval(0, add(firstSlot, a.weights.tile(k.value(key)))) })
	}, a.total)
	k.pop(a.total, 1)

	k.wait(a.values, a.chunk*a.width)
	k.wait(a.sums, a.width)
	k.fill(a.sums, a.width, k.Const(a.width), func(i index.Expr) {
		k.upTo(c.count, a.chunk, func(key index.Expr) {
			k.multiplyBlock(a.weights, key, a.values, key.Times(a.width).Add(i), block{1, 1}, 1, false)
		})
		k.eval(0, add(firstSlot, multiply(a.sums.tile(k.value(i)), factor)))
	})
	k.pop(a.sums, a.width)
	k.pop(a.values, a.chunk*a.width)
	k.pop(a.weights, a.chunk)
	k.pop(a.factor, 1)
}
