package lowering

import (
	"slices"

	"github.com/tilewright/tilewright/builder"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/scf"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// A dial is one thing about the compute engine that ops need set a certain way.
// Formats come first, because an init reads them.
const (
	srcAFormat = iota
	srcBFormat
	packFormat
	matrixInit
	vectorInit
	dials
)

// setting is the position of a dial. The zero value is unknown.
type setting struct {
	format   ir.Type
	init     *ir.OpDef
	operands [8]*ir.Value
	attrs    string
}

type engine [dials]setting

// need is a setting together with the op that makes it.
type need struct {
	setting
	op *ir.Op
}

var formatRoles = [...]ir.Role{srcAFormat: ir.SrcA, srcBFormat: ir.SrcB, packFormat: ir.PackTo}

// insertInits gives a compute kernel its start-up, and each op its formats and its init.
// It follows the state of the engine, so it adds only what is missing, and outside a loop where it can.
func insertInits(function *ir.Op) {
	if function.TextAttr(ttkernel.ThreadAttr) != "compute" {
		return
	}
	in := initInserter{kernel: launch.KernelOf(function), top: builder.New(function.Pos), cbs: map[int32]*ir.Value{}, atTop: map[*ir.Value]bool{}}
	if in.kernel == nil { // a bare kernel brings its own
		return
	}
	body := function.Body()
	leaves := in.takeLeaves(body)
	body.Ops = append(in.startUp(function), body.Ops...)
	in.block(body, &engine{})
	body.Ops = slices.Concat(in.top.Body().Ops, leaves, body.Ops)
}

type initInserter struct {
	kernel *launch.Kernel
	top    *builder.Builder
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
		if arg, ok := in.kernel.ArgOf(op.Result()); ok && arg.Kind == launch.CBIndex {
			in.cbs[int32(arg.Ref)] = op.Result()
		}
		leaves, in.atTop[op.Result()] = append(leaves, op), true
		return true
	})
	return leaves
}

// startUp configures the core for the first CBs that the kernel uses, unless the kernel does so itself.
func (in *initInserter) startUp(function *ir.Op) []*ir.Op {
	var first [len(formatRoles)]*ir.Value
	var firstInit *ir.OpDef
	var someCB *ir.Value
	for op := range function.Walk() {
		if op.Def.Unit == ir.WholeCore {
			return nil
		}
		if firstInit == nil && op.Def.Init != nil && op.Def.Init.Unit == ir.MatrixUnit {
			firstInit = op.Def.Init
		}
		for dial, role := range formatRoles {
			if cb := in.cbFor(op, role); cb != nil && first[dial] == nil {
				first[dial], someCB = cb, cb
			}
		}
	}
	if someCB == nil {
		return nil
	}
	for dial := range first {
		if first[dial] == nil {
			first[dial] = someCB
		}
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

// cbFor is the CB that has a role in the op, whether given by handle or by index.
func (in *initInserter) cbFor(op *ir.Op, role ir.Role) *ir.Value {
	v := op.OperandFor(role)
	if index, ok := arith.ConstantOf(v); ok {
		return in.cbs[index]
	}
	return v
}

func (in *initInserter) block(block *ir.Block, state *engine) {
	ops := make([]*ir.Op, 0, len(block.Ops))
	for _, op := range block.Ops {
		needs, sets := in.effects(op)
		var varies [dials]bool
		if scf.IsLoop(op) {
			needs, varies = in.loopNeeds(op)
		}
		for dial, n := range needs {
			switch {
			case varies[dial]:
				state[dial] = setting{}
			case n.op != nil && state[dial] != n.setting:
				ops, state[dial] = append(ops, n.op), n.setting
			}
		}
		in.regions(op, state)
		for dial, s := range sets {
			if s != (setting{}) {
				state[dial] = s
			}
		}
		ops = append(ops, op)
	}
	block.Ops = ops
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
		for dial := range exit {
			if exit[dial] != state[dial] {
				state[dial] = setting{}
			}
		}
	}
}

// loopNeeds finds the dials that stay at one setting all through a loop, and those that vary.
func (in *initInserter) loopNeeds(loop *ir.Op) (steady [dials]need, varies [dials]bool) {
	for op := range loop.Walk() {
		needs, sets := in.effects(op)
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
	return steady, varies
}

// effects is what an op needs of each dial, and what it leaves each set to.
func (in *initInserter) effects(op *ir.Op) (needs [dials]need, sets engine) {
	def := op.Def
	reconfigures := def == ttkernel.ReconfigDataFormatSrcA || def == ttkernel.ReconfigDataFormatSrcB || def == ttkernel.PackReconfigDataFormat
	for dial, role := range formatRoles {
		switch cb := in.cbFor(op, role); {
		case cb == nil:
		case reconfigures || def.Unit == ir.WholeCore:
			sets[dial] = formatOf(cb)
		default:
			needs[dial] = need{formatOf(cb), in.reconfiguration(dial, cb, op)}
		}
	}
	switch {
	case def == ttkernel.MMInit:
		sets[matrixInit] = settingOf(in.initFor(ttkernel.MMInitShort, op))
	case def.Unit == ir.MatrixUnit || def.Unit == ir.VectorUnit:
		sets[dialOf(def)] = settingOf(op)
	case def.Init != nil:
		init := in.initFor(def.Init, op)
		needs[dialOf(def.Init)] = need{settingOf(init), init}
	}
	return needs, sets
}

func dialOf(init *ir.OpDef) int {
	if init.Unit == ir.MatrixUnit {
		return matrixInit
	}
	return vectorInit
}

func formatOf(cb *ir.Value) setting { return setting{format: cb.Type.(ttkernel.CB).Element} }

func settingOf(init *ir.Op) setting {
	s := setting{init: init.Def}
	for i, v := range init.Operands {
		if n, ok := arith.ConstantOf(v); ok {
			s.attrs += ir.Int32(int(n)).String()
		} else {
			s.operands[i] = v
		}
	}
	for _, attr := range init.Def.Attrs {
		if value := init.Attr(attr.Name); value != nil {
			s.attrs += attr.Name + value.String()
		}
	}
	return s
}

func (in *initInserter) reconfiguration(dial int, cb *ir.Value, user *ir.Op) *ir.Op {
	def := [...]*ir.OpDef{ttkernel.ReconfigDataFormatSrcA, ttkernel.ReconfigDataFormatSrcB, ttkernel.PackReconfigDataFormat}[dial]
	if dial == srcBFormat {
		arg, _ := in.kernel.ArgOf(cb)
		cb = in.constant(arg.Ref)
	}
	return ir.NewOp(def, user.Pos, []*ir.Value{cb})
}

// initFor makes the init that an op needs. Its operands and attributes are the op's of the same role or name; any other is 0.
func (in *initInserter) initFor(def *ir.OpDef, user *ir.Op) *ir.Op {
	init := ir.NewOp(def, user.Pos, nil)
	for _, operand := range def.Operands {
		v := user.Operand(operand.Name)
		if operand.Role != ir.NoRole {
			v = user.OperandFor(operand.Role)
		}
		if v == nil {
			v = in.constant(0)
		}
		init.Operands = append(init.Operands, v)
	}
	for _, attr := range def.Attrs {
		init.Attrs.Set(attr.Name, user.Attr(attr.Name))
	}
	return init
}
