// Package sfpu is the arithmetic of the vector unit. Its functions differ between Metalium
// releases, so these are the true functions, which the device meets within a stated bound.
package sfpu

import (
	"math"

	"github.com/tilewright/tilewright/internal/tile"
)

// Exp raises e to each element. A narrow DST cuts off the low bits.
func Exp(mode tile.Mode, dst *tile.Tile) {
	for i, x := range dst {
		dst[i] = math.Float32bits(float32(math.Exp(float64(math.Float32frombits(x)))))
		if !mode.WideDST {
			dst[i] &= 0xffff0000
		}
	}
}
