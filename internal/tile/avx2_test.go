package tile

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/internal/vector"
)

func everyMode() iter.Seq[Mode] {
	return func(yield func(Mode) bool) {
		for i := range 32 {
			arch := []chip.Chip{chip.Wormhole, chip.Blackhole}[i&1]
			if !yield(Mode{Arch: arch, WideDST: i&2 != 0, Half: i&4 != 0, Fidelity: chip.LoFi + chip.Fidelity(i>>3)}) {
				return
			}
		}
	}
}

// awkward fills a tile with numbers round one exponent, among them zeros, ties and numbers of few bits.
func awkward(random *rand.Rand, centre int) *Tile {
	t, spread := new(Tile), []int{1, 4, 16, 40, 300}[random.IntN(5)]
	for i := range t {
		exponent := min(max(centre+random.IntN(2*spread)-spread, 0), 255)
		t[i] = random.Uint32()&(signBit|hiddenBit-1) | uint32(exponent)<<fractionBits
		switch random.IntN(8) {
		case 0:
			t[i] &= signBit
		case 1, 2:
			t[i] &= ^uint32(0) << random.IntN(fractionBits+1)
		case 3:
			t[i] |= (hiddenBit - 1) &^ (1<<random.IntN(fractionBits) - 1)
		}
	}
	return t
}

// sameOnBothPaths runs work with and without package vector.
func sameOnBothPaths(t *testing.T, what string, work func() []uint32) {
	t.Helper()
	if !vector.Enabled {
		t.Skip("this processor has no AVX2")
	}
	fast := work()
	vector.Enabled = false
	defer func() { vector.Enabled = true }()
	for i, want := range work() {
		if fast[i] != want {
			t.Fatalf("%s: word %d is %#08x, but %#08x in plain Go", what, i, fast[i], want)
		}
	}
}

func TestVectorArithmeticIsPlainGos(t *testing.T) {
	random, e := rand.New(rand.NewPCG(1, 2)), new(Engine)
	for e.Mode = range everyMode() {
		for round, centre := range []int{127, 0, 60, 66, 100, 114, 120, 136, 143, 188, 255} {
			a, b, start := awkward(random, centre), awkward(random, centre), awkward(random, []int{centre, 2*centre - 127, 80}[random.IntN(3)])
			e.srcPrecision().cut(a, a[:], 0)
			e.srcPrecision().cut(b, b[:], 0)
			e.Store(start)
			check := func(name string, op func(dst *Tile)) {
				sameOnBothPaths(t, fmt.Sprintf("%s round exponent %d in %+v", name, centre, e.Mode), func() []uint32 {
					dst := *start
					op(&dst)
					return dst[:]
				})
			}
			check("add", func(dst *Tile) { e.AddTiles(dst, a, b, round&1 == 0, false) })
			check("add to", func(dst *Tile) { e.AddTiles(dst, a, b, round&1 == 1, true) })
			check("mul", func(dst *Tile) { e.MulTiles(dst, a, b) })
			check("matmul", func(dst *Tile) { e.MatmulTiles(dst, a, b) })
		}
	}
}

// The value comes from the fault as ttsim models it: a sum of minus one unit is taken for 2^27 units.
func TestWormholesAdderMistakesMinusOne(t *testing.T) {
	for arch, want := range map[chip.Chip]uint32{chip.Wormhole: 0xc1800000, chip.Blackhole: 0xb4000000} {
		e := Engine{Mode: Mode{Arch: arch, WideDST: true, Fidelity: chip.LoFi}}
		sameOnBothPaths(t, arch.String(), func() []uint32 {
			dst := Tile{0xbf800001}
			e.MulTiles(&dst, &Tile{0x3f800000}, &Tile{0x3f800000})
			require.Equal(t, want, dst[0])
			return dst[:]
		})
	}
}

func TestVectorConversionsArePlainGos(t *testing.T) {
	random, e := rand.New(rand.NewPCG(3, 4)), new(Engine)
	for e.Mode = range everyMode() {
		for format := chip.BF16; format <= chip.UInt8; format++ {
			values := awkward(random, []int{0, 103, 113, 127, 143, 255}[random.IntN(6)])
			stored := Page{Format: format, Bytes: make([]byte, format.TileBytes())}
			for i := range stored.Bytes {
				stored.Bytes[i] = byte(random.Uint32())
			}
			reads := map[string]func(*Tile){
				"copy":    func(dst *Tile) { e.Copy(dst, stored) },
				"store":   func(dst *Tile) { *dst = *values; e.Store(dst) },
				"to host": func(dst *Tile) { ToHost(dst[:], stored) },
			}
			writes := map[string]func(Page){
				"pack":      func(page Page) { e.Pack(page, values) },
				"from host": func(page Page) { FromHost(page, values[:]) },
			}
			for name, write := range writes {
				reads[name] = func(dst *Tile) { write(Page{Format: format, Bytes: View[byte](dst[:])[:format.TileBytes()]}) }
			}
			if format == chip.UInt8 {
				reads["matmul"] = func(dst *Tile) { *dst = *values; e.Matmul(dst, stored, stored) }
			}
			for name, work := range reads {
				sameOnBothPaths(t, fmt.Sprintf("%s of %v in %+v", name, format, e.Mode), func() []uint32 {
					dst := new(Tile)
					work(dst)
					return dst[:]
				})
			}
		}
	}
}

func BenchmarkTile(b *testing.B) {
	random, dst := rand.New(rand.NewPCG(5, 6)), new(Tile)
	for _, format := range []chip.Format{chip.BF16, chip.F32, chip.Bfp8, chip.UInt8} {
		e := &Engine{Mode: Mode{Fidelity: chip.HiFi4, WideDST: format == chip.F32}}
		page, out := Page{Format: format, Bytes: make([]byte, format.TileBytes())}, Page{Format: format, Bytes: make([]byte, format.TileBytes())}
		e.Pack(page, awkward(random, 127))
		for _, op := range []struct {
			name string
			run  func()
		}{
			{"copy", func() { e.Copy(dst, page) }}, {"pack", func() { e.Pack(out, dst) }}, {"add", func() { e.Add(dst, page, page) }},
			{"mul", func() { e.Mul(dst, page, page) }}, {"matmul", func() { e.Matmul(dst, page, page) }},
		} {
			b.Run(fmt.Sprint(format, "/", op.name), func(b *testing.B) {
				for b.Loop() {
					op.run()
				}
			})
		}
	}
}
