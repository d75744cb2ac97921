package main

// The matrix unit's adder, and the elementwise operations that are little more than it.
func init() {
	family("adder", func(a *asm) {
		for _, dst := range dstKinds {
			a.addTiles(dst, "Add", "sets dst to x + y, with y's sign flipped by flip.", false)
			a.addTiles(dst, "AddTo", "adds x + y to dst, with y's sign flipped by flip.", true)
			a.mulPhase(dst)
			a.addTerms(dst)
		}
	})
}

// dstKind is what DST holds.
type dstKind struct {
	name      string
	fraction  int    // bits
	underflow uint32 // the largest exponent that stands for zero
	limit     uint32
}

var dstKinds = []dstKind{{"BF16", 7, 0, exponentBits}, {"F16", 10, halfRebias >> 23, halfMax}, {"F32", 23, 0, exponentBits}}

func (d dstKind) wide() bool { return d.fraction == 23 }

// term is signed units in the top 16 bits of each lane, and their exponent, plus the adder's bias.
type term struct{ units, exponent Op }

// adder holds what stays the same all through a loop.
type adder struct {
	*asm
	dstKind
	bias, rebias, faulty Vec
}

// encodeOffset keeps a result's exponent, which can be from -23 to 389, within nine signed bits.
const encodeOffset = 150

// newAdder reads the parameter faulty: the sum that Wormhole takes for 2^27 times as much.
func (a *asm) newAdder(dst dstKind, bias Vec) adder {
	// A narrow adder's sum has 10 fraction bits. A wide one's has 23, and is doubled before it is converted.
	exponent, rounding := -127-10-encodeOffset, 1<<(23-dst.fraction)>>1
	if dst.wide() {
		exponent = -127 - 24 - encodeOffset
	}
	d := adder{asm: a, dstKind: dst, bias: bias, rebias: a.minus(a.load(a.dwords(uint32(exponent<<23+rounding))), a.shl(bias, 23))}
	if dst.wide() {
		d.faulty = a.spread("faulty")
	}
	return d
}

// rounded takes a number with so many bits beyond 23 to the adder's own precision. A narrow adder rounds twice.
func (d adder) rounded(x Vec, extra int, shift func(...Op)) Vec {
	half := uint32(1) << (extra - 1)
	if !d.wide() {
		half, extra = half+1<<(extra+12), extra+13
	}
	return d.do(shift, d.plus(x, d.dwords(half)), imm(extra))
}

// significandOf has the hidden bit at the top, zero or not.
func (a *asm) significandOf(x Vec) Vec { return a.or(a.shl(x, 8), a.dwords(signBit)) }

// accumulate adds terms to 8 elements of DST.
func (d adder) accumulate(dst Mem, terms ...term) {
	x := d.load(dst)
	exponent := d.exponentOf(x)
	biased := d.plus(exponent, d.bias)
	top := biased
	for _, t := range terms {
		top = d.do(d.VPMAXSD, top, t.exponent)
	}
	sum := d.rounded(d.do(d.VPSRLVD, d.significandOf(x), d.minus(top, biased)), 8, d.VPSRLD)
	sum = d.signedAs(d.zeroUnless(exponent, sum), x)
	for _, t := range terms {
		units := t.units
		if at, inMemory := units.(Mem); inMemory {
			units = d.load(at)
		}
		sum = d.plus(sum, d.rounded(d.do(d.VPSRAVD, units, d.minus(top, t.exponent)), 3, d.VPSRAD))
	}
	if d.wide() {
		sum = d.do(d.VPSLLVD, sum, d.and(d.do(d.VPCMPEQD, sum, d.faulty), d.dwords(27)))
	}
	d.store(dst, d.encode(sum, top))
}

// encode has the processor's conversion to float32 do the normalizing.
func (d adder) encode(sum, top Vec) Vec {
	offset := func(n uint32) Mem { return d.dwords(n - encodeOffset<<23) }
	magnitude := d.do(d.VPABSD, sum)
	integer := magnitude
	if d.wide() { // a bit below the others makes ties round away from zero
		integer = d.minus(d.plus(magnitude, magnitude), d.do(d.VPCMPGTD, magnitude, d.dwords(1<<24-1)))
	}
	x := d.plus(d.do(d.VCVTDQ2PS, integer), d.plus(d.shl(top, 23), d.rebias))
	inRange := d.and(d.do(d.VPCMPGTD, x, offset((d.underflow+1)<<23-1)), magnitude)
	x = d.minus(d.do(d.VPMINSD, x, offset(d.limit)), offset(0))
	if !d.wide() {
		x = d.and(x, d.dwords(^uint32(0)<<(23-d.fraction)))
	}
	return d.zeroUnless(inRange, d.or(x, d.and(sum, d.dwords(signBit))))
}

func (a *asm) eachElement(body func(dst Mem, x, y Vec)) {
	dst, x, y := a.pointer("dst"), a.pointer("x"), a.pointer("y")
	a.repeat(times(128), func() { body(dst, a.load(x), a.load(y)) }, stride{dst, 32}, stride{x, 32}, stride{y, 32})
}

func (a *asm) addTiles(kind dstKind, name, doc string, accumulates bool) {
	a.function(name+kind.name, "func(dst, x, y *[1024]uint32, flip, floor, faulty uint32)", doc+" Floor is a term's least exponent.", func() {
		d, flip, floor := a.newAdder(kind, a.load(a.dwords(0))), a.spread("flip"), a.spread("floor")
		a.eachElement(func(dst Mem, x, y Vec) {
			xExponent, yExponent := a.exponentOf(x), a.exponentOf(y)
			top := a.do(a.VPMAXSD, xExponent, yExponent)
			aligned := func(v, exponent Vec) Vec {
				halves := a.do(a.VPSRLVD, a.significandOf(v), a.minus(top, exponent))
				return a.signedAs(a.zeroUnless(exponent, a.shr(a.plus(halves, a.dwords(1<<20)), 21)), v)
			}
			sum := a.plus(aligned(x, xExponent), aligned(a.xor(y, flip), yExponent))
			switch {
			case accumulates:
				d.accumulate(dst, term{a.shl(sum, 16), a.do(a.VPMAXSD, top, floor)})
			case kind.wide():
				a.store(dst, d.encode(a.shl(sum, 13), top))
			default:
				a.store(dst, d.encode(sum, top))
			}
		})
	})
}

// noExponent stands for the exponent of zero: a sum with it in is less than any other.
const noExponent = 0xfffffc00

func (a *asm) operandExponent(x Vec) Vec {
	exponent := a.exponentOf(x)
	return a.or(exponent, a.and(a.do(a.VPCMPEQD, exponent, a.dwords(0)), a.dwords(noExponent)))
}

// slice is some bits of a significand.
func (a *asm) slice(x Vec, shift, mask Op) Vec {
	return a.and(a.do(a.VPSRLVD, a.or(x, a.dwords(hiddenBit)), shift), mask)
}

func (a *asm) mulPhase(kind dstKind) {
	a.function("Mul"+kind.name, "func(dst, x, y *[1024]uint32, xShift, yShift, yMask, bias, floor, faulty uint32)",
		"adds one phase's products to dst. Bias comes off the sum of two exponents, and floor is the least such sum.", func() {
			xShift, yShift, yMask, floor := a.spread("xShift"), a.spread("yShift"), a.spread("yMask"), a.spread("floor")
			d := a.newAdder(kind, a.spread("bias"))
			underflow := a.plus(d.bias, a.dwords(kind.underflow))
			a.eachElement(func(dst Mem, x, y Vec) {
				exponent := a.plus(a.operandExponent(x), a.operandExponent(y))
				units := a.shl(a.do(a.VPMULLW, a.slice(x, xShift, a.dwords(31)), a.slice(y, yShift, yMask)), 16)
				units = a.and(a.signedAs(a.signedAs(units, x), y), a.do(a.VPCMPGTD, exponent, underflow))
				d.accumulate(dst, term{units, a.do(a.VPMAXSD, exponent, floor)})
			})
		})
}

func (a *asm) addTerms(kind dstKind) {
	a.function("AddTerms"+kind.name, "func(dst *[128]uint32, p, q *[5][128]int32, groups, phase int, bias, faulty uint32)",
		"adds one phase's sums, from two calls of a Products function, to up to 16 groups of 8 elements.", func() {
			dst, p, q, phase := a.pointer("dst"), a.pointer("p"), a.pointer("q"), a.integer("phase")
			a.SHLQ(imm(9), phase)
			d := a.newAdder(kind, a.spread("bias"))
			termAt := func(sums Mem) term { return term{sums.Offset(512).Idx(phase, 1), sums} }
			a.repeat(a.integer("groups"), func() { d.accumulate(dst, termAt(p), termAt(q)) }, stride{dst, 32}, stride{p, 32}, stride{q, 32})
		})
}
