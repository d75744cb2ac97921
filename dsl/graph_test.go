package dsl_test

import (
	"reflect"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dsl"
)

func TestGraphFaultsNameTheirLineAndCause(t *testing.T) {
	type tensor = dsl.Tensor
	var g *dsl.Graph
	in := func(shape ...int) tensor { return g.Full(1, dsl.BF16, shape...) }
	other := dsl.NewGraph("other", dsl.Wormhole).Input("x", dsl.BF16, 2)
	for want, fault := range map[string]func() tensor{
		"cannot broadcast shapes [2, 3] and [4] together":          func() tensor { return in(2, 3).Add(in(4)) },
		"shapes [2, 3] and [4, 5]: their inner sizes are 3 and 4":  func() tensor { return in(2, 3).MatMul(in(4, 5)) },
		"shapes [2, 1, 3] and [4, 3, 5]: their batches":            func() tensor { return in(2, 1, 3).MatMul(in(4, 3, 5)) },
		"the 6 elements of shape [2, 3] into shape [4, -1]":        func() tensor { return in(2, 3).Reshape(4, -1) },
		"shape [2, 3] has no dimension 2":                          func() tensor { return in(2, 3).Sum(2) },
		"shape [2, 3] has no dimension -3":                         func() tensor { return in(2, 3).Slice(-3, 0, 1) },
		"names dimension 1 of shape [2, 3] twice":                  func() tensor { return in(2, 3).Max(1, -1) },
		"cannot take 1:9:1 from dimension 1 of shape [2, 3]":       func() tensor { return in(2, 3).Slice(1, 1, 9) },
		"cannot order shape [2, 3] as [0, 0]":                      func() tensor { return in(2, 3).Permute(0, 0) },
		"cannot join shapes [2, 3] and [3, 3]":                     func() tensor { return in(2, 3).Concat(1, in(3, 3)) },
		"cannot pad shape [2] by [-1, 0]":                          func() tensor { return in(2).Pad(0, -1, 0, 0) },
		"cannot broadcast shape [2] to [3]":                        func() tensor { return in(2).Broadcast(3) },
		"cannot normalize shape [] over []":                        func() tensor { return in().RMSNorm(0) },
		"has a weight of shape [2], but normalizes shape [2, 3]":   func() tensor { return in(2, 3).LayerNorm(0, in(2)) },
		"images [1, 5, 5, 3] and filters [4, 2, 3, 3]":             func() tensor { return in(1, 5, 5, 3).Conv2D(in(4, 2, 3, 3)) },
		"window of [7, 7], which does not fit images [1, 5, 5, 3]": func() tensor { return in(1, 5, 5, 3).MaxPool2D(7) },
		"has a stride of [0, 0]":                                   func() tensor { return in(1, 5, 5, 3).MaxPool2D(2, dsl.Stride(0)) },
		"padding of more than half its window":                     func() tensor { return in(1, 5, 5, 3).MaxPool2D(2, dsl.Padding(2)) },
		"matmul takes no Stride option":                            func() tensor { return in(2, 2).MatMul(in(2, 2), dsl.Stride(1)) },
		"queries [1, 1, 2, 4] and keys [1, 1, 3, 4] must have":     func() tensor { return in(1, 1, 2, 4).Attention(in(1, 1, 3, 4), in(1, 1, 3, 4), dsl.Causal()) },
		"takes indices of format si32 or u32, not bf16":            func() tensor { return in(2).Embedding(in(2, 2)) },
		"operands of formats bf16 and f32":                         func() tensor { return in(2).Add(in(2).Cast(dsl.F32)) },
		"exp takes floating-point numbers, not si32":               func() tensor { return in(2).Cast(dsl.Int32).Exp() },
		"0.5 does not fit in si32":                                 func() tensor { return in(2).Cast(dsl.Int32).Mul(0.5) },
		"must be a Go number, not string":                          func() tensor { return in(2).Clamp("0", 1) },
		"the tensor is a zero value":                               func() tensor { return in(2).Add(tensor{}) },
		"belongs to another graph":                                 func() tensor { return in(2).Add(other) },
		"shape [2, 0] has a dimension below 1":                     func() tensor { return g.Input("x", dsl.BF16, 2, 0) },
		"shape [1048576, 1048576] has more than 1073741824":        func() tensor { return g.Input("x", dsl.BF16, 1<<20, 1<<20) },
		`needs a name of its own, which "x" is not`:                func() tensor { return g.Input("x", dsl.BF16, 2).Add(g.Input("x", dsl.BF16, 2)) },
		"the constant has 1 elements, but shape [2] has 2":         func() tensor { return g.Constant(device.NewArray([]int{1}, 2), dsl.BF16) },
		"the constant must hold integers that fit in u8":           func() tensor { return g.Constant(device.NewArray([]int{300}, 1), dsl.UInt8) },
		"linear takes no Bias option":                              func() tensor { return in(2).Linear(in(2), in(1), dsl.Bias(in(1))) },
		"has a bias [1, 1, 1, 3], but filters [4, 3, 1, 1] need":   func() tensor { return in(1, 5, 5, 3).Conv2D(in(4, 3, 1, 1), dsl.Bias(in(3))) },
	} {
		t.Run(want, func(t *testing.T) {
			g = dsl.NewGraph("faulty", dsl.Wormhole)
			g.Output("y", fault().Neg().Reshape(-1).Sum(0).Add(1)) // none of which may add a fault
			_, err := g.Build()
			var faults diag.List
			require.ErrorAs(t, err, &faults)
			require.Len(t, faults, 1, err)
			require.Contains(t, faults[0].Message, want)
			pc := reflect.ValueOf(fault).Pointer()
			file, line := runtime.FuncForPC(pc).FileLine(pc)
			require.Equal(t, diag.Place{File: file, Line: line}, faults[0].Pos.Place())
		})
	}
}

func TestZeroGraphsAndTensorsDoNotPanic(t *testing.T) {
	for _, receiver := range []any{dsl.Tensor{}, (*dsl.Graph)(nil), &dsl.Graph{}} {
		for method, call := range reflect.ValueOf(receiver).Methods() {
			var args []reflect.Value
			for in := range call.Type().Ins() {
				args = append(args, reflect.Zero(in))
			}
			require.NotPanics(t, func() {
				if call.Type().IsVariadic() {
					call.CallSlice(args)
				} else {
					call.Call(args)
				}
			}, method.Name)
		}
	}
	_, err := dsl.NewGraph("idle", dsl.Wormhole).Build()
	require.ErrorContains(t, err, "the graph has no output")
}
