// Package tiles is tile expressions as they are traced. tt-mlir has no ops for them, so each is a
// variant of emitc.call_opaque. Lowering replaces them all with ttkernel ops.
package tiles

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/emitc"
	"github.com/tilewright/tilewright/dialects/ttcore"
	"github.com/tilewright/tilewright/ir"
)

// Dialect lists every row.
var Dialect = &ir.Dialect{Name: "tiles"}

// Type is the type of an expression.
const Type ir.Named = `!emitc.opaque<"Tile">`

// The leaves. One that moves is the next tile or slot for each next result. A CB is given by its index.
var (
	InCB   = value("tile", operands{integer("cb"), integer("index")}, moves)
	InSlot = value("slot", operands{integer("slot")}, moves, format)
	Const  = value("constant", nil, ir.AttrDef{Name: "value", Values: ir.AttrsLike[ir.Float]("a float")})
	Scalar = value("scalar", operands{integer("bits")}, format)
)

// What is made of other expressions.
var (
	Apply     = value("apply", operands{variadic(expression)}, ir.AttrDef{Name: "function", Values: ir.Strings})
	Broadcast = value("broadcast", operands{expression}, ir.AttrDef{Name: "part", Values: parts})
	Typecast  = value("typecast", operands{expression}, format)
)

// Where results go.
var (
	Store = define("store", ir.OpDef{Operands: operands{expression, integer("cb"), integer("count")}})
	Eval  = define("eval", ir.OpDef{Operands: operands{expression, integer("slot"), integer("count"), variadic(integer("spare"))}})
)

type operands = []ir.OperandDef

var (
	expression = ir.OperandDef{Name: "x", Types: ir.OneOf(Type)}
	moves      = ir.AttrDef{Name: "moves", Values: ir.Bools, Default: ir.Bool(false)}
	format     = ir.AttrDef{Name: "format", Values: ttcore.DataTypes}
	parts      = ir.AttrSet{Name: `"row", "col" or "scalar"`, Contains: func(a ir.Attr) bool {
		return a == ir.String("row") || a == ir.String("col") || a == ir.String("scalar")
	}}
)

func integer(name string) ir.OperandDef { return ir.OperandDef{Name: name, Types: ir.OneOf(ir.I32)} }

func variadic(operand ir.OperandDef) ir.OperandDef {
	operand.Arity = ir.Variadic
	return operand
}

func value(name string, of operands, attrs ...ir.AttrDef) *ir.OpDef {
	return define(name, ir.OpDef{Operands: of, Attrs: attrs, Results: operands{expression}, Effect: ir.Reads})
}

func define(name string, row ir.OpDef) *ir.OpDef {
	row.Threads = chip.Compute
	return Dialect.Define(emitc.Call("tw::expr::"+name, row))
}
