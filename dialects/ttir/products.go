package ttir

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tilewright/tilewright/ir"
)

// Matrix products.
var (
	Matmul = define("matmul", "a b", rule{productShape, floatFormat}, transposes...)
	Linear = define("linear", "a b bias?", rule{productShape, floatFormat}, transposes...)

	Attention = define("scaled_dot_product_attention", "query key value attention_mask? attention_sink?", rule{attentionShape, floatFormat},
		defaulted("is_causal", ir.Bools, ir.Bool(true)), optional("scale", f32), optional("sliding_window_size", ir.Ints(ir.UI32)))
)

var transposes = []ir.AttrDef{defaulted("transpose_a", ir.Bools, ir.Bool(false)), defaulted("transpose_b", ir.Bools, ir.Bool(false))}

// productShape is NumPy's rule: a vector is a row on the left and a column on the right, and batches broadcast.
func productShape(op *ir.Op) (Shape, error) {
	a, b := ShapeOf(op.Operands[0]), ShapeOf(op.Operands[1])
	if len(a) == 0 || len(b) == 0 {
		return nil, fmt.Errorf("cannot multiply shapes %v and %v: each needs a dimension", a, b)
	}
	aBatch, rows, aInner := factor(a, op.BoolAttr("transpose_a"))
	bBatch, cols, bInner := factor(b, !op.BoolAttr("transpose_b"))
	if aInner != bInner {
		return nil, fmt.Errorf("cannot multiply shapes %v and %v: their inner sizes are %d and %d", a, b, aInner, bInner)
	}
	batch, err := BroadcastShapes(aBatch, bBatch)
	if err != nil {
		return nil, fmt.Errorf("cannot multiply shapes %v and %v: their batches do not broadcast", a, b)
	}
	shape := slices.Concat(batch, rows, cols)
	if bias := op.Operand("bias"); bias != nil {
		return BroadcastShapes(shape, ShapeOf(bias))
	}
	return shape, nil
}

// factor takes one side of a product apart. A vector has no outer dimension.
func factor(s Shape, innerFirst bool) (batch, outer Shape, inner int) {
	n := len(s)
	switch {
	case n == 1:
		return nil, nil, s[0]
	case innerFirst:
		return s[:n-2], s[n-1:], s[n-2]
	}
	return s[:n-2], s[n-2 : n-1], s[n-1]
}

func attentionShape(op *ir.Op) (Shape, error) {
	q, k, v := ShapeOf(op.Operands[0]), ShapeOf(op.Operands[1]), ShapeOf(op.Operands[2])
	mask, causal := op.Operand("attention_mask"), op.BoolAttr("is_causal")
	switch {
	case op.Operand("attention_sink") != nil || op.Attr("sliding_window_size") != nil:
		return nil, errors.New("is not supported with a sink or a sliding window")
	case len(q) != 4 || len(k) != 4:
		return nil, fmt.Errorf("has queries %v and keys %v, which must be [batch, heads, tokens, width]", q, k)
	case !slices.Equal(k, v):
		return nil, fmt.Errorf("has keys %v and values %v, which must be alike", k, v)
	case q[0] != k[0] || q[3] != k[3] || q[1]%k[1] != 0:
		return nil, fmt.Errorf("has queries %v and keys %v, which must agree in batch and width, with a whole number of query heads to each key head", q, k)
	case causal && q[2] != k[2]:
		return nil, fmt.Errorf("is causal, so queries %v and keys %v must have as many tokens", q, k)
	case causal && mask != nil:
		return nil, errors.New("cannot be causal and have a mask too")
	case mask != nil:
		if m, scores := ShapeOf(mask), q.With(3, k[2]); len(m) != 4 || m[3] != k[2] || !stretchesTo(m, scores) {
			return nil, fmt.Errorf("has a mask %v for scores %v: it needs 4 dimensions, and only the first 3 can broadcast", m, scores)
		}
	}
	return q, nil
}

// AttentionScale is what an attention op multiplies its scores by.
func AttentionScale(op *ir.Op) float64 {
	if op.Attr("scale") != nil {
		return op.FloatAttr("scale")
	}
	return 1 / math.Sqrt(float64(ShapeOf(op.Operands[0])[3]))
}
