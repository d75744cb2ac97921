package sfpu

import (
	"sync"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/internal/lanes"
	"github.com/tilewright/tilewright/internal/tile"
)

type value = lanes.Value

// precision is the DST that code is made for. A 16-bit one gets shorter code, which takes NaN for an infinity.
type precision struct{ wide bool }

// body is what a routine does in each lane. Its arguments are the tiles and then the scalars.
type body func(p precision, x, y, z value) value

// Routine is the one source of a function's C++ and of its simulation.
type Routine struct {
	Reads, Writes  Kind
	tiles, scalars int
	body           body

	codes  [storages]func() *lanes.Code
	tables map[chip.Chip]func() *bf16Table // if it has one float argument
}

// storage is how DST holds floats.
type storage uint8

const (
	inF32 storage = iota
	inBF16
	inF16
	storages
)

func storageOf(mode tile.Mode) storage {
	if mode.WideDST {
		return inF32
	}
	return lo.Ternary(mode.Half, inF16, inBF16)
}

func newRoutine(tiles, scalars int, reads, writes Kind, body body) *Routine {
	r := &Routine{Reads: reads, Writes: writes, tiles: tiles, scalars: scalars, body: body}
	for s := range storages {
		r.codes[s] = sync.OnceValue(func() *lanes.Code { return r.program(s == inF32, s.store(writes)).Compile() })
	}
	if tiles == 1 && scalars == 0 && reads == Floats && writes == Floats {
		r.tables = map[chip.Chip]func() *bf16Table{}
		for _, arch := range []chip.Chip{chip.Wormhole, chip.Blackhole} {
			r.tables[arch] = sync.OnceValue(func() *bf16Table { return tabulate(r.codes[inBF16](), arch) })
		}
	}
	return r
}

// store follows store_float and store_int in tilewright/sfpu.h.
func (s storage) store(kind Kind) func(value) value {
	switch {
	case s == inF32 || kind == Anything:
		return unchanged
	case kind.IsInteger():
		return bits(0xffff).And
	case s == inBF16:
		return value.ToBF16
	}
	return halfRounding.AddInt
}

// Program is the routine for a DST of 32 or 16 bits, up to where it stores its result.
func (r *Routine) Program(wideDST bool) *lanes.Program { return r.program(wideDST, unchanged) }

func (r *Routine) program(wide bool, store func(value) value) *lanes.Program {
	return lanes.Build(r.tiles, r.scalars, func(args []value) value {
		var all [3]value
		copy(all[:], args)
		return store(r.body(precision{wide}, all[0], all[1], all[2]))
	})
}

// Apply sets out, which may be one of the tiles, to what the chip would store there.
func (r *Routine) Apply(mode tile.Mode, out *tile.Tile, tiles []*tile.Tile, scalars []uint32) {
	const stepsPerLookUp = 6 // that take as long
	s := storageOf(mode)
	code := r.codes[s]()
	if s == inBF16 && r.tables != nil && code.Len() > stepsPerLookUp {
		r.tables[mode.Arch]().lookUp(out, tiles[0])
		return
	}
	code.Run(mode.Arch, out, tiles, scalars)
	if s == inF16 && r.Writes == Floats {
		mode.Store(out)
	}
}

// bf16Table is the result for each bf16.
type bf16Table [1 << 16]uint16

func tabulate(code *lanes.Code, arch chip.Chip) *bf16Table {
	var table bf16Table
	var t tile.Tile
	for first := 0; first < len(table); first += len(t) {
		for i := range t {
			t[i] = uint32(first+i) << 16
		}
		code.Run(arch, &t, []*tile.Tile{&t}, nil)
		for i, result := range t {
			table[first+i] = uint16(result >> 16)
		}
	}
	return &table
}

func (table *bf16Table) lookUp(out, in *tile.Tile) {
	for i := range in {
		out[i] = uint32(table[in[i]>>16]) << 16
	}
}
