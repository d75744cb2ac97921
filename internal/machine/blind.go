package machine

import (
	"cmp"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/arith"
	"github.com/tilewright/tilewright/dialects/scf"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// A kernel that loads from L1 is compiled a second time, for runs without data. There a value that depends on
// data is only the region it points into, if any. An access through one is made at the start of that region, and
// marked as vague. At any other use of one that matters, the thread gives up.

// Vagueness says which addresses of the op that a thread is at depend on data.
type Vagueness struct {
	Near, Far bool // in the core's own L1, and at the other end of a transfer
	load      *ir.Op
}

// use is what an op does with an operand that may depend on data.
type use uint8

const (
	steers use = iota
	carries
	nearAddress
	nearIndex
	farAddress
	farIndex
	farX
	farY
)

var (
	pointerUses  = map[string]use{"l1_ptr": nearAddress, "offset": nearIndex, "value": carries}
	transferUses = map[string]use{
		"dst_local_l1_addr": nearAddress, "src_local_l1_addr": nearAddress,
		"address": farAddress, "id": farIndex, "bank": farIndex, "core_x": farX, "core_y": farY,
	}
	uses = map[*ir.OpDef]map[string]use{
		ttkernel.LoadFromL1: pointerUses, ttkernel.StoreToL1: pointerUses,
		ttkernel.NoCAsyncRead: transferUses, ttkernel.NoCAsyncWrite: transferUses, ttkernel.NoCAsyncWriteOnePacketWithTrID: transferUses,
		ttkernel.NoCAsyncReadTile: transferUses, ttkernel.NoCAsyncWriteTile: transferUses,
		ttkernel.NoCAsyncReadOnePacketSetState: transferUses, ttkernel.NoCAsyncReadOnePacketWithState: transferUses,
		ttkernel.NoCInlineDWWrite: {"val": carries},
	}
)

// blindly compiles an op that data has a part in, and reports whether it was one.
func (c *compiler) blindly(op *ir.Op) bool {
	load := c.loads.Among(op.Operands...)
	if len(op.Regions) > 0 {
		load = c.loads.Steering(op)
	}
	switch {
	case load == nil && c.guessing == nil || op.Def.Terminator:
		return false
	case len(op.Regions) > 0:
		c.guess(op, load)
	case op.Def == ttkernel.DPrint:
	case op.Def == ttkernel.CheckDMAStart && c.loads.Among(op.Operands[:2]...) == nil:
		c.doubt(op, load, "whether the DMA stays within its memrefs depends on data")
		meanings[op.Def](c, &ir.Op{Def: op.Def, Operands: op.Operands[:2], Pos: op.Pos})
	case op.Def == ttkernel.Unreachable || op.Def == ttkernel.NotReached:
		c.doubt(op, c.guessing, "whether this is reached depends on data")
	case uses[op.Def] != nil:
		c.vaguely(op, load)
	case op.Def.Effect == ir.Writes:
		c.giveUp(op, load, "what "+op.Def.Mnemonic()+" does")
	case load == nil && arith.FunctionOf(op) == nil:
		return false
	default:
		c.standIn(op)
	}
	return true
}

// guess goes once through each region of a loop or a branch that data steers, if they do no more than load and store.
func (c *compiler) guess(op, load *ir.Op) {
	if c.guessing == nil {
		for inner := range op.Walk() {
			local := inner.Def.Effect != ir.Writes || inner.Def.Terminator ||
				slices.Contains([]*ir.OpDef{scf.If, ttkernel.StoreToL1, ttkernel.DPrint, ttkernel.NotReached}, inner.Def)
			if inner.Def == scf.For {
				step, known := arith.ConstantOf(inner.Operands[2])
				local = known && step > 0
			}
			if !local {
				c.giveUp(op, load, lo.Ternary(scf.IsLoop(op), "how often this loop goes round", "which way this branch goes"))
				return
			}
		}
		c.guessing, c.launch.Guessed = load, true
		defer func() { c.guessing = nil }()
	}
	for _, region := range op.Regions {
		c.block(region)
	}
}

func (c *compiler) giveUp(op, load *ir.Op, what string) {
	c.emitWith(op, func(t *Thread, _ *instr) bool { return t.giveUp(load, what) }, nil)
}

func (t *Thread) giveUp(load *ir.Op, what string) bool {
	t.fail(diag.UnprovedSynchronization, "%s depends on data, so launch %q is not proved to end, nor to be free of races", what, t.machine.launch.Name)
	t.fault.Severity, t.Vague.load = diag.Warning, load
	t.BlameData(t.fault)
	return false
}

// GaveUp is why a run without data could not follow the thread to its end, or nil.
func (t *Thread) GaveUp() *diag.Diagnostic {
	if t.fault != nil && t.fault.Severity == diag.Warning {
		return t.fault
	}
	return nil
}

// BlameData adds to a diagnostic the load that the thread's op depends on, if any.
func (t *Thread) BlameData(d *diag.Diagnostic) *diag.Diagnostic {
	if t.Vague.load != nil {
		d.WithNote(t.Vague.load.Pos, "the data is loaded here")
	}
	return d
}

func (c *compiler) doubt(op, load *ir.Op, message string) {
	d := diag.New(diag.UnprovedBounds, op.Pos, "%s", message).WithNote(load.Pos, "the data is loaded here")
	if d.Severity = diag.Warning; !slices.ContainsFunc(c.launch.Doubts, func(other *diag.Diagnostic) bool { return other.Pos == d.Pos }) {
		c.launch.Doubts = append(c.launch.Doubts, d)
	}
}

// standIn gives an op's result the region that it points into, and nothing else.
func (c *compiler) standIn(op *ir.Op) {
	if function := arith.FunctionOf(op); function != nil {
		divisor, known := arith.ConstantOf(op.Operands[1])
		_, byZero := function(1, 0)
		_, byMuch := function(1, 32)
		if _, defined := function(1, divisor); known && !defined || !known && (!byZero || !byMuch) {
			c.doubt(op, cmp.Or(c.loads.Among(op.Operands...), c.guessing), "whether "+op.Def.Mnemonic()+" is defined here depends on data")
		}
	}
	adds := op.Def == arith.AddI || op.Def == arith.SubI
	keeps := op.Def == ttkernel.ReinterpretCast || op.Def == arith.IndexCast || op.Def == ttkernel.Guard
	gives(func(t *Thread, in *instr) word {
		switch {
		case keeps || adds && t.word(in, 1).origin == 0:
			return word{origin: t.word(in, 0).origin}
		case op.Def == arith.AddI && t.word(in, 0).origin == 0:
			return word{origin: t.word(in, 1).origin}
		}
		return word{}
	})(c, op)
}

// vaguely compiles a load, a store or a transfer with safe stand-ins for the addresses that depend on data.
func (c *compiler) vaguely(op, load *ir.Op) {
	vague := Vagueness{Near: c.guessing != nil, load: cmp.Or(load, c.guessing)}
	roles, anyCore := make([]use, len(op.Operands)), false
	for i, v := range op.Operands {
		roles[i] = uses[op.Def][op.Def.Operands[i].Name]
		switch role := roles[i]; {
		case c.loads[v] == nil || role == carries:
		case role == steers:
			c.giveUp(op, c.loads[v], "the "+op.Def.Operands[i].Name+" of this transfer")
			return
		case role <= nearIndex:
			vague.Near = true
		default:
			vague.Far, anyCore = true, anyCore || role >= farX
		}
	}
	replaced := [...]bool{nearAddress: vague.Near, nearIndex: vague.Near, farAddress: vague.Far, farX: anyCore, farY: anyCore}
	safe := *op
	safe.Operands = slices.Clone(op.Operands)
	for i, role := range roles {
		if op.Operands[i] != nil && replaced[role] || role == farIndex && c.loads[op.Operands[i]] != nil {
			safe.Operands[i] = &ir.Value{Type: op.Operands[i].Type}
		}
	}
	standIns, address := c.registersOf(safe.Operands), op.Def.OperandIndex("address")
	c.emit(op, func(t *Thread, in *instr) bool {
		t.Vague = vague
		for i, role := range roles {
			if standIns[i] != in.args[i] && role != nearIndex && role != farIndex {
				region := t.word(in, lo.Ternary(role >= farX, address, i)).origin
				if !t.pointSafely(&t.registers[standIns[i]], t.machine.launch.Regions[region], role) {
					return t.giveUp(vague.load, "which memory this touches")
				}
			}
		}
		return true
	})
	meanings[op.Def](c, &safe)
	c.emitWith(op, func(t *Thread, _ *instr) bool { t.Vague = Vagueness{}; return true }, nil)
}

// pointSafely makes an operand name the start of a region. It reports whether one place can stand for all that the operand might name.
func (t *Thread) pointSafely(operand *word, region *Region, role use) bool {
	if region == nil || region.Semaphore != nil || role >= farX && (region.Buffer == nil || !region.banks.InL1) {
		return false
	}
	var holder chip.Core
	if role >= farX {
		holder = t.machine.plan.Chip.Translate(region.banks.Core(0))
	}
	switch role {
	case farX:
		*operand = word{bits: int32(holder.X)}
	case farY:
		*operand = word{bits: int32(holder.Y)}
	default:
		*operand = region.address(0)
	}
	return true
}

// checkSignal gives up, in a run without data, on a transfer that would set a semaphore to data.
func (t *Thread) checkSignal(tr *Transfer) bool {
	isData := t.Vague.load != nil || tr.From.Region != nil && tr.From.Region.Semaphore == nil
	return !isData || t.machine.Buffers != nil || t.giveUp(t.Vague.load, "the value that this gives "+tr.To.Region.Name)
}
