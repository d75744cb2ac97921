package lowering

import (
	"cmp"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/ttcore"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// A dial is one thing about the compute engine that ops need set a certain way.
// They are set in this order: an init reads the formats, and may change the mask.
const (
	srcAFormat = iota
	srcBFormat
	packFormat
	matrixInit
	packMask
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

type settings [dials]setting

type engine struct {
	dials settings
	owing *ir.Op // an init that is yet to have its uninit
}

func (e *engine) set(changes settings) {
	for dial, s := range changes {
		if s != (setting{}) {
			e.dials[dial] = s
		}
	}
}

// need is a setting together with the op that makes it.
type need struct {
	setting
	op *ir.Op
}

// effects is what an op needs of each dial, and what it leaves each set to.
func (in *initInserter) effects(op *ir.Op) (needs [dials]need, sets settings) {
	def := op.Def
	if def.Threads&chip.Compute == 0 {
		return needs, sets
	}
	cbs, setsFormats := in.formatsOf(op)
	for dial, cb := range cbs {
		if cb != nil && !setsFormats {
			needs[dial] = need{formatOf(cb), in.reconfiguration(dial, cb, op)}
		}
	}
	if def.Init != nil && def.Unit == ir.NoUnit {
		init := in.initFor(def.Init, op)
		needs[dialOf(def.Init)] = need{settingOf(init), init}
	}
	if needs[packFormat].op != nil {
		needs[packMask] = need{maskOf(in.masks[op]), masking(in.masks[op], op)}
	}
	return needs, in.settingsOf(op)
}

// settingsOf is what an op leaves each dial set to, if it changes it.
func (in *initInserter) settingsOf(op *ir.Op) (sets settings) {
	def := op.Def
	if cbs, setsFormats := in.formatsOf(op); setsFormats {
		for dial, cb := range cbs {
			if cb != nil {
				sets[dial] = formatOf(cb)
			}
		}
	}
	switch {
	case def.Unit == ir.WholeCore && def.Init != nil:
		sets[matrixInit] = settingOf(ttkernel.Companion(def.Init, op))
	case def.Unit == ir.MatrixUnit || def.Unit == ir.VectorUnit:
		sets[dialOf(def)] = settingOf(op)
	}
	if ttkernel.SetsMask(def) {
		sets[packMask] = maskOf(ttkernel.ReduceGrain(op))
	}
	return sets
}

// formatsOf is ttkernel.FormatsOf, with each CB as its first handle.
func (in *initInserter) formatsOf(op *ir.Op) (cbs [len(ttkernel.FormatRoles)]*ir.Value, sets bool) {
	cbs, sets = ttkernel.FormatsOf(op)
	for i, cb := range cbs {
		if index, ok := arith.ConstantOf(cb); ok {
			cbs[i] = in.cbs[index]
		} else if arg, ok := in.kernel.ArgOf(cb); ok && arg.Kind == launch.CBIndex {
			cbs[i] = cmp.Or(in.cbs[int32(arg.Ref)], cb)
		}
		if cbs[i] != nil && !isCB(cbs[i]) {
			cbs[i] = nil
		}
	}
	return cbs, sets
}

func isCB(v *ir.Value) bool {
	_, ok := v.Type.(ttkernel.CB)
	return ok
}

func dialOf(init *ir.OpDef) int {
	if init.Unit == ir.MatrixUnit {
		return matrixInit
	}
	return vectorInit
}

func formatOf(cb *ir.Value) setting {
	if tile, ok := cb.Type.(ttkernel.CB).Element.(ttcore.Tile); ok {
		return setting{format: tile}
	}
	return setting{operands: [8]*ir.Value{cb}} // its type does not tell
}

func maskOf(grain chip.Grain) setting { return setting{attrs: grain.String()} }

func settingOf(init *ir.Op) setting {
	s := setting{init: init.Def, attrs: ttkernel.InitAttrs(init)}
	for i, v := range init.Operands {
		if n, ok := arith.ConstantOf(v); ok {
			s.attrs += ir.Int32(int(n)).String()
		} else {
			s.operands[i] = v
		}
	}
	return s
}

func (in *initInserter) reconfiguration(dial int, cb *ir.Value, user *ir.Op) *ir.Op {
	if dial == srcBFormat {
		arg, _ := in.kernel.ArgOf(cb)
		cb = in.constant(arg.Ref)
	}
	return ir.NewOp(ttkernel.Reconfigurations[dial], user.Pos, []*ir.Value{cb})
}

func masking(grain chip.Grain, pack *ir.Op) *ir.Op {
	if grain == chip.PerElement {
		return ir.NewOp(ttkernel.ReduceUninit, pack.Pos, nil)
	}
	op := ir.NewOp(ttkernel.ReduceMask, pack.Pos, nil)
	op.Attrs.Set("reduce_dim", ttkernel.ReduceTo(grain))
	return op
}

// initFor makes the init that an op needs. A number that the op leaves open is 0, and such a CB, which no short init reads, is its input.
func (in *initInserter) initFor(def *ir.OpDef, user *ir.Op) *ir.Op {
	init := ttkernel.Companion(def, user)
	for i, v := range init.Operands {
		if v == nil && def.Operands[i].Types.Contains(ir.I32) {
			v = in.constant(0)
		}
		init.Operands[i] = cmp.Or(v, user.OperandFor(ir.SrcA))
	}
	return init
}
