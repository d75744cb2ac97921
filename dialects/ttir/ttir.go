// Package ttir is the part of tt-mlir's tensor dialect that graphs trace into.
//
// Each row has a shape rule. [Infer] applies it to find a new op's result, and the row's check applies it
// again to an op that already has one, so the two cannot disagree.
package ttir

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/ttcore"
	"github.com/tilewright/tilewright/ir"
)

// Dialect lists every row.
var Dialect = &ir.Dialect{Name: "ttir"}

// MaxElements is the most elements that a tensor can have: kernels count them in 32 bits.
const MaxElements = 1 << 30

// Shape is a tensor's dimensions.
type Shape []int

func (s Shape) String() string {
	return "[" + strings.Join(lo.Map(s, func(n, _ int) string { return strconv.Itoa(n) }), ", ") + "]"
}

// Elements is the product of the dimensions.
func (s Shape) Elements() int { return lo.Product(s) }

// Check reports whether a tensor can have this shape.
func (s Shape) Check() error {
	if len(s) > ir.MaxRank {
		return fmt.Errorf("shape %v has more than %d dimensions", s, ir.MaxRank)
	}
	elements := 1
	for _, n := range s {
		if n < 1 {
			return fmt.Errorf("shape %v has a dimension below 1", s)
		}
		if n > MaxElements/elements {
			return fmt.Errorf("shape %v has more than %d elements", s, MaxElements)
		}
		elements *= n
	}
	return nil
}

// Axis is the place of a dimension, which counts from the end if it is negative.
func (s Shape) Axis(dim int) (int, error) {
	if dim < -len(s) || dim >= len(s) {
		return 0, fmt.Errorf("shape %v has no dimension %d", s, dim)
	}
	return (dim + len(s)) % len(s), nil
}

// With is a copy in which one dimension has another size.
func (s Shape) With(axis, size int) Shape {
	changed := slices.Clone(s)
	changed[axis] = size
	return changed
}

var elementTypes = map[chip.Format]ir.Type{
	chip.BF16: ir.BF16, chip.F32: ir.F32, chip.F16: ir.F16,
	chip.Bfp8: ttcore.Tile{Format: chip.Bfp8}, chip.Bfp4: ttcore.Tile{Format: chip.Bfp4},
	chip.Int32: ir.SI32, chip.UInt32: ir.UI32, chip.UInt16: ir.UI16, chip.UInt8: ir.UI8,
}

var formats = lo.Assign(lo.Invert(elementTypes), map[ir.Type]chip.Format{ir.I32: chip.Int32})

// TensorType is the type of a tensor, from a valid format and a shape that passes its Check.
func TensorType(format chip.Format, shape Shape) ir.Tensor {
	return ir.Tensor{Shape: ir.NewShape(shape...), Element: elementTypes[format]}
}

// ShapeOf is the shape of a tensor.
func ShapeOf(v *ir.Value) Shape { return v.Type.(ir.Tensor).Shape.Dims() }

// FormatOf is the format of a tensor's elements.
func FormatOf(v *ir.Value) chip.Format { return formats[v.Type.(ir.Tensor).Element] }

// Tensors holds the types of the tensors that the device can store.
var Tensors = ir.TypeSet{Name: "a tensor that the device can store", Contains: func(t ir.Type) bool {
	tensor, ok := t.(ir.Tensor)
	return ok && formats[tensor.Element].Valid() && Shape(tensor.Shape.Dims()).Check() == nil
}}

// rule finds an op's result. It sees only ops whose operands and attributes agree with their row.
type rule struct {
	shape func(*ir.Op) (Shape, error)
	// format checks the operands' formats. It gives the result's, or 0 if that may be any.
	format func(*ir.Op) (chip.Format, error)
}

var rules = map[*ir.OpDef]rule{}

// Infer gives the result of an op that has its operands and attributes. The format is 0 if the op leaves it open.
func Infer(op *ir.Op) (Shape, chip.Format, error) {
	r := rules[op.Def]
	shape, err := r.shape(op)
	if err != nil {
		return nil, 0, err
	}
	if err := shape.Check(); err != nil {
		return nil, 0, err
	}
	format, err := r.format(op)
	return shape, format, err
}

func checkResult(op *ir.Op) error {
	shape, format, err := Infer(op)
	switch result := op.Result(); {
	case err != nil:
		return err
	case !slices.Equal(shape, ShapeOf(result)):
		return fmt.Errorf("gives shape %v, not %v", shape, ShapeOf(result))
	case format != 0 && format != FormatOf(result):
		return fmt.Errorf("gives %v, not %v", format, FormatOf(result))
	}
	return nil
}

// define adds a row. An operand's name ends with ? if it is optional and with * if it is variadic.
func define(name, operands string, r rule, attrs ...ir.AttrDef) *ir.OpDef {
	row := ir.OpDef{Name: name, Attrs: attrs, Results: []ir.OperandDef{{Name: "result", Types: Tensors}}, Effect: ir.Pure, Check: checkResult}
	for operand := range strings.FieldsSeq(operands) {
		arity := map[byte]ir.Arity{'?': ir.Optional, '*': ir.Variadic}[operand[len(operand)-1]]
		row.Operands = append(row.Operands, ir.OperandDef{Name: strings.TrimRight(operand, "?*"), Types: Tensors, Arity: arity})
	}
	def := Dialect.Define(row)
	rules[def] = r
	return def
}

// Defines reports whether a row is of this dialect.
func Defines(def *ir.OpDef) bool { return rules[def].shape != nil }

func attr(name string, values ir.AttrSet) ir.AttrDef { return ir.AttrDef{Name: name, Values: values} }

func defaulted(name string, values ir.AttrSet, value ir.Attr) ir.AttrDef {
	return ir.AttrDef{Name: name, Values: values, Default: value}
}

func optional(name string, values ir.AttrSet) ir.AttrDef {
	return ir.AttrDef{Name: name, Values: values, Optional: true}
}

func denseInts(t ir.Type) ir.AttrSet {
	return ir.AttrSet{Name: "an array<" + t.String() + ">", Contains: func(a ir.Attr) bool {
		array, ok := a.(ir.DenseArray)
		return ok && array.Type == t
	}}
}

var (
	i32, si32, f32 = ir.Ints(ir.I32), ir.Ints(ir.SI32), ir.Floats(ir.F32)

	intList = ir.AttrSet{Name: "a list of integers", Contains: func(a ir.Attr) bool {
		_, isList := a.(ir.Array)
		_, ofInts := ir.IntsOf(a)
		return isList && ofInts
	}}
)

// Number is the value of an attribute that is an integer or a floating-point number.
func Number(op *ir.Op, name string) float64 { return op.FloatAttr(name) + float64(op.IntAttr(name)) }
