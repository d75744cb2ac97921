package gen

import "github.com/tilewright/tilewright/dsl"

// team is a rectangle of cores that work together, ranked row by row.
type team struct {
	dsl.Rect
	*dsl.Cores
	// first and second declare its two data-movement kernels. Which processor and which NoC each has varies.
	first, second func(moverCode)
}

type moverCode = func(*dsl.Kernel, *dsl.NoC)

// team places at least so many cores anywhere on the grid, and so also across the gap in Blackhole's columns.
func (s *scene) team(least int) team { return s.teamWithin(least, 8, 8) }

func (s *scene) teamWithin(least, maxWidth, maxHeight int) team {
	grid := s.Chip.Grid()
	height := s.count("height", 1, maxHeight)
	width := s.count("width", (least+height-1)/height, maxWidth)
	x, y := s.between("x", 0, grid.Width()-width), s.between("y", 0, grid.Height()-height)
	rect := dsl.CoreRange(dsl.Core(x, y), dsl.Core(x+width-1, y+height-1))
	cores := s.program.On(rect)
	noc, first, second := s.between("noc", 0, 1), cores.Reader, cores.Writer
	if s.flag("swap-movers") {
		first, second = second, first
	}
	return team{rect, cores, func(code moverCode) { first(code, dsl.UseNoC(noc)) }, func(code moverCode) { second(code, dsl.UseNoC(1-noc)) }}
}

func (t team) rank(k *dsl.Kernel) dsl.Int {
	return k.CoreY().Sub(t.First.Y).Mul(t.Width()).Add(k.CoreX().Sub(t.First.X))
}

// at is the address of something on the core of a rank.
func (t team) at(noc *dsl.NoC, rank dsl.Int, local dsl.Local) dsl.NoCAddr {
	return noc.Addr(rank.Mod(t.Width()).Add(t.First.X), rank.Div(t.Width()).Add(t.First.Y), local)
}

// drainEach declares the second mover as one that writes out a block of tiles for each item of a split.
func (t team) drainEach(split dsl.Split, l link, cb int, to dsl.Buffer, block int) {
	t.second(func(k *dsl.Kernel, noc *dsl.NoC) {
		for item := range k.Each(split) {
			l.drain(noc, k.CB(cb), to, item.Mul(block), block)
		}
		l.finish(noc)
	})
}

// looper repeats a body, in one of the ways that users do.
type looper func(k *dsl.Kernel, n int, body func(i dsl.Int))

func (s *scene) looper() looper {
	return map[string]looper{"range": rangeLoop, "unrolled": unrolledLoop, "while": whileLoop}[s.oneOf("loop", "range", "unrolled", "while")]
}

func rangeLoop(k *dsl.Kernel, n int, body func(dsl.Int)) {
	for i := range k.Range(n) {
		body(i)
	}
}

// maxUnrolled keeps kernels within a core's code memory.
const maxUnrolled = 3

func unrolledLoop(k *dsl.Kernel, n int, body func(dsl.Int)) {
	if n > maxUnrolled {
		rangeLoop(k, n, body)
		return
	}
	for i := range n {
		k.Scope(func() { body(k.Int(i)) })
	}
}

func whileLoop(k *dsl.Kernel, n int, body func(dsl.Int)) {
	i := k.Var(0)
	k.While(func() dsl.Cond { return i.Get().Lt(n) }, func() {
		body(i.Get())
		i.Set(i.Get().Add(1))
	})
}
