// Package emitc is the one op of MLIR's emitc dialect that kernels need: a call of a C++ function.
package emitc

import "github.com/tilewright/tilewright/ir"

// Call makes a row the variant of emitc.call_opaque that calls the named function.
func Call(callee string, row ir.OpDef) ir.OpDef {
	row.Name = "emitc.call_opaque"
	row.Variant = ir.NamedAttr{Name: "callee", Value: ir.String(callee)}
	row.Print = printCall
	return row
}

func printCall(p *ir.Printer, op *ir.Op) {
	p.Text(" " + op.Def.Variant.Value.String() + "(")
	p.Values(op.Operands)
	p.Text(")")
	p.Attrs(" ", op)
	p.Signature(op)
}
