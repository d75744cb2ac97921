package ir

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Float is a floating-point attribute.
type Float struct {
	Value float64
	Type  Type
}

// FloatOfBits is the number that a type stores as these bits. A NaN keeps its payload.
func FloatOfBits(bits uint64, t Type) Float { return Float{floatFromBits(bits, t), t} }

// Bits is the number as its type stores it, rounded to nearest even.
func (a Float) Bits() uint64 { return floatBits(a.Value, a.Type) }

func (a Float) String() string { return a.Literal() + " : " + a.Type.String() }

// Literal is the number without its type. MLIR writes infinities and NaNs as bits.
func (a Float) Literal() string {
	x := floatFromBits(a.Bits(), a.Type)
	if math.IsInf(x, 0) || math.IsNaN(x) {
		return fmt.Sprintf("0x%0*X", Width(a.Type)/4, a.Bits())
	}
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'e', -1, max(Width(a.Type), 32)), "e")
	if !strings.Contains(mantissa, ".") {
		mantissa += ".0"
	}
	return mantissa + "e" + exponent
}

// floatFormat is an IEEE format narrower than float64.
type floatFormat struct{ exponentBits, mantissaBits int }

const wideMantissaBits = 52

func formatOf(t Type) floatFormat {
	switch t {
	case F16:
		return floatFormat{5, 10}
	case BF16:
		return floatFormat{8, 7}
	}
	return floatFormat{8, 23}
}

func (f floatFormat) bias() int        { return 1<<(f.exponentBits-1) - 1 }
func (f floatFormat) infinity() uint64 { return (1<<f.exponentBits - 1) << f.mantissaBits }
func (f floatFormat) signBit() int     { return f.exponentBits + f.mantissaBits }

func floatBits(x float64, t Type) uint64 {
	wide, f := math.Float64bits(x), formatOf(t)
	sign := wide >> 63 << f.signBit()
	switch {
	case t == F64:
		return wide
	case math.IsNaN(x):
		return sign | f.infinity() | max(wide&(1<<wideMantissaBits-1)>>(wideMantissaBits-f.mantissaBits), 1)
	case math.IsInf(x, 0):
		return sign | f.infinity()
	case t == F32:
		return uint64(math.Float32bits(float32(x)))
	}
	exponent := max(math.Ilogb(x), 1-f.bias())
	significand := uint64(math.RoundToEven(math.Ldexp(math.Abs(x), f.mantissaBits-exponent)))
	return sign | min(uint64(exponent+f.bias()-1)<<f.mantissaBits+significand, f.infinity()) // the leading one carries into the exponent
}

func floatFromBits(bits uint64, t Type) float64 {
	if t == F64 {
		return math.Float64frombits(bits)
	}
	f, wideInfinity := formatOf(t), math.Float64bits(math.Inf(1))
	wide := bits>>f.signBit()<<63 | bits&(1<<f.signBit()-1)<<(wideMantissaBits-f.mantissaBits)
	if bits&f.infinity() == f.infinity() {
		return math.Float64frombits(wide | wideInfinity)
	}
	const wideBias = 1023
	return math.Float64frombits(wide) * math.Float64frombits(uint64(2*wideBias-f.bias())<<wideMantissaBits) // exact, for subnormals too
}
