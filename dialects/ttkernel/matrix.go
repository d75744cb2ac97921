package ttkernel

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/ir"
)

// The matrix unit.
var (
	AddTiles = define(row{
		Name: "add_tiles", Operands: operands{srcA("in0_cb"), srcB("in1_cb"), tileIndex("in0_tile_index"), tileIndex("in1_tile_index"), slotOut("dst_index")},
		Threads: chip.Unpack | chip.Math, Init: AddTilesInit, Cpp: plainCall, Header: "compute_kernel_api/eltwise_binary.h",
	})
	AddTilesInit = define(row{
		Name: "add_tiles_init", Operands: operands{srcA("in0_cb"), srcB("in1_cb")},
		Threads: chip.Unpack | chip.Math, Unit: ir.MatrixUnit, Cpp: plainCall, Header: "compute_kernel_api/eltwise_binary.h",
	})
	BinaryDestReuseTiles = define(row{
		Name: "binary_dest_reuse_tiles", Operands: operands{cb("in_cb"), index("in_tile_index"), index("dst_tile_index")},
		Attrs:   attrs{attr("eltwise_binary_type", BinaryTypes), attr("reuse_type", ReuseTypes)},
		Syntax:  "($in_cb, $in_tile_index, $dst_tile_index, $eltwise_binary_type, $reuse_type)",
		Threads: chip.Unpack | chip.Math,
	})
	BinaryDestReuseTilesInit = define(row{
		Name: "binary_dest_reuse_tiles_init", Operands: operands{cb("in_cb")},
		Attrs:   attrs{attr("eltwise_binary_type", BinaryTypes), attr("reuse_type", ReuseTypes)},
		Syntax:  "($in_cb, $eltwise_binary_type, $reuse_type)",
		Threads: chip.Unpack | chip.Math,
	})
	CopyBlockMatmulPartials = define(row{
		Name: "copy_block_matmul_partials", Operands: operands{cb("cb"), index("start_tile_index"), index("start_dst_index"), index("ntiles")},
		Threads: chip.Unpack | chip.Math,
	})
	CopyTile = define(row{
		Name: "copy_tile", Operands: operands{srcA("cb0"), tileIndex("tile_index_cb"), slotOut("tile_index_dst")},
		Threads: chip.Unpack | chip.Math, Init: CopyTileInit, Cpp: plainCall, Header: "compute_kernel_api/tile_move_copy.h",
	})
	CopyTileInit = define(row{
		Name: "copy_tile_init", Operands: operands{srcA("cb0")},
		Threads: chip.Unpack | chip.Math, Unit: ir.MatrixUnit, Cpp: plainCall, Header: "compute_kernel_api/tile_move_copy.h",
	})
	ExperimentalMatmulBlock = define(row{
		Name: "experimental.matmul_block", Operands: operands{cb("in0_cb_id"), cb("in1_cb_id"), index("in0_tile_idx"), index("in1_tile_idx"), index("dst_tile_idx"), i32("transpose"), i32("ct_dim"), i32("rt_dim"), i32("kt_dim"), i32("in1_k_stride")},
		Syntax:  genericOnly,
		Threads: chip.Unpack | chip.Math,
	})
	MatmulBlock = define(row{
		Name: "matmul_block", Operands: operands{cb("in0_cb_id"), cb("in1_cb_id"), index("in0_tile_idx"), index("in1_tile_idx"), index("dst_tile_idx"), i32("transpose"), i32("ct_dim"), i32("rt_dim"), i32("kt_dim")},
		Threads: chip.Unpack | chip.Math,
	})
	MatmulTiles = define(row{
		Name: "matmul_tiles", Operands: operands{srcB("in0_cb_id"), srcA("in1_cb_id"), tileIndex("in0_tile_idx"), tileIndex("in1_tile_idx"), slotSum("dst_tile_idx")},
		Threads: chip.Unpack | chip.Math, Init: MMInitShort, Cpp: "matmul_tiles($in0_cb_id, $in1_cb_id, $in0_tile_idx, $in1_tile_idx, $dst_tile_idx, false)", Header: "compute_kernel_api/matmul.h",
	})
	MMBlockInit = define(row{
		Name: "mm_block_init", Operands: operands{cb("in0_cb"), cb("in1_cb"), cb("out_cb"), i32("transpose"), i32("ct_dim"), i32("rt_dim"), i32("kt_dim")},
		Syntax:  genericOnly,
		Threads: chip.Unpack | chip.Math,
	})
	MMBlockInitShort = define(row{
		Name: "mm_block_init_short", Operands: operands{cb("in0_cb"), cb("in1_cb"), i32("transpose"), i32("ct_dim"), i32("rt_dim"), i32("kt_dim")},
		Syntax:  genericOnly,
		Threads: chip.Unpack | chip.Math,
	})
	MMInit = define(row{
		Name: "mm_init", Operands: operands{srcB("in0_cb"), srcA("in1_cb"), packTo("out_cb"), i32("transpose")},
		Threads: chip.Compute, Unit: ir.WholeCore, Cpp: plainCall, Header: "compute_kernel_api/matmul.h",
	})
	MMInitShort = define(row{
		Name: "mm_init_short", Operands: operands{srcB("in0_cb"), srcA("in1_cb"), i32("transpose")},
		Threads: chip.Unpack | chip.Math, Unit: ir.MatrixUnit, Cpp: plainCall, Header: "compute_kernel_api/matmul.h",
	})
	MulTiles = define(row{
		Name: "mul_tiles", Operands: operands{srcA("in0_cb"), srcB("in1_cb"), tileIndex("in0_tile_index"), tileIndex("in1_tile_index"), slotSum("dst_index")},
		Threads: chip.Unpack | chip.Math, Init: MulTilesInit, Cpp: plainCall, Header: "compute_kernel_api/eltwise_binary.h",
	})
	MulTilesInit = define(row{
		Name: "mul_tiles_init", Operands: operands{srcA("in0_cb"), srcB("in1_cb")},
		Threads: chip.Unpack | chip.Math, Unit: ir.MatrixUnit, Cpp: plainCall, Header: "compute_kernel_api/eltwise_binary.h",
	})
	ReduceInit = define(row{
		Name: "reduce_init", Operands: operands{cb("in_cb"), cb("scaling_cb"), cb("out_cb")},
		Attrs:   attrs{attr("reduce_type", ReduceTypes), attr("reduce_dim", ReduceDims)},
		Syntax:  "($in_cb, $scaling_cb, $out_cb, $reduce_type, $reduce_dim)",
		Threads: chip.Unpack | chip.Math,
	})
	ReduceTile = define(row{
		Name: "reduce_tile", Operands: operands{cb("in_cb"), cb("scaling_cb"), index("in_tile_index"), index("scaling_tile_index"), index("dst_index")},
		Attrs:   attrs{attr("reduce_type", ReduceTypes), attr("reduce_dim", ReduceDims)},
		Syntax:  "($in_cb, $scaling_cb, $in_tile_index, $scaling_tile_index, $dst_index, $reduce_type, $reduce_dim)",
		Threads: chip.Unpack | chip.Math,
	})
	ReduceUninit = define(row{Name: "reduce_uninit", Threads: chip.Unpack | chip.Math})
	SubTiles     = define(row{
		Name: "sub_tiles", Operands: operands{srcA("in0_cb"), srcB("in1_cb"), tileIndex("in0_tile_index"), tileIndex("in1_tile_index"), slotOut("dst_index")},
		Threads: chip.Unpack | chip.Math, Init: SubTilesInit, Cpp: plainCall, Header: "compute_kernel_api/eltwise_binary.h",
	})
	SubTilesInit = define(row{
		Name: "sub_tiles_init", Operands: operands{srcA("in0_cb"), srcB("in1_cb")},
		Threads: chip.Unpack | chip.Math, Unit: ir.MatrixUnit, Cpp: plainCall, Header: "compute_kernel_api/eltwise_binary.h",
	})
	TransposeWHInit = define(row{
		Name: "transpose_wh_init", Operands: operands{cb("cb_in"), cb("cb_out")},
		Threads: chip.Unpack | chip.Math,
	})
	TransposeWHTile = define(row{
		Name: "transpose_wh_tile", Operands: operands{cb("icb"), index("itile"), index("idst")},
		Threads: chip.Unpack | chip.Math,
	})
	UnaryBcast = define(row{
		Name: "unary_bcast", Operands: operands{cb("in_cb"), index("in_tile_index"), index("dst_tile_index")},
		Attrs:   attrs{attr("bcast_type", BcastTypes)},
		Syntax:  "($in_cb, $in_tile_index, $dst_tile_index, $bcast_type)",
		Threads: chip.Unpack | chip.Math,
	})
	UnaryBcastInit = define(row{
		Name: "unary_bcast_init", Operands: operands{cb("in_cb"), cb("out_cb")},
		Attrs:   attrs{attr("bcast_type", BcastTypes)},
		Syntax:  "($in_cb, $out_cb, $bcast_type)",
		Threads: chip.Unpack | chip.Math,
	})
)
