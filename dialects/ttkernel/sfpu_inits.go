package ttkernel

import (
	"github.com/tilewright/tilewright/dialects/ttcore"
	"github.com/tilewright/tilewright/ir"
)

// The inits of the elementwise SFPU ops.
var (
	AbsTileInit             = sfpuInit(row{Name: "abs_tile_init"})
	AcosTileInit            = sfpuInit(row{Name: "acos_tile_init"})
	AddBinaryTileInit       = sfpuInit(row{Name: "add_binary_tile_init"})
	AddIntTileInit          = sfpuInit(row{Name: "add_int_tile_init"})
	AsinTileInit            = sfpuInit(row{Name: "asin_tile_init"})
	Atan2BinaryTileInit     = sfpuInit(row{Name: "atan2_binary_tile_init"})
	AtanTileInit            = sfpuInit(row{Name: "atan_tile_init"})
	BinaryBitwiseTileInit   = sfpuInit(row{Name: "binary_bitwise_tile_init"})
	BinaryMaxInt32TileInit  = sfpuInit(row{Name: "binary_max_int32_tile_init"})
	BinaryMaxTileInit       = sfpuInit(row{Name: "binary_max_tile_init"})
	BinaryMinInt32TileInit  = sfpuInit(row{Name: "binary_min_int32_tile_init"})
	BinaryMinTileInit       = sfpuInit(row{Name: "binary_min_tile_init"})
	BinaryShiftTileInit     = sfpuInit(row{Name: "binary_shift_tile_init"})
	BinopWithScalarTileInit = sfpuInit(row{Name: "binop_with_scalar_tile_init"})
	BitwiseNotTileInit      = sfpuInit(row{Name: "bitwise_not_tile_init"})
	ClampTileInit           = sfpuInit(row{Name: "clamp_tile_init"})
	CopyDestValuesInit      = sfpuInit(row{Name: "copy_dest_values_init"})
	CosTileInit             = sfpuInit(row{Name: "cos_tile_init"})
	DivBinaryTileInit       = sfpuInit(row{Name: "div_binary_tile_init"})
	EqBinaryTileInit        = sfpuInit(row{Name: "eq_binary_tile_init"})
	EqzTileInit             = sfpuInit(row{Name: "eqz_tile_init"})
	ErfTileInit             = sfpuInit(row{Name: "erf_tile_init"})
	ErfcTileInit            = sfpuInit(row{Name: "erfc_tile_init"})
	Exp2TileInit            = sfpuInit(row{Name: "exp2_tile_init"})
	Expm1TileInit           = sfpuInit(row{Name: "expm1_tile_init"})
	FillTileInit            = sfpuInit(row{Name: "fill_tile_init"})
	GeBinaryTileInit        = sfpuInit(row{Name: "ge_binary_tile_init"})
	GeluTileInit            = sfpuInit(row{Name: "gelu_tile_init"})
	GezTileInit             = sfpuInit(row{Name: "gez_tile_init"})
	GtBinaryTileInit        = sfpuInit(row{Name: "gt_binary_tile_init"})
	GtzTileInit             = sfpuInit(row{Name: "gtz_tile_init"})
	HardsigmoidTileInit     = sfpuInit(row{Name: "hardsigmoid_tile_init"})
	LeBinaryTileInit        = sfpuInit(row{Name: "le_binary_tile_init"})
	LezTileInit             = sfpuInit(row{Name: "lez_tile_init"})
	Log1pTileInit           = sfpuInit(row{Name: "log1p_tile_init"})
	LogTileInit             = sfpuInit(row{Name: "log_tile_init"})
	LogicalNotTileInit      = sfpuInit(row{Name: "logical_not_tile_init"})
	LtBinaryTileInit        = sfpuInit(row{Name: "lt_binary_tile_init"})
	LtzTileInit             = sfpuInit(row{Name: "ltz_tile_init"})
	MulBinaryTileInit       = sfpuInit(row{Name: "mul_binary_tile_init"})
	NeBinaryTileInit        = sfpuInit(row{Name: "ne_binary_tile_init"})
	NegativeTileInit        = sfpuInit(row{Name: "negative_tile_init"})
	NezTileInit             = sfpuInit(row{Name: "nez_tile_init"})
	PowerBinaryTileInit     = sfpuInit(row{Name: "power_binary_tile_init"})
	PowerTileInit           = sfpuInit(row{Name: "power_tile_init"})
	RecipTileInit           = sfpuInit(row{Name: "recip_tile_init"})
	ReluTileInit            = sfpuInit(row{Name: "relu_tile_init"})
	RoundingOpTileInit      = sfpuInit(row{Name: "rounding_op_tile_init"})
	RsqrtTileInit           = sfpuInit(row{Name: "rsqrt_tile_init"})
	SeluTileInit            = sfpuInit(row{Name: "selu_tile_init"})
	SigmoidTileInit         = sfpuInit(row{Name: "sigmoid_tile_init"})
	SignTileInit            = sfpuInit(row{Name: "sign_tile_init"})
	SignbitTileInit         = sfpuInit(row{Name: "signbit_tile_init"})
	SiluTileInit            = sfpuInit(row{Name: "silu_tile_init"})
	SinTileInit             = sfpuInit(row{Name: "sin_tile_init"})
	SoftsignTileInit        = sfpuInit(row{Name: "softsign_tile_init"})
	SqrtTileInit            = sfpuInit(row{Name: "sqrt_tile_init"})
	SquareTileInit          = sfpuInit(row{Name: "square_tile_init"})
	SubBinaryTileInit       = sfpuInit(row{Name: "sub_binary_tile_init"})
	SubIntTileInit          = sfpuInit(row{Name: "sub_int_tile_init"})
	TanTileInit             = sfpuInit(row{Name: "tan_tile_init"})
	TanhTileInit            = sfpuInit(row{Name: "tanh_tile_init"})
	WhereTileInit           = sfpuInit(row{Name: "where_tile_init"})

	ExpTileInit = sfpuInit(row{
		Name:  "exp_tile_init",
		Attrs: attrs{optionalAttr("approx", ir.Bools), optionalAttr("scale", ints), optionalAttr("input_clamping", InputClampings)},
	})
	MulIntTileInit   = sfpuInit(row{Name: "mul_int_tile_init", Attrs: attrs{attr("dtype", ttcore.DataTypes)}, Syntax: "($dtype)"})
	TypecastTileInit = sfpuInit(row{
		Name:   "typecast_tile_init",
		Attrs:  attrs{attr("in_dtype", ttcore.DataTypes), attr("out_dtype", ttcore.DataTypes)},
		Syntax: "($in_dtype, $out_dtype)",
	})
)
