// Package taint finds the values of a kernel that depend on data.
package taint

import (
	"github.com/tilewright/tilewright/dialects/scf"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// Loads maps each value that depends on data to one of the loads that it comes from.
type Loads map[*ir.Value]*ir.Op

// Of analyses a function. It gives nil if there is no load in it.
func Of(function *ir.Op) Loads {
	var loads Loads
	for op := range function.Walk() {
		if op.Def == ttkernel.LoadFromL1 {
			if loads == nil {
				loads = Loads{}
			}
			loads[op.Result()] = op
		}
	}
	for known := 0; known < len(loads); { // a loop carries values back to its start
		known = len(loads)
		for op := range function.Walk() {
			loads.follow(op)
		}
	}
	return loads
}

// Among is a load that any of the values depends on, or nil.
func (l Loads) Among(values ...*ir.Value) *ir.Op {
	for _, v := range values {
		if load := l[v]; load != nil {
			return load
		}
	}
	return nil
}

// Steering is a load that a loop's passes or a branch's way depend on, or nil.
func (l Loads) Steering(op *ir.Op) *ir.Op {
	switch op.Def {
	case scf.For:
		return l.Among(op.Operands[:scf.ForBounds]...)
	case scf.If:
		return l[op.Operands[0]]
	case scf.While:
		return l[op.Regions[0].Last().Operands[0]]
	}
	return nil
}

func (l Loads) follow(op *ir.Op) {
	switch op.Def {
	case scf.For:
		body := op.Body()
		l.mark(l.Steering(op), body.Args)
		l.pass(op.Operands[scf.ForBounds:], body.Args[1:])
		l.pass(body.Last().Operands, body.Args[1:])
		l.pass(body.Args[1:], op.Results)
	case scf.If:
		for _, region := range op.Regions {
			if last := region.Last(); last != nil {
				l.pass(last.Operands, op.Results)
			}
		}
		l.mark(l.Steering(op), op.Results)
	case scf.While:
		test, body := op.Regions[0], op.Regions[1]
		l.mark(l.Steering(op), op.Results)
		l.pass(op.Operands, test.Args)
		l.pass(test.Last().Operands[1:], op.Results)
		l.pass(op.Results, body.Args)
		l.pass(body.Last().Operands, test.Args)
	default:
		l.mark(l.Among(op.Operands...), op.Results)
	}
}

func (l Loads) pass(from, to []*ir.Value) {
	for i, v := range from {
		l.mark(l[v], to[i:i+1])
	}
}

func (l Loads) mark(load *ir.Op, values []*ir.Value) {
	for _, v := range values {
		if load != nil && l[v] == nil {
			l[v] = load
		}
	}
}
