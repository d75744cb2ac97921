package graph

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/fn"
	"github.com/tilewright/tilewright/dialects/ttir"
	"github.com/tilewright/tilewright/ir"
	"github.com/tilewright/tilewright/lowering/graph/internal/index"
)

// decompose rewrites a flattened graph as nodes.
func decompose(function *ir.Op) (*net, diag.List) {
	if faults := checkGraph(function); faults != nil {
		return nil, faults
	}
	t, body := &net{pos: function.Pos}, function.Body()
	nodes := map[*ir.Value]*node{}
	for i, name := range ttir.InputNames(function) {
		arg := body.Args[i]
		nodes[arg] = t.add(node{kind: input, name: name, declared: ttir.ShapeOf(arg), shape: shapeOf(arg), format: ttir.FormatOf(arg), plain: true, clean: true})
	}
	needsShape := map[*ir.Value]bool{} // some user is not elementwise
	for _, op := range body.Ops {
		for _, v := range op.Operands {
			needsShape[v] = needsShape[v] || functions[op.Def] == nil && op.Def != fn.Return
		}
	}
	for _, op := range body.Ops[:len(body.Ops)-1] {
		t.name, t.pos = op.Def.Mnemonic(), op.Pos
		args := lo.Map(op.Operands, func(v *ir.Value, _ int) *node { return nodes[v] })
		if functions[op.Def] != nil {
			sinks := slices.ContainsFunc(op.Operands, func(v *ir.Value) bool { return !needsShape[v] && nodes[v].role == reshapes })
			nodes[op.Result()] = t.elementwise(op, args, sinks)
		} else {
			nodes[op.Result()] = t.simple(t.reshape(rewrites[op.Def](t, op, args), shapeOf(op.Result())))
		}
	}
	for i, name := range ttir.OutputNames(function) {
		result := body.Last().Operands[i]
		t.output(name, ttir.ShapeOf(result), nodes[result])
	}
	t.adoptReshapes()
	return t, nil
}

func checkGraph(function *ir.Op) (faults diag.List) {
	for _, arg := range function.Body().Args {
		if !ttir.Tensors.Contains(arg.Type) {
			faults.Addf(diag.Unsupported, function.Pos, "a graph's argument must be %s, not %v", ttir.Tensors.Name, arg.Type)
		}
	}
	for _, op := range function.Body().Ops {
		if op.Def != fn.Return && !ttir.Defines(op.Def) {
			faults.Addf(diag.Unsupported, op.Pos, "a graph can hold only ttir ops, not %v", op.Def)
		} else if op.Def == ttir.ArgMax && ttir.ShapeOf(op.Operands[0]).Elements()/ttir.ShapeOf(op.Result()).Elements() > maxArgMax {
			faults.Addf(diag.Unsupported, op.Pos, "argmax can choose among %d elements at most", maxArgMax)
		}
	}
	return faults
}

// output gives each output a node of its own that a launch stores. A last reshape is only a matter of how the host reads it.
func (t *net) output(name string, declared ttir.Shape, n *node) {
	t.name = name
	if n = unreshaped(n); !n.isComputed() && !n.isView() || t.isOutput(n) {
		n = t.copied(n)
	}
	n.kept = n.kept || n.isView()
	t.outputs = append(t.outputs, output{n, name, declared})
}

func shapeOf(v *ir.Value) shape { return newShape(ttir.ShapeOf(v)...) }

// axisOf is the axis here of a dimension of a value.
func axisOf(v *ir.Value, dim int) int {
	dims := ttir.ShapeOf(v)
	return lo.Must(dims.Axis(dim)) + rank - len(dims)
}

// rewrite gives an op's result, or something that reshapes to it. An operand that is left out is nil.
type rewrite func(t *net, op *ir.Op, args []*node) *node

func filledWith(value func(*ir.Op) float64) rewrite {
	return func(t *net, op *ir.Op, _ []*node) *node {
		format := ttir.FormatOf(op.Result())
		return t.cast(t.scalar(value(op), ttir.Unpacked(format), shapeOf(op.Result())), format)
	}
}

// rewrites has every op that is not among the functions.
var rewrites = map[*ir.OpDef]rewrite{
	ttir.Full:     filledWith(func(op *ir.Op) float64 { return ttir.Number(op, "fill_value") }),
	ttir.Zeros:    filledWith(func(*ir.Op) float64 { return 0 }),
	ttir.Ones:     filledWith(func(*ir.Op) float64 { return 1 }),
	ttir.Constant: (*net).dense,

	ttir.Reshape: func(_ *net, _ *ir.Op, args []*node) *node { return args[0] },
	ttir.Broadcast: func(t *net, op *ir.Op, args []*node) *node {
		return t.broadcast(t.unpacked(args[0]), shapeOf(op.Result()))
	},
	ttir.Transpose: (*net).permutation,
	ttir.Permute:   (*net).permutation,
	ttir.Slice:     (*net).slice,
	ttir.Pad:       (*net).padding,
	ttir.Concat: func(t *net, op *ir.Op, args []*node) *node {
		return t.concat(axisOf(op.Result(), op.IntAttr("dim")), args...)
	},
	ttir.Embedding: (*net).embedding,

	ttir.Sum: (*net).reduction, ttir.Mean: (*net).reduction, ttir.Max: (*net).reduction, ttir.Min: (*net).reduction,
	ttir.ArgMax: (*net).argMax, ttir.Softmax: (*net).softmax, ttir.LayerNorm: (*net).normalize, ttir.RMSNorm: (*net).normalize,

	ttir.Matmul: (*net).linear, ttir.Linear: (*net).linear, ttir.Attention: (*net).attention,
	ttir.Conv2D: (*net).convolve, ttir.MaxPool2D: (*net).pool, ttir.AvgPool2D: (*net).pool,
}

func (t *net) dense(op *ir.Op, _ []*node) *node {
	dense, format, s := op.Attr("value").(ir.Dense), ttir.FormatOf(op.Result()), shapeOf(op.Result())
	isSplat := dense.IsSplat()
	if isSplat {
		dense.Type.Shape = ir.NewShape()
	}
	var values []float64
	if format.IsInteger() {
		values = lo.Map(dense.Int64s(), func(n int64, _ int) float64 { return float64(n) })
	} else {
		values = lo.Map(dense.Float32s(), func(x float32, _ int) float64 { return float64(x) })
	}
	if isSplat {
		return t.scalar(values[0], format, s)
	}
	return t.constant(values, format, s)
}

func (t *net) permutation(op *ir.Op, args []*node) *node {
	order := [rank]int(lo.Range(rank))
	for dim, from := range lo.Must(ttir.Permutation(op)) {
		order[axisOf(op.Result(), dim)] = axisOf(op.Result(), from)
	}
	return t.permute(args[0], order)
}

func (t *net) slice(op *ir.Op, args []*node) *node {
	spans := lo.Must(ttir.Spans(op))
	sliced := t.view(t.unpacked(args[0]), shapeOf(op.Result()), func(at place) place {
		for dim, span := range spans {
			axis := rank - len(spans) + dim
			at[axis] = at[axis].Times(span.Step).Add(index.Const(span.First))
		}
		return at
	})
	if slices.ContainsFunc(spans, func(span ttir.Span) bool { return span.Step < 0 }) {
		return t.stored(sliced) // dividing a position that counts down can overflow
	}
	return sliced
}

func (t *net) padding(op *ir.Op, args []*node) *node {
	x := args[0]
	for dim, sides := range lo.Chunk(op.IntsAttr("padding"), 2) {
		x = t.pad(x, axisOf(op.Result(), dim), sides[0], sides[1], op.FloatAttr("value"))
	}
	return x
}

func (t *net) embedding(op *ir.Op, args []*node) *node {
	indices, table, format := args[0].shape, args[1], ttir.FormatOf(op.Result())
	if format.ElementBytes() < 2 {
		table = t.cast(table, wideInteger)
	}
	if table = t.unpacked(table); table.kind == scalar {
		table = t.copied(table)
	}
	rows := t.reshape(args[0], newShape(indices[rowAxis], 1, indices[colAxis]))
	return t.cast(t.add(node{kind: embedding, shape: shapeOf(op.Result()), format: table.format, args: []*node{rows, t.stored(table)}}), format)
}
