// Package emitc is the one op of MLIR's emitc dialect that kernels need: a call of a C++ function.
package emitc

import "github.com/tilewright/tilewright/ir"

// Dialect lists every row.
var Dialect = &ir.Dialect{Name: "emitc"}

// CallOpaque calls a function that no variant is declared for. Its text is read and written; nothing can run it.
var CallOpaque = Dialect.Define(ir.OpDef{
	Name:     "call_opaque",
	Operands: []ir.OperandDef{{Name: "operands", Types: ir.AnyType, Arity: ir.Variadic}},
	Attrs:    []ir.AttrDef{{Name: calleeAttr, Values: ir.Strings}},
	Results:  []ir.OperandDef{{Name: "results", Types: ir.AnyType, Arity: ir.Variadic}},
	Print:    printCall, Parse: parseCall,
})

const calleeAttr = "callee"

// Call makes a row the variant of emitc.call_opaque that calls the named function.
func Call(callee string, row ir.OpDef) ir.OpDef {
	row.Name, row.Print, row.Parse = CallOpaque.Name, printCall, parseCall
	row.Variant = ir.NamedAttr{Name: calleeAttr, Value: ir.String(callee)}
	return row
}

func printCall(p *ir.Printer, op *ir.Op) {
	callee := op.Def.Variant.Value
	if callee == nil {
		callee = op.Attr(calleeAttr)
	}
	p.Text(" " + callee.String() + "(")
	p.Values(op.Operands)
	p.Text(")")
	p.Attrs(" ", op, calleeAttr)
	p.Signature(op)
}

func parseCall(p *ir.Parser, op *ir.Op) {
	op.Attrs.Set(calleeAttr, ir.String(p.Quoted()))
	p.Expect("(")
	op.Operands = p.Operands()
	p.Expect(")")
	p.Attrs(op)
	p.Signature(op)
}
