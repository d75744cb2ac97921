package sfpu

import (
	"math"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/dialects/ttkernel"
)

// Functions is every elementwise function. An argument without a range may be any finite number.
var Functions = complete([]*Function{
	// Arithmetic.
	{
		Name: "Add", Row: ttkernel.AddBinaryTile, Doc: "x + y",
		True: func(x, y, _ float64) float64 { return x + y },
	},
	{
		Name: "Sub", Row: ttkernel.SubBinaryTile, Doc: "x - y",
		True: func(x, y, _ float64) float64 { return x - y },
	},
	{
		Name: "Mul", Row: ttkernel.MulBinaryTile, Doc: "x * y",
		True: func(x, y, _ float64) float64 { return x * y },
	},
	{
		Name: "Div", Row: ttkernel.DivBinaryTile, Doc: "x / y",
		True: func(x, y, _ float64) float64 { return x / y }, Accuracy: Bounded,
	},
	{
		Name: "AddScalar", Row: ttkernel.AddUnaryTile, Doc: "x + value",
		True: func(x, y, _ float64) float64 { return x + y },
	},
	{
		Name: "SubScalar", Row: ttkernel.SubUnaryTile, Doc: "x - value",
		True: func(x, y, _ float64) float64 { return x - y },
	},
	{
		Name: "MulScalar", Row: ttkernel.MulUnaryTile, Doc: "x * value",
		True: func(x, y, _ float64) float64 { return x * y },
	},
	{
		Name: "DivScalar", Row: ttkernel.DivUnaryTile, Doc: "x / value",
		True: func(x, y, _ float64) float64 { return x / y }, Accuracy: Bounded,
	},
	{
		Name: "Neg", Row: ttkernel.NegativeTile, Doc: "-x",
		True: func(x, _, _ float64) float64 { return -x },
	},
	{
		Name: "Abs", Row: ttkernel.AbsTile, Doc: "the magnitude of x",
		True: unary(math.Abs),
	},
	{
		Name: "Square", Row: ttkernel.SquareTile, Doc: "x * x",
		True: func(x, _, _ float64) float64 { return x * x },
	},
	{
		Name: "Sign", Row: ttkernel.SignTile, Doc: "-1, 0 or 1, as x is negative, zero or positive",
		True: func(x, _, _ float64) float64 { return min(max(x*math.MaxFloat64, -1), 1) },
	},
	{
		Name: "Signbit", Row: ttkernel.SignbitTile, Doc: "1 where x has its sign bit set, and 0 elsewhere",
		True: func(x, _, _ float64) float64 { return truth(math.Signbit(x)) },
	},
	{
		Name: "Recip", Row: ttkernel.RecipTile, Doc: "1 / x",
		True: func(x, _, _ float64) float64 { return 1 / x }, Accuracy: Bounded, Ranges: []Range{{-1e37, 1e37}},
	},
	{
		Name: "Sqrt", Row: ttkernel.SqrtTile, Doc: "the square root of x",
		True: unary(math.Sqrt), Accuracy: Bounded, Ranges: []Range{{0, math.MaxFloat32}},
	},
	{
		Name: "Rsqrt", Row: ttkernel.RsqrtTile, Doc: "1 over the square root of x",
		True: func(x, _, _ float64) float64 { return 1 / math.Sqrt(x) }, Accuracy: Bounded, Ranges: []Range{positive},
	},
	{
		Name: "Floor", Row: ttkernel.FloorTile, Doc: "x rounded down to a whole number",
		True: unary(math.Floor),
	},
	{
		Name: "Ceil", Row: ttkernel.CeilTile, Doc: "x rounded up to a whole number",
		True: unary(math.Ceil),
	},
	{
		Name: "Round", Row: ttkernel.RoundTile, Doc: "x rounded to the nearest whole number, and to the even one of two",
		True: unary(math.RoundToEven),
	},
	{
		Name: "Trunc", Row: ttkernel.TruncTile, Doc: "x rounded toward zero to a whole number",
		True: unary(math.Trunc),
	},
	{
		Name: "Frac", Row: ttkernel.FracTile, Doc: "x less its whole part, which has the sign of x",
		True: func(x, _, _ float64) float64 { return x - math.Trunc(x) },
	},

	// Comparison and selection.
	{
		Name: "Eq", Row: ttkernel.EqBinaryTile, Doc: "1 where x == y, and 0 elsewhere",
		True: func(x, y, _ float64) float64 { return truth(x == y) },
	},
	{
		Name: "Ne", Row: ttkernel.NeBinaryTile, Doc: "1 where x != y, and 0 elsewhere",
		True: func(x, y, _ float64) float64 { return truth(x != y) },
	},
	{
		Name: "Lt", Row: ttkernel.LtBinaryTile, Doc: "1 where x < y, and 0 elsewhere",
		True: func(x, y, _ float64) float64 { return truth(x < y) },
	},
	{
		Name: "Le", Row: ttkernel.LeBinaryTile, Doc: "1 where x <= y, and 0 elsewhere",
		True: func(x, y, _ float64) float64 { return truth(x <= y) },
	},
	{
		Name: "Gt", Row: ttkernel.GtBinaryTile, Doc: "1 where x > y, and 0 elsewhere",
		True: func(x, y, _ float64) float64 { return truth(x > y) },
	},
	{
		Name: "Ge", Row: ttkernel.GeBinaryTile, Doc: "1 where x >= y, and 0 elsewhere",
		True: func(x, y, _ float64) float64 { return truth(x >= y) },
	},
	{
		Name: "EqZero", Row: ttkernel.EqzTile, Doc: "1 where x == 0, and 0 elsewhere",
		True: func(x, _, _ float64) float64 { return truth(x == 0) },
	},
	{
		Name: "NeZero", Row: ttkernel.NezTile, Doc: "1 where x != 0, and 0 elsewhere",
		True: func(x, _, _ float64) float64 { return truth(x != 0) },
	},
	{
		Name: "LtZero", Row: ttkernel.LtzTile, Doc: "1 where x < 0, and 0 elsewhere",
		True: func(x, _, _ float64) float64 { return truth(x < 0) },
	},
	{
		Name: "LeZero", Row: ttkernel.LezTile, Doc: "1 where x <= 0, and 0 elsewhere",
		True: func(x, _, _ float64) float64 { return truth(x <= 0) },
	},
	{
		Name: "GtZero", Row: ttkernel.GtzTile, Doc: "1 where x > 0, and 0 elsewhere",
		True: func(x, _, _ float64) float64 { return truth(x > 0) },
	},
	{
		Name: "GeZero", Row: ttkernel.GezTile, Doc: "1 where x >= 0, and 0 elsewhere",
		True: func(x, _, _ float64) float64 { return truth(x >= 0) },
	},
	{
		Name: "LogicalNot", Row: ttkernel.LogicalNotTile, Doc: "1 where x is 0, and 0 elsewhere",
		True: func(x, _, _ float64) float64 { return truth(x == 0) },
	},
	{
		Name: "Max", Row: ttkernel.BinaryMaxTile, Doc: "the larger of x and y",
		True: func(x, y, _ float64) float64 { return max(x, y) },
	},
	{
		Name: "Min", Row: ttkernel.BinaryMinTile, Doc: "the smaller of x and y",
		True: func(x, y, _ float64) float64 { return min(x, y) },
	},
	{
		Name: "MaxScalar", Row: ttkernel.MaxUnaryTile, Doc: "the larger of x and value",
		True: func(x, y, _ float64) float64 { return max(x, y) },
	},
	{
		Name: "MinScalar", Row: ttkernel.MinUnaryTile, Doc: "the smaller of x and value",
		True: func(x, y, _ float64) float64 { return min(x, y) },
	},
	{
		Name: "Clamp", Row: ttkernel.ClampTile, Doc: "x, raised to low and then lowered to high",
		True: func(x, y, z float64) float64 { return min(max(x, y), z) },
	},
	{
		Name: "Where", Row: ttkernel.WhereTile, Doc: "y where x is not 0, and z elsewhere",
		True: func(x, y, z float64) float64 { return lo.Ternary(x != 0, y, z) },
	},
	{
		Name: "Fill", Row: ttkernel.FillTile, Doc: "value in every element",
		True: func(x, _, _ float64) float64 { return x },
	},
	{
		Name: "CopySlot", Row: ttkernel.CopyDestValues, Doc: "a copy of x",
		True: func(x, _, _ float64) float64 { return x }, Kind: Anything,
	},

	// Exponentials and logarithms.
	{
		Name: "Exp", Row: ttkernel.ExpTile, Doc: "e to the power of x",
		True: unary(math.Exp), Accuracy: Bounded, Ranges: []Range{{-87, 88}},
	},
	{
		Name: "Exp2", Row: ttkernel.Exp2Tile, Doc: "2 to the power of x",
		True: unary(math.Exp2), Accuracy: Bounded, Ranges: []Range{{-125, 127}},
	},
	{
		Name: "Expm1", Row: ttkernel.Expm1Tile, Doc: "e to the power of x, less 1",
		True: unary(math.Expm1), Accuracy: Bounded, Ranges: []Range{{-math.MaxFloat32, 88}},
	},
	{
		Name: "Log", Row: ttkernel.LogTile, Doc: "the natural logarithm of x",
		True: unary(math.Log), Accuracy: Bounded, Ranges: []Range{positive},
	},
	{
		Name: "Log2", Row: ttkernel.Log2Tile, Doc: "the logarithm of x to base 2",
		True: func(x, _, _ float64) float64 { return math.Log(x) / math.Ln2 }, Accuracy: Bounded, Ranges: []Range{positive},
	},
	{
		Name: "Log1p", Row: ttkernel.Log1pTile, Doc: "the natural logarithm of 1 + x",
		True: unary(math.Log1p), Accuracy: Bounded, Ranges: []Range{{-0.999, 1e37}},
	},
	{
		Name: "Pow", Row: ttkernel.PowerBinaryTile, Doc: "x to the power of y",
		True: func(x, y, _ float64) float64 { return math.Pow(x, y) }, Accuracy: Bounded, Ranges: []Range{{1e-4, 1e4}, {-9, 9}},
	},
	{
		Name: "PowScalar", Row: ttkernel.PowerTile, Doc: "x to the power of value",
		True: func(x, y, _ float64) float64 { return math.Pow(x, y) }, Accuracy: Bounded, Ranges: []Range{{1e-4, 1e4}, {-9, 9}},
	},
	{
		Name: "CoarseLog", Row: ttkernel.CoarseLogTile, Doc: "Metalium's own logarithm of x, which is quicker than Log and far less accurate near 1",
		True: unary(math.Log), Accuracy: Coarse, Ranges: []Range{positive},
	},

	// Activations.
	{
		Name: "ReLU", Row: ttkernel.ReluTile, Doc: "x where it is positive, and 0 elsewhere",
		True: func(x, _, _ float64) float64 { return max(x, 0) },
	},
	{
		Name: "LeakyReLU", Row: ttkernel.LeakyReluTile, Doc: "x where it is positive, and slope * x elsewhere",
		True: func(x, y, _ float64) float64 { return lo.Ternary(x > 0, x, x*y) },
	},
	{
		Name: "Sigmoid", Row: ttkernel.SigmoidTile, Doc: "1 / (1 + exp(-x))",
		True: unary(logistic), Accuracy: Bounded, Ranges: []Range{{-87, math.MaxFloat32}},
	},
	{
		Name: "HardSigmoid", Row: ttkernel.HardsigmoidTile, Doc: "x/6 + 1/2, kept between 0 and 1",
		True: func(x, _, _ float64) float64 { return min(max(x/6+0.5, 0), 1) }, Accuracy: Bounded,
	},
	{
		Name: "SiLU", Row: ttkernel.SiluTile, Doc: "x * sigmoid(x)",
		True: func(x, _, _ float64) float64 { return x * logistic(x) }, Accuracy: Bounded, Ranges: []Range{{-87, math.MaxFloat32}},
	},
	{
		Name: "GELU", Row: ttkernel.GeluTile, Doc: "x times the standard normal distribution function of x",
		True: func(x, _, _ float64) float64 { return x * math.Erfc(-x/math.Sqrt2) / 2 }, Accuracy: Bounded, Ranges: []Range{{-12, math.MaxFloat32}},
	},
	{
		Name: "SELU", Row: ttkernel.SeluTile, Doc: "scale * x where x is positive, and scale * alpha * (exp(x) - 1) elsewhere",
		True: func(x, y, z float64) float64 { return y * lo.Ternary(x > 0, x, z*math.Expm1(x)) }, Accuracy: Bounded, Ranges: []Range{{-1e30, 1e30}, {0.01, 100}, {0.01, 100}},
	},
	{
		Name: "Softplus", Row: ttkernel.SoftplusTile, Doc: "log(1 + exp(x))",
		True: func(x, _, _ float64) float64 { return max(x, 0) + math.Log1p(math.Exp(-math.Abs(x))) }, Accuracy: Bounded, Ranges: []Range{{-87, math.MaxFloat32}},
	},
	{
		Name: "Softsign", Row: ttkernel.SoftsignTile, Doc: "x / (1 + abs(x))",
		True: func(x, _, _ float64) float64 { return x / (1 + math.Abs(x)) }, Accuracy: Bounded,
	},
	{
		Name: "Tanh", Row: ttkernel.TanhTile, Doc: "the hyperbolic tangent of x",
		True: unary(math.Tanh), Accuracy: Bounded,
	},
	{
		Name: "CoarseTanh", Row: ttkernel.CoarseTanhTile, Doc: "Metalium's own hyperbolic tangent of x, which is three straight lines: quicker than Tanh and far less accurate",
		True: unary(math.Tanh), Accuracy: Coarse,
	},
	{
		Name: "Erf", Row: ttkernel.ErfTile, Doc: "the error function of x",
		True: unary(math.Erf), Accuracy: Bounded,
	},
	{
		Name: "Erfc", Row: ttkernel.ErfcTile, Doc: "1 - erf(x)",
		True: unary(math.Erfc), Accuracy: Bounded, Ranges: []Range{{-math.MaxFloat32, 9}},
	},

	// Trigonometry.
	{
		Name: "Sin", Row: ttkernel.SinTile, Doc: "the sine of x radians",
		True: unary(math.Sin), Accuracy: Bounded, Ranges: []Range{angle},
	},
	{
		Name: "Cos", Row: ttkernel.CosTile, Doc: "the cosine of x radians",
		True: unary(math.Cos), Accuracy: Bounded, Ranges: []Range{angle},
	},
	{
		Name: "Tan", Row: ttkernel.TanTile, Doc: "the tangent of x radians",
		True: unary(math.Tan), Accuracy: Bounded, Ranges: []Range{angle},
	},
	{
		Name: "Asin", Row: ttkernel.AsinTile, Doc: "the arcsine of x",
		True: unary(math.Asin), Accuracy: Bounded, Ranges: []Range{{-1, 1}},
	},
	{
		Name: "Acos", Row: ttkernel.AcosTile, Doc: "the arccosine of x",
		True: unary(math.Acos), Accuracy: Bounded, Ranges: []Range{{-1, 1}},
	},
	{
		Name: "Atan", Row: ttkernel.AtanTile, Doc: "the arctangent of x",
		True: unary(math.Atan), Accuracy: Bounded,
	},
	{
		Name: "Atan2", Row: ttkernel.Atan2BinaryTile, Doc: "the arctangent of x / y, in the quadrant that their signs give",
		True: func(x, y, _ float64) float64 { return math.Atan2(x, y) }, Accuracy: Bounded,
	},

	// Integers and bits. Arithmetic wraps around.
	{
		Name: "AddInt", Row: ttkernel.AddIntTile, Doc: "x + y",
		True: wrapping(func(x, y int32) int32 { return x + y }), Kind: Integers,
	},
	{
		Name: "SubInt", Row: ttkernel.SubIntTile, Doc: "x - y",
		True: wrapping(func(x, y int32) int32 { return x - y }), Kind: Integers,
	},
	{
		Name: "MulInt", Row: ttkernel.MulIntTile, Doc: "x * y",
		True: wrapping(func(x, y int32) int32 { return x * y }), Kind: Integers,
	},
	{
		Name: "AddIntScalar", Row: ttkernel.AddUnaryTileInt32, Doc: "x + value",
		True: wrapping(func(x, y int32) int32 { return x + y }), Kind: Integers,
	},
	{
		Name: "SubIntScalar", Row: ttkernel.SubUnaryTileInt32, Doc: "x - value",
		True: wrapping(func(x, y int32) int32 { return x - y }), Kind: Integers,
	},
	{
		Name: "NegInt", Row: ttkernel.NegativeTileInt32, Doc: "-x",
		True: wrapping(func(x, _ int32) int32 { return -x }), Kind: Integers,
	},
	{
		Name: "AbsInt", Row: ttkernel.AbsTileInt32, Doc: "the magnitude of x",
		True: wrapping(func(x, _ int32) int32 { return max(x, -x) }), Kind: Signed,
	},
	{
		Name: "ReLUInt", Row: ttkernel.ReluTileInt32, Doc: "x where it is positive, and 0 elsewhere",
		True: func(x, _, _ float64) float64 { return max(x, 0) }, Kind: Signed,
	},
	{
		Name: "MaxInt", Row: ttkernel.BinaryMaxInt32Tile, Doc: "the larger of x and y",
		True: func(x, y, _ float64) float64 { return max(x, y) }, Kind: Signed,
	},
	{
		Name: "MinInt", Row: ttkernel.BinaryMinInt32Tile, Doc: "the smaller of x and y",
		True: func(x, y, _ float64) float64 { return min(x, y) }, Kind: Signed,
	},
	{
		Name: "ClampInt", Row: ttkernel.ClampTileInt32, Doc: "x, raised to low and then lowered to high",
		True: func(x, y, z float64) float64 { return min(max(x, y), z) }, Kind: Signed,
	},
	{
		Name: "EqInt", Row: ttkernel.EqIntTile, Doc: "1 where x == y, and 0 elsewhere",
		True: func(x, y, _ float64) float64 { return truth(x == y) }, Kind: Integers,
	},
	{
		Name: "NeInt", Row: ttkernel.NeIntTile, Doc: "1 where x != y, and 0 elsewhere",
		True: func(x, y, _ float64) float64 { return truth(x != y) }, Kind: Integers,
	},
	{
		Name: "LtInt", Row: ttkernel.LtIntTile, Doc: "1 where x < y, and 0 elsewhere",
		True: func(x, y, _ float64) float64 { return truth(x < y) }, Kind: Signed,
	},
	{
		Name: "LeInt", Row: ttkernel.LeIntTile, Doc: "1 where x <= y, and 0 elsewhere",
		True: func(x, y, _ float64) float64 { return truth(x <= y) }, Kind: Signed,
	},
	{
		Name: "GtInt", Row: ttkernel.GtIntTile, Doc: "1 where x > y, and 0 elsewhere",
		True: func(x, y, _ float64) float64 { return truth(x > y) }, Kind: Signed,
	},
	{
		Name: "GeInt", Row: ttkernel.GeIntTile, Doc: "1 where x >= y, and 0 elsewhere",
		True: func(x, y, _ float64) float64 { return truth(x >= y) }, Kind: Signed,
	},
	{
		Name: "EqZeroInt", Row: ttkernel.EqzTileInt32, Doc: "1 where x == 0, and 0 elsewhere",
		True: func(x, _, _ float64) float64 { return truth(x == 0) }, Kind: Integers,
	},
	{
		Name: "NeZeroInt", Row: ttkernel.NezTileInt32, Doc: "1 where x != 0, and 0 elsewhere",
		True: func(x, _, _ float64) float64 { return truth(x != 0) }, Kind: Integers,
	},
	{
		Name: "LtZeroInt", Row: ttkernel.LtzTileInt32, Doc: "1 where x < 0, and 0 elsewhere",
		True: func(x, _, _ float64) float64 { return truth(x < 0) }, Kind: Signed,
	},
	{
		Name: "LeZeroInt", Row: ttkernel.LezTileInt32, Doc: "1 where x <= 0, and 0 elsewhere",
		True: func(x, _, _ float64) float64 { return truth(x <= 0) }, Kind: Signed,
	},
	{
		Name: "GtZeroInt", Row: ttkernel.GtzTileInt32, Doc: "1 where x > 0, and 0 elsewhere",
		True: func(x, _, _ float64) float64 { return truth(x > 0) }, Kind: Signed,
	},
	{
		Name: "GeZeroInt", Row: ttkernel.GezTileInt32, Doc: "1 where x >= 0, and 0 elsewhere",
		True: func(x, _, _ float64) float64 { return truth(x >= 0) }, Kind: Signed,
	},
	{
		Name: "LogicalNotInt", Row: ttkernel.LogicalNotTile, Doc: "1 where x is 0, and 0 elsewhere",
		True: func(x, _, _ float64) float64 { return truth(x == 0) }, Kind: Integers,
	},
	{
		Name: "WhereInt", Row: ttkernel.WhereTile, Doc: "y where x is not 0, and z elsewhere",
		True: func(x, y, z float64) float64 { return lo.Ternary(x != 0, y, z) }, Kind: Integers,
	},
	{
		Name: "FillInt", Row: ttkernel.FillTileInt, Doc: "value in every element",
		True: func(x, _, _ float64) float64 { return x }, Kind: Integers,
	},
	{
		Name: "And", Row: ttkernel.BitwiseAndBinaryTile, Doc: "the bits that both x and y have",
		True: wrapping(func(x, y int32) int32 { return x & y }), Kind: Integers,
	},
	{
		Name: "Or", Row: ttkernel.BitwiseOrBinaryTile, Doc: "the bits that x or y has",
		True: wrapping(func(x, y int32) int32 { return x | y }), Kind: Integers,
	},
	{
		Name: "Xor", Row: ttkernel.BitwiseXorBinaryTile, Doc: "the bits in which x and y differ",
		True: wrapping(func(x, y int32) int32 { return x ^ y }), Kind: Integers,
	},
	{
		Name: "Not", Row: ttkernel.BitwiseNotTile, Doc: "x with every bit flipped",
		True: wrapping(func(x, _ int32) int32 { return ^x }), Kind: Integers,
	},
	{
		Name: "Shl", Row: ttkernel.BinaryLeftShiftTile, Doc: "x << y",
		True: wrapping(func(x, y int32) int32 { return x << uint32(y) }), Kind: Integers, Ranges: []Range{anyInteger, shiftCount},
	},
	{
		Name: "Shr", Row: ttkernel.BinaryRightShiftTile, Doc: "x >> y, which keeps the sign",
		True: wrapping(func(x, y int32) int32 { return x >> uint32(y) }), Kind: Signed, Ranges: []Range{anyInteger, shiftCount},
	},
	{
		Name: "ShrLogical", Row: ttkernel.BinaryLogicalRightShiftTile, Doc: "x >> y, which shifts in zeros",
		True: wrapping(func(x, y int32) int32 { return int32(uint32(x) >> uint32(y)) }), Kind: Integers, Ranges: []Range{anyInteger, shiftCount},
	},
})

var (
	anyFloat   = Range{-math.MaxFloat32, math.MaxFloat32}
	positive   = Range{0x1p-126, math.MaxFloat32}
	angle      = Range{-10000, 10000}
	anyInteger = Range{math.MinInt32, math.MaxInt32}
	shiftCount = Range{0, 31}
)

func unary(f func(float64) float64) func(x, y, z float64) float64 {
	return func(x, _, _ float64) float64 { return f(x) }
}

func wrapping(f func(x, y int32) int32) func(x, y, z float64) float64 {
	return func(x, y, _ float64) float64 { return float64(f(int32(int64(x)), int32(int64(y)))) }
}

func truth(holds bool) float64 { return lo.Ternary(holds, 1.0, 0.0) }

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
