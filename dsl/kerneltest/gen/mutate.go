package gen

import (
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// Mutant is a program with one known fault planted in it.
type Mutant struct {
	Fault string // its kind, such as "drop-barrier"
	What  string // the op or the CB that it is planted in
	Pos   diag.Pos
	// Rules are those of which Build must report one, unless the fault is harmless there, as a second barrier's loss is.
	Rules []diag.Rule

	original *ir.Op
	plant    func(module *ir.Op)
}

func (m Mutant) String() string { return fmt.Sprintf("%s: %s at %v", m.Fault, m.What, m.Pos) }

// Module is a copy of the original with the fault in it, for device.Build.
func (m Mutant) Module() *ir.Op {
	module := m.original.Clone()
	m.plant(module)
	return module
}

// Mutants lists every fault that can be planted in a module of kernels, be it generated or written by hand.
func Mutants(module *ir.Op) []Mutant {
	var mutants []Mutant
	for i, at := range sites(module) {
		for _, f := range faults {
			if rules := f.rules(at); rules != nil {
				mutants = append(mutants, Mutant{f.name, at.op().Def.Mnemonic(), at.op().Pos, rules, module, func(module *ir.Op) { f.plant(sites(module)[i]) }})
			}
		}
	}
	return append(mutants, smallerCBs(module)...)
}

// site is the place of an op that has an effect.
type site struct {
	block *ir.Block
	index int
}

func sites(module *ir.Op) (all []site) {
	for op := range module.Walk() {
		for _, block := range op.Regions {
			for i, inner := range block.Ops {
				if inner.Def.Effect == ir.Writes && len(inner.Regions) == 0 {
					all = append(all, site{block, i})
				}
			}
		}
	}
	return all
}

func (s site) op() *ir.Op { return s.block.Ops[s.index] }

func (s site) drop() { s.block.Ops = slices.Delete(s.block.Ops, s.index, s.index+1) }

// next is the following op of the block that has an effect, or nil.
func (s site) next() *ir.Op {
	op, _ := lo.Find(s.block.Ops[s.index+1:], func(op *ir.Op) bool { return op.Def.Effect == ir.Writes })
	return op
}

// delay moves the op to after the next.
func (s site) delay() {
	op, end := s.op(), slices.Index(s.block.Ops, s.next())
	copy(s.block.Ops[s.index:], s.block.Ops[s.index+1:end+1])
	s.block.Ops[end] = op
}

// add makes the operand so much larger.
func (s site) add(operand int, n int32) {
	op := s.op()
	value := op.Operands[operand]
	change := arith.NewConstant(n, value.Type, op.Pos)
	sum := ir.NewOp(arith.AddI, op.Pos, []*ir.Value{value, change.Result()}, value.Type)
	op.Operands[operand] = sum.Result()
	s.block.Ops = slices.Insert(s.block.Ops, s.index, change, sum)
}

func smallerCBs(module *ir.Op) (mutants []Mutant) {
	program, ok := module.Attr(launch.ProgramAttr).(*launch.Program)
	if !ok {
		return nil
	}
	for l := range program.Launches {
		for i, cb := range program.Launches[l].CBs {
			if cb.Pages > 1 && cb.Over == "" {
				mutants = append(mutants, Mutant{"smaller-cb", fmt.Sprint("CB ", cb.Index), cb.Pos, tooSmall, module, func(module *ir.Op) { takePage(module, l, i) }})
			}
		}
	}
	return mutants
}

// takePage takes a page from a CB's declaration, which a clone shares with its original, and from its handles' types.
func takePage(module *ir.Op, launchIndex, cbIndex int) {
	program := *module.Attr(launch.ProgramAttr).(*launch.Program)
	program.Launches = slices.Clone(program.Launches)
	l := &program.Launches[launchIndex]
	l.CBs = slices.Clone(l.CBs)
	cb := &l.CBs[cbIndex]
	cb.Pages--
	module.Attrs.Set(launch.ProgramAttr, &program)
	for _, function := range module.Body().Ops {
		kernel := launch.KernelOf(function)
		if kernel == nil || kernel.Launch != launchIndex || !kernel.Cores.Overlaps(cb.Cores) {
			continue
		}
		for op := range function.Walk() {
			if arg, ok := kernel.ArgOf(op.Result()); ok && arg.Kind == launch.CBIndex && arg.Ref == cb.Index {
				if handle, ok := op.Result().Type.(ttkernel.CB); ok {
					handle.Elements -= handle.Elements / (cb.Pages + 1)
					op.Result().Type = handle
				}
			}
		}
	}
}
