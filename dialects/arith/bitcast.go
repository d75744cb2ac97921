package arith

import "github.com/tilewright/tilewright/ir"

// Bitcast is the f32 that has an i32's bits.
var Bitcast = Dialect.Define(ir.OpDef{
	Name: "bitcast", Operands: []ir.OperandDef{{Name: "in", Types: ir.OneOf(ir.I32)}}, Results: []ir.OperandDef{{Name: "out", Types: ir.OneOf(ir.F32)}},
	Effect: ir.Pure, Print: printCast, Parse: parseCast, Cpp: "__builtin_bit_cast(float, $in)",
})
