package gen

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dsl"
)

// stream is a buffer, with the tiles that it holds.
type stream struct {
	buffer dsl.Buffer
	format dsl.Format
	tiles  []tile
}

// pipeline is the usual reader, compute kernel and writer, over a matrix whose rows of tiles are dealt among some cores.
// The compute kernel may have several stages, which meet in CBs of its own; the program several launches, which meet in DRAM.
func pipeline(s *scene) { s.pipeline(false) }

// expression is a pipeline whose stages are tile expressions.
func expression(s *scene) { s.pipeline(true) }

func (s *scene) pipeline(fluent bool) {
	e := s.engine()
	if s.seldom("integers", 4) {
		e.formats = []dsl.Format{pick(s.chooser, "format", dsl.Int32, dsl.UInt32, dsl.UInt16)}
		e.wide = e.formats[0] != dsl.UInt16
	}
	launches, down, across := 1+s.count("launches", 0, 4)/2, s.count("down", 1, 12), s.count("across", 1, 4)
	m := shape{down * side, across * side}
	if launches == 1 { // what one launch leaves in padding could spoil a block of the next
		m = shape{s.ragged(down), s.ragged(across)}
	}
	streams := s.operands(e, m)
	for launch := range launches {
		if launch > 0 {
			s.program.NextLaunch("next")
		}
		streams = []stream{streams[0], s.pipelineLaunch(e, m, streams, fluent, launch == launches-1)}
	}
}

func (s *scene) operands(e engine, m shape) []stream {
	whole := s.flag("whole")
	return lo.Times(s.count("inputs", 1, 3), func(int) stream {
		format := s.formatFor(e)
		buffer, tiles := s.operand(format, m, whole)
		return stream{buffer, format, tiles}
	})
}

// stage is a formula over the CBs before its own.
type stage struct {
	*formula
	slots  []int
	fluent bool
}

func (s *scene) pipelineLaunch(e engine, m shape, in []stream, fluent, last bool) stream {
	t, block := s.team(1), chip.TilesFor(m.cols)
	blocks, all := t.Split(chip.TilesFor(m.rows)), slices.Clone(in)
	stages := lo.Times(1+s.count("stages", 0, 4)/2, func(int) stage {
		f, format := s.formula(e, lo.Map(all, func(of stream, _ int) []tile { return of.tiles }), fluent), s.formatFor(e)
		all = append(all, stream{format: format, tiles: lo.Map(f.tiles, func(t tile, _ int) tile { return e.pack(t, format) })})
		first, slots := s.between("slot", 0, e.slots()-1), lo.Range(e.slots())
		return stage{f, slices.Concat(slots[first:], slots[:first]), fluent}
	})
	out := all[len(all)-1]
	if last {
		out.buffer = s.output(out.format, m, out.tiles)
	} else {
		out.buffer = s.program.Intermediate(s.newName("between"), out.format, m.rows, m.cols)
	}
	firstCB := s.between("cb", 0, chip.MaxCBs-len(all))
	for i, of := range all {
		t.CB(firstCB+i, of.format, block*s.between("depth", 1, 3))
	}

	link, loop, backwards := s.link(), s.looper(), s.flag("pack-backwards")
	inBlocks := fluent && s.flag("store-block")
	t.first(func(k *dsl.Kernel, noc *dsl.NoC) {
		for b := range k.Each(blocks) {
			for i, of := range in {
				link.fill(noc, k.CB(firstCB+i), of.buffer, b.Mul(block), block)
			}
		}
	})
	t.Compute(func(k *dsl.Kernel, dst *dsl.DST) {
		cbs := lo.Times(len(all), func(i int) dsl.CB { return k.CB(firstCB + i) })
		for range k.Each(blocks) {
			for _, cb := range cbs[:len(in)] {
				cb.Consume(block)
			}
			for i, stage := range stages {
				to := cbs[len(in)+i].ReserveBack(block)
				if inBlocks {
					dst.StoreBlock(to, block, stage.expressed(operandsAt{dst, cbs, k.Int(0), true, map[*formula]dsl.Tile{}}))
				} else {
					loop(k, block, func(tile dsl.Int) {
						stage.run(operandsAt{DST: dst, cbs: cbs, tile: tile}, to, lo.Ternary(backwards, block, 0))
					})
				}
				to.PushBack(block)
				if i < len(stages)-1 {
					to.Consume(block)
				}
			}
		}
	}, e.options()...)
	t.drainEach(blocks, link, firstCB+len(all)-1, out.buffer, block)
	return out
}

// run makes one tile of a block. If backFrom is not 0, it counts tiles down from there.
func (s stage) run(at operandsAt, to dsl.CB, backFrom int) {
	if backFrom > 0 {
		at.tile = at.tile.Mul(-1).Add(backFrom - 1)
	}
	at.made = map[*formula]dsl.Tile{}
	switch {
	case s.fluent && backFrom == 0:
		at.Store(to, s.expressed(at))
		return
	case s.fluent:
		at.Acquire().Eval(s.slots[0], s.expressed(at), s.slots[1:]...)
	default:
		at.Acquire()
		s.calls(at, s.slots)
	}
	at.Commit().Wait()
	if backFrom > 0 {
		at.PackAt(s.slots[0], to, at.tile)
	} else {
		at.Pack(s.slots[0], to)
	}
	at.Release()
}
