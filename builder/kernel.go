package builder

import (
	"fmt"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/fn"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/ttcore"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// Kernel builds one kernel, and numbers its arguments as they are first used.
type Kernel struct {
	*Builder
	Program *Program
	Spec    *launch.Kernel
	Cores   []chip.Core

	declared diag.Pos
	cache    map[string]*ir.Value
}

// NewKernel starts a kernel. Unless spec says otherwise, it multiplies at full fidelity.
func (p *Program) NewKernel(spec launch.Kernel, pos diag.Pos) *Kernel {
	if spec.Thread == chip.Compute && spec.Fidelity == 0 {
		spec.Fidelity = chip.HiFi4
	}
	k := &Kernel{Builder: New(pos), Program: p, Spec: &spec, Cores: spec.Cores.Cores(), declared: pos, cache: map[string]*ir.Value{}}
	k.NoC = spec.NoC
	return k
}

// Finish adds the kernel to its program.
func (k *Kernel) Finish() {
	k.Pos = k.declared
	k.Op(fn.Return, nil)
	function := fn.New(k.Program.names.Name(k.Launch().Name+"_"+k.Spec.Thread.String()), k.Pos, k.Body())
	function.Attrs.Set(ttkernel.ThreadAttr, ttkernel.ThreadTypes.Case(lo.Ternary(k.Spec.Thread == chip.Compute, "compute", "noc")))
	function.Attrs.Set(launch.KernelAttr, k.Spec)
	k.Program.functions = append(k.Program.functions, function)
}

// Launch is the launch that the kernel is part of.
func (k *Kernel) Launch() *launch.Launch { return &k.Program.Launches[k.Spec.Launch] }

// once builds a value in the prologue the first time that its key is asked for.
func (k *Kernel) once(key, name string, build func() *ir.Value) *ir.Value {
	if k.cache[key] == nil {
		k.cache[key] = Named(name, k.InPrologue(build))
	}
	return k.cache[key]
}

// CB is the handle of a CB that is declared on the kernel's cores.
func (k *Kernel) CB(index int) *ir.Value {
	name := fmt.Sprint("cb", index)
	return k.once(name, name, func() *ir.Value {
		k.Spec.CompileArgs = append(k.Spec.CompileArgs, launch.Arg{Kind: launch.CBIndex, Ref: index})
		return k.GetCompileTimeArgVal(ir.Int32(len(k.Spec.CompileArgs)-1), cbType(k.Launch().CBOn(k.Spec.Cores, index)))
	})
}

func cbType(cb *launch.CB) ttkernel.CB {
	if cb.PageSize == cb.Format.TileBytes() {
		return ttkernel.CB{Elements: cb.Pages, Element: ttcore.Tile{Format: cb.Format}}
	}
	return ttkernel.CB{Elements: cb.Size(), Element: ir.I8}
}

// CommonArg is a runtime argument that is the same on every core.
func (k *Kernel) CommonArg(name string, kind launch.ArgKind, ref int) *ir.Value {
	return k.once(fmt.Sprint(kind, ref), name, func() *ir.Value {
		k.Spec.CommonArgs = append(k.Spec.CommonArgs, launch.Arg{Kind: kind, Ref: ref})
		return k.GetCommonArgVal(k.Const(len(k.Spec.CommonArgs)-1), ir.I32)
	})
}

// CompileArg is a number that Metalium compiles into the kernel.
func (k *Kernel) CompileArg(name string, value int) *ir.Value {
	return k.once(fmt.Sprint("compile ", name, value), name, func() *ir.Value {
		k.Spec.CompileArgs = append(k.Spec.CompileArgs, launch.Arg{Kind: launch.Number, Ref: value})
		return k.Bitcast(k.GetCompileTimeArgVal(ir.Int32(len(k.Spec.CompileArgs)-1), ir.UI32), ir.I32)
	})
}

// Param is the value of a parameter of the program, or the bits of one that is a float.
func (k *Kernel) Param(index int) *ir.Value {
	return k.CommonArg(k.Program.Params[index].Name, launch.Parameter, index)
}

// AsFloat reads a parameter again, as an f32. It gives any other value back.
func (k *Kernel) AsFloat(param *ir.Value) *ir.Value {
	if param.Op == nil || param.Op.Def != ttkernel.GetCommonArgVal {
		return param
	}
	return k.Bitcast(k.GetCommonArgVal(param.Op.Operands[0], ir.UI32), ir.F32)
}

// PerCore is a number that each core has its own value of: a runtime argument, or a constant if all agree.
func (k *Kernel) PerCore(name string, value func(chip.Core) int) *ir.Value {
	values := lo.Map(k.Cores, func(core chip.Core, _ int) int { return value(core) })
	if lo.Min(values) == lo.Max(values) {
		return k.Const(lo.Min(values))
	}
	return k.once(fmt.Sprint(values), name, func() *ir.Value {
		k.Spec.CoreArgs = append(k.Spec.CoreArgs, launch.Arg{Kind: launch.PerCore, Values: values})
		return k.GetArgVal(k.Const(len(k.Spec.CoreArgs)-1), ir.I32)
	})
}

// Scratch is the address of the launch's scratch memory with this index.
func (k *Kernel) Scratch(index int) *ir.Value {
	return k.CommonArg("scratch", launch.ScratchAddress, index)
}

// Semaphore is the local address of a semaphore.
func (k *Kernel) Semaphore(id int) *ir.Value {
	name := fmt.Sprint("sem", id)
	return k.once(name, name, func() *ir.Value { return k.GetSemaphore(k.Const(id)) })
}

// SemaphorePointer is a semaphore as waits and stores take it.
func (k *Kernel) SemaphorePointer(id int) *ir.Value {
	name := fmt.Sprint("sem", id, "_word")
	return k.once(name, name, func() *ir.Value { return k.ReinterpretCast(k.Semaphore(id), ttkernel.L1Pointer) })
}

// CoreX is the logical column of the core that runs the kernel.
func (k *Kernel) CoreX() *ir.Value { return k.coordinate("core_x", k.MyLogicalX) }

// CoreY is the logical row of the core that runs the kernel.
func (k *Kernel) CoreY() *ir.Value { return k.coordinate("core_y", k.MyLogicalY) }

func (k *Kernel) coordinate(name string, read func() *ir.Value) *ir.Value {
	return k.once(name, name, func() *ir.Value { return k.Cast(arith.IndexCast, read(), ir.I32) })
}

// Share is the run of items that falls to a core when items are dealt evenly to some cores, row by row.
// The first cores take any remainder, and a core that is not among them takes nothing.
func Share(items int, among []chip.Core, core chip.Core) (first, end int) {
	i := lo.IndexOf(among, core)
	if i < 0 {
		return 0, 0
	}
	start := func(i int) int { return i*(items/len(among)) + min(i, items%len(among)) }
	return start(i), start(i + 1)
}

// Share is the core's own [Share].
func (k *Kernel) Share(items int, among []chip.Core) (first, end *ir.Value) {
	first = k.PerCore("first", func(core chip.Core) int { first, _ := Share(items, among, core); return first })
	end = k.PerCore("end", func(core chip.Core) int { _, end := Share(items, among, core); return end })
	return first, end
}

// Each loops over the core's Share.
func (k *Kernel) Each(items int, among []chip.Core, body func(item *ir.Value)) {
	first, end := k.Share(items, among)
	k.For(first, end, k.Const(1), body)
}
