package tile

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/tilewright/tilewright/chip"
)

func TestVectorPoolingIsPlainGos(t *testing.T) {
	random, e := rand.New(rand.NewPCG(3, 4)), new(Engine)
	asPage := func(t *Tile, format chip.Format) Page {
		return Page{Format: format, Bytes: View[byte](t[:])[:format.TileBytes()]}
	}
	ones := Tile{}
	for i := range ones {
		ones[i] = one
	}
	for e.Mode = range everyMode() {
		for _, centre := range []int{127, 0, 66, 114, 143, 255} {
			a, b, start := awkward(random, centre), awkward(random, 127), awkward(random, centre)
			e.Store(start)
			check := func(name string, op func(dst *Tile)) {
				sameOnBothPaths(t, fmt.Sprintf("%s round exponent %d in %+v", name, centre, e.Mode), func() []uint32 {
					dst := *start
					op(&dst)
					return dst[:]
				})
			}
			for grain := chip.PerRow; grain <= chip.PerTile; grain++ {
				check("sum", func(dst *Tile) {
					e.Reduce(dst, false, Reduction{Grain: grain}, asPage(a, chip.F32), asPage(b, chip.F32))
				})
				check("max", func(dst *Tile) {
					e.Reduce(dst, false, Reduction{grain, true}, asPage(a, chip.F32), asPage(&ones, chip.F32))
				})
			}
			check("transpose", func(dst *Tile) { e.Transpose(dst, asPage(a, chip.F32)) })
			for _, format := range []chip.Format{chip.F32, chip.BF16, chip.F16} {
				check("pack and add", func(dst *Tile) { e.PackAdding(asPage(dst, format), a) })
			}
			for _, format := range []chip.Format{chip.BF16, chip.UInt8} {
				rows := Page{Format: format, Bytes: View[byte](a[:])}
				check("tilize", func(dst *Tile) { e.Tilize(dst, rows, 2, 1) })
				check("untilize", func(dst *Tile) { e.Untilize(Page{Format: format, Bytes: View[byte](dst[:])}, a, 2, 1) })
			}
		}
	}
}
