package sfpu

import (
	"sync"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/internal/tile"
)

// Random is a core's source of random numbers. It follows tilewright/sfpu/random.h. The zero value has seed 0.
type Random struct{ Seed, draws uint32 }

// Draw fills a tile with numbers from the float32 from up to, but not including, from + scale.
func (r *Random) Draw(mode tile.Mode, core chip.Core, out *tile.Tile, from, scale uint32) {
	r.draws++
	stream := scramble(scramble(r.Seed) + uint32(core.Y<<8|core.X))
	key := scramble(stream + r.draws*0x9e3779b9)
	hash.Apply(unrounded(mode), out, []*tile.Tile{places()}, []uint32{stream, key})
	spread.Apply(mode, out, []*tile.Tile{out}, []uint32{from, scale})
}

func scramble(x uint32) uint32 {
	x = (x ^ x>>16) * 0x85ebca6b
	x = (x ^ x>>13) * 0xc2b2ae35
	return x ^ x>>16
}

// places numbers the elements as the chip does: 64 for each vector before theirs, and 2 for each lane.
var places = sync.OnceValue(func() *tile.Tile {
	var t tile.Tile
	for i := range t {
		vector, lane := i/64*2+i%2, i%64/2
		t[i] = uint32(64*vector + 2*lane)
	}
	return &t
})

// hash is twelve rounds of Threefry, without its key schedule.
var hash = newRoutine(1, 2, Integers, Integers, func(_ precision, place, stream, key value) value {
	x, y := place.AddInt(stream), key
	for _, by := range []int32{13, 15, 26, 6, 17, 29, 16, 24, 13, 15, 26, 6} {
		x = x.AddInt(y)
		y = y.Shift(integer(by)).Or(y.Shift(integer(by - 32))).Xor(x)
	}
	return y
})

var spread = newRoutine(1, 2, Integers, Floats, func(p precision, random, from, scale value) value {
	number := random.Shift(integer(-8)).ToFloat().Mul(float(0x1p-24)).Mul(scale).Add(from)
	if !p.wide {
		number = number.ToBF16()
	}
	return plain(number.Sub(from.Add(scale))).IfNegative(number, from)
})
