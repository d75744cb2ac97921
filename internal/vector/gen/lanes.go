package main

import "github.com/mmcloughlin/avo/operand"

// The steps of the vector unit's programs, each over a whole tile. Package lanes defines them.
func init() {
	family("lanes", func(a *asm) {
		const (
			sign     = 1 << 31
			infinity = 0xff << 23
		)
		a.floatStep("Add", true, func(x, y Op) Vec { return a.do(a.VADDPS, x, y) })
		a.floatStep("Sub", true, func(x, y Op) Vec { return a.do(a.VSUBPS, x, y) })
		a.floatStep("Mul", false, func(x, y Op) Vec { return a.do(a.VMULPS, x, y) })

		// As two's complement, two negative numbers are the other way round.
		ordered := func(ifBothNegative, otherwise func(...Op)) func(v []Vec) Vec {
			return func(v []Vec) Vec {
				return a.choose(a.and(v[0], v[1]), a.do(ifBothNegative, v[0], v[1]), a.do(otherwise, v[0], v[1]))
			}
		}
		a.laneStep("Min", 2, ordered(a.VPMAXSD, a.VPMINSD))
		a.laneStep("Max", 2, ordered(a.VPMINSD, a.VPMAXSD))

		magnitude := func(x Op) Vec { return a.and(x, a.dwords(sign-1)) }
		signOf := func(x Op) Vec { return a.and(x, a.dwords(sign)) }
		isZero := func(x Op) Vec { return a.do(a.VPCMPEQD, x, a.dwords(0)) }
		a.laneStep("Abs", 1, func(v []Vec) Vec { return magnitude(v[0]) })
		a.laneStep("Neg", 1, func(v []Vec) Vec { return a.xor(v[0], a.dwords(sign)) })
		a.laneStep("WithSign", 2, func(v []Vec) Vec { return a.or(magnitude(v[0]), signOf(v[1])) })
		a.laneStep("Exponent", 1, func(v []Vec) Vec { return a.do(a.VPSRLD, magnitude(v[0]), imm(23)) })
		a.laneStep("WithExponent", 2, func(v []Vec) Vec {
			return a.or(a.and(v[0], a.dwords(^uint32(infinity))), magnitude(a.do(a.VPSLLD, v[1], imm(23))))
		})
		a.laneStep("ToFloat", 1, func(v []Vec) Vec { return a.or(a.do(a.VCVTDQ2PS, magnitude(v[0])), signOf(v[0])) })
		a.laneStep("ToBF16", 1, func(v []Vec) Vec {
			rounded := a.do(a.VPADDD, a.do(a.VPMINUD, magnitude(v[0]), a.dwords(infinity)), a.dwords(0x8000))
			return a.unless(isZero(a.and(v[0], a.dwords(infinity))), a.or(a.and(rounded, a.dwords(0xffff0000)), signOf(v[0])))
		})

		a.laneStep("AddInt", 2, func(v []Vec) Vec { return a.do(a.VPADDD, v[0], v[1]) })
		a.laneStep("SubInt", 2, func(v []Vec) Vec { return a.do(a.VPSUBD, v[0], v[1]) })
		a.laneStep("And", 2, func(v []Vec) Vec { return a.and(v[0], v[1]) })
		a.laneStep("Or", 2, func(v []Vec) Vec { return a.or(v[0], v[1]) })
		a.laneStep("Xor", 2, func(v []Vec) Vec { return a.xor(v[0], v[1]) })
		a.laneStep("Shift", 2, func(v []Vec) Vec {
			count := a.and(a.do(a.VPABSD, v[1]), a.dwords(31))
			return a.choose(v[1], a.do(a.VPSRLVD, v[0], count), a.do(a.VPSLLVD, v[0], count))
		})
		a.laneStep("IfNegative", 3, func(v []Vec) Vec { return a.choose(v[0], v[1], v[2]) })
		a.laneStep("IfZero", 3, func(v []Vec) Vec { return a.choose(isZero(v[0]), v[1], v[2]) })
		a.order()
	})
}

func (a *asm) order() {
	a.function("LanesOrder", "func(high, low, highIndices, lowIndices *uint32, lines int)",
		"swaps values and indices where high is less than low as sign and magnitude, in so many lines of 16.", func() {
			high, low := a.pointer("high"), a.pointer("low")
			highIndices, lowIndices := a.pointer("highIndices"), a.pointer("lowIndices")
			rank := func(from Mem) Vec {
				x := a.load(from)
				return a.xor(x, a.do(a.VPSRLD, a.do(a.VPSRAD, x, imm(31)), imm(1)))
			}
			a.repeat(a.integer("lines"), func() {
				for _, at := range []int{0, 32} {
					less := a.do(a.VPCMPGTD, rank(low.Offset(at)), rank(high.Offset(at)))
					for _, pair := range [][2]Mem{{high, low}, {highIndices, lowIndices}} {
						x, y := a.load(pair[0].Offset(at)), a.load(pair[1].Offset(at))
						a.store(pair[0].Offset(at), a.choose(less, y, x))
						a.store(pair[1].Offset(at), a.choose(less, x, y))
					}
				}
			}, stride{high, 64}, stride{low, 64}, stride{highIndices, 64}, stride{lowIndices, 64})
		})
}

const laneSignature = "func(out, x, y, z []uint32) uint32"

func (a *asm) laneStep(name string, operands int, compute func(v []Vec) Vec) {
	a.function("Lanes"+name, laneSignature, "is lanes."+name+" over a tile. It returns 0.", func() {
		a.eachLane(operands, compute)
		zero := a.GP32()
		a.XORL(zero, zero)
		a.Store(zero, a.ReturnIndex(0))
	})
}

// floatStep is IEEE arithmetic on operands whose denormal numbers count as zero.
// A zero result is positive, unless the step is a sum and z has its sign bit set.
func (a *asm) floatStep(name string, isSum bool, compute func(x, y Op) Vec) {
	const denormalsAreZero = 1 << 6
	a.function("Lanes"+name, laneSignature, "is lanes."+name+" over a tile. It returns 0 unless a result is NaN or at the edge of underflow.", func() {
		saved, changed, control := a.AllocLocal(4), a.AllocLocal(4), a.GP32()
		a.VSTMXCSR(saved)
		a.MOVL(saved, control)
		a.ORL(operand.U32(denormalsAreZero), control)
		a.MOVL(control, changed)
		a.VLDMXCSR(changed)

		// Twice a result's bits has no sign. Less one, zero becomes the largest.
		allOnes, minusZero := a.load(a.dwords(^uint32(0))), a.load(a.dwords(1<<31))
		largest, least := a.load(a.dwords(0)), a.load(a.dwords(^uint32(0)))
		if isSum {
			a.VPANDN(minusZero, a.load(a.pointer("z")), minusZero)
		}
		a.eachLane(2, func(v []Vec) Vec {
			result := compute(v[0], v[1])
			twice := a.do(a.VPADDD, result, result)
			a.VPMAXUD(twice, largest, largest)
			a.VPMINUD(a.do(a.VPADDD, twice, allOnes), least, least)
			return a.unless(a.do(a.VPCMPEQD, result, minusZero), result)
		})
		a.VLDMXCSR(saved)

		noNaN := a.do(a.VPCMPEQD, a.do(a.VPMINUD, largest, a.dwords(0xff<<24)), largest)
		noneTiny := a.do(a.VPCMPEQD, a.do(a.VPMAXUD, least, a.dwords(1<<24)), least)
		a.VMOVMSKPS(a.unless(a.and(noNaN, noneTiny), allOnes), control)
		a.Store(control, a.ReturnIndex(0))
	})
}

// eachLane fills out, 32 lanes a pass. An operand of 1,024 lanes moves on with it; one of 32 stays.
func (a *asm) eachLane(operands int, compute func(v []Vec) Vec) {
	const passBytes = 128
	out := a.pointer("out")
	from, steps := make([]Mem, operands), make([]Op, operands)
	for i, name := range []string{"x", "y", "z"}[:operands] {
		from[i], steps[i] = a.pointer(name), a.Load(a.Param(name).Len(), a.GP64())
		a.SHRQ(imm(3), steps[i])
		a.ANDQ(operand.U32(passBytes), steps[i])
	}
	a.repeat(times(32), func() {
		for at := 0; at < passBytes; at += 32 {
			v := make([]Vec, operands)
			for i := range v {
				v[i] = a.load(from[i].Offset(at))
			}
			a.store(out.Offset(at), compute(v))
		}
		for i := range from {
			a.ADDQ(steps[i], from[i].Base)
		}
	}, stride{out, passBytes})
}
