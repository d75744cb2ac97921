package main

import "fmt"

// The block formats: 64 exponents, and then a code of 8 or 4 bits for each element.
func init() {
	family("blocks", func(a *asm) {
		for _, bits := range []int{8, 4} {
			a.eachBlock(fmt.Sprint("DecodeBfp", bits), "gives the value of each code.", bits, func(values, exponent, codes Mem) {
				a.decodeBlock(values, exponent, codes, bits)
			})
			a.eachBlock(fmt.Sprint("PackBfp", bits), "encodes as the packer does.", bits, func(values, exponent, codes Mem) {
				a.encodeBlock(values, exponent, codes, bits, func(x Vec) Vec {
					return a.and(a.plus(a.limited(x, a.dwords(exponentBits)), a.dwords(0x10000)), a.dwords(0xfffe0000))
				}, func(significand, distance Vec) Vec {
					halves := a.do(a.VPSRLVD, a.shr(significand, 16), distance)
					return a.shr(a.plus(halves, a.dwords(1)), 1)
				})
			})
			a.eachBlock(fmt.Sprint("FromHostBfp", bits), "encodes to nearest, ties to even.", bits, func(values, exponent, codes Mem) {
				a.encodeBlock(values, exponent, codes, bits, func(x Vec) Vec { return x }, func(significand, distance Vec) Vec {
					scale := a.shl(a.minus(a.load(a.dwords(uint32(127-25+bits))), a.do(a.VPMINUD, distance, a.dwords(32))), 23)
					return a.shl(a.do(a.VCVTPS2DQ, a.do(a.VMULPS, a.do(a.VCVTDQ2PS, significand), scale)), 8-bits)
				})
			})
		}
	})
}

func (a *asm) eachBlock(name, doc string, bits int, convert func(values, exponent, codes Mem)) {
	a.function(name, "func(tile *[1024]uint32, page []byte)", doc, func() {
		values, exponent, codes := a.pointer("tile"), a.pointer("page"), a.pointer("page").Offset(64)
		a.repeat(times(64), func() { convert(values, exponent, codes) }, stride{values, 64}, stride{exponent, 1}, stride{codes, 2 * bits})
	})
}

func (a *asm) decodeBlock(values, exponent, codes Mem, bits int) {
	// The byte's low bit also lands in the sign bit, which is dropped below.
	scale := a.minus(a.shl(a.do(a.VPBROADCASTB, exponent), 23), a.dwords((127+6)<<23))
	for half := range 2 {
		var code Vec
		if at := codes.Offset(half * bits); bits == 8 {
			code = a.loadLanes(at, 1)
		} else {
			code = a.and(a.shl(a.do(a.VPSRLVD, a.do(a.VPBROADCASTD, at), a.table(0, 4, 8, 12, 16, 20, 24, 28)), 4), a.dwords(0xf0))
		}
		magnitude := a.and(code, a.dwords(0x7f))
		value := a.and(a.plus(a.do(a.VCVTDQ2PS, magnitude), scale), a.dwords(magnitudeBits))
		value = a.choose(a.minus(magnitude, a.dwords(1)), a.dwords(exponentBits), value)
		a.store(values.Offset(32*half), a.zeroUnless(code, a.or(value, a.shl(a.xor(code, magnitude), 24))))
	}
}

// encodeBlock has scale make an 8-bit code's magnitude from a 24-bit significand and its distance below the shared exponent.
func (a *asm) encodeBlock(values, exponent, codes Mem, bits int, prepare func(Vec) Vec, scale func(significand, distance Vec) Vec) {
	var x, exponents, code [2]Vec
	for half := range 2 {
		x[half] = prepare(a.load(values.Offset(32 * half)))
		exponents[half] = a.exponentOf(x[half])
	}
	shared := a.do(a.VPMAXUD, exponents[0], exponents[1])
	shared = a.do(a.VPMAXUD, shared, a.do(a.VPERMQ, shared, imm(0x4e)))
	shared = a.do(a.VPMAXUD, shared, a.do(a.VPSHUFD, shared, imm(0x4e)))
	shared = a.do(a.VPMAXUD, shared, a.do(a.VPSHUFD, shared, imm(0xb1)))
	a.VPEXTRB(imm(0), shared.AsX(), exponent)
	for half := range 2 {
		significand := a.zeroUnless(exponents[half], a.or(a.and(x[half], a.dwords(hiddenBit-1)), a.dwords(hiddenBit)))
		magnitude := a.shr(a.do(a.VPMINUD, scale(significand, a.minus(shared, exponents[half])), a.dwords(0x7f)), 8-bits)
		code[half] = a.zeroUnless(magnitude, a.or(magnitude, a.shl(a.shr(x[half], 31), bits-1)))
	}
	bytes := a.toBytes(code[0], code[1])
	if bits == 8 {
		a.VMOVDQU(bytes, codes)
		return
	}
	a.VPMADDUBSW(a.words(0x1001), bytes, bytes)
	a.VPACKUSWB(bytes, bytes, bytes)
	a.VMOVQ(bytes, codes)
}
