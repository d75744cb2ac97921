package tile

import "github.com/tilewright/tilewright/chip"

// A product is made in phases, each of one slice of both significands: SrcA's top 5 bits or its next 5, and SrcB's
// top 7 bits or its last 4. The phases lie side by side in the four 16-bit lanes of one integer, so one multiplication does them all.

const (
	groupSize  = 8 // products that are aligned and summed together
	laneBits   = 16
	everyLane  = 0x0001_0001_0001_0001
	noExponent = -1024 // of zero, and so of any product with it
)

// factor is an operand taken apart.
type factor struct {
	slices   uint64
	exponent int32
	sign     uint32
}

func factorOf(x uint32, slices int64) factor {
	if exponentOf(x) == 0 {
		return factor{exponent: noExponent}
	}
	return factor{uint64(slices), exponentOf(x), x >> 31}
}

func factorA(x uint32) factor {
	n := int64(significand(x, termPoint))
	return factorOf(x, n>>6|n>>1&31<<laneBits)
}

func factorB(x uint32) factor {
	n := int64(significand(x, termPoint))
	return factorOf(x, n>>4|n&15<<3<<(2*laneBits))
}

// phaseDrop is how many bits below the operands' own product a phase's product lies.
func phaseDrop(phase chip.Fidelity) int32 { return int32(phase&1*5 + phase>>1*7) }

// sumOfProducts gives each phase's term: the products are aligned to the largest, ties away from zero, and added.
// A sum whose exponent underflows is dropped.
func (a *adder) sumOfProducts(terms *[chip.HiFi4]term, xs, ys []factor) {
	top := a.floor + exponentBias
	ys = ys[:len(xs)]
	for i := range xs {
		top = max(top, xs[i].exponent+ys[i].exponent)
	}
	var sum, negatives uint64
	for i := range xs {
		x, y := &xs[i], &ys[i]
		shift := min(uint32(top-x.exponent-y.exponent), 14) // by which every product has vanished
		aligned := (x.slices*y.slices + 1<<shift>>1*everyLane) >> shift & (0xffff >> shift * everyLane)
		sum, negatives = sum+aligned, negatives+aligned&-uint64(x.sign^y.sign)
	}
	for phase := range a.phases {
		terms[phase] = term{int32(uint16(sum)) - 2*int32(uint16(negatives)), top - exponentBias - phaseDrop(phase)}
		if terms[phase].exponent <= a.underflow {
			terms[phase] = term{}
		}
		sum, negatives = sum>>laneBits, negatives>>laneBits
	}
}

// addProducts adds up to a tile's side of products to a value of DST: phase after phase, and two groups at a time.
func (a *adder) addProducts(dst uint32, xs, ys []factor) uint32 {
	var terms [chip.TileSide / groupSize][chip.HiFi4]term
	groups := 0
	for k := 0; k < len(xs); k, groups = k+groupSize, groups+1 {
		a.sumOfProducts(&terms[groups], xs[k:min(k+groupSize, len(xs))], ys[k:])
	}
	for phase := range a.phases {
		for group := 0; group < groups; group += 2 {
			dst = a.accumulate(dst, terms[group][phase], terms[group+1][phase])
		}
	}
	return dst
}
