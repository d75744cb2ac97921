// Package ir is MLIR's object model and text form, in Go. It knows no dialect:
// there is one [Op] struct, and an op's kind is a row of a table, an [OpDef].
//
// Every region has exactly one block, so a [Block] stands for its region too.
package ir

import (
	"iter"
	"slices"

	"github.com/tilewright/tilewright/diag"
)

// Op is one operation.
type Op struct {
	Def *OpDef
	// Operands line up with Def.Operands: an optional operand that is left out is nil.
	// A variadic operand takes all places from its own on.
	Operands []*Value
	Results  []*Value
	Attrs    Dict
	Regions  []*Block
	Pos      diag.Pos
}

// Value is the result of an op or the argument of a block.
type Value struct {
	Type Type
	Op   *Op    // nil for a block's argument
	Name string // a hint for printers; any text
}

// Block is a list of ops.
type Block struct {
	Args []*Value
	Ops  []*Op
}

// NewOp makes an op with a result of each type.
func NewOp(def *OpDef, pos diag.Pos, operands []*Value, results ...Type) *Op {
	op := &Op{Def: def, Operands: operands, Pos: pos}
	for _, t := range results {
		op.AddResult(t)
	}
	return op
}

// AddResult gives the op one more result.
func (op *Op) AddResult(t Type) *Value {
	v := &Value{Type: t, Op: op}
	op.Results = append(op.Results, v)
	return v
}

// Result is the op's first result, or nil if it has none.
func (op *Op) Result() *Value {
	if len(op.Results) == 0 {
		return nil
	}
	return op.Results[0]
}

// Operand is the operand that the op's row gives this name, or nil.
func (op *Op) Operand(name string) *Value { return op.operandAt(op.Def.OperandIndex(name)) }

// OperandFor is the first operand with this role, or nil.
func (op *Op) OperandFor(role Role) *Value {
	return op.operandAt(slices.IndexFunc(op.Def.Operands, func(o OperandDef) bool { return o.Role == role }))
}

func (op *Op) operandAt(i int) *Value {
	if i < 0 || i >= len(op.Operands) {
		return nil
	}
	return op.Operands[i]
}

// Attr is the named attribute, or else the row's default for it, or else nil.
func (op *Op) Attr(name string) Attr {
	if a := op.Attrs.Get(name); a != nil {
		return a
	}
	def, _ := op.Def.Attr(name)
	return def.Default
}

// IntAttr is the value of an integer attribute, or 0 if there is none.
func (op *Op) IntAttr(name string) int {
	a, _ := op.Attr(name).(Int)
	return int(a.Value)
}

// IntsAttr is the integers of an attribute that holds one or a list of them, or nil if there is none.
func (op *Op) IntsAttr(name string) []int {
	values, _ := IntsOf(op.Attr(name))
	return values
}

// FloatAttr is the value of a floating-point attribute, or 0 if there is none.
func (op *Op) FloatAttr(name string) float64 {
	a, _ := op.Attr(name).(Float)
	return a.Value
}

// BoolAttr is the value of a boolean attribute, or false if there is none.
func (op *Op) BoolAttr(name string) bool {
	a, _ := op.Attr(name).(Bool)
	return bool(a)
}

// TextAttr is the value of a string attribute or the case of an enumeration, or "" if there is none.
func (op *Op) TextAttr(name string) string {
	switch a := op.Attr(name).(type) {
	case String:
		return string(a)
	case Enum:
		return a.Case
	}
	return ""
}

// Body is the op's first region.
func (op *Op) Body() *Block { return op.Regions[0] }

// AddArg gives the block one more argument.
func (b *Block) AddArg(t Type) *Value {
	v := &Value{Type: t}
	b.Args = append(b.Args, v)
	return v
}

// Last is the block's last op, or nil if it is empty.
func (b *Block) Last() *Op {
	if len(b.Ops) == 0 {
		return nil
	}
	return b.Ops[len(b.Ops)-1]
}

// Walk visits the op and then every op inside it, in the order they print.
func (op *Op) Walk() iter.Seq[*Op] {
	return func(yield func(*Op) bool) { op.walk(yield) }
}

func (op *Op) walk(yield func(*Op) bool) bool {
	if !yield(op) {
		return false
	}
	for _, region := range op.Regions {
		for _, inner := range region.Ops {
			if !inner.walk(yield) {
				return false
			}
		}
	}
	return true
}

// Replacements maps values to those that take their place.
type Replacements map[*Value]*Value

// Apply replaces the op's own operands.
func (r Replacements) Apply(op *Op) {
	for i, v := range op.Operands {
		if replacement, ok := r[v]; ok {
			op.Operands[i] = replacement
		}
	}
}

// Clone copies the op and all inside it. Attributes are shared: they never change.
func (op *Op) Clone() *Op { return op.clone(Replacements{}) }

func (op *Op) clone(copies Replacements) *Op {
	copied := &Op{Def: op.Def, Operands: slices.Clone(op.Operands), Attrs: slices.Clone(op.Attrs), Pos: op.Pos}
	copies.Apply(copied)
	for _, v := range op.Results {
		copies[v] = copied.AddResult(v.Type)
		copies[v].Name = v.Name
	}
	for _, region := range op.Regions {
		block := &Block{Ops: make([]*Op, len(region.Ops))}
		for _, v := range region.Args {
			copies[v] = block.AddArg(v.Type)
			copies[v].Name = v.Name
		}
		for i, inner := range region.Ops {
			block.Ops[i] = inner.clone(copies)
		}
		copied.Regions = append(copied.Regions, block)
	}
	return copied
}
