package ttkernel

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/ir"
)

const packHeader = "tilewright/pack.h"

// Start-up and formats. A start-up with an Init includes that init.
var (
	BinaryOpInitCommon = define(row{
		Name: "binary_op_init_common", Operands: operands{srcA("in0_cb"), srcB("in1_cb"), packTo("out_cb")},
		Threads: chip.Compute, Unit: ir.WholeCore, Cpp: plainCall, Header: binaryHeader,
	})
	ComputeKernelHWStartup = define(row{
		Name: "compute_kernel_hw_startup", Operands: operands{srcA("icb0"), optional(srcB("icb1")), packTo("ocb")},
		Threads: chip.Compute, Unit: ir.WholeCore, Header: binaryHeader,
		CppFor: func(op *ir.Op) ir.Template {
			if op.Operand("icb1") == nil {
				return "binary_op_init_common($icb0, $icb0, $ocb)"
			}
			return "binary_op_init_common($icb0, $icb1, $ocb)"
		},
	})
	InitSFPU          = unaryStartUp("init_sfpu")
	UnaryOpInitCommon = unaryStartUp("unary_op_init_common")

	ReconfigDataFormatSrcA = define(row{Name: "reconfig_data_format_srca", Operands: operands{srcA("in_cb")}, Threads: fedMath, Cpp: plainCall})
	ReconfigDataFormatSrcB = call("reconfig_data_format_srcb", row{Operands: operands{cbIndex("in_cb", ir.SrcB)}, Threads: fedMath})
	PackReconfigDataFormat = define(row{
		Name: "pack_reconfig_data_format", Operands: operands{packTo("out_cb")},
		Threads: chip.Pack, Cpp: "tw::pack_reconfig_data_format($out_cb)", Header: packHeader,
	})
)

// The DST hand-over and the packer.
var (
	TileRegsAcquire = define(row{Name: "tile_regs_acquire", Threads: chip.Math, Cpp: plainCall})
	TileRegsCommit  = define(row{Name: "tile_regs_commit", Threads: chip.Math, Cpp: plainCall})
	TileRegsWait    = define(row{Name: "tile_regs_wait", Threads: chip.Pack, Cpp: plainCall})
	TileRegsRelease = define(row{Name: "tile_regs_release", Threads: chip.Pack, Cpp: plainCall})

	PackTile = define(row{
		Name: "pack_tile", Operands: operands{slotIn("dst_index"), packTo("out_cb"), tileIndex("out_index")},
		Attrs:   attrs{defaulted("out_of_order", ir.Bools, ir.Bool(false))},
		Syntax:  "($dst_index, $out_cb, $out_index, $out_of_order)",
		Threads: chip.Pack, Cpp: "pack_tile<$out_of_order>($dst_index, $out_cb, $out_index)",
	})
	PackTileBlock = define(row{
		Name: "pack_tile_block", Operands: operands{slotIn("dst_index"), packTo("out_cb"), index("ntiles")},
		Threads: chip.Pack, Cpp: "matmul_pack_tile($dst_index, $out_cb, $ntiles)",
	})
	PackReconfigL1Acc = define(row{
		Name: "pack_reconfig_l1_acc", Operands: operands{i32("l1_acc_en")},
		Threads: chip.Pack, Cpp: "tw::pack_reconfig_l1_acc($l1_acc_en)", Header: packHeader,
	})
	UnpackStallOnPack = define(row{
		Name: "experimental.unpack_stall_on_pack", Print: printBare,
		Threads: chip.Unpack | chip.Pack, Cpp: "tw::unpack_stall_on_pack()", Header: "tilewright/stall.h",
	})
)

func unaryStartUp(name string) *ir.OpDef {
	return define(row{
		Name: name, Operands: operands{srcA("icb"), packTo("ocb")},
		Threads: chip.Compute, Unit: ir.WholeCore, Init: CopyTileInit,
		Cpp: "tw::unary_start_up($icb, $ocb)", Header: "tilewright/copy.h",
	})
}
