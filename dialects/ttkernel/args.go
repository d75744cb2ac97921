package ttkernel

import (
	"github.com/tilewright/tilewright/ir"
)

// A kernel's arguments and its core's coordinates.
var (
	Bitcast = define(row{
		Name: "bitcast", Operands: operands{ui32("input")},
		Results: operands{anything("result")},
		Print:   printBitcast,
		Effect:  ir.Pure, Cpp: "uint32_t($input)", CppFor: bitcastCpp,
	})
	ConvertLogicalXToTranslated = define(row{
		Name: "experimental.convert_logical_x_to_translated", Operands: operands{index("logical_x")},
		Results: operands{index("virtual_x")},
		Effect:  ir.Pure, Cpp: "tw::noc_x($logical_x)", Header: "tilewright/grid.h",
	})
	ConvertLogicalYToTranslated = define(row{
		Name: "experimental.convert_logical_y_to_translated", Operands: operands{index("logical_y")},
		Results: operands{index("virtual_y")},
		Effect:  ir.Pure, Cpp: "tw::noc_y($logical_y)", Header: "tilewright/grid.h",
	})
	GetArgVal = define(row{
		Name: "get_arg_val", Operands: operands{index("arg_index")},
		Results: operands{argument("arg_val")},
		Effect:  ir.Pure, Cpp: "get_arg_val<uint32_t>($arg_index)",
	})
	GetCommonArgVal = define(row{
		Name: "get_common_arg_val", Operands: operands{index("arg_index")},
		Results: operands{argument("arg_val")},
		Effect:  ir.Pure, Cpp: "get_common_arg_val<uint32_t>($arg_index)",
	})
	GetCompileTimeArgVal = define(row{
		Name:  "get_compile_time_arg_val",
		Attrs: attrs{attr("arg_index", ints)}, Results: operands{argument("arg_val")},
		Syntax: "($arg_index)",
		Effect: ir.Pure, Cpp: "get_compile_time_arg_val($arg_index)",
	})
	MyLogicalX = define(row{
		Name:    "my_logical_x_",
		Results: operands{onlyIndex("x")},
		Syntax:  " ",
		Effect:  ir.Pure, Cpp: "get_absolute_logical_x()",
	})
	MyLogicalY = define(row{
		Name:    "my_logical_y_",
		Results: operands{onlyIndex("y")},
		Syntax:  " ",
		Effect:  ir.Pure, Cpp: "get_absolute_logical_y()",
	})
	MyX = define(row{Name: "my_x", Operands: operands{noc}, Results: operands{onlyIndex("x")}, Effect: ir.Pure, Cpp: "tw::here_x()", Header: "tilewright/here.h"})
	MyY = define(row{Name: "my_y", Operands: operands{noc}, Results: operands{onlyIndex("y")}, Effect: ir.Pure, Cpp: "tw::here_y()", Header: "tilewright/here.h"})
)

// bitcastCpp keeps as many of the low bits as the result has.
func bitcastCpp(op *ir.Op) ir.Template {
	switch op.Result().Type {
	case ir.I32, ir.SI32, ir.UI32, ir.Index:
		return op.Def.Cpp
	case ir.I16, ir.UI16:
		return "uint32_t(uint16_t($input))"
	case ir.I8, ir.UI8:
		return "uint32_t(uint8_t($input))"
	case ir.I1:
		return "bool(uint32_t($input) & 1)"
	case ir.F32:
		return "__builtin_bit_cast(float, uint32_t($input))"
	}
	return ""
}

func printBitcast(p *ir.Printer, op *ir.Op) {
	p.Text(" ")
	p.Value(op.Operands[0])
	p.Text(" : " + op.Operands[0].Type.String() + " to " + op.Result().Type.String())
	p.Attrs(" ", op)
}
