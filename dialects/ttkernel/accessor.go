package ttkernel

import (
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/ir"
)

// BanksAttr is on the accessor of a buffer in L1. Its numbers are the parameters of tw::L1Pages.
const BanksAttr = "tilewright.banks"

const banksHeader = "tilewright/banks.h"

// Pages of buffers, found by number.
var (
	TensorAccessor = define(row{
		Name: "TensorAccessor", Operands: operands{accessorArgs("args"), i32("bank_base_address_in"), optional(i32("page_size_in"))},
		Attrs: attrs{optionalAttr(BanksAttr, ir.AttrsLike[ir.DenseArray]("an array of integers"))}, Results: operands{accessor("result")},
		Threads: chip.Movers, Effect: ir.Pure, Cpp: "InterleavedAddrGen<true>{$bank_base_address_in, $page_size_in}", CppFor: accessorCpp, Header: banksHeader,
	})
	TensorAccessorArgs = define(row{
		Name: "TensorAccessorArgs", Operands: operands{optional(i32("cta_base")), optional(i32("crta_base")), optional(accessorArgs("prev_args"))},
		Attrs: attrs{optionalAttr("cta_expr", ir.Strings), optionalAttr("crta_expr", ir.Strings)}, Results: operands{accessorArgs("result")},
		Threads: chip.Movers, Effect: ir.Pure, Print: printAccessorArgs,
	})
	NoCAsyncReadTile = define(row{
		Name: "noc_async_read_tile", Operands: operands{i32("id"), accessor("addr_gen_struct"), i32("dst_local_l1_addr"), noc},
		Threads: chip.Movers, Cpp: "tw::read_page($id, $addr_gen_struct, $dst_local_l1_addr‹, $noc›)", Header: "tilewright/pages.h",
	})
	NoCAsyncWriteTile = define(row{
		Name: "noc_async_write_tile", Operands: operands{index("id"), accessor("addr_gen_struct"), i32("src_local_l1_addr"), noc},
		Threads: chip.Movers, Cpp: "tw::write_page($id, $addr_gen_struct, $src_local_l1_addr‹, $noc›)", Header: "tilewright/pages.h",
	})
	TensorAccessorGetBankAndOffset = define(row{
		Name: "tensor_accessor.get_bank_and_offset", Operands: operands{accessor("tensor_accessor"), i32("page_id")},
		Results: operands{pageMapping("bank_id_and_offset")},
		Threads: chip.Movers, Effect: ir.Pure, Cpp: "tw::locate($tensor_accessor, $page_id)", Header: banksHeader,
	})
	TensorAccessorGetNoCAddr = define(row{
		Name: "tensor_accessor.get_noc_addr", Operands: operands{accessor("tensor_accessor"), i32("id"), i32("offset"), noc},
		Results: operands{nocAddr("noc_addr")},
		Threads: chip.Movers, Effect: ir.Reads, Cpp: "$tensor_accessor.get_noc_addr($id, $offset‹, $noc›)",
	})
	TensorAccessorGetShardNoCAddr = define(row{
		Name: "tensor_accessor.get_shard_noc_addr", Operands: operands{accessor("tensor_accessor"), i32("shard_id"), i32("offset"), noc},
		Results: operands{i32("shard_noc_addr")},
		Threads: chip.Movers, Effect: ir.Reads, Cpp: "tw::shard_address($tensor_accessor, $shard_id, $offset)", Header: banksHeader,
	})
	TensorAccessorIsLocalAddr = define(row{
		Name: "tensor_accessor.is_local_addr", Operands: operands{accessor("tensor_accessor"), i32("virtual_x"), i32("virtual_y"), noc},
		Results: operands{i1("result")},
		Threads: chip.Movers, Effect: ir.Pure, Cpp: "tw::is_local_bank($tensor_accessor, $virtual_x, $virtual_y)", Header: banksHeader,
	})
	// TensorAccessorIsLocalBank passes its operands to Metalium as NoC coordinates, whatever tt-mlir calls them.
	TensorAccessorIsLocalBank = define(row{
		Name: "tensor_accessor.is_local_bank", Operands: operands{accessor("tensor_accessor"), i32("id"), i32("offset"), noc},
		Results: operands{i1("result")},
		Threads: chip.Movers, Effect: ir.Pure, Cpp: "tw::is_local_bank($tensor_accessor, $id, $offset)", Header: banksHeader,
	})
	TensorAccessorIsLocalPage = define(row{
		Name: "tensor_accessor.is_local_page", Operands: operands{accessor("tensor_accessor"), i32("page_id"), noc},
		Results: operands{i1("result")},
		Threads: chip.Movers, Effect: ir.Pure, Cpp: "tw::is_local_page($tensor_accessor, $page_id)", Header: banksHeader,
	})
	TensorAccessorIsLocalShard = define(row{
		Name: "tensor_accessor.is_local_shard", Operands: operands{accessor("tensor_accessor"), i32("shard_id"), noc},
		Results: operands{i1("result")},
		Threads: chip.Movers, Effect: ir.Pure, Cpp: "tw::is_local_shard($tensor_accessor, $shard_id)", Header: banksHeader,
	})
)

func accessorCpp(op *ir.Op) ir.Template {
	switch banks := op.IntsAttr(BanksAttr); {
	case op.Operand("page_size_in") == nil: // 0.59 has no arguments to find it in
		return ""
	case banks != nil:
		parameters := lo.Map(banks, func(n, _ int) string { return strconv.Itoa(n) })
		return ir.Template("tw::L1Pages<" + strings.Join(parameters, ", ") + ">{$bank_base_address_in, $page_size_in}")
	}
	return op.Def.Cpp
}

func printAccessorArgs(p *ir.Printer, op *ir.Op) {
	p.Text("(")
	if op.Operand("prev_args") != nil {
		p.Text("prev = ")
	}
	p.Values(op.Operands)
	p.Text(")")
	for _, name := range []string{"cta_expr", "crta_expr"} {
		if expr := op.Attr(name); expr != nil {
			p.Text(" " + name + " = " + expr.String())
		}
	}
	p.Attrs(" ", op, "cta_expr", "crta_expr")
}
