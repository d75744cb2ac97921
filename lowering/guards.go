package lowering

import (
	"slices"

	"github.com/tilewright/tilewright/builder"
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/internal/taint"
	"github.com/tilewright/tilewright/ir"
)

// guardAddresses keeps each address, page number and length that comes from data within the memory that it is for.
func guardAddresses(module *ir.Op) (faults diag.List) {
	plan, err := launch.Read(module)
	if err != nil { // bare kernels have no declared memory to keep to
		return nil
	}
	for _, kernel := range plan.Kernels {
		if loads := taint.Of(kernel.Func); loads != nil {
			g := guarder{plan: plan, kernel: kernel, loads: loads, faults: &faults}
			g.block(kernel.Func.Body(), false)
			g.declareAlarm(module)
		}
	}
	return faults
}

type guarder struct {
	plan   *launch.Plan
	kernel launch.Function
	loads  taint.Loads
	faults *diag.List
	alarm  *builder.Builder // of the address that a guard reports to, once there is one

	op *ir.Op           // being guarded
	b  *builder.Builder // of the ops that go before it
}

// addressOperands are the names that ops have for an address in some declared memory.
var addressOperands = []string{"dst_local_l1_addr", "src_local_l1_addr", "src_sram_addr", "address", "l1_address", "bank_address_offset", "addr"}

// block guards some ops. If data steers whether they run, the proof has not checked their loads and stores either.
func (g *guarder) block(block *ir.Block, steered bool) {
	var ops []*ir.Op
	for _, op := range block.Ops {
		for _, region := range op.Regions {
			g.block(region, steered || g.loads.Steering(op) != nil)
		}
		if op.Def.Threads&chip.Movers != 0 && op.Def != ttkernel.Guard {
			g.op, g.b = op, builder.New(op.Pos)
			if op.Operand("l1_ptr") != nil {
				g.guardPointer(steered)
			} else if g.loads.Among(op.Operands...) != nil {
				g.guardOperands()
			}
			ops = append(ops, g.b.Body().Ops...)
		}
		ops = append(ops, op)
	}
	block.Ops = ops
}

func (g *guarder) guardOperands() {
	op := g.op
	size, cores := g.b.Const(4), g.plan.Chip.Grid()
	if buffer, _ := g.accessed(op); buffer != nil {
		size = g.b.Const(buffer.PageSize())
		g.keepBetween("id", 0, buffer.Pages()-1)
	}
	sized, addresses := op.Def.OperandIndex("size"), map[int]extent{}
	for i, operand := range op.Def.Operands {
		if v := op.Operand(operand.Name); slices.Contains(addressOperands, operand.Name) && v.Type != ttkernel.NoCAddr {
			if addresses[i] = g.extentOf(v); addresses[i].cores != nil && operand.Name != "dst_local_l1_addr" && operand.Name != "src_local_l1_addr" {
				cores = *addresses[i].cores
			}
		}
	}
	if sized >= 0 {
		if g.isUnguarded(op.Operands[sized]) {
			op.Operands[sized] = g.guard(op.Operands[sized], g.b.Const(1), g.smallest(addresses))
		}
		size = op.Operands[sized]
	}
	for i := range op.Operands {
		if e, ok := addresses[i]; ok && (g.isUnguarded(op.Operands[i]) || g.loads[size] != nil || isGuard(size)) {
			op.Operands[i] = g.within(op.Operands[i], size, e)
		}
	}
	g.guardPlace(cores)
}

// guardPlace guards the bank or the cores at the far end.
func (g *guarder) guardPlace(cores chip.Rect) {
	first, last := g.plan.Chip.Translate(cores.First), g.plan.Chip.Translate(cores.Last)
	for _, name := range []string{"bank", "bank_id"} {
		g.keepBetween(name, 0, g.plan.Chip.Facts().DRAMBanks-1)
	}
	for _, name := range []string{"core_x", "dst_noc_x", "x", "x_start", "x_end", "noc_x_start", "noc_x_end"} {
		g.keepBetween(name, first.X, last.X)
	}
	for _, name := range []string{"core_y", "dst_noc_y", "y", "y_start", "y_end", "noc_y_start", "noc_y_end"} {
		g.keepBetween(name, first.Y, last.Y)
	}
}

func (g *guarder) guardPointer(steered bool) {
	pointer, index := g.op.Def.OperandIndex("l1_ptr"), g.op.Def.OperandIndex("offset")
	cast, offset := g.op.Operands[pointer].Op, g.op.Operands[index]
	if !steered && g.loads.Among(g.op.Operands[pointer], offset) == nil {
		return
	}
	if cast == nil || cast.Def != ttkernel.ReinterpretCast {
		g.refuse()
		return
	}
	address := cast.Operands[0]
	if isGuard(address) && g.loads[offset] == nil {
		return
	}
	e, size := g.extentOf(address), g.b.Const(ttkernel.PointeeBytes(cast.Result().Type))
	if n, known := arith.ConstantOf(offset); (!known || n != 0) && address.Type == ir.I32 {
		address = g.b.Add(address, g.b.Mul(offset, size))
	}
	g.op.Operands[pointer], g.op.Operands[index] = g.b.ReinterpretCast(g.within(address, size, e), cast.Result().Type), g.b.Const(0)
}

func (g *guarder) guard(value, least, most *ir.Value) *ir.Value {
	if g.alarm == nil {
		g.alarm = builder.New(g.kernel.Func.Pos)
		builder.Named("alarm", g.alarm.GetCommonArgVal(g.alarm.Const(len(g.kernel.CommonArgs)), ir.I32))
	}
	return g.b.Guard(value, least, most, g.alarm.Block().Last().Result())
}

// declareAlarm gives the kernel its alarm. The traced module shares the attributes, so they are copied.
func (g *guarder) declareAlarm(module *ir.Op) {
	if g.alarm == nil {
		return
	}
	program, kernel, body := *g.plan.Program, *g.kernel.Kernel, g.kernel.Func.Body()
	program.Launches = slices.Clone(program.Launches)
	l := &program.Launches[kernel.Launch]
	kernel.CommonArgs = append(slices.Clip(kernel.CommonArgs), launch.Arg{Kind: launch.ScratchAddress, Ref: len(l.Scratch)})
	l.Scratch = append(slices.Clip(l.Scratch), launch.Scratch{Size: 4, Alarm: true, Cores: kernel.Cores, Pos: g.kernel.Func.Pos})
	g.plan.Program, body.Ops = &program, slices.Concat(g.alarm.Body().Ops, body.Ops)
	module.Attrs.Set(launch.ProgramAttr, &program)
	g.kernel.Func.Attrs.Set(launch.KernelAttr, &kernel)
}

func (g *guarder) isUnguarded(v *ir.Value) bool {
	return g.loads[v] != nil && !isGuard(v)
}

func isGuard(v *ir.Value) bool { return v.Op != nil && v.Op.Def == ttkernel.Guard }

func (g *guarder) keepBetween(operand string, least, most int) {
	v := g.op.Operand(operand)
	if !g.isUnguarded(v) {
		return
	}
	if v.Type == ir.Index {
		v = g.b.Cast(arith.IndexCast, v, ir.I32)
	}
	g.op.Operands[g.op.Def.OperandIndex(operand)] = g.guard(v, g.b.Const(least), g.b.Const(most))
}

// within guards an address, so that so many bytes from it lie in an extent.
func (g *guarder) within(address, size *ir.Value, e extent) *ir.Value {
	switch {
	case isGuard(address):
		return address
	case e.start == nil || address.Type != ir.I32:
		g.refuse()
		return address
	}
	return g.guard(address, e.start, g.b.Add(e.start, g.b.Sub(e.size, size)))
}

func (g *guarder) smallest(extents map[int]extent) *ir.Value {
	least := g.b.Const(g.plan.Chip.Facts().L1Size)
	for i := range g.op.Operands {
		if size := extents[i].size; size != nil {
			least = g.b.Binary(arith.MinSI, least, size)
		}
	}
	return least
}

func (g *guarder) refuse() {
	g.faults.Addf(diag.Unsupported, g.op.Pos, "this address depends on data, and it is not clear which memory to keep it in").
		WithFix("write it as the address of one buffer, CB or scratch, plus an offset")
}

// extent is the memory that an address belongs to, on one core or in one bank.
type extent struct {
	start, size *ir.Value
	cores       *chip.Rect // of a buffer in L1
}

// extentOf follows an address back to what it was added to. It gives the zero extent if that is not clear.
func (g *guarder) extentOf(address *ir.Value) extent {
	op := address.Op
	if arg, ok := g.kernel.ArgOf(address); ok && arg.Kind == launch.ScratchAddress {
		return extent{start: address, size: g.b.Const(g.plan.Launches[g.kernel.Launch].Scratch[arg.Ref].Size)}
	} else if ok && arg.Kind == launch.BufferAddress {
		banks := g.plan.Buffers[arg.Ref].Banks(g.plan.Chip)
		e := extent{start: address, size: g.b.Const(banks.Size())}
		if banks.InL1 {
			e.cores = &banks.Cores
		}
		return e
	}
	switch {
	case op == nil:
	case op.Def == arith.AddI, op.Def == arith.SubI, op.Def == ttkernel.Guard:
		if e := g.extentOf(op.Operands[0]); e.start != nil || op.Def != arith.AddI {
			return e
		}
		return g.extentOf(op.Operands[1])
	case op.Def == ttkernel.GetReadPtr, op.Def == ttkernel.GetWritePtr:
		if arg, ok := g.kernel.ArgOf(op.Operands[0]); ok {
			return extent{start: g.b.CBStart(g.b.Const(arg.Ref)), size: g.b.CBSize(g.b.Const(arg.Ref))}
		}
	case op.Def == ttkernel.TensorAccessorGetShardNoCAddr:
		if _, base := g.accessed(op); base != nil {
			return g.extentOf(base)
		}
	case op.Def == ttkernel.SemaphoreAddress:
		return extent{start: address, size: g.b.Const(4)}
	case op.Def == ttkernel.MemZerosBase:
		return extent{start: address, size: g.b.MemZerosSize()}
	}
	return extent{}
}

// accessed is the buffer that an op reaches through an accessor, and its address.
func (g *guarder) accessed(op *ir.Op) (*launch.Buffer, *ir.Value) {
	for _, v := range op.Operands {
		if v != nil && v.Op != nil && v.Op.Def == ttkernel.TensorAccessor {
			if arg, ok := g.kernel.ArgOf(v.Op.Operands[1]); ok && arg.Kind == launch.BufferAddress {
				return &g.plan.Buffers[arg.Ref], v.Op.Operands[1]
			}
		}
	}
	return nil, nil
}
