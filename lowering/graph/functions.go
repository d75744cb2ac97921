package graph

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/ttir"
	"github.com/tilewright/tilewright/ir"
	"github.com/tilewright/tilewright/lowering/expr"
)

// wideInteger is the one integer format that kernels compute in.
const wideInteger = chip.Int32

// named is the vector unit's function of this name.
func named(name string) function {
	return func(args ...*expr.Expr) *expr.Expr { return expr.Apply(name, args...) }
}

var (
	add, subtract, multiply, maximum = named("Add"), named("Sub"), named("Mul"), named("Max")
	exp, reciprocal, where, nonZero  = named("Exp"), named("Recip"), named("Where"), named("NeZero")
)

func same(args ...*expr.Expr) *expr.Expr { return args[0] }

func clamp(args ...*expr.Expr) *expr.Expr {
	return expr.Apply("Min", maximum(args[0], args[1]), args[2])
}

func with(f function, number float64) function {
	return func(args ...*expr.Expr) *expr.Expr { return f(args[0], expr.Const(number)) }
}

func logical(f function) function {
	return func(args ...*expr.Expr) *expr.Expr { return f(nonZero(args[0]), nonZero(args[1])) }
}

// Which function of the vector unit each op is.
var (
	quickOps = map[*ir.OpDef]string{
		ttir.Add: "Add", ttir.Subtract: "Sub", ttir.Multiply: "Mul", ttir.Maximum: "Max", ttir.Minimum: "Min", ttir.Where: "Where",
		ttir.Abs: "Abs", ttir.Neg: "Neg", ttir.Sign: "Sign", ttir.Ceil: "Ceil", ttir.Floor: "Floor", ttir.LogicalNot: "LogicalNot",
		ttir.ReLU: "ReLU", ttir.HardSigmoid: "HardSigmoid",
	}
	comparisons = map[*ir.OpDef]string{ttir.Eq: "Eq", ttir.Ne: "Ne", ttir.Lt: "Lt", ttir.Le: "Le", ttir.Gt: "Gt", ttir.Ge: "Ge"}
	costlyOps   = map[*ir.OpDef]string{
		ttir.Div: "Div", ttir.Reciprocal: "Recip", ttir.Sqrt: "Sqrt", ttir.Rsqrt: "Rsqrt", ttir.Pow: "Pow",
		ttir.Exp: "Exp", ttir.Expm1: "Expm1", ttir.Log: "Log", ttir.Log1p: "Log1p", ttir.Erf: "Erf", ttir.Erfc: "Erfc",
		ttir.GELU: "GELU", ttir.SiLU: "SiLU", ttir.Sigmoid: "Sigmoid", ttir.Tanh: "Tanh",
		ttir.Sin: "Sin", ttir.Cos: "Cos", ttir.Tan: "Tan", ttir.Asin: "Asin", ttir.Acos: "Acos", ttir.Atan: "Atan", ttir.Atan2: "Atan2",
	}
)

func always(f function) func(*ir.Op) function { return func(*ir.Op) function { return f } }

// functions has every elementwise op.
var functions = lo.Assign(
	lo.MapValues(lo.Assign(quickOps, comparisons, costlyOps), func(name string, _ *ir.OpDef) func(*ir.Op) function { return always(named(name)) }),
	map[*ir.OpDef]func(*ir.Op) function{
		ttir.Typecast:    always(same),
		ttir.LogicalAnd:  always(logical(multiply)),
		ttir.LogicalOr:   always(logical(maximum)),
		ttir.ClampTensor: always(clamp),
		ttir.ClampScalar: func(op *ir.Op) function {
			return func(args ...*expr.Expr) *expr.Expr {
				return expr.Apply("Clamp", args[0], expr.Const(ttir.Number(op, "min")), expr.Const(ttir.Number(op, "max")))
			}
		},
		ttir.LeakyReLU: func(op *ir.Op) function { return with(named("LeakyReLU"), op.FloatAttr("parameter")) },
	},
)

// apply broadcasts some nodes together and applies a function.
func (t *net) apply(f function, format chip.Format, args ...*node) *node {
	n := node{kind: mapped, function: f, format: format, plain: true}
	for _, arg := range args {
		for axis, size := range arg.shape {
			n.shape[axis] = max(n.shape[axis], size)
		}
	}
	for _, arg := range args {
		arg = t.broadcast(arg, n.shape)
		n.args, n.plain, n.summary = append(n.args, arg), n.plain && arg.plain, lo.CoalesceOrEmpty(n.summary, arg.summary)
	}
	return t.add(n)
}

// elementwise rewrites one of the functions. If it may sink, an op on a reshape of something computed
// goes before the reshape instead, where it can fuse.
func (t *net) elementwise(op *ir.Op, args []*node, sinks bool) *node {
	s, format := shapeOf(op.Result()), ttir.FormatOf(op.Result())
	if inner, ok := shapeBeneath(args, s); sinks && ok && !format.IsBlock() {
		args = lo.Map(args, func(arg *node, _ int) *node { return t.reshape(t.broadcast(t.unpacked(arg), s), inner) })
	}
	switch {
	case op.Def == ttir.Typecast:
		return t.reshape(t.cast(args[0], format), s)
	case op.Def == ttir.Where && args[0].format != format:
		args[0] = t.cast(t.apply(nonZero, ttir.Unpacked(args[0].format), args[0]), format)
	case comparisons[op.Def] != "":
		args = lo.Map(args, func(arg *node, _ int) *node { return t.rounded(arg) })
	}
	result := t.apply(functions[op.Def](op), format, args...)
	result.costly = costlyOps[op.Def] != ""
	return t.reshape(result, s)
}

// shapeBeneath is the shape of the computed nodes that some arguments are reshapes of, if the others cost nothing to reshape too.
func shapeBeneath(args []*node, s shape) (inner shape, ok bool) {
	beneath := func(arg *node) bool { return arg.shape == s && arg != unreshaped(arg) && unreshaped(arg).isComputed() }
	first, ok := lo.Find(args, beneath)
	if !ok {
		return inner, false
	}
	inner = unreshaped(first).shape
	return inner, !slices.ContainsFunc(args, func(arg *node) bool {
		return (!arg.plain || arg.isComputed()) && (!beneath(arg) || unreshaped(arg).shape != inner)
	})
}

// rounded is a scalar as its format would hold it. Arithmetic has no need of that, but a comparison has.
func (t *net) rounded(x *node) *node {
	if x.kind != scalar || x.format.IsInteger() {
		return x
	}
	return t.scalar(float64(ir.DenseFloats(ttir.TensorType(x.format, nil), float32(x.value)).Float32s()[0]), x.format, x.shape)
}

// unpacked is x in a format whose elements can be moved one by one.
func (t *net) unpacked(x *node) *node { return t.cast(x, ttir.Unpacked(x.format)) }

func (t *net) cast(x *node, to chip.Format) *node {
	isNarrowInteger := func(f chip.Format) bool { return f == chip.UInt16 || f == chip.UInt8 }
	switch from := x.format; {
	case from == to:
		return x
	case from.IsInteger() && to.IsInteger(): // a reader loads each element in one size and stores it in the other
		resized := t.copied(x)
		resized.format = to
		return resized
	case isNarrowInteger(from) || isNarrowInteger(to):
		return t.cast(t.cast(x, wideInteger), to)
	case to.IsBlock(): // padding has a part in the shared exponents
		packed := t.stored(t.apply(same, to, t.cleaned(t.cast(x, chip.BF16))))
		packed.clean = true
		return packed
	case from == chip.F16: // no kernel can have both f16 and bf16, so each side gets its own
		return t.cast(t.stored(t.apply(same, chip.F32, x)), to)
	case to == chip.F16:
		return t.stored(t.apply(same, to, t.stored(t.cast(x, chip.F32))))
	case !from.IsInteger() && to == chip.F32, from.IsBlock() && to == chip.BF16:
		return t.apply(same, to, t.rounded(x))
	}
	return t.apply(func(args ...*expr.Expr) *expr.Expr { return expr.Typecast(args[0], to) }, to, x)
}
