package lowering

import (
	"maps"
	"slices"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/scf"
	"github.com/tilewright/tilewright/dialects/tiles"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// staleTiles finds the expressions that are used after a tile of theirs was popped, or a slot overwritten.
// An expression is computed where it is stored, so it would read whatever had taken the tile's place.
func staleTiles(function *ir.Op, kernel *launch.Kernel) diag.List {
	s := staleFinder{kernel: kernel, changedBy: map[*ir.Op]*ir.Op{}}
	s.block(function.Body(), nil)
	return s.faults
}

type staleFinder struct {
	kernel    *launch.Kernel
	changedBy map[*ir.Op]*ir.Op // for each leaf
	faults    diag.List
}

func (s *staleFinder) block(block *ir.Block, fresh []*ir.Op) {
	fresh = slices.Clone(fresh)
	outdate := func(op *ir.Op) {
		for inner := range op.Walk() {
			fresh = slices.DeleteFunc(fresh, func(leaf *ir.Op) bool {
				if s.changes(inner, leaf) {
					s.changedBy[leaf] = inner
				}
				return s.changedBy[leaf] != nil
			})
		}
	}
	for _, op := range block.Ops {
		switch {
		case op.Def == tiles.InCB || op.Def == tiles.InSlot:
			fresh = append(fresh, op)
		case op.Def == tiles.Store || op.Def == tiles.Eval:
			s.check(op, op.Operands[0].Op, map[*ir.Op]bool{nil: true})
		case scf.IsLoop(op): // a later pass comes after all of the body
			outdate(op)
		}
		for _, region := range op.Regions {
			before := maps.Clone(s.changedBy)
			s.block(region, fresh)
			s.changedBy = before
		}
		outdate(op)
	}
}

func (s *staleFinder) check(use, op *ir.Op, seen map[*ir.Op]bool) {
	if seen[op] {
		return
	}
	seen[op] = true
	if by := s.changedBy[op]; by != nil {
		s.faults.Addf(diag.OutOfScope, use.Pos, "the expression reads a tile that may be gone by now").
			WithNote(op.Pos, "the tile was named here").WithNote(by.Pos, "and it goes here").
			WithFix("name the tile again, after that")
	}
	for _, v := range op.Operands {
		if v.Type == tiles.Type {
			s.check(use, v.Op, seen)
		}
	}
}

func (s *staleFinder) changes(op, leaf *ir.Op) bool {
	which, _ := arith.ConstantOf(leaf.Operands[0])
	if leaf.Def == tiles.InCB {
		if op.Def != ttkernel.CBPopFront {
			return false
		}
		arg, _ := s.kernel.ArgOf(op.Operands[0])
		return arg.Ref == int(which)
	}
	if op.Def == tiles.Eval && !leaf.BoolAttr("moves") {
		first, _ := arith.ConstantOf(op.Operand("slot"))
		count, _ := arith.ConstantOf(op.Operand("count"))
		return first <= which && which < first+count || slices.ContainsFunc(op.Operands[3:], func(v *ir.Value) bool {
			spare, _ := arith.ConstantOf(v)
			return spare == which
		})
	}
	// Some ops write a run of slots, so any that writes one counts.
	return op.Def == tiles.Eval || op.Def == ttkernel.TileRegsCommit || slices.ContainsFunc(op.Def.Operands, func(o ir.OperandDef) bool {
		return o.Role == ir.SlotOut || o.Role == ir.SlotInOut || o.Role == ir.SlotSum
	})
}
