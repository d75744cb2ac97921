package ttkernel

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/ttcore"
	"github.com/tilewright/tilewright/ir"
)

// SFPU ops on one DST slot.
var (
	AbsTile      = define(row{Name: "abs_tile", Operands: operands{index("dst0_index")}, Threads: chip.Math})
	AbsTileInit  = define(row{Name: "abs_tile_init", Threads: chip.Math})
	AbsTileInt32 = define(row{Name: "abs_tile_int32", Operands: operands{index("dst0_index")}, Threads: chip.Math})
	AcosTile     = define(row{Name: "acos_tile", Operands: operands{index("dst0_index")}, Threads: chip.Math})
	AcosTileInit = define(row{Name: "acos_tile_init", Threads: chip.Math})
	AddUnaryTile = define(row{
		Name: "add_unary_tile", Operands: operands{index("dst0_index"), i32("param")},
		Threads: chip.Math,
	})
	AddUnaryTileInt32 = define(row{
		Name: "add_unary_tile_int32", Operands: operands{index("dst0_index"), i32("param")},
		Threads: chip.Math,
	})
	AsinTile                = define(row{Name: "asin_tile", Operands: operands{index("dst0_index")}, Threads: chip.Math})
	AsinTileInit            = define(row{Name: "asin_tile_init", Threads: chip.Math})
	AtanTile                = define(row{Name: "atan_tile", Operands: operands{index("dst0_index")}, Threads: chip.Math})
	AtanTileInit            = define(row{Name: "atan_tile_init", Threads: chip.Math})
	BinopWithScalarTileInit = define(row{Name: "binop_with_scalar_tile_init", Threads: chip.Math})
	BitwiseNotTile          = define(row{Name: "bitwise_not_tile", Operands: operands{index("tile_index")}, Threads: chip.Math})
	BitwiseNotTileInit      = define(row{Name: "bitwise_not_tile_init", Threads: chip.Math})
	CeilTile                = define(row{Name: "ceil_tile", Operands: operands{index("dst0_index")}, Threads: chip.Math})
	ClampTile               = define(row{
		Name: "clamp_tile", Operands: operands{index("dst_index"), i32("min_param"), i32("max_param")},
		Threads: chip.Math,
	})
	ClampTileInit  = define(row{Name: "clamp_tile_init", Threads: chip.Math})
	ClampTileInt32 = define(row{
		Name: "clamp_tile_int32", Operands: operands{index("dst_index"), i32("min_param"), i32("max_param")},
		Threads: chip.Math,
	})
	CosTile      = define(row{Name: "cos_tile", Operands: operands{index("tile_index")}, Threads: chip.Math})
	CosTileInit  = define(row{Name: "cos_tile_init", Threads: chip.Math})
	DivUnaryTile = define(row{
		Name: "div_unary_tile", Operands: operands{index("dst0_index"), i32("param")},
		Threads: chip.Math,
	})
	EqzTile      = define(row{Name: "eqz_tile", Operands: operands{index("dst0_index")}, Threads: chip.Math})
	EqzTileInit  = define(row{Name: "eqz_tile_init", Threads: chip.Math})
	EqzTileInt32 = define(row{Name: "eqz_tile_int32", Operands: operands{index("dst0_index")}, Threads: chip.Math})
	ErfTile      = define(row{Name: "erf_tile", Operands: operands{index("tile_index")}, Threads: chip.Math})
	ErfTileInit  = define(row{Name: "erf_tile_init", Threads: chip.Math})
	ErfcTile     = define(row{Name: "erfc_tile", Operands: operands{index("tile_index")}, Threads: chip.Math})
	ErfcTileInit = define(row{Name: "erfc_tile_init", Threads: chip.Math})
	Exp2Tile     = define(row{Name: "exp2_tile", Operands: operands{index("tile_index")}, Threads: chip.Math})
	Exp2TileInit = define(row{Name: "exp2_tile_init", Threads: chip.Math})
	ExpTile      = define(row{
		Name: "exp_tile", Operands: operands{slotInOut("tile_index")},
		Attrs:   attrs{optionalAttr("approx", ir.Bools), optionalAttr("input_clamping", InputClampings), optionalAttr("iterations", ints), optionalAttr("scale", ints)},
		Threads: chip.Math, Init: ExpTileInit, Cpp: plainCall, Header: "compute_kernel_api/eltwise_unary/exp.h",
	})
	ExpTileInit = define(row{
		Name:    "exp_tile_init",
		Attrs:   attrs{optionalAttr("approx", ir.Bools), optionalAttr("scale", ints), optionalAttr("input_clamping", InputClampings)},
		Threads: chip.Math, Unit: ir.VectorUnit, Cpp: plainCall, Header: "compute_kernel_api/eltwise_unary/exp.h",
	})
	Expm1Tile     = define(row{Name: "expm1_tile", Operands: operands{index("tile_index")}, Threads: chip.Math})
	Expm1TileInit = define(row{Name: "expm1_tile_init", Threads: chip.Math})
	FillTile      = define(row{Name: "fill_tile", Operands: operands{index("dst_index"), f32("value")}, Threads: chip.Math})
	FillTileInit  = define(row{Name: "fill_tile_init", Threads: chip.Math})
	FillTileInt   = define(row{
		Name: "fill_tile_int", Operands: operands{index("dst_index"), i32("value")},
		Threads: chip.Math,
	})
	FloorTile           = define(row{Name: "floor_tile", Operands: operands{index("dst0_index")}, Threads: chip.Math})
	FracTile            = define(row{Name: "frac_tile", Operands: operands{index("tile_index")}, Threads: chip.Math})
	GeluTile            = define(row{Name: "gelu_tile", Operands: operands{index("tile_index")}, Threads: chip.Math})
	GeluTileInit        = define(row{Name: "gelu_tile_init", Threads: chip.Math})
	GezTile             = define(row{Name: "gez_tile", Operands: operands{index("dst0_index")}, Threads: chip.Math})
	GezTileInit         = define(row{Name: "gez_tile_init", Threads: chip.Math})
	GezTileInt32        = define(row{Name: "gez_tile_int32", Operands: operands{index("dst0_index")}, Threads: chip.Math})
	GtzTile             = define(row{Name: "gtz_tile", Operands: operands{index("dst0_index")}, Threads: chip.Math})
	GtzTileInit         = define(row{Name: "gtz_tile_init", Threads: chip.Math})
	GtzTileInt32        = define(row{Name: "gtz_tile_int32", Operands: operands{index("dst0_index")}, Threads: chip.Math})
	HardsigmoidTile     = define(row{Name: "hardsigmoid_tile", Operands: operands{index("tile_index")}, Threads: chip.Math})
	HardsigmoidTileInit = define(row{Name: "hardsigmoid_tile_init", Threads: chip.Math})
	LezTile             = define(row{Name: "lez_tile", Operands: operands{index("dst0_index")}, Threads: chip.Math})
	LezTileInit         = define(row{Name: "lez_tile_init", Threads: chip.Math})
	LezTileInt32        = define(row{Name: "lez_tile_int32", Operands: operands{index("dst0_index")}, Threads: chip.Math})
	Log1pTile           = define(row{Name: "log1p_tile", Operands: operands{index("tile_index")}, Threads: chip.Math})
	Log1pTileInit       = define(row{Name: "log1p_tile_init", Threads: chip.Math})
	LogTile             = define(row{Name: "log_tile", Operands: operands{index("tile_index")}, Threads: chip.Math})
	LogTileInit         = define(row{Name: "log_tile_init", Threads: chip.Math})
	LogicalNotTile      = define(row{
		Name: "logical_not_tile", Operands: operands{index("dst0_index")},
		Attrs:   attrs{attr("dtype", ttcore.DataTypes)},
		Threads: chip.Math,
	})
	LogicalNotTileInit = define(row{Name: "logical_not_tile_init", Threads: chip.Math})
	LtzTile            = define(row{Name: "ltz_tile", Operands: operands{index("dst0_index")}, Threads: chip.Math})
	LtzTileInit        = define(row{Name: "ltz_tile_init", Threads: chip.Math})
	LtzTileInt32       = define(row{Name: "ltz_tile_int32", Operands: operands{index("dst0_index")}, Threads: chip.Math})
	MulUnaryTile       = define(row{
		Name: "mul_unary_tile", Operands: operands{index("dst0_index"), i32("param")},
		Threads: chip.Math,
	})
	NegativeTile      = define(row{Name: "negative_tile", Operands: operands{index("tile_index")}, Threads: chip.Math})
	NegativeTileInit  = define(row{Name: "negative_tile_init", Threads: chip.Math})
	NegativeTileInt32 = define(row{
		Name: "negative_tile_int32", Operands: operands{index("dst0_index")},
		Threads: chip.Math,
	})
	NezTile            = define(row{Name: "nez_tile", Operands: operands{index("dst0_index")}, Threads: chip.Math})
	NezTileInit        = define(row{Name: "nez_tile_init", Threads: chip.Math})
	NezTileInt32       = define(row{Name: "nez_tile_int32", Operands: operands{index("dst0_index")}, Threads: chip.Math})
	PowerTile          = define(row{Name: "power_tile", Operands: operands{index("dst0_index"), i32("param")}, Threads: chip.Math})
	PowerTileInit      = define(row{Name: "power_tile_init", Threads: chip.Math})
	RecipTile          = define(row{Name: "recip_tile", Operands: operands{index("tile_index")}, Threads: chip.Math})
	RecipTileInit      = define(row{Name: "recip_tile_init", Threads: chip.Math})
	ReluTile           = define(row{Name: "relu_tile", Operands: operands{index("tile_index")}, Threads: chip.Math})
	ReluTileInit       = define(row{Name: "relu_tile_init", Threads: chip.Math})
	ReluTileInt32      = define(row{Name: "relu_tile_int32", Operands: operands{index("tile_index")}, Threads: chip.Math})
	RoundingOpTileInit = define(row{Name: "rounding_op_tile_init", Threads: chip.Math})
	RsqrtTile          = define(row{Name: "rsqrt_tile", Operands: operands{index("tile_index")}, Threads: chip.Math})
	RsqrtTileInit      = define(row{Name: "rsqrt_tile_init", Threads: chip.Math})
	SeluTile           = define(row{
		Name: "selu_tile", Operands: operands{index("tile_index"), i32("scale"), i32("alpha")},
		Threads: chip.Math,
	})
	SeluTileInit     = define(row{Name: "selu_tile_init", Threads: chip.Math})
	SigmoidTile      = define(row{Name: "sigmoid_tile", Operands: operands{index("tile_index")}, Threads: chip.Math})
	SigmoidTileInit  = define(row{Name: "sigmoid_tile_init", Threads: chip.Math})
	SignTile         = define(row{Name: "sign_tile", Operands: operands{index("tile_index")}, Threads: chip.Math})
	SignTileInit     = define(row{Name: "sign_tile_init", Threads: chip.Math})
	SignbitTile      = define(row{Name: "signbit_tile", Operands: operands{index("tile_index")}, Threads: chip.Math})
	SignbitTileInit  = define(row{Name: "signbit_tile_init", Threads: chip.Math})
	SiluTile         = define(row{Name: "silu_tile", Operands: operands{index("tile_index")}, Threads: chip.Math})
	SiluTileInit     = define(row{Name: "silu_tile_init", Threads: chip.Math})
	SinTile          = define(row{Name: "sin_tile", Operands: operands{index("dst0_index")}, Threads: chip.Math})
	SinTileInit      = define(row{Name: "sin_tile_init", Threads: chip.Math})
	SoftsignTile     = define(row{Name: "softsign_tile", Operands: operands{index("tile_index")}, Threads: chip.Math})
	SoftsignTileInit = define(row{Name: "softsign_tile_init", Threads: chip.Math})
	SqrtTile         = define(row{Name: "sqrt_tile", Operands: operands{index("tile_index")}, Threads: chip.Math})
	SqrtTileInit     = define(row{Name: "sqrt_tile_init", Threads: chip.Math})
	SquareTile       = define(row{Name: "square_tile", Operands: operands{index("tile_index")}, Threads: chip.Math})
	SquareTileInit   = define(row{Name: "square_tile_init", Threads: chip.Math})
	SubUnaryTile     = define(row{
		Name: "sub_unary_tile", Operands: operands{index("dst0_index"), i32("param")},
		Threads: chip.Math,
	})
	SubUnaryTileInt32 = define(row{
		Name: "sub_unary_tile_int32", Operands: operands{index("dst0_index"), i32("param")},
		Threads: chip.Math,
	})
	TanTile      = define(row{Name: "tan_tile", Operands: operands{index("tile_index")}, Threads: chip.Math})
	TanTileInit  = define(row{Name: "tan_tile_init", Threads: chip.Math})
	TanhTile     = define(row{Name: "tanh_tile", Operands: operands{index("dst0_index")}, Threads: chip.Math})
	TanhTileInit = define(row{Name: "tanh_tile_init", Threads: chip.Math})
	TruncTile    = define(row{Name: "trunc_tile", Operands: operands{index("tile_index")}, Threads: chip.Math})
	TypecastTile = define(row{
		Name: "typecast_tile", Operands: operands{index("dst0_index")},
		Attrs:   attrs{attr("in_dtype", ttcore.DataTypes), attr("out_dtype", ttcore.DataTypes)},
		Syntax:  "($dst0_index, $in_dtype, $out_dtype)",
		Threads: chip.Math,
	})
	TypecastTileInit = define(row{
		Name:    "typecast_tile_init",
		Attrs:   attrs{attr("in_dtype", ttcore.DataTypes), attr("out_dtype", ttcore.DataTypes)},
		Syntax:  "($in_dtype, $out_dtype)",
		Threads: chip.Math,
	})
)
