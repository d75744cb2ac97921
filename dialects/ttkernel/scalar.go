package ttkernel

import (
	"fmt"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/ir"
)

// AccumulateAttr marks a multiply whose author means it to add to what its DST slot holds.
const AccumulateAttr = "tilewright.accumulate"

const scalarHeader, guardHeader = "tilewright/scalar.h", "tilewright/guard.h"

// What a RISC-V core does by itself: loads, stores and checks.
var (
	Bfloat16Greater = define(row{
		Name: "bfloat16_greater", Operands: operands{i16("bf16_a"), i16("bf16_b")},
		Results: operands{i1("result")},
		Effect:  ir.Pure, Cpp: "tw::greater<uint16_t>($bf16_a, $bf16_b)", Header: scalarHeader,
	})
	Float32Greater = define(row{
		Name: "float32_greater", Operands: operands{i32("f32_a"), i32("f32_b")},
		Results: operands{i1("result")},
		Effect:  ir.Pure, Cpp: "tw::greater<uint32_t>($f32_a, $f32_b)", Header: scalarHeader,
	})
	LoadFromL1 = define(row{
		Name: "load_from_l1", Operands: operands{pointer("l1_ptr"), i32("offset")},
		Results: operands{stored("value")},
		Threads: chip.Movers, Effect: ir.Reads, Cpp: "tw::load($l1_ptr, $offset)", Header: scalarHeader,
		Check: func(op *ir.Op) error { return checkPointee(op.Operands[0], op.Result()) },
	})
	StoreToL1 = define(row{
		Name: "store_to_l1", Operands: operands{stored("value"), pointer("l1_ptr"), i32("offset")},
		Threads: chip.Movers, Cpp: "tw::store($l1_ptr, $offset, $value)", Header: scalarHeader,
		Check: func(op *ir.Op) error { return checkPointee(op.Operands[1], op.Operands[0]) },
	})
	MemZerosBase    = define(row{Name: "mem_zeros_base", Results: operands{i32("result")}, Threads: chip.Movers, Effect: ir.Pure, Cpp: "MEM_ZEROS_BASE"})
	MemZerosSize    = define(row{Name: "mem_zeros_size", Results: operands{i32("result")}, Threads: chip.Movers, Effect: ir.Pure, Cpp: "MEM_ZEROS_SIZE"})
	ReinterpretCast = define(row{
		Name: "reinterpret_cast", Operands: operands{address("addr")},
		Results: operands{pointer("l1_ptr")},
		Effect:  ir.Pure, Cpp: castTo(4),
		CppFor: func(op *ir.Op) ir.Template { return castTo(PointeeBytes(op.Result().Type)) },
	})
	// Guard keeps an index or an address that comes from data from leaving its range, which includes both ends.
	// It sets the word at alarm if it has to.
	Guard = call("tw::guard", row{
		Operands: operands{i32("value"), i32("least"), i32("most"), i32("alarm")}, Results: operands{i32("guarded")},
		Threads: chip.Movers, Effect: ir.Reads, Header: guardHeader,
	})
	// CBStart and CBSize give the whole ring of the CB with an index.
	CBStart = call("tw::cb_start", row{Operands: operands{i32("cb")}, Results: operands{i32("address")}, Threads: chip.Movers, Effect: ir.Pure, Header: guardHeader})
	CBSize  = call("tw::cb_size", row{Operands: operands{i32("cb")}, Results: operands{i32("bytes")}, Threads: chip.Movers, Effect: ir.Pure, Header: guardHeader})
	// NotReached is Unreachable for anywhere but a kernel's end, where alone tt-mlir allows that.
	NotReached  = call("tw::not_reached", row{Cpp: "tw::unreachable()", Header: scalarHeader})
	Unreachable = define(row{Name: "unreachable", NoReturn: true, Cpp: "tw::unreachable()", Header: scalarHeader})
)

// PointeeBytes is the size of what one of the L1 pointer types points at.
func PointeeBytes(pointer ir.Type) int {
	switch pointer {
	case L1Pointer8:
		return 1
	case L1Pointer16:
		return 2
	}
	return 4
}

func castTo(bytes int) ir.Template {
	return ir.Template(fmt.Sprintf("reinterpret_cast<volatile tt_l1_ptr uint%d_t*>($addr)", 8*bytes))
}

func checkPointee(pointer, value *ir.Value) error {
	if bits := 8 * PointeeBytes(pointer.Type); value.Type.String() != fmt.Sprint("i", bits) {
		return fmt.Errorf("moves an %v through a pointer to %d bits", value.Type, bits)
	}
	return nil
}
