package dsl

import (
	"reflect"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/tiles"
	"github.com/tilewright/tilewright/dialects/ttcore"
	"github.com/tilewright/tilewright/ir"
)

// Tile is an elementwise expression over tiles, such as a.Mul(b).Add(c).Exp(). It is computed where
// [DST.Store] or [DST.Eval] uses it. Build gives it slots, and picks the matrix unit or the SFPU for each step.
type Tile struct{ traced }

// TileOperand is an argument of a tile expression: a [Tile], or a number for all its elements.
// The number is a Go number of any type, an [Int] beside integer tiles, or a [Float].
type TileOperand = Integer

func (k *Kernel) expression(def *ir.OpDef, attrs ir.Dict, operands ...*ir.Value) Tile {
	op := k.b.Op(def, operands, tiles.Type)
	op.Attrs = attrs
	return Tile{k.wrap(op.Result())}
}

func (k *Kernel) operand(x TileOperand) *ir.Value {
	switch x := x.(type) {
	case Tile:
		return k.unwrap(x.traced)
	case Int:
		return k.expression(tiles.Scalar, formatAttr(Int32), k.unwrap(x.traced)).value
	case Float:
		return k.expression(tiles.Scalar, formatAttr(F32), k.unwrap(x.traced)).value
	}
	v := reflect.ValueOf(x)
	if !v.CanFloat() && !v.CanInt() && !v.CanUint() {
		return k.fail(diag.BadOperand, "the operand must be a dsl.Tile or a number, not %T", x)
	}
	value := ir.Float{Value: v.Convert(reflect.TypeFor[float64]()).Float(), Type: ir.F64}
	return k.expression(tiles.Const, ir.Dict{{Name: "value", Value: value}}).value
}

func formatAttr(format Format) ir.Dict {
	return ir.Dict{{Name: "format", Value: ttcore.DataType(format)}}
}

// cbNumber names a CB by its index, and makes sure that the kernel has its handle.
func (k *Kernel) cbNumber(cb CB) *ir.Value {
	k.cb(cb)
	return k.b.Const(cb.spec.Index)
}

// Tile is a tile of the CB, counted from its front. It is good until the next pop.
func (cb CB) Tile(index Integer) Tile {
	k := cb.k.use()
	return k.expression(tiles.InCB, nil, k.cbNumber(cb), k.integer(index))
}

// Block is a run of the CB's tiles for [DST.StoreBlock]: the nth result takes tile first+n.
func (cb CB) Block(first Integer) Tile { return cb.Tile(first).moving() }

func (x Tile) moving() Tile {
	x.value.Op.Attrs.Set("moves", ir.Bool(true))
	return x
}

// Slot is the floating-point tile that a slot holds, for [DST.Eval]. It is good until that may have changed.
func (d *DST) Slot(slot int) Tile { return d.slot(slot, F32) }

// IntSlot is like [DST.Slot], for a tile of integers.
func (d *DST) IntSlot(slot int) Tile { return d.slot(slot, Int32) }

// SlotBlock is a run of slots for [DST.EvalBlock]: the nth result takes slot first+n.
func (d *DST) SlotBlock(first int) Tile { return d.Slot(first).moving() }

func (d *DST) slot(slot int, format Format) Tile {
	k := d.use()
	return k.expression(tiles.InSlot, formatAttr(format), k.integer(slot))
}

// Const is a tile with one number in every element.
func (d *DST) Const(value TileOperand) Tile {
	k := d.use()
	return Tile{k.wrap(k.operand(value))}
}

func (x Tile) apply(function string, rest ...TileOperand) Tile {
	k := x.k.use()
	operands := lo.Map(append([]TileOperand{x}, rest...), func(y TileOperand, _ int) *ir.Value { return k.operand(y) })
	return k.expression(tiles.Apply, ir.Dict{{Name: "function", Value: ir.String(function)}}, operands...)
}

// BroadcastRow has x's first row in every row. x must come straight from a CB.
func (x Tile) BroadcastRow() Tile { return x.broadcast("row") }

// BroadcastCol has x's first column in every column. x must come straight from a CB.
func (x Tile) BroadcastCol() Tile { return x.broadcast("col") }

// BroadcastScalar has x's first element everywhere. x must come straight from a CB.
func (x Tile) BroadcastScalar() Tile { return x.broadcast("scalar") }

func (x Tile) broadcast(part string) Tile {
	k := x.k.use()
	return k.expression(tiles.Broadcast, ir.Dict{{Name: "part", Value: ir.String(part)}}, k.operand(x))
}

// Typecast is x in another format. It takes one to go between integers and floats.
func (x Tile) Typecast(to Format) Tile {
	k := x.k.use()
	if !to.Valid() {
		k.fail(diag.BadOperand, "there is no such format as %v", to)
	}
	return k.expression(tiles.Typecast, formatAttr(to), k.operand(x))
}

// Store computes x and packs it into the next reserved page of a CB. It takes DST and gives it back, so do not Acquire.
func (d *DST) Store(to CB, x TileOperand) *DST { return d.StoreBlock(to, 1, x) }

// StoreBlock is like Store for so many results, of which it computes as many at once as DST holds. See [CB.Block].
func (d *DST) StoreBlock(to CB, count Integer, x TileOperand) *DST {
	k := d.use()
	k.b.Op(tiles.Store, []*ir.Value{k.operand(x), k.cbNumber(to), k.integer(count)})
	return d
}

// Eval computes x into a slot, between Acquire and Commit. It changes no other slots but the spare ones,
// and Build says so if it needs more of those.
func (d *DST) Eval(slot int, x TileOperand, spare ...int) *DST {
	return d.EvalBlock(slot, 1, x, spare...)
}

// EvalBlock is like Eval for so many results, which go to the slots from first on. See [DST.SlotBlock].
func (d *DST) EvalBlock(first, count int, x TileOperand, spare ...int) *DST {
	k := d.use()
	operands := []*ir.Value{k.operand(x)}
	for _, n := range append([]int{first, count}, spare...) {
		operands = append(operands, k.integer(n))
	}
	k.b.Op(tiles.Eval, operands)
	return d
}
