package verify_test

import (
	"context"
	"regexp"
	"strings"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/api"
)

// edited loads a saved program, after replacing the first match of a pattern in its text unless it is mended.
func edited(p *dsl.Program, mended bool, pattern, replacement string) error {
	program, err := p.Build()
	if err != nil {
		return err
	}
	var saved strings.Builder
	if err := program.Save(&saved); err != nil {
		return err
	}
	text, fault := saved.String(), regexp.MustCompile(pattern)
	if at := fault.FindStringSubmatchIndex(text); !mended && at != nil {
		text = text[:at[0]] + string(fault.ExpandString(nil, replacement, text, at)) + text[at[1]:]
	}
	_, err = device.Load("saved.mlir", strings.NewReader(text))
	return err
}

// A saved program must be MLIR that parses.
func syntax(mended bool) error {
	return edited(api.Add(dsl.Wormhole, 32, 32), mended, `cb_push_back\(`, `cb_push_back[`)
}

// Each op must have the operands, types and attributes that its dialect gives it.
func malformedOp(mended bool) error {
	return edited(api.Add(dsl.Wormhole, 32, 32), mended, `arg_index = 0 : i32|get_compile_time_arg_val\(0\) : \(\) -> \S+ \S+`, `get_compile_time_arg_val(0) : () -> f32`)
}

// In hand-written IR, a multicast must give its corners in its NoC's order, and the true number of receivers, which cannot be
// the sender alone. The DSL works all that out.
func badMulticast(mended bool) error {
	return edited(api.Broadcast(dsl.Blackhole, 8), mended, `(write_multicast\w*\(\S+ )(\S+ )\S+ `, `$1$2$2`)
}

// In hand-written IR, a compute kernel needs its start-up, each op its init, and some inits their uninit. The DSL adds them all.
func missingInit(mended bool) error {
	return edited(api.Add(dsl.Wormhole, 32, 32), mended, `.*add_tiles_init.*`, ``)
}

// The shapes of an op's operands in a graph must go together.
func badShape(mended bool) error {
	g := dsl.NewGraph("sum", dsl.Wormhole)
	a, b := g.Input("a", dsl.BF16, 2, 3), g.Input("b", dsl.BF16, either(mended, 4, 3))
	g.Output("sum", a.Add(b)) // here
	_, err := g.Build()
	return err
}

// A run takes one array for each input, of the declared shape, with values that its format can hold.
func badArray(mended bool) error {
	program, err := api.Reverse(dsl.Wormhole, 1).Build()
	if err != nil {
		return err
	}
	in := device.NewArray(make([]float32, 1024), either(mended, []int{1024}, []int{32, 32})...)
	_, err = sim.Run(context.Background(), program, device.Arrays{"in": in}) // here
	return err
}

// Padding must not reach a real element of an output. Here exp turns 22 zeros of padding into ones, and the sum counts them.
// This depends on values, so only a run with `device.CheckPadding` finds it.
func paddingLeak(mended bool) error {
	p := dsl.NewProgram("sum", dsl.Wormhole)
	x, sum := p.Input("x", dsl.BF16, 32, 10), p.Output("sum", dsl.BF16, 32, 1)
	weights := make([]float32, 32*32)
	for row := range either(mended, 32, 10) {
		weights[32*row] = 1
	}
	ones, core := p.Constant("ones", dsl.BF16, device.NewArray(weights, 32, 32)), p.On(dsl.Core(0, 0))
	for index := range 4 {
		core.CB(index, dsl.BF16, 1)
	}
	core.StreamIn(core.Split(1), dsl.Streams{0: x, 1: ones})
	core.Compute(func(kernel *dsl.Kernel, dst *dsl.DST) {
		exps := kernel.CB(2).ReserveBack(1)
		dst.Acquire().CopyTile(kernel.CB(0).Consume(1), 0, 0).Exp(0).Commit().Wait().Pack(0, exps).Release()
		dst.Acquire().MatmulTiles(exps.PushBack(1).Consume(1), kernel.CB(1).Consume(1), 0, 0, 0).Commit()
		dst.Wait().Pack(0, kernel.CB(3).Produce(1)).Release() // here
	})
	core.StreamOut(core.Split(1), dsl.Streams{3: sum})
	program, err := p.Build()
	if err == nil {
		_, err = sim.Run(context.Background(), program, inputsFor(program), device.CheckPadding())
	}
	return err
}
