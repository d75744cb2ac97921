package graph_test

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dialects"
	"github.com/tilewright/tilewright/dialects/ttir"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/graphtest"
	"github.com/tilewright/tilewright/internal/testenv"
	"github.com/tilewright/tilewright/ir"
	"github.com/tilewright/tilewright/lowering/graph"
)

func onBackEnds(t *testing.T, c *graphtest.Case) {
	t.Helper()
	program, _, want := check(t, c)
	testenv.OnBackEnds(t, program, c.Inputs, true, func(t *testing.T, outputs device.Arrays) { require.NoError(t, want.Check(outputs)) })
}

// TestOnMetalium has what the two models lack, in few launches.
func TestOnMetalium(t *testing.T) {
	tour := example(func(c *graphtest.Case) tensors {
		rows := c.InputOf(dsl.Int32, around(20, 25), 40).Embedding(c.Input(bf16, 40, 50))
		wide := c.Input(f32, 35, 40).Sub(c.Input(f32, 35, 1)).Add(c.Input(f32, 45).Slice(0, 0, 40))
		return tensors{rows.Slice(1, 3, 40).Pad(0, 1, 1, math.Inf(-1)).Transpose(0, 1), wide.Softmax(0), wide.ArgMax(0)}
	})
	testenv.OnChips(t, func(t *testing.T, chip dsl.Chip) { onBackEnds(t, tour.on(chip.WithGrid(2, 2))) })
}

func TestEveryOpOnMetalium(t *testing.T) {
	testenv.Thorough(t)
	for name, e := range examples {
		t.Run(name, func(t *testing.T) {
			testenv.OnChips(t, func(t *testing.T, chip dsl.Chip) { onBackEnds(t, e.on(chip.WithGrid(3, 2))) })
		})
	}
}

// everything is one graph with all the examples.
func everything() *graphtest.Case {
	c := graphtest.NewCase(1, dsl.Wormhole)
	for name, e := range examples {
		e.addTo(c, name)
	}
	return c
}

func TestTheExamplesUseEveryOp(t *testing.T) {
	module, err := everything().Graph.Module()
	require.NoError(t, err)
	used := lo.Map(ttir.Graphs(module)[0].Body().Ops, func(op *ir.Op, _ int) *ir.OpDef { return op.Def })
	require.ElementsMatch(t, []*ir.OpDef{ttir.Zeros, ttir.Ones}, lo.Without(ttir.Dialect.Ops, used...)) // only other tools write these
}

func TestTTMLIRAcceptsGraphsAndTheirKernels(t *testing.T) {
	testenv.Need(t, "TTMLIR_OPT")
	module, err := everything().Graph.Module()
	require.NoError(t, err)
	testenv.TTMLIROpt(t, module.String())
	graph.Flatten(ttir.Graphs(module)[0])
	printed := testenv.TTMLIROpt(t, module.String())

	reread, err := dialects.Parse(ir.Source{Name: "graph.mlir", Text: printed})
	require.NoError(t, err)
	program, err := device.Build(reread, device.SkipProof())
	require.NoError(t, err)
	testenv.TTMLIROpt(t, program.MLIR(), "--convert-ttkernel-to-emitc")

	random := lo.Times(600, func(seed int) string { return lo.Must(graphtest.Random(uint64(seed), dsl.Wormhole, 6).Graph.MLIR()) })
	testenv.TTMLIROpt(t, strings.Join(random, "\n// -----\n"), "--split-input-file")
}

func TestGraphsAndTheirProgramsSurviveAsText(t *testing.T) {
	for seed := range uint64(4) {
		c := graphtest.Random(seed, dsl.Blackhole.WithGrid(2, 2), 8)
		program, result, _ := check(t, c)
		text, err := c.Graph.MLIR()
		require.NoError(t, err)
		var saved bytes.Buffer
		require.NoError(t, program.Save(&saved))
		for _, source := range []string{text, saved.String()} {
			loaded, err := device.Load("graph.mlir", strings.NewReader(source))
			require.NoError(t, err)
			again, err := sim.Run(t.Context(), loaded, c.Inputs)
			require.NoError(t, err)
			for name, want := range result.Outputs {
				testenv.SameBits(t, name, want, again.Outputs[name])
			}
		}
	}
}

// foreign makes a module of a function as other tools write it.
func foreign(t *testing.T, function string) (*ir.Op, error) {
	t.Helper()
	empty, err := dsl.NewProgram("empty", dsl.Wormhole).MLIR()
	require.NoError(t, err)
	return dialects.Parse(ir.Source{Name: "foreign.mlir", Text: empty[:strings.LastIndex(empty, "}")] + function + "\n}"})
}

func TestFormsThatOnlyOtherToolsWrite(t *testing.T) {
	module, err := foreign(t, `
func.func @main(%x: tensor<3x5x40xf32> {ttir.name = "x"}) -> (tensor<3x2x20xf32>, tensor<5xf32>, tensor<5xi32>, tensor<f32>) {
  %back = "ttir.slice_static"(%x) <{begins = [0 : i32, -1 : i32, 39 : i32], ends = [3 : i32, 0 : i32, 0 : i32], step = [1 : i32, -2 : i32, -2 : i32]}> : (tensor<3x5x40xf32>) -> tensor<3x2x20xf32>
  %ones = "ttir.ones"() <{shape = array<i32: 40>}> : () -> tensor<40xf32>
  %half = "ttir.constant"() <{value = dense<0.5> : tensor<5x1xf32>}> : () -> tensor<5x1xf32>
  %zeros = "ttir.zeros"() <{shape = array<i32: 40>}> : () -> tensor<40xf32>
  %step = "ttir.subtract"(%zeros, %ones) : (tensor<40xf32>, tensor<40xf32>) -> tensor<40xf32>
  %more = "ttir.add"(%x, %step) : (tensor<3x5x40xf32>, tensor<40xf32>) -> tensor<3x5x40xf32>
  %less = "ttir.multiply"(%half, %more) : (tensor<5x1xf32>, tensor<3x5x40xf32>) -> tensor<3x5x40xf32>
  %sum = "ttir.sum"(%less) <{keep_dim = false, dim_arg = [0 : i32, -1 : i32]}> : (tensor<3x5x40xf32>) -> tensor<5xf32>
  %best = "ttir.argmax"(%x) <{keep_dim = false, dim_arg = [0 : i32, 2 : i32]}> : (tensor<3x5x40xf32>) -> tensor<5xi32>
  %least = "ttir.min"(%x) <{keep_dim = false}> : (tensor<3x5x40xf32>) -> tensor<f32>
  return %back, %sum, %best, %least : tensor<3x2x20xf32>, tensor<5xf32>, tensor<5xi32>, tensor<f32>
}`)
	require.NoError(t, err)
	inputs := device.Arrays{"x": testenv.Random(1, 3, 5, 40)}
	want, err := graphtest.Evaluate(module, inputs)
	require.NoError(t, err)
	program, err := device.Build(module)
	require.NoError(t, err)
	result, err := sim.Run(t.Context(), program, inputs)
	require.NoError(t, err)
	require.NoError(t, want.Check(result.Outputs))
}

func TestFlatten(t *testing.T) {
	g := dsl.NewGraph("pool", dsl.Wormhole)
	x := g.Input("x", bf16, 2, 6, 8, 3)
	g.Output("max", x.MaxPool2D(2))
	g.Output("mean", x.AvgPool2D(3))
	module, err := g.Module()
	require.NoError(t, err)
	function := ttir.Graphs(module)[0]
	graph.Flatten(function)
	once := module.String()
	require.Contains(t, once, "flattened_compat_info = #ttir<flattened_compat batch_size = 2, input_height = 6, input_width = 8>")
	require.Contains(t, once, "(tensor<1x1x96x3xbf16>) -> tensor<1x1x24x3xbf16>")
	ops := function.Body().Ops
	require.True(t, ops[1].Attr(ttir.FlattenedAttr) == ops[4].Attr(ttir.FlattenedAttr))
	graph.Flatten(function)
	require.Equal(t, once, module.String())
}

func TestTheFlattenedAttributeGivesTheGeometry(t *testing.T) {
	pool := func(height, width int) (*ir.Op, error) {
		return foreign(t, fmt.Sprintf(`
func.func @main(%%x: tensor<1x1x12x1xbf16>) -> tensor<1x1x3x1xbf16> {
  %%y = "ttir.max_pool2d"(%%x) <{ceil_mode = false, dilation = 1 : i32, kernel = 2 : i32, padding = 0 : i32, stride = 2 : i32,
    flattened_compat_info = #ttir<flattened_compat batch_size = 1, input_height = %d, input_width = %d>}> : (tensor<1x1x12x1xbf16>) -> tensor<1x1x3x1xbf16>
  return %%y : tensor<1x1x3x1xbf16>
}`, height, width))
	}
	ramp := device.Arrays{"input0": device.NewArray([]float32{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}, 1, 1, 12, 1)}
	for height, want := range map[int][]float32{2: {7, 9, 11}, 6: {3, 7, 11}} {
		module, err := pool(height, 12/height)
		require.NoError(t, err)
		program, err := device.Build(module)
		require.NoError(t, err)
		result, err := sim.Run(t.Context(), program, ramp)
		require.NoError(t, err)
		require.Equal(t, want, result.Outputs["output0"].Float32s())
	}
	_, err := pool(2, 7)
	require.ErrorContains(t, err, "input_width = 7>, which does not describe shape [1, 1, 12, 1]")
	_, err = pool(3, 4)
	require.ErrorContains(t, err, "gives shape [1, 1, 2, 1], not [1, 1, 3, 1]")
}
