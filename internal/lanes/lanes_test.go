package lanes

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/internal/tile"
)

var allOps = []*op{
	&add, &sub, &mul, &minimum, &maximum, &abs, &neg, &withSign, &exponent, &withExponent, &toFloat, &toBF16,
	&addInt, &subInt, &and, &or, &xor, &shift, &ifNegative, &ifZero,
}

// edgy is a tile of numbers whose sums and products often cancel, overflow or only just underflow.
func edgy(random *rand.Rand) *tile.Tile {
	exponents, fractions := []uint32{0, 0, 1, 2, 63, 64, 125, 126, 127, 128, 254, 255}, []uint32{0, 0, 1, 31, 0x400000, 0x7fffff, 0x7ffffe}
	var t tile.Tile
	for i := range t {
		t[i] = random.Uint32()
		if random.IntN(4) > 0 {
			t[i] = t[i]&signBit | exponents[random.IntN(len(exponents))]<<fractionBits | fractions[random.IntN(len(fractions))]
		}
	}
	return &t
}

func TestEachOpKeepsToItsDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, o := range allOps {
		code := Build(2, 1, func(args []Value) Value { return apply(o, args...) }).Compile()
		for _, arch := range []chip.Chip{chip.Wormhole, chip.Blackhole} {
			for range 8 {
				x, y, z := edgy(random), edgy(random), random.Uint32()
				var want, got tile.Tile
				for i := range want {
					if o.float != nil {
						want[i] = o.float(floatUnit{arch == chip.Wormhole}, x[i], y[i])
					} else {
						want[i] = o.lane(x[i], y[i], z)
					}
				}
				code.Run(arch, &got, []*tile.Tile{x, y}, []uint32{z})
				require.Equal(t, want, got, "%s on %v", o.name, arch)
			}
		}
	}
}

func TestCppKeepsTheOrderOfSteps(t *testing.T) {
	p := Build(1, 1, func(args []Value) Value {
		square, early := args[0].Mul(args[0]), args[0].Abs()
		return square.Add(square).Sub(Float(2)).Max(early).And(Bits(0xffff0000)).Shift(Int(-3)).Xor(args[1])
	})
	lines, result := p.Cpp([]string{"x", "s"})
	require.Equal(t, []string{"V v0 = mul(x, x);", "V v1 = magnitude(x);"}, lines)
	require.Equal(t, "bit_xor(shift(bit_and(larger(sub(add(v0, v0), 2.0f), v1), 0xffff0000), -3), s)", result)
}
