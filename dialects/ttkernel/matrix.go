package ttkernel

import (
	"strings"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/ir"
)

const (
	binaryHeader    = "compute_kernel_api/eltwise_binary.h"
	copyHeader      = "compute_kernel_api/tile_move_copy.h"
	matmulHeader    = "compute_kernel_api/matmul.h"
	transposeHeader = "compute_kernel_api/transpose_wh.h"
	bcastHeader     = "tilewright/bcast.h"
	blockHeader     = "tilewright/matmul.h"
	reduceHeader    = "tilewright/reduce.h"

	// fedMath are the threads of an op whose operands the unpacker fetches.
	fedMath = chip.Unpack | chip.Math
)

var (
	binaryType  = attr("eltwise_binary_type", BinaryTypes)
	bcastType   = attr("bcast_type", BcastTypes)
	reuseAttrs  = attrs{binaryType, attr("reuse_type", ReuseTypes)}
	reduceDim   = attr("reduce_dim", ReduceDims)
	reduceAttrs = attrs{attr("reduce_type", ReduceTypes), reduceDim}
	blockShape  = operands{i32("transpose"), i32("ct_dim"), i32("rt_dim"), i32("kt_dim")}
)

// Copies into DST.
var (
	CopyTile = define(row{
		Name: "copy_tile", Operands: operands{srcA("cb0"), tileIndex("tile_index_cb"), slotOut("tile_index_dst")},
		Threads: fedMath, Init: CopyTileInit, Cpp: plainCall, Header: copyHeader,
	})
	CopyBlockMatmulPartials = define(row{
		Name: "copy_block_matmul_partials", Operands: operands{srcA("cb"), tileIndex("start_tile_index"), slotOut("start_dst_index"), index("ntiles")},
		Threads: fedMath, Init: CopyTileInit, Cpp: "tw::copy_block($cb, $start_tile_index, $start_dst_index, $ntiles)", Header: "tilewright/copy.h",
	})
	CopyTileInit = define(row{
		Name: "copy_tile_init", Operands: operands{srcA("cb0")},
		Threads: fedMath, Unit: ir.MatrixUnit, Cpp: plainCall, Header: copyHeader,
	})
	TransposeWHTile = define(row{
		Name: "transpose_wh_tile", Operands: operands{srcA("icb"), tileIndex("itile"), slotOut("idst")},
		Threads: fedMath, Init: TransposeWHInit, Cpp: plainCall, Header: transposeHeader,
	})
	TransposeWHInit = define(row{
		Name: "transpose_wh_init", Operands: operands{srcA("cb_in"), cb("cb_out")},
		Threads: fedMath, Unit: ir.MatrixUnit, Cpp: "transpose_wh_init_short($cb_in)", Header: transposeHeader,
	})
	UnaryBcast = define(row{
		Name: "unary_bcast", Operands: operands{srcA("in_cb"), tileIndex("in_tile_index"), slotOut("dst_tile_index")},
		Attrs: attrs{bcastType}, Syntax: "($in_cb, $in_tile_index, $dst_tile_index, $bcast_type)",
		Threads: fedMath, Init: UnaryBcastInit, Header: bcastHeader,
		CppFor: withEnums("tw::unary_bcast<$bcast_type>($in_cb, $in_tile_index, $dst_tile_index)"),
	})
	UnaryBcastInit = define(row{
		Name: "unary_bcast_init", Operands: operands{srcA("in_cb"), cb("out_cb")},
		Attrs: attrs{bcastType}, Syntax: "($in_cb, $out_cb, $bcast_type)",
		Threads: fedMath, Unit: ir.MatrixUnit, Header: bcastHeader,
		CppFor: withEnums("tw::unary_bcast_init<$bcast_type>($in_cb)"),
	})
)

// Elementwise arithmetic.
var (
	AddTiles     = onTwoTiles("add_tiles", slotOut, AddTilesInit)
	AddTilesInit = twoTilesInit("add_tiles_init")
	SubTiles     = onTwoTiles("sub_tiles", slotOut, SubTilesInit)
	SubTilesInit = twoTilesInit("sub_tiles_init")
	MulTiles     = onTwoTiles("mul_tiles", slotSum, MulTilesInit)
	MulTilesInit = twoTilesInit("mul_tiles_init")

	// BinaryBcast broadcasts its second tile. Like mul_tiles, a product is added to its slot: see UseOf.
	BinaryBcast = call("tw::binary_bcast", row{
		Operands: operands{cbIndex("in0_cb", ir.SrcA), cbIndex("in1_cb", ir.SrcB), tileIndex("in0_tile_index"), tileIndex("in1_tile_index"), slotOut("dst_index")},
		Attrs:    attrs{binaryType, bcastType},
		Threads:  fedMath, Init: BinaryBcastInit, Header: bcastHeader,
		CppFor: withEnums("tw::binary_bcast<$eltwise_binary_type, $bcast_type>($in0_cb, $in1_cb, $in0_tile_index, $in1_tile_index, $dst_index)"),
	})
	BinaryBcastInit = call("tw::binary_bcast_init", row{
		Operands: operands{cbIndex("in0_cb", ir.SrcA), cbIndex("in1_cb", ir.SrcB)}, Attrs: attrs{binaryType, bcastType},
		Threads: fedMath, Unit: ir.MatrixUnit, Header: bcastHeader,
		CppFor: withEnums("tw::binary_bcast_init<$eltwise_binary_type, $bcast_type>($in0_cb, $in1_cb)"),
	})
	BinaryDestReuseTiles = define(row{
		Name: "binary_dest_reuse_tiles", Operands: operands{srcA("in_cb"), tileIndex("in_tile_index"), slotInOut("dst_tile_index")},
		Attrs: reuseAttrs, Syntax: "($in_cb, $in_tile_index, $dst_tile_index, $eltwise_binary_type, $reuse_type)",
		Threads: fedMath, Init: BinaryDestReuseTilesInit, Header: binaryHeader,
		CppFor: withEnums("binary_dest_reuse_tiles<$eltwise_binary_type, $reuse_type>($in_cb, $in_tile_index, $dst_tile_index)"),
	})
	BinaryDestReuseTilesInit = define(row{
		Name: "binary_dest_reuse_tiles_init", Operands: operands{srcA("in_cb")},
		Attrs: reuseAttrs, Syntax: "($in_cb, $eltwise_binary_type, $reuse_type)",
		Threads: fedMath, Unit: ir.MatrixUnit, Header: binaryHeader,
		CppFor: withEnums("binary_dest_reuse_tiles_init<$eltwise_binary_type, $reuse_type>($in_cb)"),
	})
)

// Matrix products. The left operand goes to SrcB.
var (
	MatmulTiles = define(row{
		Name: "matmul_tiles", Operands: matmulOperands(),
		Threads: fedMath, Init: MMInitShort, Header: matmulHeader,
		Cpp: "matmul_tiles($in0_cb_id, $in1_cb_id, $in0_tile_idx, $in1_tile_idx, $dst_tile_idx, false)",
	})
	MMInit = define(row{
		Name: "mm_init", Operands: operands{srcB("in0_cb"), srcA("in1_cb"), packTo("out_cb"), i32("transpose")},
		Threads: chip.Compute, Unit: ir.WholeCore, Init: MMInitShort, Cpp: plainCall, Header: matmulHeader,
	})
	MMInitShort = define(row{
		Name: "mm_init_short", Operands: operands{srcB("in0_cb"), srcA("in1_cb"), i32("transpose")},
		Threads: fedMath, Unit: ir.MatrixUnit, Cpp: plainCall, Header: matmulHeader,
	})
	// MatmulBlock is one step of a block's inner dimension: a column of rt_dim tiles, kt_dim apart, by a row of ct_dim.
	MatmulBlock = define(row{
		Name: "matmul_block", Operands: matmulOperands(blockShape...),
		Threads: fedMath, Init: MMBlockInitShort, Cpp: plainCall, Header: matmulHeader,
	})
	// ExperimentalMatmulBlock is all kt_dim steps.
	ExperimentalMatmulBlock = define(row{
		Name: "experimental.matmul_block", Operands: append(matmulOperands(blockShape...), i32("in1_k_stride")), Syntax: genericOnly,
		Threads: fedMath, Init: MMBlockInitShort, Header: blockHeader,
		Cpp: "tw::matmul_block($in0_cb_id, $in1_cb_id, $in0_tile_idx, $in1_tile_idx, $dst_tile_idx, $transpose, $ct_dim, $rt_dim, $kt_dim, $in1_k_stride)",
	})
	MMBlockInit = define(row{
		Name: "mm_block_init", Operands: append(operands{srcB("in0_cb"), srcA("in1_cb"), packTo("out_cb")}, blockShape...), Syntax: genericOnly,
		Threads: chip.Compute, Unit: ir.WholeCore, Init: MMBlockInitShort, Cpp: plainCall, Header: matmulHeader,
	})
	MMBlockInitShort = define(row{
		Name: "mm_block_init_short", Operands: append(operands{srcB("in0_cb"), srcA("in1_cb")}, blockShape...), Syntax: genericOnly,
		Threads: fedMath, Unit: ir.MatrixUnit, Header: blockHeader,
		Cpp: "tw::matmul_block_init($in0_cb, $in1_cb, $transpose, $ct_dim, $rt_dim, $kt_dim)",
	})
)

// Reductions. They leave rubbish in the rest of their slot, which the packer's mask must hide.
var (
	ReduceTile = define(row{
		Name: "reduce_tile", Operands: operands{srcA("in_cb"), srcB("scaling_cb"), tileIndex("in_tile_index"), tileIndex("scaling_tile_index"), slotSum("dst_index")},
		Attrs: reduceAttrs, Syntax: "($in_cb, $scaling_cb, $in_tile_index, $scaling_tile_index, $dst_index, $reduce_type, $reduce_dim)",
		Threads: fedMath, Init: ReduceInit, Header: reduceHeader,
		CppFor: withEnums("reduce_tile<$reduce_type, $reduce_dim>($in_cb, $scaling_cb, $in_tile_index, $scaling_tile_index, $dst_index)"),
	})
	ReduceInit = define(row{
		Name: "reduce_init", Operands: operands{srcA("in_cb"), srcB("scaling_cb"), cb("out_cb")},
		Attrs: reduceAttrs, Syntax: "($in_cb, $scaling_cb, $out_cb, $reduce_type, $reduce_dim)",
		Threads: chip.Compute, Unit: ir.MatrixUnit, Header: reduceHeader,
		CppFor: withEnums("reduce_init_short<$reduce_type, $reduce_dim>($in_cb, $scaling_cb, $out_cb)"),
	})
	// ReduceMask sets the packer's mask as ReduceInit does, and nothing else. ReduceUninit clears it.
	ReduceMask = call("tw::reduce_mask", row{
		Attrs: attrs{reduceDim}, Threads: chip.Pack, Header: reduceHeader, CppFor: withEnums("tw::reduce_mask<$reduce_dim>()"),
	})
	ReduceUninit = define(row{Name: "reduce_uninit", Threads: chip.Pack, Cpp: "tw::reduce_uninit()", Header: reduceHeader})
)

func onTwoTiles(name string, slot func(string) ir.OperandDef, init *ir.OpDef) *ir.OpDef {
	return define(row{
		Name: name, Operands: operands{srcA("in0_cb"), srcB("in1_cb"), tileIndex("in0_tile_index"), tileIndex("in1_tile_index"), slot("dst_index")},
		Threads: fedMath, Init: init, Cpp: plainCall, Header: binaryHeader,
	})
}

func twoTilesInit(name string) *ir.OpDef {
	return define(row{
		Name: name, Operands: operands{srcA("in0_cb"), srcB("in1_cb")},
		Threads: fedMath, Unit: ir.MatrixUnit, Cpp: plainCall, Header: binaryHeader,
	})
}

func matmulOperands(more ...ir.OperandDef) operands {
	return append(operands{srcB("in0_cb_id"), srcA("in1_cb_id"), tileIndex("in0_tile_idx"), tileIndex("in1_tile_idx"), slotSum("dst_tile_idx")}, more...)
}

// cppEnums spells the cases of the matrix unit's enumerations.
var cppEnums = map[string]string{
	"add": "ELWADD", "sub": "ELWSUB", "mul": "ELWMUL",
	"dest_to_srca": "EltwiseBinaryReuseDestType::DEST_TO_SRCA", "dest_to_srcb": "EltwiseBinaryReuseDestType::DEST_TO_SRCB",
	"none": "BroadcastType::NONE", "col": "BroadcastType::COL", "row": "BroadcastType::ROW", "scalar": "BroadcastType::SCALAR",
	"reduce_sum": "PoolType::SUM", "reduce_max": "PoolType::MAX", "reduce_avg": "PoolType::AVG",
	"reduce_dim_row": "ReduceDim::REDUCE_ROW", "reduce_dim_col": "ReduceDim::REDUCE_COL", "reduce_dim_scalar": "ReduceDim::REDUCE_SCALAR",
}

// withEnums fills a template's holes for attributes, which are all enumerations.
func withEnums(template string) func(*ir.Op) ir.Template {
	return func(op *ir.Op) ir.Template {
		text := template
		for _, attr := range op.Def.Attrs {
			text = strings.ReplaceAll(text, "$"+attr.Name, cppEnums[op.TextAttr(attr.Name)])
		}
		return ir.Template(text)
	}
}
