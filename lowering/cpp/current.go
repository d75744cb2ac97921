package cpp

import (
	"errors"
	"fmt"
	"strings"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

const (
	renamedHeader  = "tilewright/renamed.h"
	accessorHeader = "api/tensor/tensor_accessor.h"
)

// current is the one table of how releases from June 2026 differ from 0.59. It uses the newest name of each call;
// current/renamed.h gives those to the releases that lack them.
func current() *target {
	const reversed = "compute_kernel_hw_startup<SrcOrder::Reverse>($in0_cb, $in1_cb, $out_cb);\n"
	startUp := func(cbs string) change { return becomes("compute_kernel_hw_startup("+cbs+")", renamedHeader) }
	unaryStartUp := becomes("compute_kernel_hw_startup($icb, $ocb);\ncopy_init($icb)", renamedHeader)
	return &target{
		description:  "TT-Metalium of June 2026 or later",
		mover:        frame{"api/dataflow/dataflow_api.h", "void kernel_main() {\n", "}\n"},
		compute:      frame{"api/compute/common.h", "void kernel_main() {\n", "}\n"},
		headerFolder: "current",

		calls: map[*ir.OpDef]change{
			// One start-up, and then a short init for each op.
			ttkernel.ComputeKernelHWStartup: startUp("$icb0‹, $icb1›, $ocb"),
			ttkernel.BinaryOpInitCommon:     startUp("$in0_cb, $in1_cb, $out_cb"),
			ttkernel.UnaryOpInitCommon:      unaryStartUp,
			ttkernel.InitSFPU:               unaryStartUp,
			ttkernel.MMInit:                 becomes(reversed+"matmul_init($in0_cb, $in1_cb, $transpose)", ""),
			ttkernel.MMBlockInit:            becomes(reversed+"matmul_block_init($in0_cb, $in1_cb, $transpose, $ct_dim, $rt_dim, $kt_dim)", ""),

			// New names.
			ttkernel.AddTilesInit:             renamed("add_tiles_init", "add_init", renamedHeader),
			ttkernel.SubTilesInit:             renamed("sub_tiles_init", "sub_init", renamedHeader),
			ttkernel.MulTilesInit:             renamed("mul_tiles_init", "mul_init", renamedHeader),
			ttkernel.CopyTileInit:             renamed("copy_tile_init", "copy_init", renamedHeader),
			ttkernel.TransposeWHInit:          renamed("transpose_wh_init_short", "transpose_init", renamedHeader),
			ttkernel.TransposeWHTile:          renamed("transpose_wh_tile", "transpose_tile", renamedHeader),
			ttkernel.PackTileBlock:            renamed("matmul_pack_tile", "pack_block", renamedHeader),
			ttkernel.CopyBlockMatmulPartials:  renamed("tw::copy_block", "copy_block", renamedHeader),
			ttkernel.UnaryBcastInit:           renamed("tw::unary_bcast_init", "unary_bcast_init", renamedHeader),
			ttkernel.UnaryBcast:               renamed("tw::unary_bcast", "unary_bcast", renamedHeader),
			ttkernel.BinaryBcastInit:          renamed("tw::binary_bcast_init<", "bcast_init<EltwiseBinaryType::", renamedHeader),
			ttkernel.BinaryBcast:              renamed("tw::binary_bcast<", "any_tiles_bcast<EltwiseBinaryType::", renamedHeader),
			ttkernel.BinaryDestReuseTilesInit: reusingDST("init"),
			ttkernel.BinaryDestReuseTiles:     reusingDST("tiles"),
			ttkernel.MMInitShort:              renamed("mm_init_short", "matmul_init", ""),
			ttkernel.MatmulTiles:              renamed(", false)", ")", ""),
			ttkernel.ReduceInit:               renamed("reduce_init_short", "reduce_init", ""),
			ttkernel.TilizeInit:               renamed("tilize_init_short", "tilize_init", ""),

			// These compile unchanged, but would take the NoC for a virtual channel.
			ttkernel.NoCAsyncReadOnePacketSetState:  renamed("‹, $noc›)", "‹, 0, $noc›)", ""),
			ttkernel.NoCAsyncReadOnePacketWithState: renamed("‹, $noc›)", "‹, 0, $noc›)", ""),

			ttkernel.TensorAccessor: renamed("InterleavedAddrGen<true>", "tw::DramPages", ""),
			ttkernel.DPrint:         {template: formattedPrint, header: "api/debug/dprint.h"},
		},

		// Another host describes each buffer in compile-time arguments, so its kernels use Metalium's accessors as they are.
		bareCalls: map[*ir.OpDef]change{
			ttkernel.TensorAccessorArgs:             {template: accessorArgs, header: accessorHeader},
			ttkernel.TensorAccessor:                 becomes("TensorAccessor($args, $bank_base_address_in‹, $page_size_in›)", accessorHeader),
			ttkernel.NoCAsyncReadTile:               becomes("noc_async_read_page($id, $addr_gen_struct, $dst_local_l1_addr‹, 0, $noc›)", accessorHeader),
			ttkernel.NoCAsyncWriteTile:              becomes("noc_async_write_page($id, $addr_gen_struct, $src_local_l1_addr‹, 0, 0, $noc›)", accessorHeader),
			ttkernel.TensorAccessorGetBankAndOffset: method("get_bank_and_offset($page_id)"),
			ttkernel.TensorAccessorGetShardNoCAddr:  method("get_shard_noc_addr($shard_id, $offset‹, $noc›)"),
			ttkernel.TensorAccessorIsLocalAddr:      method("is_local_addr($virtual_x, $virtual_y‹, $noc›)"),
			ttkernel.TensorAccessorIsLocalBank:      method("is_local_bank($id, $offset‹, $noc›)"),
			ttkernel.TensorAccessorIsLocalPage:      method("is_local_page($page_id‹, $noc›)"),
			ttkernel.TensorAccessorIsLocalShard:     method("is_local_shard($shard_id‹, $noc›)"),
		},

		respellings: []respelling{
			{`"compute_kernel_api/`, `"api/compute/`},
			{`"compute_kernel_api.h"`, `"api/compute/compute_kernel_api.h"`},
			{`"debug/`, `"api/debug/`},
			{"// Where the pages of a buffer are.\n", "// Where the pages of a buffer are.\n#include \"tilewright/dram.h\"\n"},
			{"InterleavedAddrGen<true>", "DramPages"},
			{"llk_pack_reduce_mask_config<false, dim>()", "llk_pack_reduce_mask_config<dim, PackMode::Default>(0)"},
			{"mm_block_init_short(", "ckernel::matmul_block_init("},
			{"mm_init_short(", "matmul_init("},
			{"slot + i, transpose);", "slot + i);"},
			{"    copy_tile_init(from);\n    PACK((llk_pack_untilize_init<pass, width>(to)));\n    PACK((llk_init_packer_dest_offset_registers<true>(to)));\n", "    ckernel::pack_untilize_init<pass, width>(from, to);\n"},
			{"    MATH((llk_math_hw_configure_disaggregated", "    // 0.59 alone needs this: MATH((llk_math_hw_configure_disaggregated"},
			{"untilize_init_short(", "ckernel::untilize_init("},
			{"set_packer_strides<!tilize, tilize>(uint32_t(DataFormat::Float32), uint32_t(DataFormat::Float16), ", "set_packer_strides<tilize ? PackMode::Tilize : PackMode::Untilize>(uint32_t(DataFormat::Float32), "},
			{"__builtin_rvtt_sfpnop();", "TTI_SFPNOP;"},
			{"pack_untilize_dst<", "pack_untilize_dest<"},
			{"_llk_math_eltwise_unary_sfpu_start_<DST_SYNC_MODE>(", "_llk_math_eltwise_sfpu_start_("},
			{"_llk_math_eltwise_unary_sfpu_done_(", "_llk_math_eltwise_sfpu_done_("},
			{"sfpi::int32_to_float(ints(x), 0)", "sfpi::int32_to_float(ints(x), sfpi::RoundMode::NearestEven)"},
			{"sfpi::float_to_fp16b(vec(x), 0)", "sfpi::float_to_fp16b(vec(x), sfpi::RoundMode::NearestEven)"},

			// These compile unchanged, but the address has moved to the front.
			{"#include \"llk_math_eltwise_unary_sfpu_init.h\"\n", "#include \"llk_math_eltwise_unary_sfpu_init.h\"\n#include \"tilewright/builtins.h\"\n"},
			{"__builtin_rvtt_sfpload(", "TW_SFPLOAD("},
			{"__builtin_rvtt_sfpstore(", "TW_SFPSTORE("},
		},
	}
}

func becomes(template, header string) change {
	return change{func(*emitter, *ir.Op, ir.Template) (ir.Template, error) { return ir.Template(template), nil }, header}
}

func renamed(from, to, header string) change {
	return change{func(_ *emitter, _ *ir.Op, old ir.Template) (ir.Template, error) {
		return ir.Template(strings.Replace(string(old), from, to, 1)), nil
	}, header}
}

func method(call string) change { return becomes("$tensor_accessor."+call, accessorHeader) }

// reusingDST moves the operation from the first template argument into the name.
func reusingDST(suffix string) change {
	return change{func(_ *emitter, op *ir.Op, old ir.Template) (ir.Template, error) {
		_, rest, _ := strings.Cut(string(old), ", ")
		return ir.Template(op.TextAttr("eltwise_binary_type") + "_reuse_dest_" + suffix + "<" + rest), nil
	}, renamedHeader}
}

func accessorArgs(e *emitter, op *ir.Op, _ ir.Template) (ir.Template, error) {
	if op.Attr("cta_expr") != nil || op.Attr("crta_expr") != nil {
		return "", errors.New("has an offset written in C++, which nothing here can check: use constants or prev")
	}
	if previous := op.Operand("prev_args"); previous != nil {
		name := e.values[previous].text
		return ir.Template(fmt.Sprintf("TensorAccessorArgs<%s.next_compile_time_args_offset(), %[1]s.next_common_runtime_args_offset()>()", name)), nil
	}
	return "TensorAccessorArgs<$cta_base, $crta_base>()", nil
}

// formattedPrint gives a format and values, where 0.59 has a stream.
func formattedPrint(e *emitter, op *ir.Op, _ ir.Template) (ir.Template, error) {
	texts, err := ttkernel.PrintTexts(op)
	call := lo.Ternary(e.isCompute(), "DPRINT_MATH", "DPRINT") + `("` + string(ttkernel.PrintFormat(texts)) + `"`
	for _, v := range op.Operands {
		switch cppType(v.Type) {
		case "auto":
			return "", fmt.Errorf("cannot print a value of type %v on %s", v.Type, e.description)
		case "bool", "float":
			call += ", " + e.values[v].text
		default:
			call += ", int32_t(" + e.values[v].text + ")"
		}
	}
	return ir.Template(call + ")"), err
}
