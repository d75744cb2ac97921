package graph

import (
	"github.com/tilewright/tilewright/dialects/ttir"
	"github.com/tilewright/tilewright/ir"
)

// Flatten gives each convolution and pooling in a graph images of shape [1, 1, N*H*W, C], with a reshape
// before and after it, and puts N, H and W in its [ttir.Flattened] attribute. Doing so twice changes nothing.
func Flatten(function *ir.Op) {
	var ops []*ir.Op
	for _, op := range function.Body().Ops {
		if _, slides := op.Def.Attr(ttir.FlattenedAttr); !slides {
			ops = append(ops, op)
			continue
		}
		w, _ := ttir.WindowOf(op) // the op has been checked
		if op.Attrs.Set(ttir.FlattenedAttr, ttir.NewFlattened(w.In)); w.Flat {
			ops = append(ops, op)
			continue
		}
		images, result := op.Operands[0], op.Result()
		before := reshapeOp(op, images, &ir.Value{Type: flatType(images, w.In)})
		op.Operands[0], op.Results = before.Result(), nil
		ops = append(ops, before, op, reshapeOp(op, op.AddResult(flatType(result, w.Out)), result))
	}
	function.Body().Ops = ops
}

func flatType(v *ir.Value, images ttir.Images) ir.Tensor {
	return ttir.TensorType(ttir.FormatOf(v), ttir.Shape{1, 1, images.Pixels(), ttir.ShapeOf(v)[3]})
}

// reshapeOp makes the op that gives one value from another.
func reshapeOp(beside *ir.Op, from, to *ir.Value) *ir.Op {
	to.Op = &ir.Op{Def: ttir.Reshape, Pos: beside.Pos, Operands: []*ir.Value{from}, Results: []*ir.Value{to}}
	to.Op.Attrs.Set("shape", ir.IntArray(ir.I32, ttir.ShapeOf(to)...))
	return to.Op
}
