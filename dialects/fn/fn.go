// Package fn is MLIR's func dialect. Go keeps that name for itself.
package fn

import (
	"errors"
	"slices"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/ir"
)

// Dialect lists every row.
var Dialect = &ir.Dialect{Name: "func"}

// The attributes that hold a dictionary for each argument and for each result.
const (
	argAttrs    = "arg_attrs"
	resultAttrs = "res_attrs"
)

var (
	visibilityNames = []string{"public", "private", "nested"}
	visibilities    = ir.AttrSet{Name: "public, private or nested", Contains: func(a ir.Attr) bool {
		name, _ := a.(ir.String)
		return slices.Contains(visibilityNames, string(name))
	}}
)

// The ops.
var (
	Func = Dialect.Define(ir.OpDef{
		Name: "func",
		Attrs: []ir.AttrDef{
			{Name: "sym_name", Values: ir.Strings},
			{Name: "function_type", Values: ir.AttrsLike[ir.FunctionType]("a function type")},
			{Name: "sym_visibility", Values: visibilities, Optional: true},
			{Name: argAttrs, Values: ir.AttrsLike[ir.Array]("a list"), Optional: true},
			{Name: resultAttrs, Values: ir.AttrsLike[ir.Array]("a list"), Optional: true},
		},
		Regions: 1, Check: checkFunc, Isolated: true, Print: printFunc, Parse: parseFunc,
	})
	Return = Dialect.Define(ir.OpDef{
		Name: "return", Operands: []ir.OperandDef{{Name: "results", Types: ir.AnyType, Arity: ir.Variadic}},
		Terminator: true, Print: PrintHandOver, Parse: ParseHandOver,
	})
)

// New makes a function from a body that ends with its return.
func New(name string, pos diag.Pos, body *ir.Block) *ir.Op {
	signature := ir.FunctionType{Inputs: ir.TypesOf(body.Args), Results: ir.TypesOf(body.Last().Operands)}
	return &ir.Op{Def: Func, Regions: []*ir.Block{body}, Pos: pos, Attrs: ir.Dict{
		{Name: "sym_name", Value: ir.String(name)}, {Name: "function_type", Value: signature},
	}}
}

// Name is a function's name.
func Name(function *ir.Op) string { return function.TextAttr("sym_name") }

func checkFunc(op *ir.Op) error {
	signature, last := op.Attr("function_type").(ir.FunctionType), op.Body().Last()
	switch {
	case last == nil || last.Def != Return && !last.Def.NoReturn:
		return errors.New("must end with func.return")
	case !slices.Equal(signature.Inputs, ir.TypesOf(op.Body().Args)):
		return errors.New("has arguments that differ from its type")
	case last.Def == Return && !slices.Equal(signature.Results, ir.TypesOf(last.Operands)):
		return errors.New("returns values that differ from its type")
	}
	return nil
}
