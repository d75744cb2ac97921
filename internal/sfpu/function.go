// Package sfpu is the vector unit: the table of its elementwise functions, and their arithmetic.
package sfpu

import (
	"math"
	"strings"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/ttcore"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/internal/tile"
	"github.com/tilewright/tilewright/ir"
)

// Function is an elementwise function of some tiles in DST and some scalars.
// Its arguments are the tiles and then the scalars: three at most.
type Function struct {
	Name    string // of its method in the DSL
	Doc     string // what it gives for tiles x, y and z, as a noun phrase
	Row     *ir.OpDef
	Kind    Kind
	Inputs  int // tiles
	Scalars []Scalar
	// InPlace is set if the result replaces the only input. If not, it goes to any slot, an input's too.
	InPlace bool

	// True is the function itself. Integers are given and returned as the values of int32s.
	True func(x, y, z float64) float64
	// Ranges has, for each argument, the values over which the function is as accurate as stated.
	Ranges   []Range
	Accuracy Accuracy

	*Routine
}

// Kind is what a function's tiles, scalars and result hold.
type Kind uint8

// The kinds. Integers are 32 bits wide in a 32-bit DST, and uint16 in a 16-bit one.
const (
	Floats   Kind = iota
	Integers      // signed or not
	Signed        // integers other than uint32
	Anything
)

// IsInteger reports whether the kind is one of integers alone.
func (k Kind) IsInteger() bool { return k == Integers || k == Signed }

// Accuracy is how near a function comes to the true one.
type Accuracy uint8

// The accuracies.
const (
	Exact   Accuracy = iota // the true value, rounded to what DST holds
	Bounded                 // within 2% of the true value
	Coarse                  // the vendor's, with no bound
)

// Range is the numbers from Min to Max.
type Range struct{ Min, Max float64 }

// Scalar is an argument that is the same for all elements.
type Scalar struct {
	Name string
	Type ir.Type // of its operand: ir.I32, or ir.F32 for Fill. Either way it holds [Function.Bits].
}

// Bits is how a scalar is passed to the function: as a float32's bits, or as an integer.
func (f *Function) Bits(scalar float64) int32 {
	if f.Kind.IsInteger() {
		return int32(int64(scalar))
	}
	return int32(math.Float32bits(float32(scalar)))
}

// NewOp makes the op that applies the function to some slots, in a kernel whose DST is 32 bits wide or not.
// It ignores out if the function is InPlace.
func (f *Function) NewOp(pos diag.Pos, wideDST bool, in []*ir.Value, out *ir.Value, scalars ...*ir.Value) *ir.Op {
	operands := append(make([]*ir.Value, 0, len(f.Row.Operands)), in...)
	if !f.InPlace {
		operands = append(operands, out)
	}
	op := ir.NewOp(f.Row, pos, append(operands, scalars...))
	f.NameFormat(op, tile.Mode{WideDST: wideDST})
	return op
}

// NameFormat sets the op's format, if its row has one, to what DST holds. A copy is one of integers, which keeps all bits.
func (f *Function) NameFormat(op *ir.Op, mode tile.Mode) {
	if len(f.Row.Attrs) != 1 || f.Row.Attrs[0].Values.Enum != ttcore.DataTypes.Enum {
		return
	}
	name, format := f.Row.Attrs[0].Name, [...]chip.Format{inF32: chip.F32, inBF16: chip.BF16, inF16: chip.F16}[storageOf(mode)]
	if f.Kind != Floats {
		format = lo.Ternary(mode.WideDST, chip.Int32, chip.UInt16)
	}
	if format != chip.Int32 || ttkernel.FormatAttr(op, name) != chip.UInt32 {
		op.Attrs.Set(name, ttcore.DataType(format))
	}
}

var (
	byName = lo.KeyBy(Functions, func(f *Function) string { return f.Name })
	byRow  = lo.GroupBy(Functions, func(f *Function) *ir.OpDef { return f.Row })
)

// Named finds a function, or gives nil.
func Named(name string) *Function { return byName[name] }

// IntegerForm is the function that does on integers what f does, which may be f; or nil.
func (f *Function) IntegerForm() *Function {
	if f.Kind != Floats {
		return f
	}
	if stem, ok := strings.CutSuffix(f.Name, "Scalar"); ok {
		return Named(stem + "IntScalar")
	}
	return Named(f.Name + "Int")
}

// ScalarForm is the function that takes a scalar in place of f's second tile, or nil.
func (f *Function) ScalarForm() *Function { return Named(f.Name + "Scalar") }

// Of is the function that an op applies, or nil.
func Of(op *ir.Op) *Function {
	forms := byRow[op.Def]
	for _, f := range forms {
		if len(forms) == 1 || f.Kind.IsInteger() == ttkernel.FormatAttr(op, "dtype").IsInteger() {
			return f
		}
	}
	return nil
}

// complete fills in what follows from each function's row.
func complete(functions []*Function) []*Function {
	for _, f := range functions {
		for _, operand := range f.Row.Operands {
			switch operand.Role {
			case ir.SlotInOut:
				f.Inputs, f.InPlace = 1, true
			case ir.SlotIn:
				f.Inputs++
			case ir.NoRole:
				f.Scalars = append(f.Scalars, Scalar{lo.ValueOr(scalarNames, operand.Name, operand.Name), operand.Types.Only})
			}
		}
		for len(f.Ranges) < f.Inputs+len(f.Scalars) {
			f.Ranges = append(f.Ranges, lo.Ternary(f.Kind.IsInteger(), anyInteger, anyFloat))
		}
		f.Routine = newRoutine(f.Inputs, len(f.Scalars), f.Kind, f.Kind, bodies[f.Name])
	}
	return functions
}

var scalarNames = map[string]string{"param": "value", "min_param": "low", "max_param": "high"}

var bodies = lo.Assign(arithmetic, comparisons, exponentials, activations, trigonometry, integers)
