// Package builder builds IR. The DSL and the lowering passes both use it.
//
// A [Builder] appends ops to a block; a [Kernel] is one that also knows its cores and arguments;
// a [Program] gathers kernels into a module. None checks what it is given: package verify does.
package builder

//go:generate go run ../internal/gen/constructors

import (
	"slices"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/ir"
)

// Builder appends ops to the innermost open block of a function's body.
type Builder struct {
	Pos diag.Pos // given to each new op
	NoC int      // given to each new op that takes one

	open      []*ir.Block
	prologue  *ir.Block // values that the whole function may use
	constants map[constant]*ir.Value
	vars      []*Var
}

type constant struct {
	value int32
	of    ir.Type
}

// New starts an empty body.
func New(pos diag.Pos) *Builder {
	return &Builder{Pos: pos, open: []*ir.Block{{}}, prologue: &ir.Block{}, constants: map[constant]*ir.Value{}}
}

// Body is the outermost block, after its prologue.
func (b *Builder) Body() *ir.Block {
	return &ir.Block{Args: b.open[0].Args, Ops: slices.Concat(b.prologue.Ops, b.open[0].Ops)}
}

// Block is the block that ops are being appended to.
func (b *Builder) Block() *ir.Block { return b.open[len(b.open)-1] }

// IsOpen reports whether the values of a block are in scope.
func (b *Builder) IsOpen(block *ir.Block) bool { return slices.Contains(b.open, block) }

// Append adds an op that is already made.
func (b *Builder) Append(op *ir.Op) *ir.Op {
	block := b.Block()
	block.Ops = append(block.Ops, op)
	return op
}

// Op appends an op with a result of each type.
func (b *Builder) Op(def *ir.OpDef, operands []*ir.Value, results ...ir.Type) *ir.Op {
	return b.Append(ir.NewOp(def, b.Pos, operands, results...))
}

// InPrologue builds a value at the top of the function, where all of it can use it.
func (b *Builder) InPrologue(build func() *ir.Value) *ir.Value {
	b.open = append(b.open, b.prologue)
	v := build()
	b.open = b.open[:len(b.open)-1]
	return v
}

// Const is an i32 constant.
func (b *Builder) Const(n int) *ir.Value { return b.TypedConst(n, ir.I32) }

// TypedConst is a constant of any integer type.
func (b *Builder) TypedConst(n int, of ir.Type) *ir.Value {
	key := constant{int32(n), of}
	if b.constants[key] == nil {
		op := arith.NewConstant(key.value, of, b.Pos)
		b.prologue.Ops = append(b.prologue.Ops, op)
		b.constants[key] = op.Result()
	}
	return b.constants[key]
}

func (b *Builder) noc() *ir.Value { return b.TypedConst(b.NoC, ir.I8) }

// Named gives a value the name that printed IR and C++ will use.
func Named(name string, v *ir.Value) *ir.Value {
	v.Name = name
	return v
}
