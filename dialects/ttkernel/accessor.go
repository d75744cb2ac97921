package ttkernel

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/ir"
)

// Pages of buffers, found by number.
var (
	TensorAccessor = define(row{
		Name: "TensorAccessor", Operands: operands{accessorArgs("args"), i32("bank_base_address_in"), optional(i32("page_size_in"))},
		Results: operands{accessor("result")},
		Threads: chip.Movers, Effect: ir.Pure, Cpp: "InterleavedAddrGen<true>{$bank_base_address_in, $page_size_in}",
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
		Threads: chip.Movers,
	})
	TensorAccessorGetNoCAddr = define(row{
		Name: "tensor_accessor.get_noc_addr", Operands: operands{accessor("tensor_accessor"), i32("id"), i32("offset"), noc},
		Results: operands{nocAddr("noc_addr")},
		Threads: chip.Movers,
	})
	TensorAccessorGetShardNoCAddr = define(row{
		Name: "tensor_accessor.get_shard_noc_addr", Operands: operands{accessor("tensor_accessor"), i32("shard_id"), i32("offset"), noc},
		Results: operands{i32("shard_noc_addr")},
		Threads: chip.Movers,
	})
	TensorAccessorIsLocalAddr = define(row{
		Name: "tensor_accessor.is_local_addr", Operands: operands{accessor("tensor_accessor"), i32("virtual_x"), i32("virtual_y"), noc},
		Results: operands{i1("result")},
		Threads: chip.Movers,
	})
	TensorAccessorIsLocalBank = define(row{
		Name: "tensor_accessor.is_local_bank", Operands: operands{accessor("tensor_accessor"), i32("id"), i32("offset"), noc},
		Results: operands{i1("result")},
		Threads: chip.Movers,
	})
	TensorAccessorIsLocalPage = define(row{
		Name: "tensor_accessor.is_local_page", Operands: operands{accessor("tensor_accessor"), i32("page_id"), noc},
		Results: operands{i1("result")},
		Threads: chip.Movers,
	})
	TensorAccessorIsLocalShard = define(row{
		Name: "tensor_accessor.is_local_shard", Operands: operands{accessor("tensor_accessor"), i32("shard_id"), noc},
		Results: operands{i1("result")},
		Threads: chip.Movers,
	})
)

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
