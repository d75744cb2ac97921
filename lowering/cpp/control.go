package cpp

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/scf"
	"github.com/tilewright/tilewright/ir"
)

func (e *emitter) control(op *ir.Op) {
	switch op.Def {
	case scf.For:
		e.forLoop(op)
	case scf.If:
		e.branch(op)
	case scf.While:
		e.whileLoop(op)
	default:
		e.faults.Addf(diag.Unsupported, op.Pos, "%v has no C++", op.Def)
	}
}

func (e *emitter) forLoop(op *ir.Op) {
	from, to, step := op.Operands[0], op.Operands[1], op.Operands[2]
	counter, carried := op.Body().Args[0], op.Body().Args[1:]
	for _, bound := range []*ir.Value{to, step} {
		if e.values[bound].size > 0 { // worked out once, not on every pass
			e.declare("const ", bound, e.values[bound].expression)
		}
	}
	e.variables(op.Results, op.Operands[scf.ForBounds:])
	e.alias(carried, op.Results)

	defer e.names.leave(e.names.scope())
	i := e.name(counter, lo.CoalesceOrEmpty(counter.Name, string("ijklmn"[e.loops%6])), max(e.values[from].limit, e.values[to].limit))
	test, advance := i+" < "+e.values[to].text, i+" += "+e.values[step].text
	if e.mayBeNegative(counter) {
		test = e.signed(counter) + " < " + e.signed(to)
	}
	if n, _ := arith.ConstantOf(step); n == 1 {
		advance = i + "++"
	}
	e.line("for (uint32_t ", i, " = ", e.values[from].text, "; ", test, "; ", advance, ") {")
	e.loops++
	e.region(op.Body(), op.Results)
	e.loops--
	e.line("}")
}

func (e *emitter) branch(op *ir.Op) {
	e.variables(op.Results, nil)
	e.line("if (", e.values[op.Operands[0]].text, ") {")
	e.region(op.Regions[0], op.Results)
	if otherwise := op.Regions[1]; len(otherwise.Ops) > 1 || len(op.Results) > 0 {
		e.line("} else {")
		e.region(otherwise, op.Results)
	}
	e.line("}")
}

func (e *emitter) whileLoop(op *ir.Op) {
	test, body := op.Regions[0], op.Regions[1]
	condition, passed := test.Last().Operands[0], test.Last().Operands[1:]
	e.variables(test.Args, op.Operands)
	passesOn := slices.Equal(passed, test.Args)
	if passesOn {
		e.alias(op.Results, test.Args)
	} else {
		e.variables(op.Results, nil)
	}
	e.alias(body.Args, op.Results)

	defer e.names.leave(e.names.scope())
	start := len(e.out)
	e.line("while (true) {")
	opened := len(e.out)
	e.depth++
	e.block(test)
	if !passesOn {
		e.assign(op.Results, passed)
	}
	if len(e.out) > opened {
		e.line("if (!(", e.values[condition].text, ")) break;")
		e.depth--
	} else { // the test is one expression
		e.out, e.lines, e.depth = e.out[:start], e.lines[:len(e.lines)-1], e.depth-1
		e.line("while (", e.values[condition].text, ") {")
	}
	e.region(body, test.Args)
	e.line("}")
}

// variables declares what a loop or a branch assigns to.
func (e *emitter) variables(values, initial []*ir.Value) {
	for i, v := range values {
		start := "{}"
		if initial != nil {
			start = e.values[initial[i]].text
		}
		e.line(cppType(v.Type), " ", e.name(v, e.hint(v), unlimited), " = ", start, ";")
	}
}

func (e *emitter) alias(values, same []*ir.Value) {
	for i, v := range values {
		e.values[v].expression = e.values[same[i]].expression
	}
}

func (e *emitter) region(block *ir.Block, yieldsTo []*ir.Value) {
	defer e.names.leave(e.names.scope())
	e.depth++
	e.block(block)
	e.assign(yieldsTo, block.Last().Operands)
	e.depth--
}

// assign gives all variables their new values as if at once.
func (e *emitter) assign(variables, values []*ir.Value) {
	texts := lo.Map(values, func(v *ir.Value, _ int) string { return e.values[v].text })
	for i := range values {
		readsEarlier := func(v *ir.Value) bool { return strings.Contains(texts[i], e.values[v].text) }
		if slices.ContainsFunc(variables[:i], readsEarlier) {
			next := e.names.name(e.values[variables[i]].text + "_next")
			e.line("const ", cppType(values[i].Type), " ", next, " = ", texts[i], ";")
			texts[i] = next
		}
	}
	for i, v := range variables {
		if name := e.values[v].text; name != texts[i] {
			e.line(name, " = ", texts[i], ";")
		}
	}
}
