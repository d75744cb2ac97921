package lowering

import (
	"cmp"
	"slices"

	"github.com/tilewright/tilewright/builder"
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/scf"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// insertInits gives a compute kernel its start-up, and each op its formats, its init and its uninit.
// It follows the state of the engine, so it adds only what is missing, and outside a loop where it can.
//
// A kernel that sets up the matrix unit itself is left as it is, for the verifier to judge.
func insertInits(function *ir.Op) {
	kernel := launch.KernelOf(function)
	if kernel == nil || kernel.Thread != chip.Compute {
		return
	}
	if endAccumulation(function); setsItselfUp(function) {
		return
	}
	in := initInserter{
		kernel: kernel, top: builder.New(function.Pos), masks: packMasks(function),
		cbs: map[int32]*ir.Value{}, atTop: map[*ir.Value]bool{},
	}
	body := function.Body()
	leaves := in.takeLeaves(body)
	body.Ops = append(in.startUp(function), body.Ops...)
	in.block(body, &engine{})
	body.Ops = slices.Concat(in.top.Body().Ops, leaves, body.Ops)
}

// endAccumulation switches the packer's adder off where a kernel might end with it on, since the next kernel's start-up does not.
func endAccumulation(function *ir.Op) {
	body := function.Body()
	for _, outer := range slices.Backward(body.Ops) {
		for op := range outer.Walk() {
			if op.Def != ttkernel.PackReconfigL1Acc {
				continue
			}
			if flag, known := arith.ConstantOf(op.Operands[0]); op != outer || !known || flag != 0 {
				b := builder.New(op.Pos)
				b.PackReconfigL1Acc(b.Const(0))
				body.Ops = slices.Insert(body.Ops, len(body.Ops)-1, b.Body().Ops...)
			}
			return
		}
	}
}

func setsItselfUp(function *ir.Op) bool {
	for op := range function.Walk() {
		if op.Def.Unit == ir.WholeCore || op.Def.Unit == ir.MatrixUnit {
			return true
		}
	}
	return false
}

type initInserter struct {
	kernel *launch.Kernel
	top    *builder.Builder
	masks  map[*ir.Op]chip.Grain
	cbs    map[int32]*ir.Value
	atTop  map[*ir.Value]bool
}

// takeLeaves removes the constants and CB handles, which go first so that an init anywhere can use them.
func (in *initInserter) takeLeaves(block *ir.Block) (leaves []*ir.Op) {
	block.Ops = slices.DeleteFunc(block.Ops, func(op *ir.Op) bool {
		for _, region := range op.Regions {
			leaves = append(leaves, in.takeLeaves(region)...)
		}
		if op.Def != arith.Constant && op.Def != ttkernel.GetCompileTimeArgVal {
			return false
		}
		if arg, ok := in.kernel.ArgOf(op.Result()); ok && arg.Kind == launch.CBIndex && in.cbs[int32(arg.Ref)] == nil {
			in.cbs[int32(arg.Ref)] = op.Result()
		}
		leaves, in.atTop[op.Result()] = append(leaves, op), true
		return true
	})
	return leaves
}

// startUp configures the core for the first CBs that the kernel uses.
func (in *initInserter) startUp(function *ir.Op) []*ir.Op {
	var first [len(ttkernel.FormatRoles)]*ir.Value
	var firstInit *ir.OpDef
	var someCB *ir.Value
	for op := range function.Walk() {
		if firstInit == nil && op.Def.Init != nil && op.Def.Init.Unit == ir.MatrixUnit {
			firstInit = op.Def.Init
		}
		cbs, _ := in.formatsOf(op)
		for dial, cb := range cbs {
			if in.atTop[cb] && first[dial] == nil {
				first[dial], someCB = cb, cb
			}
		}
	}
	if someCB == nil {
		return nil
	}
	for dial := range first {
		first[dial] = cmp.Or(first[dial], first[srcAFormat], someCB)
	}
	a, b, out := first[srcAFormat], first[srcBFormat], first[packFormat]
	if firstInit == ttkernel.MMInitShort {
		return []*ir.Op{ir.NewOp(ttkernel.MMInit, function.Pos, []*ir.Value{b, a, out, in.constant(0)})}
	}
	return []*ir.Op{ir.NewOp(ttkernel.ComputeKernelHWStartup, function.Pos, []*ir.Value{a, b, out})}
}

func (in *initInserter) constant(n int) *ir.Value {
	v := in.top.Const(n)
	in.atTop[v] = true
	return v
}

// block inserts what the block's ops need. It ends with no uninit owed, unless that was owed at its start.
func (in *initInserter) block(block *ir.Block, state *engine) {
	ops := make([]*ir.Op, 0, len(block.Ops))
	inherited := state.owing
	settle := func() {
		if state.owing != nil {
			ops = append(ops, ttkernel.Companion(state.owing.Def.Uninit, state.owing))
			state.owing, state.dials[matrixInit] = nil, setting{}
		}
	}
	for _, op := range block.Ops {
		needs, sets := in.effects(op)
		var varies [dials]bool
		if scf.IsLoop(op) {
			needs, varies = in.loopNeeds(op)
		}
		if state.owing != inherited && (op.Def.Terminator || !in.keepsTo(op, state)) {
			settle()
		}
		for dial, n := range needs {
			switch {
			case varies[dial]:
				state.dials[dial] = setting{}
			case n.op != nil && state.dials[dial] != n.setting:
				ops = append(ops, n.op)
				state.set(in.settingsOf(n.op))
				if n.op.Def.Uninit != nil {
					state.owing = n.op
				}
			}
		}
		in.regions(op, state)
		state.set(sets)
		ops = append(ops, op)
	}
	if state.owing != inherited {
		settle()
	}
	block.Ops = ops
}

// keepsTo reports whether an op, with all inside it, can run without a change to the unpacker, the matrix unit or the packer.
func (in *initInserter) keepsTo(outer *ir.Op, state *engine) bool {
	for op := range outer.Walk() {
		if op.Def == ttkernel.TileRegsAcquire { // on Blackhole, an untilize changes how DST is addressed
			return false
		}
		needs, sets := in.effects(op)
		for dial, n := range needs[:vectorInit] {
			if sets[dial] != (setting{}) || n.op != nil && (n.setting != state.dials[dial] || needs[matrixInit].op == nil) {
				return false
			}
		}
	}
	return true
}

// regions leaves known only what is so whichever regions run.
func (in *initInserter) regions(op *ir.Op, state *engine) {
	entry := *state
	for i, region := range op.Regions {
		exit := entry
		in.block(region, &exit)
		if i == 0 && op.Def == scf.If {
			*state = exit
		}
		for dial := range exit.dials {
			if exit.dials[dial] != state.dials[dial] {
				state.dials[dial] = setting{}
			}
		}
	}
}

// loopNeeds finds the dials that stay at one setting all through a loop, and those that vary.
func (in *initInserter) loopNeeds(loop *ir.Op) (steady [dials]need, varies [dials]bool) {
	reduces := false
	for op := range loop.Walk() {
		needs, sets := in.effects(op)
		reduces = reduces || op.Def == ttkernel.ReduceTile
		for dial, n := range needs {
			switch {
			case sets[dial] != setting{}:
				varies[dial] = true
			case n.op == nil:
			case steady[dial].op == nil:
				steady[dial] = n
				varies[dial] = varies[dial] || slices.ContainsFunc(n.op.Operands, func(v *ir.Value) bool { return !in.atTop[v] })
			case steady[dial].setting != n.setting:
				varies[dial] = true
			}
		}
	}
	if init := steady[matrixInit].op; init != nil && init.Def.Uninit != nil {
		var hoisted engine
		for dial, n := range steady {
			hoisted.dials[dial] = n.setting
		}
		varies[matrixInit] = varies[matrixInit] || !in.keepsTo(loop, &hoisted)
	}
	// An init is made with the formats that it reads in place, and a reduction's sets the packer's mask.
	if init := steady[matrixInit].op; init != nil {
		cbs, _ := in.formatsOf(init)
		for dial, cb := range cbs {
			varies[matrixInit] = varies[matrixInit] || cb != nil && varies[dial]
		}
	}
	varies[packMask] = varies[packMask] || reduces && varies[matrixInit]
	return steady, varies
}
