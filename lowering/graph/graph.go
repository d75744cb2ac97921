// Package graph compiles a function of ttir ops into launches of ttkernel kernels.
//
// It goes in four steps. [Flatten] puts sliding windows on flat images. Decomposing rewrites each op in a few
// kinds of node. Fusing gathers the nodes into groups, and then each group becomes a launch, from one of five templates:
//
//   - lines: elementwise functions, with reductions along one axis;
//   - product: a matrix product, with elementwise functions of its result;
//   - attention;
//   - embedding;
//   - copy: elements as they are, or tiles transposed.
//
// Ops that only move elements get no launch of their own. They are views: arithmetic on positions, which
// a template's reader does as it fetches each tile.
package graph

import (
	"errors"

	"github.com/tilewright/tilewright/builder"
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/fn"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/ttcore"
	"github.com/tilewright/tilewright/dialects/ttir"
	"github.com/tilewright/tilewright/ir"
	"github.com/tilewright/tilewright/lowering/expr"
)

// Lower replaces the graph in a module by the program that computes it. A module without a graph stays as it is.
// The module's ops must agree with their rows.
func Lower(module *ir.Op) diag.List {
	graphs := ttir.Graphs(module)
	if len(graphs) == 0 {
		return nil
	}
	function := graphs[0]
	for _, op := range module.Body().Ops {
		if op.Def == fn.Func && op != function {
			return diag.List{diag.New(diag.Unsupported, op.Pos, "a module that holds a graph can hold no other function")}
		}
	}
	target, err := ttcore.ChipOf(module)
	if err != nil {
		return diag.List{diag.New(diag.BadDeclaration, module.Pos, "%v", err)}
	}
	Flatten(function)
	net, faults := decompose(function)
	if faults != nil {
		return faults
	}
	program, fault := compile(net, function, target)
	if fault != nil {
		return diag.List{fault}
	}
	*module = *program
	return nil
}

// errTooLarge is the fault of a group that needs more CBs, L1 or code than a core has.
var errTooLarge = errors.New("does not fit in a core")

// compiler is one attempt at writing a net's launches.
type compiler struct {
	*builder.Program
	memory
	fidelity chip.Fidelity
}

// compile starts again whenever a guess turns out wrong: that a group fits a core, or that tensors fit around each other in L1.
func compile(net *net, function *ir.Op, target chip.Chip) (*ir.Op, *diag.Diagnostic) {
	for budget := tensorBudget; ; {
		c := &compiler{Program: builder.NewProgram(fn.Name(function), target, function.Pos), fidelity: chip.Fidelity(function.IntAttr(ttir.FidelityAttr))}
		groups := fuse(net)
		c.declare(net, groups, budget)
		failed, err := c.emit(groups)
		switch {
		case err == nil && (budget == 0 || fitsL1(c.Module())):
			return c.Module(), nil
		case err == nil:
			budget = budget * 2 / 3
		case !errors.Is(err, errTooLarge) && !errors.Is(err, expr.ErrNoRoom) || !failed.split():
			return nil, diag.New(diag.Unsupported, failed.anchor().pos, "%s %v", failed.name(), err)
		}
	}
}

func (c *compiler) emit(groups []*group) (failed *group, err error) {
	for i, g := range groups {
		c.reach(i)
		switch anchor := g.anchor(); anchor.kind {
		case product:
			err = c.emitProduct(g)
		case attention:
			err = c.emitAttention(anchor)
		case embedding:
			c.emitEmbedding(anchor)
		case mapped, reduced:
			err = c.emitLines(g)
		default:
			c.emitCopy(anchor)
		}
		if err != nil {
			return g, err
		}
	}
	return nil, nil
}

func fitsL1(module *ir.Op) bool {
	plan, _ := launch.Read(module) // the builder has just written it
	layout := plan.Layout()
	for i := range plan.Launches {
		if layout.Fullest(i).Free < 0 {
			return false
		}
	}
	return true
}
