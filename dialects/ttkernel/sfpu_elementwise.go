package ttkernel

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/ttcore"
	"github.com/tilewright/tilewright/ir"
)

// Arithmetic.
var (
	AbsTile       = sfpuOp("abs_tile", arithmeticHeader, AbsTileInit, slotInOut("dst0_index"))
	NegativeTile  = sfpuOp("negative_tile", arithmeticHeader, NegativeTileInit, slotInOut("tile_index"))
	SquareTile    = sfpuOp("square_tile", arithmeticHeader, SquareTileInit, slotInOut("tile_index"))
	SignTile      = sfpuOp("sign_tile", arithmeticHeader, SignTileInit, slotInOut("tile_index"))
	SignbitTile   = sfpuOp("signbit_tile", arithmeticHeader, SignbitTileInit, slotInOut("tile_index"))
	RecipTile     = sfpuOp("recip_tile", arithmeticHeader, RecipTileInit, slotInOut("tile_index"))
	SqrtTile      = sfpuOp("sqrt_tile", arithmeticHeader, SqrtTileInit, slotInOut("tile_index"))
	RsqrtTile     = sfpuOp("rsqrt_tile", arithmeticHeader, RsqrtTileInit, slotInOut("tile_index"))
	FloorTile     = sfpuOp("floor_tile", arithmeticHeader, RoundingOpTileInit, slotInOut("dst0_index"))
	CeilTile      = sfpuOp("ceil_tile", arithmeticHeader, RoundingOpTileInit, slotInOut("dst0_index"))
	TruncTile     = sfpuOp("trunc_tile", arithmeticHeader, RoundingOpTileInit, slotInOut("tile_index"))
	FracTile      = sfpuOp("frac_tile", arithmeticHeader, RoundingOpTileInit, slotInOut("tile_index"))
	AddUnaryTile  = floatScalarOp("add_unary_tile", arithmeticHeader, BinopWithScalarTileInit, slotInOut("dst0_index"), i32("param"))
	SubUnaryTile  = floatScalarOp("sub_unary_tile", arithmeticHeader, BinopWithScalarTileInit, slotInOut("dst0_index"), i32("param"))
	MulUnaryTile  = floatScalarOp("mul_unary_tile", arithmeticHeader, BinopWithScalarTileInit, slotInOut("dst0_index"), i32("param"))
	DivUnaryTile  = floatScalarOp("div_unary_tile", arithmeticHeader, BinopWithScalarTileInit, slotInOut("dst0_index"), i32("param"))
	AddBinaryTile = sfpuOp("add_binary_tile", arithmeticHeader, AddBinaryTileInit, twoSlots...)
	SubBinaryTile = sfpuOp("sub_binary_tile", arithmeticHeader, SubBinaryTileInit, twoSlots...)
	MulBinaryTile = sfpuOp("mul_binary_tile", arithmeticHeader, MulBinaryTileInit, twoSlots...)
	DivBinaryTile = sfpuOp("div_binary_tile", arithmeticHeader, DivBinaryTileInit, twoSlots...)
)

// Comparison and selection.
var (
	EqzTile        = sfpuOp("eqz_tile", compareHeader, EqzTileInit, slotInOut("dst0_index"))
	NezTile        = sfpuOp("nez_tile", compareHeader, NezTileInit, slotInOut("dst0_index"))
	LtzTile        = sfpuOp("ltz_tile", compareHeader, LtzTileInit, slotInOut("dst0_index"))
	LezTile        = sfpuOp("lez_tile", compareHeader, LezTileInit, slotInOut("dst0_index"))
	GtzTile        = sfpuOp("gtz_tile", compareHeader, GtzTileInit, slotInOut("dst0_index"))
	GezTile        = sfpuOp("gez_tile", compareHeader, GezTileInit, slotInOut("dst0_index"))
	EqBinaryTile   = sfpuOp("eq_binary_tile", compareHeader, EqBinaryTileInit, twoSlots...)
	NeBinaryTile   = sfpuOp("ne_binary_tile", compareHeader, NeBinaryTileInit, twoSlots...)
	LtBinaryTile   = sfpuOp("lt_binary_tile", compareHeader, LtBinaryTileInit, twoSlots...)
	LeBinaryTile   = sfpuOp("le_binary_tile", compareHeader, LeBinaryTileInit, twoSlots...)
	GtBinaryTile   = sfpuOp("gt_binary_tile", compareHeader, GtBinaryTileInit, twoSlots...)
	GeBinaryTile   = sfpuOp("ge_binary_tile", compareHeader, GeBinaryTileInit, twoSlots...)
	BinaryMaxTile  = sfpuOp("binary_max_tile", compareHeader, BinaryMaxTileInit, twoSlots...)
	BinaryMinTile  = sfpuOp("binary_min_tile", compareHeader, BinaryMinTileInit, twoSlots...)
	ClampTile      = floatScalarOp("clamp_tile", compareHeader, ClampTileInit, slotInOut("dst_index"), i32("min_param"), i32("max_param"))
	FillTile       = floatScalarOp("fill_tile", compareHeader, FillTileInit, slotOut("dst_index"), f32("value"))
	CopyDestValues = define(typedBy("data_format", sfpuRow("copy_dest_values", compareHeader, CopyDestValuesInit, slotIn("idst_in"), slotOut("idst_out"))))
	WhereTile      = define(withIntegerForm(typedBy("dtype", sfpuRow("where_tile", compareHeader, WhereTileInit,
		slotIn("dst_cond_index"), slotIn("dst_true_index"), slotIn("dst_false_index"), slotOut("odst_index")))))
	LogicalNotTile = define(withIntegerForm(row{
		Name: "logical_not_tile", Operands: operands{slotInOut("dst0_index")},
		Attrs:   attrs{attr("dtype", ttcore.DataTypes)},
		Threads: chip.Math, Init: LogicalNotTileInit, Cpp: "tw::sfpu::logical_not_tile($dst0_index)", Header: compareHeader,
	}))
)

// Exponentials and logarithms.
var (
	ExpTile = define(row{
		Name: "exp_tile", Operands: operands{slotInOut("tile_index")},
		Attrs:   attrs{optionalAttr("approx", ir.Bools), optionalAttr("input_clamping", InputClampings), optionalAttr("iterations", ints), optionalAttr("scale", ints)},
		Threads: chip.Math, Init: ExpTileInit, Cpp: "tw::sfpu::exp_tile($tile_index)", Header: exponentialHeader,
	})
	Exp2Tile        = sfpuOp("exp2_tile", exponentialHeader, Exp2TileInit, slotInOut("tile_index"))
	Expm1Tile       = sfpuOp("expm1_tile", exponentialHeader, Expm1TileInit, slotInOut("tile_index"))
	LogTile         = sfpuOp("log_tile", exponentialHeader, LogTileInit, slotInOut("tile_index"))
	Log1pTile       = sfpuOp("log1p_tile", exponentialHeader, Log1pTileInit, slotInOut("tile_index"))
	PowerTile       = floatScalarOp("power_tile", exponentialHeader, PowerTileInit, slotInOut("dst0_index"), i32("param"))
	PowerBinaryTile = sfpuOp("power_binary_tile", exponentialHeader, PowerBinaryTileInit, twoSlots...)
)

// Activations.
var (
	ReluTile        = sfpuOp("relu_tile", activationHeader, ReluTileInit, slotInOut("tile_index"))
	SigmoidTile     = sfpuOp("sigmoid_tile", activationHeader, SigmoidTileInit, slotInOut("tile_index"))
	HardsigmoidTile = sfpuOp("hardsigmoid_tile", activationHeader, HardsigmoidTileInit, slotInOut("tile_index"))
	SiluTile        = sfpuOp("silu_tile", activationHeader, SiluTileInit, slotInOut("tile_index"))
	GeluTile        = sfpuOp("gelu_tile", activationHeader, GeluTileInit, slotInOut("tile_index"))
	TanhTile        = sfpuOp("tanh_tile", activationHeader, TanhTileInit, slotInOut("dst0_index"))
	SoftsignTile    = sfpuOp("softsign_tile", activationHeader, SoftsignTileInit, slotInOut("tile_index"))
	ErfTile         = sfpuOp("erf_tile", activationHeader, ErfTileInit, slotInOut("tile_index"))
	ErfcTile        = sfpuOp("erfc_tile", activationHeader, ErfcTileInit, slotInOut("tile_index"))
	SeluTile        = floatScalarOp("selu_tile", activationHeader, SeluTileInit, slotInOut("tile_index"), i32("scale"), i32("alpha"))
)

// Trigonometry.
var (
	SinTile         = sfpuOp("sin_tile", trigonometryHeader, SinTileInit, slotInOut("dst0_index"))
	CosTile         = sfpuOp("cos_tile", trigonometryHeader, CosTileInit, slotInOut("tile_index"))
	TanTile         = sfpuOp("tan_tile", trigonometryHeader, TanTileInit, slotInOut("tile_index"))
	AsinTile        = sfpuOp("asin_tile", trigonometryHeader, AsinTileInit, slotInOut("dst0_index"))
	AcosTile        = sfpuOp("acos_tile", trigonometryHeader, AcosTileInit, slotInOut("dst0_index"))
	AtanTile        = sfpuOp("atan_tile", trigonometryHeader, AtanTileInit, slotInOut("dst0_index"))
	Atan2BinaryTile = sfpuOp("atan2_binary_tile", trigonometryHeader, Atan2BinaryTileInit, twoSlots...)
)

// Integers and bits.
var (
	AbsTileInt32                = sfpuOp("abs_tile_int32", integerHeader, AbsTileInit, slotInOut("dst0_index"))
	NegativeTileInt32           = sfpuOp("negative_tile_int32", integerHeader, NegativeTileInit, slotInOut("dst0_index"))
	ReluTileInt32               = sfpuOp("relu_tile_int32", integerHeader, ReluTileInit, slotInOut("tile_index"))
	EqzTileInt32                = sfpuOp("eqz_tile_int32", integerHeader, EqzTileInit, slotInOut("dst0_index"))
	NezTileInt32                = sfpuOp("nez_tile_int32", integerHeader, NezTileInit, slotInOut("dst0_index"))
	LtzTileInt32                = sfpuOp("ltz_tile_int32", integerHeader, LtzTileInit, slotInOut("dst0_index"))
	LezTileInt32                = sfpuOp("lez_tile_int32", integerHeader, LezTileInit, slotInOut("dst0_index"))
	GtzTileInt32                = sfpuOp("gtz_tile_int32", integerHeader, GtzTileInit, slotInOut("dst0_index"))
	GezTileInt32                = sfpuOp("gez_tile_int32", integerHeader, GezTileInit, slotInOut("dst0_index"))
	ClampTileInt32              = sfpuOp("clamp_tile_int32", integerHeader, ClampTileInit, slotInOut("dst_index"), i32("min_param"), i32("max_param"))
	AddUnaryTileInt32           = sfpuOp("add_unary_tile_int32", integerHeader, BinopWithScalarTileInit, slotInOut("dst0_index"), i32("param"))
	SubUnaryTileInt32           = sfpuOp("sub_unary_tile_int32", integerHeader, BinopWithScalarTileInit, slotInOut("dst0_index"), i32("param"))
	BitwiseNotTile              = sfpuOp("bitwise_not_tile", integerHeader, BitwiseNotTileInit, slotInOut("tile_index"))
	BinaryMaxInt32Tile          = sfpuOp("binary_max_int32_tile", integerHeader, BinaryMaxInt32TileInit, twoSlots...)
	BinaryMinInt32Tile          = sfpuOp("binary_min_int32_tile", integerHeader, BinaryMinInt32TileInit, twoSlots...)
	AddIntTile                  = define(typedBy("dtype", sfpuRow("add_int_tile", integerHeader, AddIntTileInit, twoSlots...)))
	SubIntTile                  = define(typedBy("dtype", sfpuRow("sub_int_tile", integerHeader, SubIntTileInit, twoSlots...)))
	MulIntTile                  = define(typedBy("dtype", sfpuRow("mul_int_tile", integerHeader, MulIntTileInit, twoSlots...)))
	BitwiseAndBinaryTile        = define(typedBy("dtype", sfpuRow("bitwise_and_binary_tile", integerHeader, BinaryBitwiseTileInit, twoSlots...)))
	BitwiseOrBinaryTile         = define(typedBy("dtype", sfpuRow("bitwise_or_binary_tile", integerHeader, BinaryBitwiseTileInit, twoSlots...)))
	BitwiseXorBinaryTile        = define(typedBy("dtype", sfpuRow("bitwise_xor_binary_tile", integerHeader, BinaryBitwiseTileInit, twoSlots...)))
	BinaryLeftShiftTile         = define(typedBy("dtype", sfpuRow("binary_left_shift_tile", integerHeader, BinaryShiftTileInit, twoSlots...)))
	BinaryRightShiftTile        = define(typedBy("dtype", sfpuRow("binary_right_shift_tile", integerHeader, BinaryShiftTileInit, twoSlots...)))
	BinaryLogicalRightShiftTile = define(typedBy("dtype", sfpuRow("binary_logical_right_shift_tile", integerHeader, BinaryShiftTileInit, twoSlots...)))
	FillTileInt                 = sfpuOp("fill_tile_int", integerHeader, FillTileInit, slotOut("dst_index"), i32("value"))
)

// Functions that tt-mlir has no op for. Each takes the init of an op like it.
var (
	RoundTile     = sfpuCall(sfpuRow("round_tile", arithmeticHeader, RoundingOpTileInit, slotInOut("tile_index")))
	Log2Tile      = sfpuCall(sfpuRow("log2_tile", exponentialHeader, LogTileInit, slotInOut("tile_index")))
	SoftplusTile  = sfpuCall(sfpuRow("softplus_tile", activationHeader, SigmoidTileInit, slotInOut("tile_index")))
	LeakyReluTile = sfpuCall(withFloatScalars(sfpuRow("leaky_relu_tile", activationHeader, ReluTileInit, slotInOut("tile_index"), i32("slope"))))
	MaxUnaryTile  = sfpuCall(withFloatScalars(sfpuRow("max_unary_tile", compareHeader, BinopWithScalarTileInit, slotInOut("tile_index"), i32("param"))))
	MinUnaryTile  = sfpuCall(withFloatScalars(sfpuRow("min_unary_tile", compareHeader, BinopWithScalarTileInit, slotInOut("tile_index"), i32("param"))))

	EqIntTile = sfpuCall(sfpuRow("eq_int_tile", integerHeader, EqBinaryTileInit, twoSlots...))
	NeIntTile = sfpuCall(sfpuRow("ne_int_tile", integerHeader, NeBinaryTileInit, twoSlots...))
	LtIntTile = sfpuCall(sfpuRow("lt_int_tile", integerHeader, LtBinaryTileInit, twoSlots...))
	LeIntTile = sfpuCall(sfpuRow("le_int_tile", integerHeader, LeBinaryTileInit, twoSlots...))
	GtIntTile = sfpuCall(sfpuRow("gt_int_tile", integerHeader, GtBinaryTileInit, twoSlots...))
	GeIntTile = sfpuCall(sfpuRow("ge_int_tile", integerHeader, GeBinaryTileInit, twoSlots...))
)

// TypecastTile converts a slot from one format to another.
var TypecastTile = define(row{
	Name: "typecast_tile", Operands: operands{slotInOut("dst0_index")},
	Attrs:   attrs{attr("in_dtype", ttcore.DataTypes), attr("out_dtype", ttcore.DataTypes)},
	Syntax:  "($dst0_index, $in_dtype, $out_dtype)",
	Threads: chip.Math, Init: TypecastTileInit, CppFor: typecastCall, Header: typecastHeader,
})

// Metalium 0.59's own tanh and log, which are quick and coarse.
var (
	CoarseTanhTile     = call("tw::coarse_tanh_tile", row{Operands: operands{slotInOut("tile_index")}, Threads: chip.Math, Init: CoarseTanhTileInit, Header: coarseHeader})
	CoarseTanhTileInit = call("tw::coarse_tanh_tile_init", row{Threads: chip.Math, Unit: ir.VectorUnit, Cpp: "tanh_tile_init()", Header: coarseHeader})
	CoarseLogTile      = call("tw::coarse_log_tile", row{Operands: operands{slotInOut("tile_index")}, Threads: chip.Math, Init: CoarseLogTileInit, Header: coarseHeader})
	CoarseLogTileInit  = call("tw::coarse_log_tile_init", row{Threads: chip.Math, Unit: ir.VectorUnit, Cpp: "log_tile_init()", Header: coarseHeader})
)
