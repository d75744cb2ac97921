package dsl

import (
	"maps"
	"slices"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/ttir"
	"github.com/tilewright/tilewright/ir"
)

// Tensor is a value in a [Graph]. It has a shape and a format, and gets its elements only when the program runs.
// Wherever a method takes a dimension, a negative one counts from the end.
type Tensor struct {
	_     [0]func() // not comparable, so that == on it does not compile
	graph *Graph
	value *ir.Value // nil after a fault
}

// Shape is the size of each dimension. It is nil if making the tensor was a fault.
func (t Tensor) Shape() []int {
	if t.value == nil {
		return nil
	}
	return ttir.ShapeOf(t.value)
}

// Size is the size of one dimension, or 0 if there is no such dimension.
func (t Tensor) Size(dim int) int {
	axis, ok := t.axis(dim)
	if !ok {
		return 0
	}
	return t.Shape()[axis]
}

// Format is how the elements are stored. It is 0 if making the tensor was a fault.
func (t Tensor) Format() Format {
	if t.value == nil {
		return 0
	}
	return ttir.FormatOf(t.value)
}

// axis finds a dimension, and fails if the tensor has no such one.
func (t Tensor) axis(dim int) (int, bool) {
	if t.value == nil {
		return 0, false
	}
	axis, err := ttir.ShapeOf(t.value).Axis(dim)
	if err != nil {
		t.graph.fail(diag.BadShape, "%v", err)
	}
	return axis, err == nil
}

// failed is the result of a call whose fault has been reported.
func (t Tensor) failed() Tensor { return Tensor{graph: t.graph} }

// owns reports whether the graph can use a tensor, and fails if that has not been reported yet.
func (g *Graph) owns(t Tensor) bool {
	switch {
	case t.graph == nil:
		g.fail(diag.BadOperand, "the tensor is a zero value")
	case t.graph != g:
		g.fail(diag.ForeignValue, "the tensor belongs to another graph, or was made from a zero value")
	default:
		return t.value != nil
	}
	return false
}

type attrs map[string]ir.Attr

// operands has nil for an optional one that is left out.
type operands []*Tensor

// apply records an op whose first operand is t.
func (t Tensor) apply(def *ir.OpDef, a attrs, others ...*Tensor) Tensor {
	return t.graph.use().op(def, append(operands{&t}, others...), a)
}

func (g *Graph) op(def *ir.OpDef, inputs operands, a attrs) Tensor {
	return g.opGiving(0, def, inputs, a)
}

// opGiving records an op. The format is that of its result, if the op leaves that open.
func (g *Graph) opGiving(format Format, def *ir.OpDef, inputs operands, a attrs) Tensor {
	op := ir.NewOp(def, caller(), make([]*ir.Value, len(inputs)))
	for i, input := range inputs {
		if input == nil {
			continue
		}
		if !g.owns(*input) {
			return Tensor{graph: g}
		}
		op.Operands[i] = input.value
	}
	for _, name := range slices.Sorted(maps.Keys(a)) {
		op.Attrs.Set(name, a[name])
	}
	shape, inferred, err := ttir.Infer(op)
	if err != nil {
		return g.fail(diag.BadShape, "%s %v", def.Mnemonic(), err)
	}
	g.body.Ops = append(g.body.Ops, op)
	return Tensor{graph: g, value: op.AddResult(ttir.TensorType(max(format, inferred), shape))}
}

func float32Attr(x float64) ir.Float { return ir.Float{Value: float64(float32(x)), Type: ir.F32} }

func dimAttr(dim int) ir.Int { return ir.Int{Value: int64(dim), Type: ir.SI32} }

func denseAttr(of ir.Type, values []int) ir.DenseArray {
	return ir.DenseArray{Type: of, Values: slices.Clone(values)}
}
