package lowering

import (
	"slices"

	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/ir"
)

// computation is all that a pure op's result depends on.
type computation struct {
	def      *ir.OpDef
	operands [6]*ir.Value
	attrs    string
	result   ir.Type
}

func computationOf(op *ir.Op) (c computation, ok bool) {
	// A division can fail, but not if the same one has just succeeded.
	repeatable := op.Def.Effect == ir.Pure || arith.FunctionOf(op) != nil
	if !repeatable || len(op.Results) != 1 || len(op.Regions) > 0 || len(op.Operands) > len(c.operands) {
		return c, false
	}
	c.def, c.result = op.Def, op.Result().Type
	copy(c.operands[:], op.Operands)
	if len(op.Attrs) > 0 {
		c.attrs = op.Attrs.String()
	}
	return c, true
}

// shareCommonValues drops each op that computes again what an earlier one in scope has.
func shareCommonValues(function *ir.Op) {
	s := sharer{known: map[computation]*ir.Value{}, replaced: ir.Replacements{}}
	s.block(function.Body())
}

type sharer struct {
	known    map[computation]*ir.Value
	inScope  []computation
	replaced ir.Replacements
}

func (s *sharer) block(block *ir.Block) {
	outer := len(s.inScope)
	block.Ops = slices.DeleteFunc(block.Ops, s.repeats)
	for _, c := range s.inScope[outer:] {
		delete(s.known, c)
	}
	s.inScope = s.inScope[:outer]
}

func (s *sharer) repeats(op *ir.Op) bool {
	s.replaced.Apply(op)
	for _, region := range op.Regions {
		s.block(region)
	}
	if op.Def == arith.Constant { // fold has merged them
		return false
	}
	c, ok := computationOf(op)
	if !ok {
		return false
	}
	if earlier := s.known[c]; earlier != nil {
		s.replaced[op.Result()] = earlier
		return true
	}
	s.known[c], s.inScope = op.Result(), append(s.inScope, c)
	return false
}
