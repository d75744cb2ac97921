package ttkernel

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/ir"
)

// Start-up, formats, the DST hand-over and the packer.
var (
	BinaryOpInitCommon = define(row{
		Name: "binary_op_init_common", Operands: operands{cb("in0_cb"), cb("in1_cb"), cb("out_cb")},
		Threads: chip.Compute,
	})
	ComputeKernelHWStartup = define(row{
		Name: "compute_kernel_hw_startup", Operands: operands{srcA("icb0"), optional(srcB("icb1")), packTo("ocb")},
		Threads: chip.Compute, Unit: ir.WholeCore, Cpp: "binary_op_init_common($icb0, $icb1, $ocb)", Header: "compute_kernel_api/eltwise_binary.h",
	})
	UnpackStallOnPack      = define(row{Name: "experimental.unpack_stall_on_pack", Print: printBare, Threads: chip.Compute})
	InitSFPU               = define(row{Name: "init_sfpu", Operands: operands{cb("icb"), cb("ocb")}, Threads: chip.Compute})
	PackReconfigDataFormat = define(row{
		Name: "pack_reconfig_data_format", Operands: operands{packTo("out_cb")},
		Threads: chip.Pack, Cpp: plainCall,
	})
	PackReconfigL1Acc = define(row{
		Name: "pack_reconfig_l1_acc", Operands: operands{i32("l1_acc_en")},
		Threads: chip.Compute,
	})
	PackTile = define(row{
		Name: "pack_tile", Operands: operands{slotIn("dst_index"), packTo("out_cb"), tileIndex("out_index")},
		Attrs:   attrs{defaulted("out_of_order", ir.Bools, ir.Bool(false))},
		Syntax:  "($dst_index, $out_cb, $out_index, $out_of_order)",
		Threads: chip.Pack, Cpp: "pack_tile<$out_of_order>($dst_index, $out_cb, $out_index)",
	})
	PackTileBlock = define(row{
		Name: "pack_tile_block", Operands: operands{index("dst_index"), cb("out_cb"), index("ntiles")},
		Threads: chip.Compute,
	})
	ReconfigDataFormatSrcA = define(row{
		Name: "reconfig_data_format_srca", Operands: operands{srcA("in_cb")},
		Threads: chip.Unpack | chip.Math, Cpp: plainCall,
	})
	TileRegsAcquire   = define(row{Name: "tile_regs_acquire", Threads: chip.Math, Cpp: plainCall})
	TileRegsCommit    = define(row{Name: "tile_regs_commit", Threads: chip.Math, Cpp: plainCall})
	TileRegsRelease   = define(row{Name: "tile_regs_release", Threads: chip.Pack, Cpp: plainCall})
	TileRegsWait      = define(row{Name: "tile_regs_wait", Threads: chip.Pack, Cpp: plainCall})
	UnaryOpInitCommon = define(row{
		Name: "unary_op_init_common", Operands: operands{cb("icb"), cb("ocb")},
		Threads: chip.Compute,
	})
	ReconfigDataFormatSrcB = call("reconfig_data_format_srcb", row{Operands: operands{cbIndex("in_cb", ir.SrcB)}, Threads: chip.Unpack | chip.Math})
)
