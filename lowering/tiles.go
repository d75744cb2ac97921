package lowering

import (
	"errors"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/builder"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/tiles"
	"github.com/tilewright/tilewright/dialects/ttcore"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
	"github.com/tilewright/tilewright/lowering/expr"
)

// lowerTileExpressions replaces the ops of package tiles with DST code.
func lowerTileExpressions(module *ir.Op) (faults diag.List) {
	for function := range functions(module) {
		kernel := launch.KernelOf(function)
		if kernel == nil || !hasExpressions(function) {
			continue
		}
		l := tileLowering{kernel: kernel, cbs: map[int]*ir.Value{}, exprs: map[*ir.Value]*expr.Expr{}, faults: staleTiles(function, kernel)}
		l.block(function.Body())
		faults = append(faults, l.faults...)
	}
	return faults
}

func hasExpressions(function *ir.Op) bool {
	for op := range function.Walk() {
		if len(op.Results) == 1 && op.Result().Type == tiles.Type {
			return true
		}
	}
	return false
}

type tileLowering struct {
	kernel *launch.Kernel
	cbs    map[int]*ir.Value
	exprs  map[*ir.Value]*expr.Expr
	faults diag.List
}

func (l *tileLowering) block(block *ir.Block) {
	var ops []*ir.Op
	for _, op := range block.Ops {
		if arg, ok := l.kernel.ArgOf(op.Result()); ok && arg.Kind == launch.CBIndex {
			l.cbs[arg.Ref] = op.Result()
		}
		for _, region := range op.Regions {
			l.block(region)
		}
		if !slices.Contains(tiles.Dialect.Ops, op.Def) {
			ops = append(ops, op)
			continue
		}
		b := builder.New(op.Pos)
		if err := l.lower(op, b); err != nil {
			l.faults.Addf(lo.Ternary(errors.Is(err, expr.ErrNoRoom), diag.DSTCapacity, diag.BadOperand), op.Pos, "%v", err)
		}
		ops = append(ops, b.Body().Ops...)
	}
	block.Ops = ops
}

func (l *tileLowering) lower(op *ir.Op, b *builder.Builder) error {
	var inputs []*expr.Expr
	var constants []int // the operands that say which CB or which slots
	for i, v := range op.Operands {
		name := op.Def.Operands[min(i, len(op.Def.Operands)-1)].Name
		n, known := arith.ConstantOf(v)
		switch {
		case v.Type == tiles.Type:
			x, made := l.exprs[v]
			if !made && (v.Op == nil || !slices.Contains(tiles.Dialect.Ops, v.Op.Def)) {
				return errors.New("an expression cannot pass through a loop or a branch")
			} else if !made { // its fault has been reported
				return nil
			}
			inputs = append(inputs, x)
		case name == "index" || name == "bits" || op.Def == tiles.Store && name == "count":
		case !known || n < 0 || name != "cb" && int(n) > l.kernel.DSTSlots():
			return errors.New("the " + name + " must be a constant, from 0 up to what the core has")
		case name == "cb" && l.tileIn(int(n)) == (ttcore.Tile{}):
			return errors.New("the pages of the CB are not tiles")
		default:
			constants = append(constants, int(n))
		}
	}
	engine := expr.Engine{B: b, Spec: l.kernel, CB: func(index int) *ir.Value { return l.cbs[index] }}
	switch op.Def {
	case tiles.Store:
		return engine.Store(constants[0], op.Operand("count"), inputs[0])
	case tiles.Eval:
		return engine.Eval(constants[0], constants[1], inputs[0], constants[2:]...)
	}
	x := l.expression(op, inputs, constants)
	if x.Err() == nil {
		x.Pos, l.exprs[op.Result()] = op.Pos, x
	}
	return x.Err()
}

func (l *tileLowering) tileIn(cb int) (tile ttcore.Tile) {
	if handle := l.cbs[cb]; handle != nil {
		of, _ := handle.Type.(ttkernel.CB)
		tile, _ = of.Element.(ttcore.Tile)
	}
	return tile
}

func (l *tileLowering) expression(op *ir.Op, inputs []*expr.Expr, constants []int) *expr.Expr {
	switch op.Def {
	case tiles.InCB:
		return lo.Ternary(op.BoolAttr("moves"), expr.Block, expr.Tile)(constants[0], l.tileIn(constants[0]).Format, op.Operand("index"))
	case tiles.InSlot:
		return lo.Ternary(op.BoolAttr("moves"), expr.SlotBlock, expr.Slot)(constants[0], ttkernel.FormatAttr(op, "format"))
	case tiles.Const:
		return expr.Const(op.Attr("value").(ir.Float).Value)
	case tiles.Scalar:
		return expr.Scalar(op.Operand("bits"), ttkernel.FormatAttr(op, "format"))
	case tiles.Broadcast:
		return expr.Broadcast(inputs[0], op.TextAttr("part"))
	case tiles.Typecast:
		return expr.Typecast(inputs[0], ttkernel.FormatAttr(op, "format"))
	}
	return expr.Apply(op.TextAttr("function"), inputs...)
}
