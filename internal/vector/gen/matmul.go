package main

import "fmt"

// The matrix unit's multipliers. A product of two slices has 12 bits and a sum of 8 has 15, so both fit 16-bit lanes.
// The phases share the work on exponents.
func init() {
	family("matmul", func(a *asm) {
		a.sliceRight()
		a.sliceLeft()
		for phases := 1; phases <= 4; phases++ {
			a.products(phases)
		}
		a.matmulIntegers()
	})
}

// The four vectors that some operands are sliced into, by offset.
const (
	exponentPart = 32 * iota
	signPart
	highPart
	lowPart
	slicedBytes
)

func (a *asm) sliceRight() {
	a.function("SliceRight", "func(sliced *[64][4][16]int16, src *[1024]uint32)", "takes SrcA apart, a face's row at a time.", func() {
		sliced, src := a.pointer("sliced"), a.pointer("src")
		a.repeat(times(64), func() {
			first, second := a.load(src), a.load(src.Offset(32))
			// Products widens its sums in the order that undoes this pack's.
			part := func(offset int, of func(Vec) Vec) {
				a.store(sliced.Offset(offset), a.do(a.VPACKSSDW, of(first), of(second)))
			}
			part(exponentPart, a.operandExponent)
			part(signPart, func(x Vec) Vec { return a.or(a.do(a.VPSRAD, x, imm(31)), a.dwords(1)) })
			// Four times over, for the sake of the rounding shift in Products.
			part(highPart, func(x Vec) Vec { return a.sliceOrZero(x, 19-2, 31<<2) })
			part(lowPart, func(x Vec) Vec { return a.sliceOrZero(x, 14-2, 31<<2) })
		}, stride{sliced, slicedBytes}, stride{src, 64})
	})
}

func (a *asm) sliceLeft() {
	a.function("SliceLeft", "func(sliced *[128][4][16]int16, src *[1024]uint32, groups int)", "takes so many groups of 8 elements of SrcB apart, each twice over.", func() {
		sliced, src := a.pointer("sliced"), a.pointer("src")
		a.repeat(a.integer("groups"), func() {
			x := a.load(src)
			part := func(offset int, v Vec) {
				a.store(sliced.Offset(offset), a.do3(a.VPBLENDW, v, a.shl(v, 16), imm(0xaa)))
			}
			part(exponentPart, a.operandExponent(x))
			part(signPart, a.shr(a.and(x, a.dwords(signBit)), 16))
			part(highPart, a.sliceOrZero(x, 17, 127))
			part(lowPart, a.sliceOrZero(x, 10, 15<<3))
		}, stride{sliced, slicedBytes}, stride{src, 32})
	})
}

func (a *asm) sliceOrZero(x Vec, shift, mask uint32) Vec {
	return a.zeroUnless(a.exponentOf(x), a.slice(x, a.dwords(shift), a.dwords(mask)))
}

func (a *asm) products(phases int) {
	a.function(fmt.Sprint("Products", phases), "func(sums *[5][128]int32, right, left *[4][16]int16, rows int, floor, underflow uint32)",
		"sums a group of 8 products for each element of up to 8 rows of a face: the largest exponent, at least floor, and then each phase's units. "+
			"A sum whose exponent, less its phase's drop, is at most underflow is zero.", func() {
			sums, right, left := a.pointer("sums"), a.pointer("right"), a.pointer("left")
			floor, underflow := a.spreadWords("floor"), a.spreadWords("underflow")
			fromRight := func(k, part int) Mem { return right.Offset(k*slicedBytes + part) }
			fromLeft := func(k, part int) Vec { return a.do(a.VPBROADCASTD, left.Offset(4*k+part)) }
			exponent := func(k int) Vec { return a.do(a.VPADDW, fromLeft(k, exponentPart), fromRight(k, exponentPart)) }
			zero := a.load(a.dwords(0))
			a.repeat(a.integer("rows"), func() {
				top := floor
				for k := range 8 {
					top = a.do(a.VPMAXSW, top, exponent(k))
				}
				vanishing := a.do(a.VPSUBW, top, a.words(13)) // a product this far down rounds to zero
				units := make([]Vec, phases)
				for k := range 8 {
					scale := a.powerOfTwo(a.do(a.VPSUBUSW, exponent(k), vanishing))
					sign := a.xor(fromLeft(k, signPart), fromRight(k, signPart))
					var y Vec
					for phase := range phases {
						if phase&1 == 0 {
							y = fromLeft(k, highPart+phase/2*32)
						}
						product := a.do(a.VPMULLW, y, fromRight(k, highPart+phase&1*32))
						product = a.do2(a.VPSIGNW, a.do(a.VPMULHRSW, product, scale), sign)
						if k > 0 {
							product = a.do(a.VPADDW, units[phase], product)
						}
						units[phase] = product
					}
				}
				a.store(sums, a.do(a.VPUNPCKLWD, top, zero))
				a.store(sums.Offset(32), a.do(a.VPUNPCKHWD, top, zero))
				margin := a.do(a.VPSUBW, top, underflow)
				for phase, sum := range units {
					sum = a.and(sum, a.do(a.VPCMPGTW, margin, a.words(uint16(phase&1*5+phase/2*7))))
					a.store(sums.Offset(512*(phase+1)), a.do(a.VPUNPCKLWD, zero, sum))
					a.store(sums.Offset(512*(phase+1)+32), a.do(a.VPUNPCKHWD, zero, sum))
				}
			}, stride{sums, 64}, stride{left, 2 * slicedBytes})
		})
}

func (a *asm) spreadWords(name string) Vec {
	x := a.spread(name)
	return a.or(x, a.shl(x, 16))
}

// powerOfTwo looks up each byte of 2^n, for 16-bit lanes from 0 to 15.
func (a *asm) powerOfTwo(n Vec) Vec {
	twice := a.do(a.VPSHUFB, n, a.table(0x02020000, 0x06060404, 0x0a0a0808, 0x0e0e0c0c, 0x02020000, 0x06060404, 0x0a0a0808, 0x0e0e0c0c))
	powers := a.load(a.table(0x08040201, 0x80402010, 0, 0, 0x08040201, 0x80402010, 0, 0))
	return a.do(a.VPSHUFB, powers, a.xor(twice, a.words(0x0800)))
}

func (a *asm) matmulIntegers() {
	a.function("MatmulIntegers", "func(sums, left, right *[256]uint32)", "adds the product of two faces of 15-bit integers to sums.", func() {
		sums, left, right := a.pointer("sums"), a.pointer("left"), a.pointer("right")
		a.repeat(times(16), func() {
			row := [2]Vec{a.load(sums), a.load(sums.Offset(32))}
			for k := range 16 {
				x := a.do(a.VPBROADCASTD, left.Offset(4*k))
				for half := range row {
					row[half] = a.plus(row[half], a.do(a.VPMADDWD, x, right.Offset(64*k+32*half)))
				}
			}
			a.storeRun(sums, 4, row[0], row[1])
		}, stride{sums, 64}, stride{left, 64})
	})
}
