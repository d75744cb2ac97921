package ttkernel

import (
	"github.com/tilewright/tilewright/ir"
)

// What a RISC-V core does by itself: loads, stores and printing.
var (
	Bfloat16Greater = define(row{
		Name: "bfloat16_greater", Operands: operands{i16("bf16_a"), i16("bf16_b")},
		Results: operands{i1("result")},
	})
	DPrint = define(row{
		Name: "dprint", Operands: operands{variadic(anything("argv"))},
		Attrs:  attrs{attr("fmt", ir.Strings)},
		Syntax: "($fmt‹, $argv›)",
	})
	Float32Greater = define(row{
		Name: "float32_greater", Operands: operands{i32("f32_a"), i32("f32_b")},
		Results: operands{i1("result")},
	})
	LoadFromL1 = define(row{
		Name: "load_from_l1", Operands: operands{pointer("l1_ptr"), i32("offset")},
		Results: operands{stored("value")},
	})
	MemZerosBase    = define(row{Name: "mem_zeros_base", Results: operands{i32("result")}})
	MemZerosSize    = define(row{Name: "mem_zeros_size", Results: operands{i32("result")}})
	ReinterpretCast = define(row{
		Name: "reinterpret_cast", Operands: operands{address("addr")},
		Results: operands{pointer("l1_ptr")},
		Effect:  ir.Pure, Cpp: "reinterpret_cast<volatile tt_l1_ptr uint32_t*>($addr)",
	})
	StoreToL1   = define(row{Name: "store_to_l1", Operands: operands{stored("value"), pointer("l1_ptr"), i32("offset")}})
	Unreachable = define(row{Name: "unreachable"})
)
