package dsl

import (
	"math"
	"reflect"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/fn"
	"github.com/tilewright/tilewright/dialects/ttcore"
	"github.com/tilewright/tilewright/dialects/ttir"
	"github.com/tilewright/tilewright/ir"
)

// Graph is a computation on whole tensors, being described. Each call on one of its [Tensor] values records
// an op of tt-mlir's ttir dialect, and [Graph.Build] writes the kernels. One goroutine may use it at a time.
type Graph struct {
	name     string
	chip     Chip
	fidelity chip.Fidelity
	pos      diag.Pos
	faults   diag.List

	body            ir.Block
	results         []*ir.Value
	inputs, outputs []string
}

// NewGraph starts a graph for a chip.
func NewGraph(name string, chip Chip) *Graph {
	g := &Graph{name: name, chip: chip, pos: caller()}
	if !chip.Valid() {
		g.fail(diag.BadDeclaration, "there is no such chip as %v", chip)
		g.chip = Wormhole
	}
	return g
}

// use stands in a graph that cannot build for one that NewGraph did not make.
func (g *Graph) use() *Graph {
	if g != nil && g.chip != 0 {
		return g
	}
	standIn := NewGraph("", Wormhole)
	standIn.fail(diag.BadOperand, "the graph or tensor is nil or a zero value")
	return standIn
}

// fail reports a fault of the call being traced. Whatever is made from the tensor that it returns reports no more.
func (g *Graph) fail(rule diag.Rule, format string, args ...any) Tensor {
	g.faults.Addf(rule, caller(), format, args...)
	return Tensor{graph: g}
}

// SetFidelity trades the accuracy of matrix products for speed. The default is [HiFi4].
func (g *Graph) SetFidelity(fidelity chip.Fidelity) {
	if g = g.use(); fidelity < LoFi || fidelity > HiFi4 {
		g.fail(diag.BadDeclaration, "there is no fidelity %d", fidelity)
	}
	g.fidelity = fidelity
}

// Input declares a tensor that the caller of Run provides.
func (g *Graph) Input(name string, format Format, shape ...int) Tensor {
	if g = g.use(); !g.isNewName(name) || !g.isTensorType(format, shape) {
		return Tensor{graph: g}
	}
	arg := g.body.AddArg(ttir.TensorType(format, shape))
	arg.Name, g.inputs = name, append(g.inputs, name)
	return Tensor{graph: g, value: arg}
}

// Output has Run return a tensor.
func (g *Graph) Output(name string, t Tensor) {
	if g = g.use(); g.isNewName(name) && g.owns(t) {
		g.results, g.outputs = append(g.results, t.value), append(g.outputs, name)
	}
}

// Constant is a tensor that is part of the program.
func (g *Graph) Constant(values device.Array, format Format) Tensor {
	g = g.use()
	shape := ttir.Shape(values.Shape())
	switch {
	case !g.isTensorType(format, shape):
		return Tensor{graph: g}
	case values.Len() != shape.Elements():
		return g.fail(diag.BadArray, "the constant has %d elements, but shape %v has %d", values.Len(), shape, shape.Elements())
	case format.IsBlock():
		return g.Constant(values, BF16).Cast(format)
	case !format.IsInteger():
		return g.op(ttir.Constant, nil, attrs{"value": ir.DenseFloats(ttir.TensorType(format, shape), values.Float32s()...)})
	}
	dense := ir.DenseInts(ttir.TensorType(format, shape), values.Int64s()...)
	if !values.IsInteger() || !slices.Equal(dense.Int64s(), values.Int64s()) {
		return g.fail(diag.BadArray, "the constant must hold integers that fit in %v", format)
	}
	return g.op(ttir.Constant, nil, attrs{"value": dense})
}

// Full is a tensor whose elements are all one Go number.
func (g *Graph) Full(value Number, format Format, shape ...int) Tensor {
	if g = g.use(); !g.isTensorType(format, shape) {
		return Tensor{graph: g}
	}
	fill := g.number(value, format)
	if fill == nil {
		return Tensor{graph: g}
	}
	return g.opGiving(format, ttir.Full, nil, attrs{"shape": ir.DenseArray{Type: ir.I32, Values: slices.Clone(shape)}, "fill_value": fill})
}

// number is a Go number as an attribute for tensors of a format. It is nil after a fault.
func (g *Graph) number(n Number, format Format) ir.Attr {
	v := reflect.ValueOf(n)
	if !v.CanFloat() && !v.CanInt() && !v.CanUint() {
		g.fail(diag.BadOperand, "the operand must be a Go number, not %T", n)
		return nil
	}
	x := v.Convert(reflect.TypeFor[float64]()).Float()
	rounded := float64(float32(x))
	switch {
	case format.IsInteger() && x == float64(int32(x)) && ir.DenseInts(ttir.TensorType(format, nil), int64(x)).Int64s()[0] == int64(x):
		return ir.Int32(int(x))
	case !format.IsInteger() && math.IsInf(rounded, 0) == math.IsInf(x, 0):
		return float32Attr(x)
	}
	g.fail(diag.BadOperand, "%v does not fit in %v", n, format)
	return nil
}

func (g *Graph) isNewName(name string) bool {
	isNew := name != "" && !slices.Contains(g.inputs, name) && !slices.Contains(g.outputs, name)
	if !isNew {
		g.fail(diag.BadDeclaration, "each input and output needs a name of its own, which %q is not", name)
	}
	return isNew
}

func (g *Graph) isTensorType(format Format, shape ttir.Shape) bool {
	switch err := shape.Check(); {
	case err != nil:
		g.fail(diag.BadShape, "%v", err)
	case !format.Valid():
		g.fail(diag.BadDeclaration, "there is no such format as %v", format)
	default:
		return true
	}
	return false
}

// Module is the graph as traced: one function of ttir ops. Its error is a diag.List.
func (g *Graph) Module() (*ir.Op, error) {
	if g = g.use(); len(g.faults) > 0 {
		return nil, slices.Clone(g.faults)
	}
	if len(g.results) == 0 {
		return nil, diag.List{diag.New(diag.BadDeclaration, g.pos, "the graph has no output").WithFix("call its Output method")}
	}
	names := func(names []string) ir.Attr {
		return ir.Array(lo.Map(names, func(name string, _ int) ir.Attr { return ir.String(name) }))
	}
	ops := append(slices.Clip(g.body.Ops), ir.NewOp(fn.Return, g.pos, g.results))
	function := fn.New(g.name, g.pos, &ir.Block{Args: g.body.Args, Ops: ops}).Clone()
	function.Attrs.Set(ttir.InputsAttr, names(g.inputs))
	function.Attrs.Set(ttir.OutputsAttr, names(g.outputs))
	if g.fidelity != 0 {
		function.Attrs.Set(ttir.FidelityAttr, ir.Int32(int(g.fidelity)))
	}
	module := ir.NewModule(g.pos)
	module.Body().Ops = []*ir.Op{function}
	ttcore.SetChip(module, g.chip)
	return module, nil
}

// MLIR is the graph as traced, as text.
func (g *Graph) MLIR() (string, error) {
	module, err := g.Module()
	if err != nil {
		return "", err
	}
	return module.String(), nil
}

// Build fuses the graph into launches, writes their kernels, and verifies them like any others.
// Its error is a diag.List of every fault.
func (g *Graph) Build(options ...device.BuildOption) (*device.Program, error) {
	module, err := g.Module()
	if err != nil {
		return nil, err
	}
	return device.Build(module, options...)
}
