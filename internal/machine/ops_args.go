package machine

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

func init() {
	define(table{
		ttkernel.GetArgVal:       gives(func(t *Thread, in *instr) word { return t.arg(t.Kernel.CoreArgs, t.int(in, 0)) }),
		ttkernel.GetCommonArgVal: gives(func(t *Thread, in *instr) word { return t.arg(t.Kernel.CommonArgs, t.int(in, 0)) }),
		ttkernel.GetCompileTimeArgVal: func(c *compiler, op *ir.Op) {
			index := op.IntAttr("arg_index")
			gives(func(t *Thread, _ *instr) word { return t.arg(t.Kernel.CompileArgs, index) })(c, op)
		},
		ttkernel.Bitcast:    compileBitcast,
		ttkernel.MyX:        gives(func(t *Thread, _ *instr) word { return word{bits: int32(t.here().X)} }),
		ttkernel.MyY:        gives(func(t *Thread, _ *instr) word { return word{bits: int32(t.here().Y)} }),
		ttkernel.MyLogicalX: gives(func(t *Thread, _ *instr) word { return word{bits: int32(t.Core.X)} }),
		ttkernel.MyLogicalY: gives(func(t *Thread, _ *instr) word { return word{bits: int32(t.Core.Y)} }),
		ttkernel.ConvertLogicalXToTranslated: gives(func(t *Thread, in *instr) word {
			return word{bits: int32(t.machine.plan.Chip.Translate(chip.Core{X: t.int(in, 0)}).X)}
		}),
		ttkernel.ConvertLogicalYToTranslated: gives(func(t *Thread, in *instr) word {
			return word{bits: int32(t.machine.plan.Chip.Translate(chip.Core{Y: t.int(in, 0)}).Y)}
		}),
	})
}

// here is the NoC coordinates of the thread's core.
func (t *Thread) here() chip.Core { return t.machine.plan.Chip.Translate(t.Core.Core) }

func compileBitcast(c *compiler, op *ir.Op) {
	if op.Def.CppFor(op) == "" {
		c.refuse(op, "an argument cannot be read as %v", op.Result().Type)
	}
	compileCast(c, op)
}

func (t *Thread) arg(args []launch.Arg, index int) word {
	if index < 0 || index >= len(args) {
		t.fail(diag.Undeclared, "argument %d is not set: the kernel is given %d", index, len(args))
		return word{}
	}
	switch arg, l := args[index], t.machine.launch; arg.Kind {
	case launch.PerCore:
		return word{bits: int32(arg.Values[t.coreIndex])}
	case launch.Parameter:
		return word{bits: int32(t.machine.plan.Params[arg.Ref].Bits)}
	case launch.BufferAddress:
		return l.Regions[1+arg.Ref].address(0)
	case launch.ScratchAddress:
		return l.Regions[l.firstScratch+arg.Ref].address(0)
	default:
		return word{bits: int32(arg.Ref)}
	}
}
