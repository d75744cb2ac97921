package ttkernel

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/ttcore"
)

// SFPU ops on several DST slots.
var (
	AddBinaryTile = define(row{
		Name: "add_binary_tile", Operands: operands{index("dst0_index"), index("dst1_index"), index("odst_index")},
		Threads: chip.Math,
	})
	AddBinaryTileInit = define(row{Name: "add_binary_tile_init", Threads: chip.Math})
	AddIntTile        = define(row{
		Name: "add_int_tile", Operands: operands{index("dst0_index"), index("dst1_index"), index("odst_index")},
		Attrs:   attrs{attr("dtype", ttcore.DataTypes)},
		Syntax:  "($dst0_index, $dst1_index, $odst_index, $dtype)",
		Threads: chip.Math,
	})
	AddIntTileInit  = define(row{Name: "add_int_tile_init", Threads: chip.Math})
	Atan2BinaryTile = define(row{
		Name: "atan2_binary_tile", Operands: operands{index("dst0_index"), index("dst1_index"), index("odst_index")},
		Threads: chip.Math,
	})
	Atan2BinaryTileInit   = define(row{Name: "atan2_binary_tile_init", Threads: chip.Math})
	BinaryBitwiseTileInit = define(row{Name: "binary_bitwise_tile_init", Threads: chip.Math})
	BinaryLeftShiftTile   = define(row{
		Name: "binary_left_shift_tile", Operands: operands{index("dst0_index"), index("dst1_index"), index("odst_index")},
		Attrs:   attrs{attr("dtype", ttcore.DataTypes)},
		Syntax:  "($dst0_index, $dst1_index, $odst_index, $dtype)",
		Threads: chip.Math,
	})
	BinaryLogicalRightShiftTile = define(row{
		Name: "binary_logical_right_shift_tile", Operands: operands{index("dst0_index"), index("dst1_index"), index("odst_index")},
		Attrs:   attrs{attr("dtype", ttcore.DataTypes)},
		Syntax:  "($dst0_index, $dst1_index, $odst_index, $dtype)",
		Threads: chip.Math,
	})
	BinaryMaxInt32Tile = define(row{
		Name: "binary_max_int32_tile", Operands: operands{index("dst0_index"), index("dst1_index"), index("odst_index")},
		Threads: chip.Math,
	})
	BinaryMaxInt32TileInit = define(row{Name: "binary_max_int32_tile_init", Threads: chip.Math})
	BinaryMaxTile          = define(row{
		Name: "binary_max_tile", Operands: operands{index("dst0_index"), index("dst1_index"), index("odst_index")},
		Threads: chip.Math,
	})
	BinaryMaxTileInit  = define(row{Name: "binary_max_tile_init", Threads: chip.Math})
	BinaryMinInt32Tile = define(row{
		Name: "binary_min_int32_tile", Operands: operands{index("dst0_index"), index("dst1_index"), index("odst_index")},
		Threads: chip.Math,
	})
	BinaryMinInt32TileInit = define(row{Name: "binary_min_int32_tile_init", Threads: chip.Math})
	BinaryMinTile          = define(row{
		Name: "binary_min_tile", Operands: operands{index("dst0_index"), index("dst1_index"), index("odst_index")},
		Threads: chip.Math,
	})
	BinaryMinTileInit    = define(row{Name: "binary_min_tile_init", Threads: chip.Math})
	BinaryRightShiftTile = define(row{
		Name: "binary_right_shift_tile", Operands: operands{index("dst0_index"), index("dst1_index"), index("odst_index")},
		Attrs:   attrs{attr("dtype", ttcore.DataTypes)},
		Syntax:  "($dst0_index, $dst1_index, $odst_index, $dtype)",
		Threads: chip.Math,
	})
	BinaryShiftTileInit  = define(row{Name: "binary_shift_tile_init", Threads: chip.Math})
	BitwiseAndBinaryTile = define(row{
		Name: "bitwise_and_binary_tile", Operands: operands{index("dst0_index"), index("dst1_index"), index("odst_index")},
		Attrs:   attrs{attr("dtype", ttcore.DataTypes)},
		Syntax:  "($dst0_index, $dst1_index, $odst_index, $dtype)",
		Threads: chip.Math,
	})
	BitwiseOrBinaryTile = define(row{
		Name: "bitwise_or_binary_tile", Operands: operands{index("dst0_index"), index("dst1_index"), index("odst_index")},
		Attrs:   attrs{attr("dtype", ttcore.DataTypes)},
		Syntax:  "($dst0_index, $dst1_index, $odst_index, $dtype)",
		Threads: chip.Math,
	})
	BitwiseXorBinaryTile = define(row{
		Name: "bitwise_xor_binary_tile", Operands: operands{index("dst0_index"), index("dst1_index"), index("odst_index")},
		Attrs:   attrs{attr("dtype", ttcore.DataTypes)},
		Syntax:  "($dst0_index, $dst1_index, $odst_index, $dtype)",
		Threads: chip.Math,
	})
	CopyDestValues = define(row{
		Name: "copy_dest_values", Operands: operands{index("idst_in"), index("idst_out")},
		Attrs:   attrs{attr("data_format", ttcore.DataTypes)},
		Syntax:  "($idst_in, $idst_out, $data_format)",
		Threads: chip.Math,
	})
	CopyDestValuesInit = define(row{Name: "copy_dest_values_init", Threads: chip.Math})
	DivBinaryTile      = define(row{
		Name: "div_binary_tile", Operands: operands{index("dst0_index"), index("dst1_index"), index("odst_index")},
		Threads: chip.Math,
	})
	DivBinaryTileInit = define(row{Name: "div_binary_tile_init", Threads: chip.Math})
	EqBinaryTile      = define(row{
		Name: "eq_binary_tile", Operands: operands{index("dst0_index"), index("dst1_index"), index("odst_index")},
		Threads: chip.Math,
	})
	EqBinaryTileInit = define(row{Name: "eq_binary_tile_init", Threads: chip.Math})
	GeBinaryTile     = define(row{
		Name: "ge_binary_tile", Operands: operands{index("dst0_index"), index("dst1_index"), index("odst_index")},
		Threads: chip.Math,
	})
	GeBinaryTileInit = define(row{Name: "ge_binary_tile_init", Threads: chip.Math})
	GtBinaryTile     = define(row{
		Name: "gt_binary_tile", Operands: operands{index("dst0_index"), index("dst1_index"), index("odst_index")},
		Threads: chip.Math,
	})
	GtBinaryTileInit = define(row{Name: "gt_binary_tile_init", Threads: chip.Math})
	LeBinaryTile     = define(row{
		Name: "le_binary_tile", Operands: operands{index("dst0_index"), index("dst1_index"), index("odst_index")},
		Threads: chip.Math,
	})
	LeBinaryTileInit = define(row{Name: "le_binary_tile_init", Threads: chip.Math})
	LtBinaryTile     = define(row{
		Name: "lt_binary_tile", Operands: operands{index("dst0_index"), index("dst1_index"), index("odst_index")},
		Threads: chip.Math,
	})
	LtBinaryTileInit = define(row{Name: "lt_binary_tile_init", Threads: chip.Math})
	MulBinaryTile    = define(row{
		Name: "mul_binary_tile", Operands: operands{index("dst0_index"), index("dst1_index"), index("odst_index")},
		Threads: chip.Math,
	})
	MulBinaryTileInit = define(row{Name: "mul_binary_tile_init", Threads: chip.Math})
	MulIntTile        = define(row{
		Name: "mul_int_tile", Operands: operands{index("dst0_index"), index("dst1_index"), index("odst_index")},
		Attrs:   attrs{attr("dtype", ttcore.DataTypes)},
		Syntax:  "($dst0_index, $dst1_index, $odst_index, $dtype)",
		Threads: chip.Math,
	})
	MulIntTileInit = define(row{
		Name:    "mul_int_tile_init",
		Attrs:   attrs{attr("dtype", ttcore.DataTypes)},
		Syntax:  "($dtype)",
		Threads: chip.Math,
	})
	NeBinaryTile = define(row{
		Name: "ne_binary_tile", Operands: operands{index("dst0_index"), index("dst1_index"), index("odst_index")},
		Threads: chip.Math,
	})
	NeBinaryTileInit = define(row{Name: "ne_binary_tile_init", Threads: chip.Math})
	PowerBinaryTile  = define(row{
		Name: "power_binary_tile", Operands: operands{index("dst0_index"), index("dst1_index"), index("odst_index")},
		Threads: chip.Math,
	})
	PowerBinaryTileInit = define(row{Name: "power_binary_tile_init", Threads: chip.Math})
	SubBinaryTile       = define(row{
		Name: "sub_binary_tile", Operands: operands{index("dst0_index"), index("dst1_index"), index("odst_index")},
		Threads: chip.Math,
	})
	SubBinaryTileInit = define(row{Name: "sub_binary_tile_init", Threads: chip.Math})
	SubIntTile        = define(row{
		Name: "sub_int_tile", Operands: operands{index("dst0_index"), index("dst1_index"), index("odst_index")},
		Attrs:   attrs{attr("dtype", ttcore.DataTypes)},
		Syntax:  "($dst0_index, $dst1_index, $odst_index, $dtype)",
		Threads: chip.Math,
	})
	SubIntTileInit = define(row{Name: "sub_int_tile_init", Threads: chip.Math})
	WhereTile      = define(row{
		Name: "where_tile", Operands: operands{index("dst_cond_index"), index("dst_true_index"), index("dst_false_index"), index("odst_index")},
		Attrs:   attrs{attr("dtype", ttcore.DataTypes)},
		Syntax:  "($dst_cond_index, $dst_true_index, $dst_false_index, $odst_index, $dtype)",
		Threads: chip.Math,
	})
	WhereTileInit = define(row{Name: "where_tile_init", Threads: chip.Math})
)
