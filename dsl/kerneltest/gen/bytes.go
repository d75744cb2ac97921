package gen

import (
	"encoding/binary"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dsl"
)

// byteShuffle has one kernel work on some scratch memory with transfers of any length and offset, and with loads
// and stores. It waits for a transfer only when the very bytes are needed, so that many are in flight side by side.
func byteShuffle(s *scene) {
	const rows = 3
	s.inDRAM = true
	t, values := s.teamWithin(1, 1, 1), s.numbers(dsl.UInt8, rows*shuffled, false)
	in, _ := s.inputOf(dsl.UInt8, shape{rows, shuffled}, values)
	b := shuffler{scene: s, in: in.RowMajor(), rows: lo.Chunk(lo.Map(values, func(x float64, _ int) byte { return byte(x) }), shuffled)}
	b.fetch(0, 0, byteRange{0, shuffled})
	steps := map[string]func(){"read": b.read, "zero": b.zero, "copy": b.copy, "store": b.store, "save": b.save}
	for range 2 * s.count("steps", 1, 12) {
		steps[s.oneOf("step", "read", "zero", "copy", "store", "save")]()
	}
	b.save()
	out := s.outputOf(dsl.UInt8, shape{len(b.saved) / shuffled, shuffled}, lo.Map(b.saved, func(x byte, _ int) float64 { return float64(x) }), nil).RowMajor()
	scratch := t.Scratch(shuffled)
	t.first(func(k *dsl.Kernel, noc *dsl.NoC) {
		for _, step := range b.steps {
			step(noc, k.Addr(scratch), out)
		}
		noc.Barrier()
	})
}

// shuffled is the size of the scratch memory, and of a row.
const shuffled = 256

type byteRange struct{ start, size int }

func (r byteRange) overlaps(other byteRange) bool {
	return max(r.start, other.start) < min(r.start+r.size, other.start+other.size)
}

// flight is a transfer that no barrier has waited for, with the scratch memory that it reads and writes.
type flight struct {
	isWrite  bool
	from, to byteRange
}

type shuffleStep func(noc *dsl.NoC, scratch dsl.Addr, out dsl.Buffer)

type shuffler struct {
	*scene
	in      dsl.Buffer
	rows    [][]byte
	memory  [shuffled]byte
	saved   []byte
	flights []flight
	steps   []shuffleStep
}

// add appends a step that reads and writes some bytes, after the barriers that this needs and no others.
func (b *shuffler) add(from, to byteRange, step shuffleStep) {
	waitsFor := func(isWrite bool) bool {
		ofKind := func(f flight) bool { return f.isWrite == isWrite }
		needed := slices.ContainsFunc(b.flights, func(f flight) bool {
			return ofKind(f) && (f.to.overlaps(from) || f.to.overlaps(to) || f.from.overlaps(to))
		})
		if needed {
			b.flights = slices.DeleteFunc(b.flights, ofKind)
		}
		return needed
	}
	reads, writes := waitsFor(false), waitsFor(true)
	b.steps = append(b.steps, func(noc *dsl.NoC, scratch dsl.Addr, out dsl.Buffer) {
		if reads {
			noc.ReadBarrier()
		}
		if writes {
			noc.WriteBarrier()
		}
		step(noc, scratch, out)
	})
}

func (b *shuffler) start(f flight, step shuffleStep) {
	b.add(f.from, f.to, step)
	b.flights = append(b.flights, f)
}

// place is some bytes whose start is a multiple of align, and which are no more than most.
func (b *shuffler) place(align, most int) byteRange {
	start := align * b.between("at", 0, shuffled/align-1)
	return byteRange{start, b.between("bytes", 1, min(most, shuffled-start))}
}

// congruent is an offset, for as many bytes, that agrees with theirs modulo align.
func (b *shuffler) congruent(r byteRange, align int) int {
	return r.start%align + align*b.between("from", 0, (shuffled-r.size-r.start%align)/align)
}

func (b *shuffler) read() {
	to := b.place(1, 80)
	b.fetch(b.between("row", 0, len(b.rows)-1), b.congruent(to, b.Chip.Facts().DRAMAlign), to)
}

func (b *shuffler) fetch(row, offset int, to byteRange) {
	copy(b.memory[to.start:], b.rows[row][offset:][:to.size])
	b.start(flight{to: to}, func(noc *dsl.NoC, scratch dsl.Addr, _ dsl.Buffer) {
		noc.Read(noc.PageAddr(b.in, row).Add(offset), scratch.Add(to.start), to.size)
	})
}

func (b *shuffler) zero() {
	to := b.place(chip.L1Align, 48)
	clear(b.memory[to.start:][:to.size])
	b.start(flight{to: to}, func(noc *dsl.NoC, scratch dsl.Addr, _ dsl.Buffer) { noc.Zero(scratch.Add(to.start), to.size) })
}

func (b *shuffler) copy() {
	to := b.place(1, 48)
	from, isWrite := byteRange{b.congruent(to, chip.L1Align), to.size}, b.flag("by-write")
	if from.overlaps(to) {
		return
	}
	copy(b.memory[to.start:], b.memory[from.start:][:from.size])
	b.start(flight{isWrite, from, to}, func(noc *dsl.NoC, scratch dsl.Addr, _ dsl.Buffer) {
		if isWrite {
			noc.Write(scratch.Add(from.start), noc.Here(scratch.Add(to.start)), to.size)
		} else {
			noc.Read(noc.Here(scratch.Add(from.start)), scratch.Add(to.start), to.size)
		}
	})
}

// store loads a number, and stores three times that and one, each at any width.
func (b *shuffler) store() {
	word := func() byteRange {
		size := pick(b.chooser, "word", 4, 2, 1)
		return byteRange{size * b.between("at", 0, shuffled/size-1), size}
	}
	from, to := word(), word()
	var loaded [4]byte
	copy(loaded[:], b.memory[from.start:][:from.size])
	copy(b.memory[to.start:][:to.size], binary.LittleEndian.AppendUint32(nil, 3*binary.LittleEndian.Uint32(loaded[:])+1))
	b.add(from, to, func(_ *dsl.NoC, scratch dsl.Addr, _ dsl.Buffer) {
		load := map[int]func(dsl.Addr) dsl.Int{1: dsl.Addr.Load8, 2: dsl.Addr.Load16, 4: dsl.Addr.Load32}[from.size]
		store := map[int]func(dsl.Addr, dsl.Integer){1: dsl.Addr.Store8, 2: dsl.Addr.Store16, 4: dsl.Addr.Store32}[to.size]
		store(scratch.Add(to.start), load(scratch.Add(from.start)).Mul(3).Add(1))
	})
}

// save appends all the scratch memory to the output, in two pieces.
func (b *shuffler) save() {
	row, cut := len(b.saved)/shuffled, b.between("cut", 1, shuffled-1)
	b.saved = append(b.saved, b.memory[:]...)
	for _, from := range []byteRange{{0, cut}, {cut, shuffled - cut}} {
		b.start(flight{isWrite: true, from: from}, func(noc *dsl.NoC, scratch dsl.Addr, out dsl.Buffer) {
			noc.Write(scratch.Add(from.start), noc.PageAddr(out, row).Add(from.start), from.size)
		})
	}
}
