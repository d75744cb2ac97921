// Package ttkernel is tt-mlir's dialect of Metalium kernel calls: one row for each op, a file for each family.
//
// What a kernel needs and the dialect lacks is a row too, printed as emitc.call_opaque.
package ttkernel

import (
	"github.com/tilewright/tilewright/dialects/emitc"
	"github.com/tilewright/tilewright/ir"
)

// Dialect lists every row.
var Dialect = &ir.Dialect{Name: "ttkernel", Types: typeParsers, NamedTypes: namedTypes}

type (
	row      = ir.OpDef
	operands = []ir.OperandDef
	attrs    = []ir.AttrDef
)

const (
	plainCall   ir.Template = "<call>"    // as Cpp: the function of the op's name, given the operands in order
	genericOnly ir.Template = "<generic>" // as Syntax: the op has no custom form
)

// define adds a row. Unless it says otherwise, its syntax is its operands in parentheses.
func define(r row) *ir.OpDef {
	switch r.Syntax {
	case "":
		r.Syntax = ir.Arguments(r.Operands)
	case genericOnly:
		r.Syntax = ""
	}
	def := Dialect.Define(r)
	if def.Cpp == plainCall {
		def.Cpp = ir.Template(def.Mnemonic()) + ir.Arguments(def.Operands)
	}
	return def
}

// call adds a row for a C++ function that tt-mlir has no op for.
func call(callee string, r row) *ir.OpDef {
	if r.Cpp == "" {
		r.Cpp = plainCall
	}
	return define(emitc.Call(callee, r))
}

func printBare(p *ir.Printer, op *ir.Op) { p.Attrs(" ", op) }

func printRegion(p *ir.Printer, op *ir.Op) {
	p.Attrs(" attributes ", op)
	p.Region(op.Body(), true)
}
