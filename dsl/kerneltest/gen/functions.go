package gen

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/sfpu"
)

// function is a row of the SFPU's table. A new row is drawn, traced and judged without new code here.
type function struct{ *sfpu.Function }

func (f function) String() string { return f.Name }

// functionsFor are those that work on a format, with at most so many tiles. If fluent, they are those that tile expressions have.
func functionsFor(format dsl.Format, tiles int, fluent bool) (functions []function) {
	for _, f := range sfpu.Functions {
		suits := f.Kind == sfpu.Anything || f.Kind.IsInteger() == format.IsInteger() && (f.Kind != sfpu.Signed || format == dsl.Int32)
		if suits && f.Inputs <= tiles && f.Accuracy != sfpu.Coarse && (!fluent || tileMethods()[function{f}.tileMethod()]) {
			functions = append(functions, function{f})
		}
	}
	return functions
}

// scalars chooses the function's scalar arguments.
func (s *scene) scalars(f function) []float64 {
	return lo.Map(f.Ranges[f.Inputs:], func(r sfpu.Range, _ int) float64 {
		options := lo.Ternary(f.Kind.IsInteger(), []float64{1, 0, 7, 1000, 40000}, []float64{1, 0.5, 2, 3, -1.25, 0.375, -2})
		return pick(s.chooser, "scalar", lo.Filter(options, func(x float64, _ int) bool { return r.Min <= x && x <= r.Max })...)
	})
}

// call calls the method of dsl.DST that has the function's name.
func (f function) call(dst *dsl.DST, in []int, out int, scalars []float64) {
	args := lo.ToAnySlice(in)
	if !f.InPlace {
		args = append(args, out)
	}
	callMethod(dst, f.Name, append(args, f.scalarArgs(scalars)...))
}

// tileMethod names the method of dsl.Tile, if there is one. It stands for the function's integer and scalar forms too.
func (f function) tileMethod() string {
	return strings.TrimSuffix(strings.TrimSuffix(f.Name, "Scalar"), "Int")
}

var tileMethods = sync.OnceValue(func() map[string]bool {
	return lo.Associate(slices.Collect(reflect.TypeFor[dsl.Tile]().Methods()), func(m reflect.Method) (string, bool) { return m.Name, true })
})

// express is the function as a tile expression. One of no tiles is a constant.
func (f function) express(dst *dsl.DST, in []dsl.Tile, scalars []float64) dsl.Tile {
	if len(in) == 0 {
		return dst.Const(scalars[0])
	}
	return callMethod(in[0], f.tileMethod(), append(lo.ToAnySlice(in[1:]), f.scalarArgs(scalars)...))
}

// callMethod calls a chaining method by name. It does not use reflect's Call, whose line would become the op's position.
func callMethod[T any](receiver T, name string, args []any) T {
	method, _ := reflect.TypeFor[T]().MethodByName(name)
	switch call := method.Func.Interface().(type) {
	case func(T) T:
		return call(receiver)
	case func(T, dsl.Integer) T:
		return call(receiver, args[0])
	case func(T, dsl.Integer, dsl.Integer) T:
		return call(receiver, args[0], args[1])
	case func(T, dsl.Integer, dsl.Integer, dsl.Integer) T:
		return call(receiver, args[0], args[1], args[2])
	default:
		return call.(func(T, dsl.Integer, dsl.Integer, dsl.Integer, dsl.Integer) T)(receiver, args[0], args[1], args[2], args[3])
	}
}

func (f function) isArithmetic() bool { return f.Name == "Add" || f.Name == "Sub" || f.Name == "Mul" }

func (f function) scalarArgs(scalars []float64) []any {
	return lo.Map(scalars, func(x float64, _ int) any { return lo.Ternary[any](f.Kind.IsInteger(), int(x), x) })
}

// apply is what the SFPU makes of some slots.
func (e engine) apply(f function, in []tile, scalars []float64) tile {
	var args [3]span
	for n, x := range scalars {
		args[len(in)+n] = span{x, x}
	}
	bits := e.dstBits()
	return tileOf(func(i int) span {
		for n, t := range in {
			args[n] = t.at(i)
		}
		if e.integers() {
			return f.onIntegers(e.formats[0], args)
		}
		return f.onFloats(args).rounded(bits)
	})
}

func (f function) onIntegers(format dsl.Format, args [3]span) span {
	var x [3]float64
	for n, r := range f.Ranges {
		if x[n] = float64(int32(int64(args[n].low))); !args[n].known() || x[n] < r.Min || x[n] > r.Max {
			return unknown
		}
	}
	y := f.True(x[0], x[1], x[2])
	switch format {
	case dsl.UInt32:
		y = float64(uint32(int64(y)))
	case dsl.UInt16:
		y = float64(uint16(int64(y)))
	}
	return span{y, y}
}

// sfpuError is the share of the true value by which a function that is not exact may miss it.
const sfpuError = 0.02

// onFloats takes the function's values at the ends of its arguments' spans. They bound it only
// if it is smooth in between, so it gives up where a function may have a jump, a pole or a turn.
func (f function) onFloats(args [3]span) span {
	varying := 0
	for n, r := range f.Ranges {
		x := &args[n]
		switch {
		case !(r.Min <= x.low && x.high <= r.Max):
			return unknown
		case x.low == 0 && x.high == 0: // of either sign
			x.low, x.high, varying = math.Copysign(0, -1), 0, varying|1<<n
		case x.low == x.high:
		case x.high-x.low > 0.25 || math.Ceil(x.low) <= x.high || f.Accuracy == sfpu.Exact && touchesAnother(args[:len(f.Ranges)], n):
			return unknown
		default:
			varying |= 1 << n
		}
	}
	y := span{math.Inf(1), math.Inf(-1)}
	for corner := varying; ; corner = (corner - 1) & varying {
		value := f.True(args[0].end(corner&1), args[1].end(corner&2), args[2].end(corner&4))
		if y = (span{min(y.low, value), max(y.high, value)}); corner == 0 {
			break
		}
	}
	switch {
	case f.Accuracy == sfpu.Exact:
		return y
	case y.high-y.low > 1+y.size()/2:
		return unknown
	}
	return y.widened(sfpuError * y.size())
}

func (x span) end(high int) float64 { return lo.Ternary(high != 0, x.high, x.low) }

func touchesAnother(args []span, n int) bool {
	for m, other := range args {
		if m != n && other.low <= args[n].high && args[n].low <= other.high {
			return true
		}
	}
	return false
}
