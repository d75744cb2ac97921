package gen

import (
	"math"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/dsl"
)

// These hold what an integer expression can name: the core's column and row, the variables, and the counters of the loops around it.
// One does so in Go, for the expected outputs, and the other on the device.
type (
	goState     []int32
	deviceState struct {
		*dsl.Kernel
		names []func() dsl.Int
	}
)

func (d deviceState) with(counter dsl.Int) deviceState {
	d.names = append(slices.Clip(d.names), func() dsl.Int { return counter })
	return d
}

// integer is an expression, written once in Go's int32 and once in the DSL.
type integer struct {
	eval  func(goState) int32
	trace func(deviceState) dsl.Int
}

func constant(n int32) integer {
	return integer{func(goState) int32 { return n }, func(d deviceState) dsl.Int { return d.Int(n) }}
}

// passed is a constant that may reach the kernel as an argument, and so stay unfolded.
func (s *scene) passed(n int32) integer {
	x := constant(n)
	switch s.oneOf("passed", "constant", "compile-time", "common", "parameter") {
	case "compile-time":
		x.trace = func(d deviceState) dsl.Int { return d.CompileArg("n", int(n)) }
	case "common":
		x.trace = func(d deviceState) dsl.Int { return d.CommonArg("n", int(n)) }
	case "parameter":
		param := s.program.IntParam(s.newName("n"), int(n))
		x.trace = func(d deviceState) dsl.Int { return d.Param(param) }
	}
	return x
}

func named(i int) integer {
	return integer{func(g goState) int32 { return g[i] }, func(d deviceState) dsl.Int { return d.names[i]() }}
}

// operator is a function of two integers that gives a G in Go and a D on the device.
type operator[G, D any] struct {
	name  string
	eval  func(x, y int32) G
	trace func(x dsl.Int, y dsl.Integer) D
}

func (o operator[G, D]) String() string { return o.name }

var arithmetic = []operator[int32, dsl.Int]{
	{"add", func(x, y int32) int32 { return x + y }, dsl.Int.Add},
	{"sub", func(x, y int32) int32 { return x - y }, dsl.Int.Sub},
	{"mul", func(x, y int32) int32 { return x * y }, dsl.Int.Mul},
	{"div", func(x, y int32) int32 { return x / y }, dsl.Int.Div},
	{"mod", func(x, y int32) int32 { return x % y }, dsl.Int.Mod},
	{"and", func(x, y int32) int32 { return x & y }, dsl.Int.And},
	{"or", func(x, y int32) int32 { return x | y }, dsl.Int.Or},
	{"xor", func(x, y int32) int32 { return x ^ y }, dsl.Int.Xor},
	{"shl", func(x, y int32) int32 { return x << y }, dsl.Int.Shl},
	{"shr", func(x, y int32) int32 { return x >> y }, dsl.Int.Shr},
	{"min", func(x, y int32) int32 { return min(x, y) }, dsl.Int.Min},
	{"max", func(x, y int32) int32 { return max(x, y) }, dsl.Int.Max},
}

var comparisons = []operator[bool, dsl.Cond]{
	{"eq", func(x, y int32) bool { return x == y }, dsl.Int.Eq},
	{"ne", func(x, y int32) bool { return x != y }, dsl.Int.Ne},
	{"lt", func(x, y int32) bool { return x < y }, dsl.Int.Lt},
	{"le", func(x, y int32) bool { return x <= y }, dsl.Int.Le},
	{"gt", func(x, y int32) bool { return x > y }, dsl.Int.Gt},
	{"ge", func(x, y int32) bool { return x >= y }, dsl.Int.Ge},
}

func (x integer) op(name string, y integer) integer {
	o, _ := lo.Find(arithmetic, func(o operator[int32, dsl.Int]) bool { return o.name == name })
	return integer{
		func(g goState) int32 { return o.eval(x.eval(g), y.eval(g)) },
		func(d deviceState) dsl.Int { return o.trace(x.trace(d), y.trace(d)) },
	}
}

// below folds all of an integer's bits into a number from 0 to n-1.
func (x integer) below(n int) integer {
	const prime = 8191
	return x.op("mod", constant(prime)).op("add", constant(prime)).op("mod", constant(int32(n)))
}

// integer draws an expression over the first so many names. It is defined whatever their values are.
func (s *scene) integer(names, depth int) integer {
	kinds := []string{"name", "constant", "operator", "operator", "select"}
	switch s.oneOf("integer", kinds[:lo.Ternary(depth > 0, len(kinds), 2)]...) {
	case "name":
		return named(s.between("name", 0, names-1))
	case "constant":
		return s.passed(pick[int32](s.chooser, "constant", 0, 1, 2, -1, 3, -7, 31, 65537, math.MaxInt32, math.MinInt32))
	case "select":
		c, x, y := s.condition(names, depth-1), s.integer(names, depth-1), s.integer(names, depth-1)
		return integer{
			func(g goState) int32 { return lo.Ternary(c.eval(g), x.eval(g), y.eval(g)) },
			func(d deviceState) dsl.Int { return c.trace(d).Select(x.trace(d), y.trace(d)) },
		}
	}
	name, x, y := pick(s.chooser, "operator", arithmetic...).name, s.integer(names, depth-1), s.integer(names, depth-1)
	switch name {
	case "div", "mod": // by neither 0 nor -1
		y = y.op("and", constant(-2)).op("or", constant(2))
	case "shl", "shr":
		y = y.op("and", constant(31))
	}
	return x.op(name, y)
}

// condition is a truth value, written once in Go and once in the DSL.
type condition struct {
	eval  func(goState) bool
	trace func(deviceState) dsl.Cond
}

func (s *scene) condition(names, depth int) condition {
	kind := "compare"
	if depth > 0 {
		kind = s.oneOf("condition", "compare", "not", "and", "or")
	}
	if kind == "compare" {
		o, x, y := pick(s.chooser, "comparison", comparisons...), s.integer(names, depth), s.integer(names, depth)
		return condition{
			func(g goState) bool { return o.eval(x.eval(g), y.eval(g)) },
			func(d deviceState) dsl.Cond { return o.trace(x.trace(d), y.trace(d)) },
		}
	}
	x := s.condition(names, depth-1)
	if kind == "not" {
		return condition{func(g goState) bool { return !x.eval(g) }, func(d deviceState) dsl.Cond { return x.trace(d).Not() }}
	}
	y := s.condition(names, depth-1)
	if kind == "and" {
		return condition{func(g goState) bool { return x.eval(g) && y.eval(g) }, func(d deviceState) dsl.Cond { return x.trace(d).And(y.trace(d)) }}
	}
	return condition{func(g goState) bool { return x.eval(g) || y.eval(g) }, func(d deviceState) dsl.Cond { return x.trace(d).Or(y.trace(d)) }}
}
