package main

// The steps of reductions and transposes, and the packer's adder.
func init() {
	family("pool", func(a *asm) {
		a.function("TransposeFace", "func(to, from *[16][16]uint32)", "turns a face's rows into the columns of another.", func() {
			to, from := a.pointer("to"), a.pointer("from")
			for row := 0; row < 16; row += 8 {
				for col := 0; col < 16; col += 4 {
					a.transposeStrip(to.Offset(64*col+4*row), from.Offset(64*row+4*col))
				}
			}
		})
		a.function("PoolMax", "func(results *[16]uint32, face *[16][16]uint32)", "takes the largest of each column into results, as TF32 and by sign and magnitude.", func() {
			results, face := a.pointer("results"), a.pointer("face")
			ordered := func(x Vec) Vec { return a.xor(x, a.shr(a.do(a.VPSRAD, x, imm(31)), 1)) }
			for at := 0; at < 64; at += 32 {
				best := ordered(a.and(a.load(results.Offset(at)), a.dwords(0xffffe000)))
				for row := range 16 {
					best = a.do(a.VPMAXSD, best, ordered(a.load(face.Offset(64*row+at))))
				}
				a.store(results.Offset(at), ordered(best))
			}
		})
		a.packerSum("PackAddF32", 4, a.flushedSum)
		a.packerSum("PackAddBF16", 2, func(x, y Vec) Vec {
			x, y = a.shl(x, 16), a.shl(y, 16)
			swamped := a.choose(a.do(a.VPCMPEQD, a.and(y, a.dwords(magnitudeBits)), a.dwords(exponentBits)), y, a.limited(x, a.dwords(exponentBits)))
			return a.nearestEven(a.choose(a.do(a.VCMPPS, x, x, imm(unordered)), swamped, a.flushedSum(x, y)), 16)
		})
	})
}

const unordered = 3 // the comparison that finds NaN

// transposeStrip turns 8 rows of 4 elements of a face into 4 rows of 8.
func (a *asm) transposeStrip(to, from Mem) {
	var rows [4]Vec
	for i := range rows {
		rows[i] = a.do3(a.VINSERTI128, a.do1(a.VBROADCASTI128, from.Offset(64*i)), from.Offset(64*(i+4)), imm(1))
	}
	for i, interleave := range []func(...Op){a.VPUNPCKLDQ, a.VPUNPCKHDQ} {
		top, bottom := a.do(interleave, rows[0], rows[1]), a.do(interleave, rows[2], rows[3])
		a.store(to.Offset(128*i), a.do(a.VPUNPCKLQDQ, top, bottom))
		a.store(to.Offset(128*i+64), a.do(a.VPUNPCKHQDQ, top, bottom))
	}
}

func (a *asm) packerSum(name string, size int, add func(x, y Vec) Vec) {
	a.eachRunOf(name, "adds them to those that are there, as the packer does.", size, size, func(to, from Mem) {
		sum := func(at int) Vec { return add(a.loadLanes(to.Offset(at), size), a.loadLanes(from.Offset(at), size)) }
		a.storeRun(to, size, sum(0), sum(8*size))
	})
}

// flushedSum is IEEE addition with denormal numbers as signed zeros, and with one NaN.
func (a *asm) flushedSum(x, y Vec) Vec {
	flush := func(v Vec) Vec { return a.or(a.flushed(v), a.and(v, a.dwords(signBit))) }
	sum := a.do(a.VADDPS, flush(x), flush(y))
	return a.choose(a.do(a.VCMPPS, sum, sum, imm(unordered)), a.dwords(exponentBits|hiddenBit>>1), flush(sum))
}

func (a *asm) nearestEven(x Vec, dropped int) Vec {
	return a.shr(a.plus(a.plus(x, a.dwords(1<<(dropped-1)-1)), a.and(a.shr(x, dropped), a.dwords(1))), dropped)
}
