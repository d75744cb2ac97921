package gen

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dsl"
)

// controlFlow runs one random nest of loops, branches and assignments in all three kernels of each core.
// Where it says emit, the reader fetches a tile that an expression picks, the compute kernel works on it in a
// way and a format that depend on the statement, and the writer appends it to the output.
func controlFlow(s *scene) {
	e, t := s.engine(), s.team(1)
	const choices, result = 3, 16
	streams := s.operands(e, column(choices))
	format, link := s.formatFor(e), s.link()
	g := nest{scene: s, choices: choices, emission: func() emission {
		from := s.between("operand", 0, len(streams)-1)
		fluent := s.seldom("expression", 4)
		f := s.formula(e, [][]tile{streams[from].tiles}, fluent)
		return emission{from, stage{f, lo.Range(e.slots()), fluent}, lo.Map(f.tiles, func(t tile, _ int) tile { return e.pack(t, format) })}
	}}
	body := g.program()

	// Each core's tiles follow those of the core before.
	var want []tile
	firsts := map[chip.Core]int{}
	for _, core := range (chip.Set{t.Rect}).Cores() {
		firsts[core] = len(want)
		body.eval(goState{int32(core.X), int32(core.Y), 0, 1}, func(m emission, index int32) { want = append(want, m.tiles[index]) })
	}
	out := s.output(format, column(len(want)), want)
	for i, of := range streams {
		t.CB(i, of.format, s.between("depth", 1, 3))
	}
	t.CB(result, format, s.between("depth", 1, 3))

	t.first(func(k *dsl.Kernel, noc *dsl.NoC) {
		body.start(k, func(m emission, index dsl.Int) { link.fill(noc, k.CB(m.from), streams[m.from].buffer, index, 1) })
	})
	t.Compute(func(k *dsl.Kernel, dst *dsl.DST) {
		body.start(k, func(m emission, _ dsl.Int) {
			k.Scope(func() {
				m.stage.run(operandsAt{DST: dst, cbs: []dsl.CB{k.CB(m.from).Consume(1)}, tile: k.Int(0)}, k.CB(result).Produce(1), 0)
			})
		})
	}, e.options()...)
	t.second(func(k *dsl.Kernel, noc *dsl.NoC) {
		next := k.Var(k.PerCore("first", func(x, y int) int { return firsts[chip.Core{X: x, Y: y}] }))
		body.start(k, func(emission, dsl.Int) {
			link.drain(noc, k.CB(result), out, next.Get(), 1)
			next.Set(next.Get().Add(1))
		})
		link.finish(noc)
	})
}

// emission is what an emit statement does: it applies a formula to a tile of one operand.
type emission struct {
	from  int
	stage stage
	tiles []tile // its result for each tile
}

// statement is written once in Go and once in the DSL. Either calls emit with the index of a tile.
type statement struct {
	eval  func(g goState, emit func(emission, int32))
	trace func(d deviceState, vars []dsl.Var, emit func(emission, dsl.Int))
}

// The names that expressions start with: the core's column and row, and two variables.
const (
	firstVariable = 2
	variables     = 2
)

func (st statement) start(k *dsl.Kernel, emit func(emission, dsl.Int)) {
	vars := []dsl.Var{k.Var(0), k.Var(1)}
	st.trace(deviceState{k, []func() dsl.Int{k.CoreX, k.CoreY, vars[0].Get, vars[1].Get}}, vars, emit)
}

// nest draws statements.
type nest struct {
	*scene
	statements int
	choices    int
	emission   func() emission
}

const maxNesting = 3

// program ends with an emit that depends on both variables, so that no assignment goes unseen and no output is empty.
func (g *nest) program() statement {
	first, rest := g.statement(firstVariable+variables, 0), g.block(firstVariable+variables, 0)
	return sequence(first, rest, g.emit(named(firstVariable).op("sub", named(firstVariable+1))))
}

func (g *nest) block(names, depth int) statement {
	var statements []statement
	for g.another("more", g.statements, 5, 24) {
		g.statements++
		statements = append(statements, g.statement(names, depth))
	}
	return sequence(statements...)
}

func sequence(statements ...statement) statement {
	return statement{
		func(g goState, emit func(emission, int32)) {
			for _, st := range statements {
				st.eval(g, emit)
			}
		},
		func(d deviceState, vars []dsl.Var, emit func(emission, dsl.Int)) {
			for _, st := range statements {
				st.trace(d, vars, emit)
			}
		},
	}
}

func (g *nest) statement(names, depth int) statement {
	kinds := []string{"assign", "emit", "if", "range", "while"}
	switch g.oneOf("statement", kinds[:lo.Ternary(depth < maxNesting, len(kinds), 2)]...) {
	case "assign":
		i, value := g.between("variable", 0, variables-1), g.integer(names, 2)
		return statement{
			func(g goState, _ func(emission, int32)) { g[firstVariable+i] = value.eval(g) },
			func(d deviceState, vars []dsl.Var, _ func(emission, dsl.Int)) { vars[i].Set(value.trace(d)) },
		}
	case "emit":
		return g.emit(g.integer(names, 2))
	case "if":
		return branch(g.condition(names, 1), g.block(names, depth+1), g.block(names, depth+1))
	case "range":
		from := g.integer(names, 0).op("mod", constant(5))
		to := from.op("add", g.integer(names, 1).below(5)).op("sub", constant(1))
		return counted(from, to, int32(g.between("step", 1, 3)), g.block(names+1, depth+1))
	}
	return conditional(g.condition(names+1, 1), int32(g.between("limit", 1, 3)), g.block(names+1, depth+1))
}

func (g *nest) emit(value integer) statement {
	m, index := g.emission(), value.below(g.choices)
	return statement{
		func(g goState, emit func(emission, int32)) { emit(m, index.eval(g)) },
		func(d deviceState, _ []dsl.Var, emit func(emission, dsl.Int)) { emit(m, index.trace(d)) },
	}
}

func branch(c condition, then, otherwise statement) statement {
	return statement{
		func(g goState, emit func(emission, int32)) { lo.Ternary(c.eval(g), then, otherwise).eval(g, emit) },
		func(d deviceState, vars []dsl.Var, emit func(emission, dsl.Int)) {
			d.IfElse(c.trace(d), func() { then.trace(d, vars, emit) }, func() { otherwise.trace(d, vars, emit) })
		},
	}
}

// inLoop runs a loop's body in Go, with its counter as one more name.
func (st statement) inLoop(g goState, counter int32, emit func(emission, int32)) {
	inner := append(slices.Clone(g), counter)
	st.eval(inner, emit)
	copy(g, inner)
}

func counted(from, to integer, step int32, body statement) statement {
	return statement{
		func(g goState, emit func(emission, int32)) {
			for i, end := from.eval(g), to.eval(g); i < end; i += step {
				body.inLoop(g, i, emit)
			}
		},
		func(d deviceState, vars []dsl.Var, emit func(emission, dsl.Int)) {
			for i := range d.RangeBy(from.trace(d), to.trace(d), step) {
				body.trace(d.with(i), vars, emit)
			}
		},
	}
}

// conditional loops while a condition holds, but no more than limit times.
func conditional(c condition, limit int32, body statement) statement {
	return statement{
		func(g goState, emit func(emission, int32)) {
			for i := int32(0); i < limit && c.eval(append(slices.Clone(g), i)); i++ {
				body.inLoop(g, i, emit)
			}
		},
		func(d deviceState, vars []dsl.Var, emit func(emission, dsl.Int)) {
			i := d.Var(0)
			d.While(func() dsl.Cond { return i.Get().Lt(limit).And(c.trace(d.with(i.Get()))) }, func() {
				body.trace(d.with(i.Get()), vars, emit)
				i.Set(i.Get().Add(1))
			})
		},
	}
}
