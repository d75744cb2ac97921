package sfpu

import (
	"math"
	"testing"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/internal/tile"
)

// BenchmarkTile times one tile of each function, for tuning. Package bench has the comparisons with ttsim.
func BenchmarkTile(b *testing.B) {
	var in, out tile.Tile
	for i := range in {
		in[i] = math.Float32bits(float32(i+1)/1024) &^ 0xffff
	}
	for _, f := range Functions {
		tiles, scalars := []*tile.Tile{&in, &in, &in}[:f.Inputs], in[:len(f.Scalars)]
		for name, wide := range map[string]bool{"/16": false, "/32": true} {
			b.Run(f.Name+name, func(b *testing.B) {
				for b.Loop() {
					f.Apply(tile.Mode{Arch: chip.Wormhole, WideDST: wide}, &out, tiles, scalars)
				}
			})
		}
	}
}
