package main

// What every family does to 32-bit lanes.

// The fields of a float32.
const (
	signBit       = 1 << 31
	magnitudeBits = signBit - 1
	exponentBits  = 0xff << 23 // also infinity
	hiddenBit     = 1 << 23
	halfRebias    = 112 << 23 // from an f16's exponent field to a float32's
	halfMax       = halfRebias + 0x7fff<<13
)

func (a *asm) plus(x, y Op) Vec      { return a.do(a.VPADDD, x, y) }
func (a *asm) minus(x, y Op) Vec     { return a.do(a.VPSUBD, x, y) }
func (a *asm) shl(x Op, n int) Vec   { return a.do(a.VPSLLD, x, imm(n)) }
func (a *asm) shr(x Op, n int) Vec   { return a.do(a.VPSRLD, x, imm(n)) }
func (a *asm) exponentOf(x Op) Vec   { return a.shr(a.plus(x, x), 24) }
func (a *asm) signedAs(x, by Op) Vec { return a.do2(a.VPSIGND, x, by) }

// zeroUnless clears x where the condition is zero. The condition must not be negative.
func (a *asm) zeroUnless(condition, x Op) Vec { return a.signedAs(x, condition) }

func (a *asm) flushed(x Vec) Vec { return a.zeroUnless(a.and(x, a.dwords(exponentBits)), x) }

func (a *asm) limited(x Vec, limit Op) Vec {
	magnitude := a.and(x, a.dwords(magnitudeBits))
	return a.or(a.xor(x, magnitude), a.do(a.VPMINUD, magnitude, limit))
}
