// Package expr turns elementwise expressions over tiles into DST code. It gives each value a slot,
// picks the matrix unit or the SFPU for each step, and works on as many tiles at once as DST holds.
//
// An expression gives a run of result tiles. A [Tile] is the same for them all, and a [Block] moves on with them.
package expr

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/internal/sfpu"
	"github.com/tilewright/tilewright/ir"
)

// Expr is an expression. One that is used twice is computed once. A fault spreads to all that is made from it.
type Expr struct {
	Pos diag.Pos // if known, that of the ops made for it

	kind   kind
	format chip.Format // 0 for a constant, which suits any
	err    error

	cb        int
	index     *ir.Value
	slot      int
	moves     bool // the tile or slot moves on with each result
	broadcast string

	constant float64
	bits     *ir.Value // of a number that is known only on the device

	function *sfpu.Function
	inputs   []*Expr
	scalars  []*Expr
}

type kind uint8

const (
	inCB kind = iota
	inSlot
	number
	applied
	converted
)

// Tile is a tile of a CB, counted from its front.
func Tile(cb int, format chip.Format, index *ir.Value) *Expr {
	return &Expr{kind: inCB, cb: cb, format: format, index: index}
}

// Block is tile first+n of a CB, for the nth result.
func Block(cb int, format chip.Format, first *ir.Value) *Expr {
	return &Expr{kind: inCB, cb: cb, format: format, index: first, moves: true}
}

// Slot is what a DST slot already holds.
func Slot(slot int, format chip.Format) *Expr { return &Expr{kind: inSlot, slot: slot, format: format} }

// SlotBlock is what slot first+n already holds, for the nth result.
func SlotBlock(first int, format chip.Format) *Expr {
	return &Expr{kind: inSlot, slot: first, format: format, moves: true}
}

// Const is the same number in every element. It is an integer or a float as what it meets is.
func Const(value float64) *Expr { return &Expr{kind: number, constant: value} }

// Scalar is a Const that is known only on the device. Its i32 holds an integer or a float32's bits, as the format says.
func Scalar(bits *ir.Value, format chip.Format) *Expr {
	return &Expr{kind: number, bits: bits, format: format}
}

// Broadcast spreads a Tile's or a Block's first "row", first "col" or first element ("scalar") over the tile.
func Broadcast(x *Expr, part string) *Expr {
	if x.kind != inCB || x.broadcast != "" {
		return failed("only a tile that comes straight from a CB can be broadcast: store this one in a CB first")
	}
	spread := *x
	spread.broadcast = part
	return &spread
}

// Typecast converts to another format.
func Typecast(x *Expr, to chip.Format) *Expr {
	if !to.Valid() {
		return failed("there is no such format as %v", to)
	}
	x = x.asTile(x.format.IsInteger())
	return &Expr{kind: converted, format: to, inputs: []*Expr{x}, err: x.err}
}

// Err is the first fault in the expression.
func (x *Expr) Err() error { return x.err }

func failed(format string, args ...any) *Expr {
	return &Expr{kind: applied, err: fmt.Errorf(format, args...)}
}

// Apply applies the SFPU function of this name to its tiles and then its scalars.
// On integers it takes the function's integer form, and with a number its scalar form.
func Apply(name string, args ...*Expr) *Expr {
	f := sfpu.Named(name)
	if f == nil || len(args) != f.Inputs+len(f.Scalars) {
		return failed("there is no function %s of %d arguments", name, len(args))
	}
	format, err := commonFormat(args)
	if err != nil {
		return &Expr{kind: applied, err: err}
	}
	if format == 0 {
		format = lo.Ternary(f.Kind.IsInteger(), chip.Int32, chip.F32)
	}
	if format.IsInteger() {
		f = f.IntegerForm()
	}
	switch {
	case f == nil:
		return failed("%s is not defined on integers: convert them first, with Typecast", name)
	case f.Kind.IsInteger() && !format.IsInteger():
		return failed("%s is defined on integers only", name)
	case f.Kind == sfpu.Signed && format == chip.UInt32:
		return failed("%s would take %v for signed numbers", name, format)
	}
	return apply(f, format, args)
}

// commonFormat is the first format among the arguments, or 0. Floats of all formats are alike in DST.
func commonFormat(args []*Expr) (format chip.Format, err error) {
	for _, x := range args {
		switch {
		case x.err != nil:
			return 0, x.err
		case x.format == 0:
		case format == 0 || x.format == chip.UInt32 && format.IsInteger():
			format = x.format
		case x.format.IsInteger() != format.IsInteger():
			return 0, fmt.Errorf("%v and %v do not go together: convert one, with Typecast", format, x.format)
		}
	}
	return format, nil
}

func apply(f *sfpu.Function, format chip.Format, args []*Expr) *Expr {
	if f.Inputs == 2 && f.ScalarForm() != nil {
		switch x, y := args[0], args[1]; {
		case y.kind == number:
			f = f.ScalarForm()
		case x.kind == number && commutes(f):
			f, args = f.ScalarForm(), []*Expr{y, x}
		case x.kind == number && f.Name == "Sub":
			return Apply("Add", Apply("Neg", y), x)
		}
	}
	result := &Expr{kind: applied, format: format, function: f, scalars: slices.Clone(args[f.Inputs:])}
	for _, x := range args[:f.Inputs] {
		x = x.asTile(format.IsInteger())
		result.inputs, result.err = append(result.inputs, x), errors.Join(result.err, x.err)
	}
	for _, x := range result.scalars {
		switch c := x.constant; {
		case x.kind != number:
			return failed("%s takes a number here, not a tile", f.Name)
		case format.IsInteger() && (c != math.Trunc(c) || c < math.MinInt32 || c > math.MaxUint32):
			return failed("%g is not a 32-bit integer, and the tiles are %v", c, format)
		case math.IsInf(float64(float32(c)), 0) && !math.IsInf(c, 0):
			return failed("%g does not fit in a float32", c)
		}
	}
	return result
}

func commutes(f *sfpu.Function) bool { return f.Name == "Add" || f.Name == "Mul" || f.Name == "AddInt" }

// asTile fills a tile with a number. Anything else is a tile already.
func (x *Expr) asTile(integer bool) *Expr {
	switch {
	case x.kind != number:
		return x
	case integer:
		return apply(sfpu.Named("FillInt"), chip.Int32, []*Expr{x})
	case x.bits != nil: // Fill takes a float, not its bits
		return Apply("AddScalar", Const(0), x)
	}
	return apply(sfpu.Named("Fill"), chip.F32, []*Expr{x})
}
