package sfpu_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/sfpu"
)

// sweep is arguments for a function: tiles of samples from its ranges, and then a tile of special values.
type sweep struct {
	f       *sfpu.Function
	n       numbers
	inputs  [][]float64
	scalars []float64
}

const sampleTiles = 4

func newSweep(f *sfpu.Function, n numbers) sweep {
	s := sweep{f: f, n: n, inputs: make([][]float64, max(f.Inputs, 1))}
	random, specials := rand.New(rand.NewPCG(1, 2)), n.specials()
	for arg := range s.inputs {
		for range sampleTiles * tileSize {
			s.inputs[arg] = append(s.inputs[arg], n.sample(random, f.Ranges[arg]))
		}
		for i := range tileSize {
			s.inputs[arg] = append(s.inputs[arg], specials[[]int{i, i / 32, i + i/32}[arg]%32])
		}
	}
	s.scalars = lo.Ternary(f.Kind.IsInteger(), []float64{3, 40000}, []float64{3, 4.125})[:len(f.Scalars)]
	return s
}

func (s sweep) arguments(i int) (args [3]float64) {
	for arg, input := range s.inputs[:s.f.Inputs] {
		args[arg] = input[i]
	}
	copy(args[s.f.Inputs:], s.scalars)
	return args
}

// worst is the largest relative error among the samples, and where it is.
func (s sweep) worst(results []float64) (worst float64, at int) {
	if !s.n.format.IsInteger() {
		results = results[:sampleTiles*tileSize]
	}
	for i, got := range results {
		args := s.arguments(i)
		want := s.f.True(args[0], args[1], args[2])
		miss := s.n.relativeError(got, want)
		if s.n.format.IsInteger() {
			miss = lo.Ternary(got == s.n.cut(want), 0.0, 1.0)
		}
		if miss > worst {
			worst, at = miss, i
		}
	}
	return worst, at
}

// allowed is the error that a function may have in a format.
func allowed(f *sfpu.Function, n numbers) float64 {
	switch {
	case n.format.IsInteger():
		return 0
	case f.Accuracy == sfpu.Exact:
		return n.lastPlace()
	}
	return 0.02
}

// call applies a function by its method in the DSL. If late, its slots, and a scalar of 3, are known only when the kernel runs.
func call(k kernel, dst *dsl.DST, f *sfpu.Function, late bool, out int, scalars []float64) {
	slots := lo.Range(f.Inputs)
	if !f.InPlace {
		slots = append(slots, out)
	}
	var args []dsl.Integer
	for _, slot := range slots {
		args = append(args, lo.Ternary[dsl.Integer](late, k.zero.Add(slot), slot))
	}
	for _, scalar := range scalars {
		switch {
		case f.Kind.IsInteger():
			args = append(args, lo.Ternary[dsl.Integer](late, k.zero.Add(int(scalar)), int(scalar)))
		case late && scalar == 3:
			args = append(args, k.three)
		default:
			args = append(args, scalar)
		}
	}
	reflect.ValueOf(dst).MethodByName(f.Name).Call(lo.Map(args, func(arg dsl.Integer, _ int) reflect.Value { return reflect.ValueOf(arg) }))
}

func functionsOf(n numbers) []*sfpu.Function {
	return lo.Filter(sfpu.Functions, func(f *sfpu.Function, _ int) bool {
		return f.Kind == sfpu.Anything || f.Kind.IsInteger() == n.format.IsInteger() && (f.Kind != sfpu.Signed || n != uint32s)
	})
}

// functionRigs try each function on a format. Results go to an input's slot or to another, by turns.
func functionRigs(n numbers, late bool) []rig {
	trials := lo.Map(functionsOf(n), func(f *sfpu.Function, i int) trial {
		s, out := newSweep(f, n), lo.Ternary(f.InPlace, 0, i%4)
		return trial{
			name: f.Name, inputs: s.inputs, results: []int{out}, inexact: f.Accuracy == sfpu.Coarse,
			ops: func(k kernel, dst *dsl.DST) { call(k, dst, f, late, out, s.scalars) },
			check: func(t *testing.T, results [][]float64) {
				if worst, at := s.worst(results[0]); worst > allowed(f, n) && f.Accuracy != sfpu.Coarse {
					t.Errorf("at %v it gives %g, which is off by %.2g", s.arguments(at), results[0][at], worst)
				}
			},
		}
	})
	const perKernel = 50 // all of them do not fit in a thread's code
	return lo.Map(lo.Chunk(trials, perKernel), func(some []trial, _ int) rig { return rig{in: n, out: n, trials: some} })
}

func TestFloatFunctions(t *testing.T) {
	runRigs(t, slices.Concat(functionRigs(bf16, true), functionRigs(f16, false), functionRigs(f32, false))...)
}

func TestIntegerFunctions(t *testing.T) {
	runRigs(t, slices.Concat(functionRigs(int32s, false), functionRigs(uint32s, true), functionRigs(uint16s, true))...)
}

// The vendor's functions must not rely on the set-up that one of ours would have done before them.
func TestCoarseFunctionsAlone(t *testing.T) {
	trials := lo.FlatMap(functionRigs(f16, false), func(r rig, _ int) []trial { return r.trials })
	runRigs(t, lo.FilterMap(trials, func(one trial, _ int) (rig, bool) { return rig{in: f16, out: f16, trials: []trial{one}}, one.inexact })...)
}
