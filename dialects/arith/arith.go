// Package arith is the part of MLIR's arith dialect that kernels use. On the chip, index is 32 bits wide.
package arith

import (
	"errors"

	"github.com/tilewright/tilewright/ir"
)

// Dialect lists every row.
var Dialect = &ir.Dialect{Name: "arith"}

var integers = ir.OneOf(ir.I32, ir.Index, ir.I1, ir.I8, ir.I16, ir.I64)

// The ops. Their C++ is for unsigned 32-bit operands; see Signed.
var (
	Constant = Dialect.Define(ir.OpDef{
		Name:    "constant",
		Attrs:   []ir.AttrDef{{Name: "value", Values: ir.AttrsLike[ir.Attr]("a number")}},
		Results: []ir.OperandDef{{Name: "result", Types: ir.AnyType}},
		Effect:  ir.Pure, Check: checkConstant, Print: printConstant, Parse: parseConstant,
	})
	AddI       = binary("addi", "$lhs + $rhs", ir.Pure)
	SubI       = binary("subi", "$lhs - $rhs", ir.Pure)
	MulI       = binary("muli", "$lhs * $rhs", ir.Pure)
	DivSI      = binary("divsi", "$lhs / $rhs", ir.Reads)
	DivUI      = binary("divui", "$lhs / $rhs", ir.Reads)
	RemSI      = binary("remsi", "$lhs % $rhs", ir.Reads)
	RemUI      = binary("remui", "$lhs % $rhs", ir.Reads)
	AndI       = binary("andi", "$lhs & $rhs", ir.Pure)
	OrI        = binary("ori", "$lhs | $rhs", ir.Pure)
	XOrI       = binary("xori", "$lhs ^ $rhs", ir.Pure)
	ShLI       = binary("shli", "$lhs << $rhs", ir.Reads)
	ShRSI      = binary("shrsi", "$lhs >> $rhs", ir.Reads)
	ShRUI      = binary("shrui", "$lhs >> $rhs", ir.Reads)
	MinSI      = binary("minsi", "std::min<int32_t>($lhs, $rhs)", ir.Pure)
	MaxSI      = binary("maxsi", "std::max<int32_t>($lhs, $rhs)", ir.Pure)
	MinUI      = binary("minui", "std::min<uint32_t>($lhs, $rhs)", ir.Pure)
	MaxUI      = binary("maxui", "std::max<uint32_t>($lhs, $rhs)", ir.Pure)
	FloorDivSI = rounded("floordivsi", "tw::floor_div($lhs, $rhs)")
	CeilDivSI  = rounded("ceildivsi", "tw::ceil_div($lhs, $rhs)")
	CmpI       = Dialect.Define(ir.OpDef{
		Name: "cmpi", Operands: pair,
		Attrs:   []ir.AttrDef{{Name: "predicate", Values: ir.Ints(ir.I64)}},
		Results: []ir.OperandDef{{Name: "result", Types: ir.OneOf(ir.I1)}},
		Effect:  ir.Pure, Check: checkCompare, Print: printCompare, Parse: parseCompare,
	})
	Select = Dialect.Define(ir.OpDef{
		Name:     "select",
		Operands: []ir.OperandDef{{Name: "condition", Types: ir.OneOf(ir.I1)}, {Name: "lhs", Types: ir.AnyType}, {Name: "rhs", Types: ir.AnyType}},
		Results:  []ir.OperandDef{{Name: "result", Types: ir.AnyType}},
		Effect:   ir.Pure, Check: checkOneType, Print: printOneType, Parse: parseSelect, Cpp: "$condition ? $lhs : $rhs",
	})
	IndexCast = cast("index_cast", "must go to or from index", func(from, to ir.Type) bool { return (from == ir.Index) != (to == ir.Index) })
	ExtUI     = cast("extui", "must widen an integer that is not an index", widens)
	TruncI    = cast("trunci", "must narrow an integer that is not an index", func(from, to ir.Type) bool { return widens(to, from) })
)

var pair = []ir.OperandDef{{Name: "lhs", Types: integers}, {Name: "rhs", Types: integers}}

func binary(name string, cpp ir.Template, effect ir.Effect) *ir.OpDef {
	return Dialect.Define(ir.OpDef{
		Name: name, Operands: pair, Attrs: overflowAttrs(name), Results: []ir.OperandDef{{Name: "result", Types: integers}},
		Effect: effect, Check: checkOneType, Print: printOneType, Parse: parseBinary, Cpp: cpp,
	})
}

func rounded(name string, cpp ir.Template) *ir.OpDef {
	def := binary(name, cpp, ir.Reads)
	def.Header = "tilewright/divide.h"
	return def
}

func widens(from, to ir.Type) bool { return to != ir.Index && ir.Width(from) < ir.Width(to) }

func cast(name, rule string, allows func(from, to ir.Type) bool) *ir.OpDef {
	return Dialect.Define(ir.OpDef{
		Name: name, Operands: []ir.OperandDef{{Name: "in", Types: integers}}, Results: []ir.OperandDef{{Name: "out", Types: integers}},
		Attrs:  overflowAttrs(name),
		Effect: ir.Pure, Print: printCast, Parse: parseCast, Cpp: "$in",
		Check: func(op *ir.Op) error {
			if !allows(op.Operands[0].Type, op.Result().Type) {
				return errors.New(rule)
			}
			return nil
		},
	})
}

// Predicate is the comparison that a CmpI makes.
type Predicate int

// The predicates, in MLIR's order: S for signed, U for unsigned.
const (
	EQ Predicate = iota
	NE
	SLT
	SLE
	SGT
	SGE
	ULT
	ULE
	UGT
	UGE
)

// Predicates are their names in MLIR.
var Predicates = [...]string{"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"}

// PredicateOf is a CmpI's predicate.
func PredicateOf(op *ir.Op) Predicate { return Predicate(op.IntAttr("predicate")) }

// Attr is the predicate as CmpI's attribute.
func (p Predicate) Attr() ir.Attr { return ir.Int{Value: int64(p), Type: ir.I64} }

// Signed reports whether the op's C++ needs its operands read as signed.
func Signed(op *ir.Op) bool {
	if op.Def == CmpI {
		return SLT <= PredicateOf(op) && PredicateOf(op) <= SGE
	}
	return op.Def == DivSI || op.Def == RemSI || op.Def == ShRSI || op.Def == FloorDivSI || op.Def == CeilDivSI
}

// typeOf is the type of a constant's value, or nil if it has none.
func typeOf(value ir.Attr) ir.Type {
	switch value := value.(type) {
	case ir.Int:
		return value.Type
	case ir.Float:
		return value.Type
	case ir.Dense:
		return value.Type
	case ir.Bool:
		return ir.I1
	}
	return nil
}

func checkConstant(op *ir.Op) error {
	if typeOf(op.Attr("value")) != op.Result().Type {
		return errors.New("has a value that is not of its type")
	}
	return nil
}

func checkOneType(op *ir.Op) error {
	if t := op.Result().Type; op.Operand("lhs").Type != t || op.Operand("rhs").Type != t {
		return errors.New("needs operands and a result of one type")
	}
	return nil
}

func checkCompare(op *ir.Op) error {
	switch p := PredicateOf(op); {
	case p < EQ || p > UGE:
		return errors.New("has an unknown predicate")
	case op.Operands[0].Type != op.Operands[1].Type:
		return errors.New("needs operands of one type")
	}
	return nil
}
