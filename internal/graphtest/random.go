package graphtest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/dialects/ttir"
	"github.com/tilewright/tilewright/dsl"
)

// Case is a graph together with inputs for it.
type Case struct {
	Graph  *dsl.Graph
	Inputs device.Arrays

	random *rand.Rand
}

// NewCase starts an empty graph. The seed decides the inputs.
func NewCase(seed uint64, chip dsl.Chip) *Case {
	return &Case{dsl.NewGraph(fmt.Sprint("graph", seed), chip), device.Arrays{}, rand.New(rand.NewPCG(seed, 5))}
}

// Input adds an input of random numbers from -1 to 1, or of whole ones from 0 to 99. Its format holds them exactly, unless it is a block format.
func (c *Case) Input(format dsl.Format, shape ...int) dsl.Tensor {
	if format.IsInteger() {
		return c.InputOf(format, func() float64 { return float64(c.random.IntN(100)) }, shape...)
	}
	return c.InputOf(format, func() float64 { return c.random.Float64()*2 - 1 }, shape...)
}

// InputOf adds an input whose elements come from a function. It drops the bits that bf16 lacks, unless the format is f32.
func (c *Case) InputOf(format dsl.Format, element func() float64, shape ...int) dsl.Tensor {
	name, count := fmt.Sprint("in", len(c.Inputs)), ttir.Shape(shape).Elements()
	if format.IsInteger() {
		c.Inputs[name] = device.NewArray(lo.Times(count, func(int) int64 { return int64(element()) }), shape...)
	} else {
		dropped := lo.Ternary[uint32](format == dsl.F32, 0, 0xffff)
		c.Inputs[name] = device.NewArray(lo.Times(count, func(int) float32 {
			return math.Float32frombits(math.Float32bits(float32(element())) &^ dropped)
		}), shape...)
	}
	return c.Graph.Input(name, format, shape...)
}

// Want is what the graph should give for its inputs.
func (c *Case) Want() (Results, error) {
	module, err := c.Graph.Module()
	if err != nil {
		return nil, err
	}
	return Evaluate(module, c.Inputs)
}

// Random makes a graph of about so many ops, of every kind, on shapes that seldom fill their tiles.
func Random(seed uint64, chip dsl.Chip, ops int) *Case {
	g := &grower{Case: NewCase(seed, chip)}
	g.format = oneOf(g, dsl.BF16, dsl.BF16, dsl.BF16, dsl.BF16, dsl.F32, dsl.F32, dsl.F16)
	g.made = []dsl.Tensor{g.input(g.shape(1 + g.random.IntN(4))...)}
	for range ops {
		x := g.made[len(g.made)-1]
		if g.chance(6) { // a branch, whose end so far must not be dead
			g.output(x)
			x = oneOf(g, g.made...)
		}
		g.made = append(g.made, oneOf(g, steps...)(g, x))
	}
	g.output(g.made[len(g.made)-1])
	return g.Case
}

// maxElements keeps random tensors quick to evaluate.
const maxElements = 20_000

type grower struct {
	*Case
	format  dsl.Format
	made    []dsl.Tensor
	outputs int
}

func oneOf[T any](g *grower, choices ...T) T { return choices[g.random.IntN(len(choices))] }

func (g *grower) chance(oneIn int) bool { return g.random.IntN(oneIn) == 0 }

func (g *grower) between(low, high int) int { return low + g.random.IntN(high-low+1) }

func (g *grower) input(shape ...int) dsl.Tensor {
	return g.Input(lo.Ternary(g.format == dsl.BF16 && g.chance(12), dsl.Bfp8, g.format), shape...)
}

func (g *grower) output(t dsl.Tensor) {
	g.Graph.Output(fmt.Sprint("out", g.outputs), t)
	g.outputs++
}

// size is at most limit, and favours the edges of tiles and faces.
func (g *grower) size(limit int) int {
	return max(min(oneOf(g, 1, g.between(2, 9), g.between(10, 100), g.between(10, 100), 8, 16, 31, 32, 33, 64, 96, g.between(101, 600)), limit), 1)
}

func (g *grower) shape(rank int) []int {
	shape, room := make([]int, rank), maxElements/2
	for axis := rank - 1; axis >= 0; axis-- {
		shape[axis] = g.size(lo.Ternary(axis < rank-2, min(room, 3), room))
		room /= shape[axis]
	}
	return shape
}

func (g *grower) axis(x dsl.Tensor) int { return g.random.IntN(len(x.Shape())) }

// room is how large a dimension of x may become.
func room(x dsl.Tensor, dim int) int {
	return maxElements / (ttir.Shape(x.Shape()).Elements() / x.Size(dim))
}

// partner is something that broadcasts to x: a number, an earlier tensor or a new input.
func (g *grower) partner(x dsl.Tensor) dsl.Operand {
	fitting := lo.Filter(g.made, func(t dsl.Tensor, _ int) bool {
		shape, err := ttir.BroadcastShapes(t.Shape(), x.Shape())
		return err == nil && shape.Elements() <= maxElements
	})
	switch {
	case g.chance(5):
		return float64(g.between(-8, 8)) / 4
	case g.chance(2) && len(fitting) > 0:
		return oneOf(g, fitting...)
	}
	shape := x.Shape()[lo.Ternary(g.chance(3), g.axis(x), 0):]
	return g.input(lo.Map(shape, func(n, _ int) int { return lo.Ternary(g.chance(4), 1, n) })...)
}

type tensor = dsl.Tensor

var steps = []func(*grower, tensor) tensor{
	(*grower).unary, (*grower).unary, (*grower).binary, (*grower).binary, (*grower).binary, (*grower).choice,
	(*grower).reduction, (*grower).normalization, (*grower).product, (*grower).attention,
	(*grower).reshape, (*grower).movement, (*grower).movement, (*grower).window, (*grower).lookup,
}

func (g *grower) unary(x tensor) tensor {
	return oneOf(g, tensor.Neg, tensor.Abs, tensor.ReLU, tensor.GELU, tensor.SiLU, tensor.Sigmoid, tensor.Tanh, tensor.Erf, tensor.Atan,
		func(x tensor) tensor { return x.Tanh().Exp() },
		func(x tensor) tensor { return x.Abs().Add(1).Log() },
		func(x tensor) tensor { return x.Mul(x).Add(0.5).Rsqrt() },
		func(x tensor) tensor { return x.LeakyReLU(0.25) },
		func(x tensor) tensor { return x.Clamp(-0.5, 0.75) },
		func(x tensor) tensor { return x.Cast(dsl.F32).Mul(3).Cast(dsl.BF16).Cast(g.format) },
	)(x)
}

func (g *grower) binary(x tensor) tensor {
	if y, ok := g.partner(x).(tensor); ok && g.chance(6) {
		return x.Div(y.Abs().Add(1))
	}
	return oneOf(g, tensor.Add, tensor.Sub, tensor.Mul, tensor.Maximum, tensor.Minimum)(x, g.partner(x))
}

func (g *grower) choice(x tensor) tensor {
	holds := oneOf(g, tensor.Lt, tensor.Le, tensor.Gt, tensor.Ge, tensor.Eq, tensor.Ne)(x, g.partner(x))
	return holds.Where(x, g.partner(holds))
}

func (g *grower) reduction(x tensor) tensor {
	if g.chance(6) {
		return x.ArgMax(g.axis(x)).Cast(g.format).Mul(1.0 / 32)
	}
	reduced := oneOf(g, tensor.Sum, tensor.Mean, tensor.Max, tensor.Min)(x, lo.Uniq([]int{g.axis(x), g.axis(x)}[:g.between(1, 2)])...)
	if g.chance(3) {
		reduced = g.binary(reduced)
	}
	if shape, err := ttir.BroadcastShapes(x.Shape(), reduced.Shape()); err == nil && shape.Elements() <= maxElements && g.chance(2) {
		return x.Sub(reduced)
	}
	return reduced
}

func (g *grower) normalization(x tensor) tensor {
	if g.chance(3) {
		return x.Softmax(g.axis(x))
	}
	affine := lo.Times(g.between(0, 2), func(int) tensor { return g.input(x.Size(-1)) })
	return oneOf(g, tensor.LayerNorm, tensor.RMSNorm)(x, 0.01, affine...)
}

func (g *grower) product(x tensor) tensor {
	if y := oneOf(g, g.made...); len(x.Shape()) > 1 && len(y.Shape()) == 2 && y.Size(1) == x.Size(-1) && y.Size(0) <= room(x, -1) && g.chance(2) {
		return x.MatMul(y.Transpose(0, 1)).Mul(0.125)
	}
	var options []dsl.LayerOption
	rank, inner := len(x.Shape()), -1
	if rank > 1 && g.chance(4) {
		options, inner = append(options, dsl.TransposeA()), -2
	}
	var batch []int
	if rank > 2 && g.chance(2) {
		batch = x.Shape()[:rank-2]
	}
	cols := g.size(min(room(x, inner), maxElements/x.Size(inner)/ttir.Shape(batch).Elements()))
	matrix := []int{x.Size(inner), cols}
	if g.chance(3) {
		options = append(options, dsl.TransposeB())
		slices.Reverse(matrix)
	}
	scale := math.Exp2(-math.Round(math.Log2(float64(x.Size(inner))) / 2))
	weight := g.InputOf(g.format, func() float64 { return (g.random.Float64()*2 - 1) * scale }, append(batch, matrix...)...)
	if g.chance(2) {
		return x.Linear(weight, g.input(cols), options...)
	}
	return x.MatMul(weight, options...)
}

func atRank4(x tensor) tensor { return x.Reshape(ttir.Shape(x.Shape()).AtRank(4)...) }

func (g *grower) attention(x tensor) tensor {
	q := atRank4(x)
	shape := ttir.Shape(q.Shape()).With(1, oneOf(g, 1, q.Size(1)))
	if q.Size(2) <= 128 && g.chance(2) {
		return q.Attention(g.input(shape...), g.input(shape...), dsl.Causal())
	}
	shape[2] = g.size(room(q, 3))
	options := []dsl.LayerOption{dsl.Scale(0.25)}
	if g.chance(2) {
		options = append(options, dsl.Mask(g.input(1, oneOf(g, 1, q.Size(1)), oneOf(g, 1, q.Size(2)), shape[2])))
	}
	return q.Attention(g.input(shape...), g.input(shape...), options...)
}

func (g *grower) reshape(x tensor) tensor {
	rest, shape := ttir.Shape(x.Shape()).Elements(), []int{-1}
	for range g.between(0, 3) {
		n := oneOf(g, lo.Filter(lo.RangeFrom(1, 128), func(n, _ int) bool { return rest%n == 0 })...)
		rest, shape = rest/n, append(shape, n)
	}
	return x.Reshape(shape...)
}

func (g *grower) movement(x tensor) tensor {
	if g.chance(3) { // a view of a view, both of which later ops may use
		x = g.movement(x)
		g.made = append(g.made, x)
	}
	axis := g.axis(x)
	size := x.Size(axis)
	extra := g.size((room(x, axis) - size) / 2)
	switch g.random.IntN(5) {
	case 0:
		return x.Transpose(axis, -1)
	case 1:
		return x.Permute(g.random.Perm(len(x.Shape()))...)
	case 2:
		begin := min(oneOf(g, 0, 16, 32, g.random.IntN(size)), size-1)
		return x.SliceStep(axis, begin, g.between(begin+1, size), oneOf(g, 1, 1, 2))
	case 3:
		return x.Concat(axis, g.input(ttir.Shape(x.Shape()).With(axis, extra)...))
	}
	return x.Pad(axis, oneOf(g, 0, extra), oneOf(g, 1, extra), oneOf(g, 0, -1.5))
}

func (g *grower) window(x tensor) tensor {
	x = atRank4(x)
	height, width := g.between(1, min(3, x.Size(1)+1)), g.between(1, min(3, x.Size(2)+1))
	dilation := lo.Ternary(min(x.Size(1), x.Size(2)) >= 3, g.between(1, 2), 1)
	options := []dsl.LayerOption{dsl.Stride(g.between(1, 2), g.between(1, 2)), dsl.Padding(height/2, width/2), dsl.Dilation(dilation)}
	if g.chance(2) {
		options = append(options, dsl.Window(height, width))
		if g.chance(3) {
			options = append(options, dsl.CeilMode())
		}
		if g.chance(2) {
			return x.MaxPool2D(1, options...)
		}
		return x.AvgPool2D(1, append(options, []dsl.LayerOption{dsl.ExcludePadding()}[:g.between(0, 1)]...)...)
	}
	channels := x.Size(3)
	groups := oneOf(g, 1, 1, 2-channels%2, min(channels, 128))
	if channels%groups != 0 {
		groups = 1
	}
	filters := groups * lo.Ternary(groups > 2, g.between(1, 2), g.size(min(room(x, 3), maxElements/channels)/groups/2))
	if g.chance(2) {
		options = append(options, dsl.Bias(g.input(filters)))
	}
	return x.Conv2D(g.input(filters, channels/groups, height, width), append(options, dsl.Groups(groups))...).Mul(0.25)
}

func (g *grower) lookup(x tensor) tensor {
	table := x.Reshape(-1, x.Size(-1))
	index := func() float64 { return float64(g.random.IntN(table.Size(0))) }
	return g.InputOf(dsl.Int32, index, g.between(1, 2), g.size(room(table, 0)/2)).Embedding(table)
}
