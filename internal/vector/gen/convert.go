package main

// Conversions of one element at a time, between formats of any width.
func init() {
	family("convert", func(a *asm) {
		a.conversion("UnpackBF16", "is the unpacker's.", 2, 4, func(x Vec) Vec { return a.flushed(a.shl(x, 16)) })
		a.conversion("UnpackF16", "is the unpacker's.", 2, 4, func(x Vec) Vec {
			value := a.plus(a.and(a.do(a.VPSRAD, a.shl(x, 16), imm(3)), a.dwords(0x8fffe000)), a.dwords(halfRebias))
			return a.zeroUnless(a.and(x, a.dwords(0x7c00)), value)
		})
		a.conversion("Widen16", "extends with zeros.", 2, 4, func(x Vec) Vec { return x })
		a.conversion("Widen8", "extends with zeros.", 1, 4, func(x Vec) Vec { return x })
		a.conversion("DropNaN", "makes NaN infinite.", 4, 4, func(x Vec) Vec { return a.limited(x, a.dwords(exponentBits)) })

		a.conversion("PackBF16", "is the packer's.", 4, 2, func(x Vec) Vec {
			return a.shr(a.flushed(a.plus(a.limited(x, a.dwords(exponentBits)), a.dwords(0x8000))), 16)
		})
		a.conversion("PackF16", "is the packer's, from a 32-bit DST.", 4, 2, a.toHalf)
		a.conversion("PackNarrowF16", "is the packer's, from a 16-bit DST.", 4, 2, func(x Vec) Vec { return a.toHalf(a.flushed(x)) })
		a.conversion("PackNarrowF32", "is the packer's, from a 16-bit DST.", 4, 4, func(x Vec) Vec { return a.flushed(a.limited(x, a.dwords(exponentBits))) })
		a.conversion("PackUInt16", "keeps the low bits.", 4, 2, func(x Vec) Vec { return a.and(x, a.dwords(0xffff)) })
		a.conversion("PackUInt8", "saturates.", 4, 1, func(x Vec) Vec { return x })

		a.conversion("FromHostBF16", "rounds as IEEE 754 does.", 4, 2, func(x Vec) Vec {
			rounded := a.plus(a.plus(x, a.dwords(0x7fff)), a.and(a.shr(x, 16), a.dwords(1)))
			isNaN := a.do(a.VCMPPS, x, x, imm(3))
			return a.shr(a.choose(isNaN, a.or(x, a.dwords(hiddenBit>>1)), rounded), 16)
		})
		a.conversion("ToHostBF16", "is exact.", 2, 4, func(x Vec) Vec { return a.shl(x, 16) })
		a.eachRunOf("FromHostF16", "rounds as IEEE 754 does.", 4, 2, func(to, from Mem) {
			for half := range 2 {
				a.VCVTPS2PH(imm(0), a.load(from.Offset(32*half)), to.Offset(16*half))
			}
		})
		a.eachRunOf("ToHostF16", "is exact.", 2, 4, func(to, from Mem) {
			for half := range 2 {
				a.store(to.Offset(32*half), a.do(a.VCVTPH2PS, from.Offset(16*half)))
			}
		})

		a.function("Cut", "func(to *[1024]uint32, from []byte, mask, least, limit, zeroMask uint32)",
			"masks each number, with its magnitude held to limit. One whose magnitude is under least keeps only zeroMask.", func() {
				to, from := a.pointer("to"), a.pointer("from")
				mask, least, limit, zeroMask := a.spread("mask"), a.spread("least"), a.spread("limit"), a.spread("zeroMask")
				a.repeat(times(128), func() {
					x := a.load(from)
					tooSmall := a.minus(a.and(x, a.dwords(magnitudeBits)), least)
					a.store(to, a.and(a.limited(x, limit), a.choose(tooSmall, zeroMask, mask)))
				}, stride{to, 32}, stride{from, 32})
			})
	})
}

// eachRunOf describes a function of one or more runs of 16 elements, each of so many bytes.
func (a *asm) eachRunOf(name, doc string, fromSize, toSize int, convert func(to, from Mem)) {
	a.function(name, "func(to, from []byte, runs int)", "converts runs of 16 elements. It "+doc, func() {
		to, from := a.pointer("to"), a.pointer("from")
		a.repeat(a.integer("runs"), func() { convert(to, from) }, stride{to, 16 * toSize}, stride{from, 16 * fromSize})
	})
}

// conversion is eachRunOf for a function of elements in 32-bit lanes.
func (a *asm) conversion(name, doc string, fromSize, toSize int, convert func(Vec) Vec) {
	a.eachRunOf(name, doc, fromSize, toSize, func(to, from Mem) {
		a.storeRun(to, toSize, convert(a.loadLanes(from, fromSize)), convert(a.loadLanes(from.Offset(8*fromSize), fromSize)))
	})
}

// loadLanes extends 8 elements of so many bytes with zeros.
func (a *asm) loadLanes(from Mem, size int) Vec {
	switch size {
	case 1:
		return a.do(a.VPMOVZXBD, from)
	case 2:
		return a.do(a.VPMOVZXWD, from)
	}
	return a.load(from)
}

// storeRun saturates 16 signed lanes to unsigned elements of so many bytes.
func (a *asm) storeRun(to Mem, size int, first, second Vec) {
	switch size {
	case 1:
		a.VMOVDQU(a.toBytes(first, second), to)
	case 2:
		a.store(to, a.inOrder(a.do(a.VPACKUSDW, first, second)))
	default:
		a.store(to, first)
		a.store(to.Offset(32), second)
	}
}

// inOrder undoes the interleaving of a pack instruction.
func (a *asm) inOrder(x Vec) Vec { return a.do(a.VPERMQ, x, imm(0xd8)) }

func (a *asm) toBytes(first, second Vec) Op {
	words := a.inOrder(a.do(a.VPACKSSDW, first, second))
	return a.inOrder(a.do(a.VPACKUSWB, words, words)).AsX()
}

func (a *asm) toHalf(x Vec) Vec {
	magnitude := a.and(x, a.dwords(magnitudeBits))
	held := a.do(a.VPMINUD, a.do(a.VPMAXUD, magnitude, a.dwords(halfRebias)), a.dwords(halfMax))
	return a.or(a.shr(a.xor(x, magnitude), 16), a.shr(a.minus(held, a.dwords(halfRebias)), 13))
}
