package lowering

import (
	"fmt"
	"slices"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/tiles"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// formats is a kernel with the CBs that it could use.
type formats struct {
	launch.Function
	arch   chip.Chip
	launch *launch.Launch
	faults *diag.List
}

// onFormats makes a pass that visits each kernel of a whole program.
func onFormats(visit func(formats)) func(*ir.Op) diag.List {
	return func(module *ir.Op) (faults diag.List) {
		plan, err := launch.Read(module)
		if err != nil { // bare kernels set their own formats
			return nil
		}
		for _, kernel := range plan.Kernels {
			visit(formats{kernel, plan.Chip.Arch(), &plan.Launches[kernel.Launch], &faults})
		}
		return faults
	}
}

// cb is the CB that a handle or an index names, or nil.
func (f formats) cb(v *ir.Value) *launch.CB {
	if index, ok := arith.ConstantOf(v); ok {
		return f.launch.CBOn(f.Cores, int(index))
	}
	if arg, ok := f.ArgOf(v); ok && arg.Kind == launch.CBIndex {
		return f.launch.CBOn(f.Cores, arg.Ref)
	}
	return nil
}

// sources are the CBs that an op unpacks, or sets the unpacker up for.
func (f formats) sources(op *ir.Op) (a, b *launch.CB) {
	return f.cb(op.OperandFor(ir.SrcA)), f.cb(op.OperandFor(ir.SrcB))
}

// used finds the first of the kernel's CBs that has one of the formats.
func (f formats) used(among ...chip.Format) *launch.CB {
	for _, arg := range f.CompileArgs {
		if cb := f.launch.CBOn(f.Cores, arg.Ref); arg.Kind == launch.CBIndex && cb != nil && slices.Contains(among, cb.Format) {
			return cb
		}
	}
	return nil
}

// update changes the kernel's attribute, which the traced module shares.
func (f formats) update(change func(*launch.Kernel)) {
	changed := *f.Kernel
	change(&changed)
	f.Func.Attrs.Set(launch.KernelAttr, &changed)
}

// chooseDST makes DST 32 bits wide for the formats that need it, and refuses formats that no one DST serves.
func chooseDST(f formats) {
	f.checkExponents()
	if f.Thread != chip.Compute {
		return
	}
	if spare, needed := f.launch.ExponentCB(f.Kernel); needed && spare.Index < 0 {
		f.faults.Addf(diag.Unsupported, f.Func.Pos, "a kernel with only f32 and integer CBs needs one CB index left free on its cores")
	}
	reason := f.needs(chip.Int32, chip.UInt32, chip.UInt8)
	if reason == nil && !f.NarrowDST {
		reason = f.needs(chip.F32)
	}
	var fault *diag.Diagnostic
	wide := f.WideDST || reason != nil
	switch short := f.used(chip.UInt16); {
	case wide && f.NarrowDST:
		fault = f.faults.Addf(diag.FormatMismatch, f.Func.Pos, "this kernel asks for a 16-bit DST, but needs a 32-bit one").WithFix("remove dsl.NarrowDST")
	case wide && short != nil:
		fault = f.faults.Addf(diag.FormatMismatch, f.Func.Pos, "this kernel has a 32-bit DST, which cannot hold %v", short.Format).
			WithNote(short.Pos, "CB %d is declared here", short.Index).WithFix("use uint32 instead, or keep DST at 16 bits with dsl.NarrowDST")
	case wide != f.WideDST:
		f.update(func(k *launch.Kernel) { k.WideDST = true })
	}
	if fault != nil && reason != nil {
		fault.Related = append(fault.Related, *reason)
	}
}

// needs finds a CB or a conversion that brings one of the formats into the kernel.
func (f formats) needs(among ...chip.Format) *diag.Note {
	if cb := f.used(among...); cb != nil {
		return &diag.Note{Pos: cb.Pos, Message: fmt.Sprintf("CB %d is %v, which takes a 32-bit DST", cb.Index, cb.Format)}
	}
	for op := range f.Func.Walk() {
		if attr, converts := conversions[op.Def]; converts && slices.Contains(among, ttkernel.FormatAttr(op, attr)) {
			return &diag.Note{Pos: op.Pos, Message: fmt.Sprintf("this makes %v, which takes a 32-bit DST", ttkernel.FormatAttr(op, attr))}
		}
	}
	return nil
}

// conversions are the ops that make numbers of another format, with the attribute that names it.
var conversions = map[*ir.OpDef]string{ttkernel.TypecastTile: "out_dtype", tiles.Typecast: "format"}

// checkExponents goes by every CB on the kernel's cores, as Metalium does, for data-movement kernels too.
func (f formats) checkExponents() {
	var half, other *launch.CB
	for i := range f.launch.CBs {
		switch cb := &f.launch.CBs[i]; {
		case !cb.Cores.Overlaps(f.Cores):
		case cb.Format == chip.F16:
			half = cb
		case cb.Format == chip.BF16 || cb.Format.IsBlock():
			other = cb
		}
	}
	if half != nil && other != nil && !slices.ContainsFunc(*f.faults, func(d *diag.Diagnostic) bool { return d.Pos == half.Pos }) {
		f.faults.Addf(diag.FormatMismatch, half.Pos, "CB %d is f16 and CB %d is %v on the cores of one kernel, but their exponents differ in width", half.Index, other.Index, other.Format).
			WithNote(other.Pos, "CB %d is declared here", other.Index).WithNote(f.Func.Pos, "the kernel is declared here").
			WithFix("convert by way of f32, in two launches; a CB that only moves f16 can be declared uint16")
	}
}

// copies reports whether an op can move tiles from a CB straight into DST.
func copies(def *ir.OpDef) bool {
	return def.Init == ttkernel.CopyTileInit || def.Init == ttkernel.TilizeInit || def == ttkernel.PackUntilizeBlock
}

// computes reports whether an op has the matrix unit combine two operands.
func computes(op *ir.Op) bool {
	return op.Def.Init != nil && op.Def.Unit != ir.WholeCore && (op.OperandFor(ir.SrcB) != nil || op.Def == ttkernel.BinaryDestReuseTiles)
}

// checkOperands settles how float32 operands are unpacked, and refuses those that the matrix unit has no arithmetic for.
func checkOperands(f formats) {
	if f.Thread != chip.Compute {
		return
	}
	f.chooseExactCBs()
	onBytes := []*ir.OpDef{ttkernel.AddTiles, ttkernel.MulTiles, ttkernel.MatmulTiles}
	warned := map[*launch.CB]bool{}
	for op := range f.Func.Walk() {
		if !computes(op) {
			f.checkMove(op)
			continue
		}
		a, b := f.sources(op)
		if a != nil && b != nil && a.Format == chip.UInt8 && b.Format == chip.UInt8 && slices.Contains(onBytes, op.Def) {
			continue
		}
		for _, cb := range slices.Compact([]*launch.CB{a, b}) {
			switch {
			case cb == nil:
			case cb.Format.IsInteger():
				f.faults.Addf(diag.FormatMismatch, op.Pos, "CB %d is %v, but the only integers that the matrix unit takes are two uint8 tiles to add or multiply", cb.Index, cb.Format).
					WithNote(cb.Pos, "declared here").WithFix("copy the tiles into DST and use an integer function, or convert them there")
			case cb.Format == chip.F32 && f.launch.Half(f.Kernel) && !warned[cb]:
				warned[cb] = true
				f.faults.Addf(diag.FormatMismatch, op.Pos, "with f16 on its cores, the matrix unit cuts the f32 numbers of CB %d to the range of f16", cb.Index).Severity = diag.Warning
			}
		}
	}
}

// checkMove refuses the formats that an op with one operand cannot rearrange.
func (f formats) checkMove(op *ir.Op) {
	from, to := f.cb(op.OperandFor(ir.SrcA)), f.cb(op.OperandFor(ir.PackTo))
	if from == nil || op.Def.Init == nil || op.Def.Unit == ir.WholeCore {
		return
	}
	switch {
	case (from.Format == chip.Int32 || from.Format == chip.UInt32) && !copies(op.Def), from.Format.IsInteger() && op.Def == ttkernel.UnaryBcast:
		f.faults.Addf(diag.FormatMismatch, op.Pos, "%s goes through the matrix unit, which cannot do it to the %v of CB %d", op.Def.Mnemonic(), from.Format, from.Index).
			WithNote(from.Pos, "declared here")
	case from.Format == chip.UInt8 && op.Def.Init == ttkernel.TilizeInit && f.arch == chip.Blackhole:
		f.faults.Addf(diag.FormatMismatch, op.Pos, "Blackhole's unpacker cannot tilize the %v of CB %d", from.Format, from.Index).WithNote(from.Pos, "declared here")
	case to != nil && to.Format == chip.F16 && f.WideDST && f.arch == chip.Blackhole && !copies(op.Def):
		f.faults.Addf(diag.FormatMismatch, op.Pos, "on Blackhole, %s cannot make f16 from a 32-bit DST", op.Def.Mnemonic()).
			WithNote(to.Pos, "CB %d is declared here", to.Index).WithFix("give the width as a Go integer, or keep DST at 16 bits with dsl.NarrowDST")
	}
}
