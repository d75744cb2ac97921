package lanes

import (
	"math"

	"github.com/tilewright/tilewright/internal/vector"
)

// op is a kind of step.
type op struct {
	name string // of its function in tilewright/sfpu.h
	// lane is its meaning. Float arithmetic differs between the chips, and has float instead.
	lane  func(x, y, z uint32) uint32
	float func(unit floatUnit, x, y uint32) uint32
	// avx2 does a tile. An operand is a tile, or [repeat] lanes that are all alike.
	// It returns 0 unless some results of float arithmetic are [unusual], and may be wrong.
	avx2 func(out, x, y, z []uint32) uint32
}

// The fields of a float32.
const (
	signBit      = 1 << 31
	fractionBits = 23
	leastNormal  = 1 << fractionBits
	fractionMask = leastNormal - 1
	infinity     = 0xff << fractionBits
)

var (
	add = op{name: "add", float: floatUnit.add, avx2: vector.LanesAdd}
	sub = op{name: "sub", float: floatUnit.sub, avx2: vector.LanesSub}
	mul = op{name: "mul", float: floatUnit.mul, avx2: vector.LanesMul}

	minimum = op{name: "smaller", avx2: vector.LanesMin, lane: func(x, y, _ uint32) uint32 { return pick(Rank(x) < Rank(y), x, y) }}
	maximum = op{name: "larger", avx2: vector.LanesMax, lane: func(x, y, _ uint32) uint32 { return pick(Rank(x) < Rank(y), y, x) }}

	abs          = op{name: "magnitude", avx2: vector.LanesAbs, lane: func(x, _, _ uint32) uint32 { return x &^ signBit }}
	neg          = op{name: "neg", avx2: vector.LanesNeg, lane: func(x, _, _ uint32) uint32 { return x ^ signBit }}
	withSign     = op{name: "with_sign", avx2: vector.LanesWithSign, lane: func(x, y, _ uint32) uint32 { return x&^signBit | y&signBit }}
	exponent     = op{name: "exponent", avx2: vector.LanesExponent, lane: func(x, _, _ uint32) uint32 { return uint32(exponentOf(x)) }}
	withExponent = op{name: "with_exponent", avx2: vector.LanesWithExponent, lane: func(x, y, _ uint32) uint32 {
		return x&^infinity | y<<fractionBits&infinity
	}}
	toFloat = op{name: "to_float", avx2: vector.LanesToFloat, lane: func(x, _, _ uint32) uint32 {
		return x&signBit | math.Float32bits(float32(x&^signBit))
	}}
	toBF16 = op{name: "to_bf16", avx2: vector.LanesToBF16, lane: func(x, _, _ uint32) uint32 {
		return pick(x&infinity == 0, 0, x&signBit|(min(x&^signBit, infinity)+0x8000)&0xffff0000)
	}}

	addInt = op{name: "add_int", avx2: vector.LanesAddInt, lane: func(x, y, _ uint32) uint32 { return x + y }}
	subInt = op{name: "sub_int", avx2: vector.LanesSubInt, lane: func(x, y, _ uint32) uint32 { return x - y }}
	and    = op{name: "bit_and", avx2: vector.LanesAnd, lane: func(x, y, _ uint32) uint32 { return x & y }}
	or     = op{name: "bit_or", avx2: vector.LanesOr, lane: func(x, y, _ uint32) uint32 { return x | y }}
	xor    = op{name: "bit_xor", avx2: vector.LanesXor, lane: func(x, y, _ uint32) uint32 { return x ^ y }}
	shift  = op{name: "shift", avx2: vector.LanesShift, lane: func(x, y, _ uint32) uint32 { return pick(y < signBit, x<<(y&31), x>>(-y&31)) }}

	ifNegative = op{name: "if_negative", avx2: vector.LanesIfNegative, lane: func(x, y, z uint32) uint32 { return pick(x >= signBit, y, z) }}
	ifZero     = op{name: "if_zero", avx2: vector.LanesIfZero, lane: func(x, y, z uint32) uint32 { return pick(x == 0, y, z) }}
)

func pick(condition bool, yes, no uint32) uint32 {
	if condition {
		return yes
	}
	return no
}

// Rank orders bits as sign and magnitude, which is how the vector unit compares them.
func Rank(x uint32) int32 { return int32(x ^ uint32(int32(x)>>31)>>1) }

func exponentOf(x uint32) int { return int(x & infinity >> fractionBits) }
