package machine

import (
	"slices"
	"unique"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// setup is what the math or the pack thread has set the engine up for. The unpack thread makes the same calls as math.
// An op that finds it otherwise would hang the chip or give rubbish, so here it fails.
type setup struct {
	starts  int // start-ups so far
	formats [len(ttkernel.FormatRoles)]chip.Format
	inits   [ir.VectorUnit + 1]initCall // the last of each unit
	mask    chip.Grain                  // the packer writes zeros outside it
	adding  bool                        // the packer adds to what L1 holds
}

// initCall is an init that has run. A CB among its arguments counts only by its format.
type initCall struct {
	op    *ir.Op
	attrs unique.Handle[string]
	args  [8]int
}

func (t *Thread) setup() *setup {
	if t.Kind == chip.Pack {
		return &t.Core.feed.pack
	}
	return &t.Core.feed.math
}

var formatUsers = [...]string{"SrcA", "SrcB", "the packer"}

// setUp compiles what an op needs of the engine's setup and what it does to it, ahead of the op's own meaning.
func (c *compiler) setUp(op *ir.Op) {
	def := op.Def
	if c.thread != chip.Math && c.thread != chip.Pack || def.Threads&chip.Movers != 0 {
		return
	}
	cbs, sets := ttkernel.FormatsOf(op)
	if c.thread == chip.Math {
		cbs[2] = nil
	} else {
		cbs[0], cbs[1] = nil, nil
	}
	if def.Unit == ir.WholeCore {
		c.emitWith(op, func(t *Thread, _ *instr) bool { return t.startUp() }, nil)
	}
	if cbs != [len(cbs)]*ir.Value{} {
		c.emitWith(op, onFormats(sets), nil, cbs[:]...)
	}
	switch {
	case def.Unit == ir.WholeCore && def.Init != nil:
		c.recordInit(op, ttkernel.Companion(def.Init, op))
	case def.Unit == ir.MatrixUnit || def.Unit == ir.VectorUnit:
		c.recordInit(op, op)
	case def.Init != nil && def.Init.Threads&c.thread != 0:
		c.requireInit(op, ttkernel.Companion(def.Init, op))
	}
	if grain := ttkernel.ReduceGrain(op); c.thread == chip.Pack && ttkernel.SetsMask(def) {
		c.emitWith(op, func(t *Thread, _ *instr) bool { t.setup().mask = grain; return true }, nil)
	}
}

// startUp resets the hand-over too, so math waits for the packer to drain DST, and the packer must then be at the same call.
func (t *Thread) startUp() bool {
	d, s := &t.Core.dst, t.setup()
	switch {
	case t.Kind == chip.Math && d.committed != d.released, t.Kind == chip.Pack && s.starts == t.Core.feed.math.starts:
		return false
	case t.Kind == chip.Math && slices.ContainsFunc(t.Core.feed.contents[:], func(c content) bool { return c.written && c.turn == d.committed }):
		return t.fail(diag.DSTOrder, "%s would lose what DST holds: put it before the Acquire, or use a short init", t.Op().Def.Mnemonic())
	case s.adding: // a start-up would end that for only some of Wormhole's packers
		return t.lacks("pack_reconfig_l1_acc(0) first")
	case !t.undone():
		return false
	}
	*s = setup{starts: s.starts + 1, inits: [...]initCall{ir.VectorUnit: s.inits[ir.VectorUnit]}}
	return true
}

func onFormats(sets bool) step {
	return func(t *Thread, in *instr) bool {
		if t.setup().starts == 0 {
			return t.lacks("a start-up such as compute_kernel_hw_startup first")
		}
		for i, have := range t.setup().formats {
			if !in.has(i) {
				continue
			}
			switch cb, ok := t.cb(in, i); {
			case !ok:
				return false
			case sets:
				t.setup().formats[i] = cb.Format
			case have != cb.Format:
				return t.fail(diag.FormatMismatch, "%s needs %s first: %s is set for %v, but CB %d holds %v",
					in.op.Def.Mnemonic(), ttkernel.Reconfigurations[i].Mnemonic(), formatUsers[i], have, cb.Index, cb.Format)
			}
		}
		return !sets || t.undone()
	}
}

func (c *compiler) recordInit(op, init *ir.Op) {
	attrs, unit := unique.Make(ttkernel.InitAttrs(init)), init.Def.Unit
	c.emitWith(op, func(t *Thread, in *instr) bool {
		last := &t.setup().inits[unit]
		if unit == ir.MatrixUnit && (last.op == nil || last.op.Def != init.Def) && !t.undone() {
			return false
		}
		last.op, last.attrs = init, attrs
		for i := range in.args {
			last.args[i] = t.initArg(in, init, i)
		}
		return t.fault == nil
	}, nil, init.Operands...)
}

func (c *compiler) requireInit(op, init *ir.Op) {
	attrs, name := unique.Make(ttkernel.InitAttrs(init)), init.Def.Mnemonic()
	c.emitWith(op, func(t *Thread, in *instr) bool {
		last := &t.setup().inits[init.Def.Unit]
		if last.op == nil {
			return t.lacks("%s first", name)
		}
		matches := last.op.Def == init.Def && last.attrs == attrs
		for i := range in.args {
			matches = matches && (!in.has(i) || last.args[i] == t.initArg(in, init, i))
		}
		if !matches {
			t.lacks("%s with its own formats and settings, but the last init was another", name)
			t.fault.WithNote(last.op.Pos, "this %s", last.op.Def.Mnemonic())
		}
		return matches
	}, nil, init.Operands...)
}

func (t *Thread) initArg(in *instr, init *ir.Op, operand int) int {
	if !in.has(operand) {
		return 0
	}
	if init.Def.Operands[operand].Role == ir.NoRole {
		return int(t.word(in, operand).bits)
	}
	if cb, ok := t.cb(in, operand); ok {
		return int(cb.Format)
	}
	return 0
}

// undone fails unless the matrix unit's last init has had any uninit that it needs.
func (t *Thread) undone() bool {
	last := t.setup().inits[ir.MatrixUnit].op
	if last == nil || last.Def.Uninit == nil {
		return true
	}
	t.lacks("%s first", last.Def.Uninit.Mnemonic())
	t.fault.WithNote(last.Pos, "to undo this %s", last.Def.Mnemonic())
	return false
}

func uninit(t *Thread, in *instr) bool {
	if t.Kind == chip.Unpack {
		return true
	}
	if last := t.setup().inits[ir.MatrixUnit].op; last != nil && last.Def.Uninit != in.op.Def && !t.undone() {
		return false
	}
	t.setup().inits[ir.MatrixUnit] = initCall{}
	return true
}

func (t *Thread) lacks(format string, args ...any) bool {
	return t.fail(diag.MissingInit, t.Op().Def.Mnemonic()+" needs "+format, args...)
}

func init() {
	define(table{
		ttkernel.TilizeUninit:           does(uninit),
		ttkernel.UntilizeUninit:         does(uninit),
		ttkernel.PackUntilizeUninit:     does(uninit),
		ttkernel.ReduceMask:             nothing,
		ttkernel.ReduceUninit:           nothing,
		ttkernel.PackReconfigDataFormat: nothing,
		ttkernel.ReconfigDataFormatSrcA: nothing,
		ttkernel.ReconfigDataFormatSrcB: nothing,
	})
}
