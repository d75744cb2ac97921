package launch

import (
	"errors"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/ttcore"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// Plan gathers a module's launch attributes.
type Plan struct {
	Chip chip.Chip
	*Program
	Kernels []Function
}

// Function is a kernel with its code.
type Function struct {
	*Kernel
	Func *ir.Op
}

// Read finds a module's launch attributes. It does not check them.
func Read(module *ir.Op) (*Plan, error) {
	c, err := ttcore.ChipOf(module)
	if err != nil {
		return nil, err
	}
	program, ok := module.Attr(ProgramAttr).(*Program)
	if !ok {
		return nil, errors.New("the module is not a whole program: it has no " + ProgramAttr)
	}
	plan := &Plan{Chip: c, Program: program}
	for _, op := range module.Body().Ops {
		if kernel := KernelOf(op); kernel != nil {
			plan.Kernels = append(plan.Kernels, Function{kernel, op})
		}
	}
	return plan, nil
}

// KernelOf is a function's launch attribute, or nil if it has none.
func KernelOf(function *ir.Op) *Kernel {
	kernel, _ := function.Attr(KernelAttr).(*Kernel)
	return kernel
}

// ArgOf finds the argument that a value was read from.
func (k *Kernel) ArgOf(v *ir.Value) (Arg, bool) {
	if k == nil || v == nil || v.Op == nil {
		return Arg{}, false
	}
	var args []Arg
	index, known := arith.ConstantOf(v.Op.Operand("arg_index"))
	switch v.Op.Def {
	case ttkernel.GetArgVal:
		args = k.CoreArgs
	case ttkernel.GetCommonArgVal:
		args = k.CommonArgs
	case ttkernel.GetCompileTimeArgVal:
		args, index, known = k.CompileArgs, int32(v.Op.IntAttr("arg_index")), true
	}
	if !known || index < 0 || int(index) >= len(args) {
		return Arg{}, false
	}
	return args[index], true
}
