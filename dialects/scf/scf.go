// Package scf is MLIR's dialect of structured control flow.
package scf

import (
	"errors"
	"slices"

	"github.com/tilewright/tilewright/dialects/fn"
	"github.com/tilewright/tilewright/ir"
)

// Dialect lists every row.
var Dialect = &ir.Dialect{Name: "scf"}

// ForBounds is the number of For's operands that come before the values it carries.
const ForBounds = 3

var (
	counters  = ir.OneOf(ir.I32, ir.Index, ir.I64)
	condition = ir.OperandDef{Name: "condition", Types: ir.OneOf(ir.I1)}
	carried   = ir.OperandDef{Name: "carried", Types: ir.AnyType, Arity: ir.Variadic}
)

// The ops. An If without an else has an empty second region.
var (
	For = Dialect.Define(ir.OpDef{
		Name:     "for",
		Operands: []ir.OperandDef{{Name: "from", Types: counters}, {Name: "to", Types: counters}, {Name: "step", Types: counters}, carried},
		Results:  []ir.OperandDef{carried}, Regions: 1, Check: checkFor, Print: printFor, Parse: parseFor,
	})
	If = Dialect.Define(ir.OpDef{
		Name: "if", Operands: []ir.OperandDef{condition}, Results: []ir.OperandDef{carried},
		Regions: 2, Check: checkIf, Print: printIf, Parse: parseIf,
	})
	While = Dialect.Define(ir.OpDef{
		Name: "while", Operands: []ir.OperandDef{carried}, Results: []ir.OperandDef{carried},
		Regions: 2, Check: checkWhile, Print: printWhile, Parse: parseWhile,
	})
	Yield     = Dialect.Define(ir.OpDef{Name: "yield", Operands: []ir.OperandDef{carried}, Terminator: true, Print: fn.PrintHandOver, Parse: fn.ParseHandOver})
	Condition = Dialect.Define(ir.OpDef{Name: "condition", Operands: []ir.OperandDef{condition, carried}, Terminator: true, Print: printCondition, Parse: parseCondition})
)

// IsLoop reports whether the op may run its regions more than once.
func IsLoop(op *ir.Op) bool { return op.Def == For || op.Def == While }

func sameTypes(a, b []*ir.Value) bool { return slices.Equal(ir.TypesOf(a), ir.TypesOf(b)) }

func yields(block *ir.Block, like []*ir.Value) bool {
	last := block.Last()
	return last != nil && last.Def == Yield && sameTypes(last.Operands, like)
}

func checkFor(op *ir.Op) error {
	counter := op.Operands[0]
	switch {
	case op.Operands[1].Type != counter.Type || op.Operands[2].Type != counter.Type:
		return errors.New("has bounds and a step of different types")
	case !sameTypes(op.Operands[ForBounds:], op.Results):
		return errors.New("has results that differ from the values it carries")
	case !sameTypes(op.Body().Args, append([]*ir.Value{counter}, op.Results...)):
		return errors.New("has a body whose arguments are not its counter and the values it carries")
	case !yields(op.Body(), op.Results):
		return errors.New("must end with an scf.yield of the values it carries")
	}
	return nil
}

func checkIf(op *ir.Op) error {
	then, otherwise := op.Regions[0], op.Regions[1]
	hasElse := len(otherwise.Ops) > 0 || len(op.Results) > 0
	switch {
	case len(then.Args)+len(otherwise.Args) > 0:
		return errors.New("has a branch with arguments")
	case !yields(then, op.Results) || hasElse && !yields(otherwise, op.Results):
		return errors.New("must end each branch with an scf.yield of its results")
	}
	return nil
}

func checkWhile(op *ir.Op) error {
	test, body := op.Regions[0], op.Regions[1]
	switch last := test.Last(); {
	case !sameTypes(test.Args, op.Operands) || !sameTypes(body.Args, op.Results):
		return errors.New("has regions whose arguments differ from its operands and results")
	case last == nil || last.Def != Condition || len(last.Operands) == 0 || !sameTypes(last.Operands[1:], op.Results):
		return errors.New("must end its first region with an scf.condition of its results")
	case !yields(body, op.Operands):
		return errors.New("must end its second region with an scf.yield of the values it carries")
	}
	return nil
}
