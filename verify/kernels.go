package verify

import (
	"maps"
	"strings"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/fn"
	"github.com/tilewright/tilewright/dialects/scf"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// Kernels checks bare kernels, whose cores, CBs and arguments are not known: each op as [Ops] does, then the order
// of the DST hand-over, inits, and barriers. It reports only what is wrong on every path to an op, so it proves nothing.
func Kernels(module *ir.Op) diag.List {
	c := kernelChecker{faults: Ops(module)}
	if c.faults.Err() != nil {
		return c.faults
	}
	for op := range module.Walk() {
		if op.Def == fn.Func && op.Attr(ttkernel.ThreadAttr) != nil {
			end := c.block(op.Body(), facts{})
			for _, kind := range []string{"read", "write"} {
				if end[fact{inFlight: kind}] == always {
					c.faults.Addf(diag.InFlightAtExit, op.Body().Last().Pos, "a %s is still in flight when the kernel ends", kind).WithFix("add a %s barrier", kind)
				}
			}
		}
	}
	return c.faults
}

// fact has one field set: a thread holds DST, an init has run, or a kind of transfer is in flight.
type fact struct {
	holdsDST chip.Thread
	ran      *ir.OpDef
	inFlight string
}

type certainty uint8

const (
	never certainty = iota
	perhaps
	always
)

type facts map[fact]certainty

// either is what holds after one path or the other.
func either(a, b facts) facts {
	joined := facts{}
	for f := range lo.Assign(a, b) {
		joined[f] = lo.Ternary(a[f] == b[f], a[f], perhaps)
	}
	return joined
}

type kernelChecker struct {
	faults diag.List
	silent bool // while finding what a loop may change
}

func (c *kernelChecker) block(block *ir.Block, known facts) facts {
	for _, op := range block.Ops {
		switch {
		case op.Def == scf.If:
			known = either(c.block(op.Regions[0], maps.Clone(known)), c.block(op.Regions[1], known))
		case len(op.Regions) > 0:
			known = c.loop(op, known)
		default:
			c.op(op, known)
		}
	}
	return known
}

// loop checks the regions against what holds on any pass. No op's effect depends on the facts, so one trial finds that.
func (c *kernelChecker) loop(op *ir.Op, known facts) facts {
	pass := func(checker *kernelChecker) facts {
		return lo.Reduce(op.Regions, func(f facts, region *ir.Block, _ int) facts { return checker.block(region, f) }, maps.Clone(known))
	}
	known = either(known, pass(&kernelChecker{silent: true}))
	if !c.silent {
		pass(c)
	}
	return known
}

func (c *kernelChecker) op(op *ir.Op, known facts) {
	refuse := func(f fact, when certainty, rule diag.Rule, why string) {
		if known[f] == when && !c.silent {
			c.faults.Addf(rule, op.Pos, "%v %s", op.Def, why)
			known[f] = perhaps // once is enough
		}
	}
	math, pack := fact{holdsDST: chip.Math}, fact{holdsDST: chip.Pack}
	switch def := op.Def; {
	case def == ttkernel.TileRegsAcquire, def == ttkernel.TileRegsWait:
		refuse(fact{holdsDST: def.Threads}, always, diag.DSTOrder, "comes again before DST was handed on")
		known[fact{holdsDST: def.Threads}] = always
	case def == ttkernel.TileRegsCommit, def == ttkernel.TileRegsRelease:
		refuse(fact{holdsDST: def.Threads}, never, diag.DSTOrder, "hands on DST, which was not taken")
		known[fact{holdsDST: def.Threads}] = never
	case !lo.ContainsBy(def.Operands, func(o ir.OperandDef) bool { return o.Role >= ir.SlotIn }):
	case def.Threads == chip.Pack:
		refuse(pack, never, diag.DSTOrder, "needs a tile_regs_wait before it")
	default:
		refuse(math, never, diag.DSTOrder, "needs a tile_regs_acquire before it")
	}

	if init := op.Def.Init; init != nil && op.Def.Unit == ir.NoUnit {
		refuse(fact{ran: init}, never, diag.MissingInit, "needs "+init.String()+" before it")
	} else if op.Def.Unit != ir.NoUnit {
		known[fact{ran: op.Def}], known[fact{ran: init}] = always, always // a start-up includes its init
	}
	if kind, starts := transferOf(op.Def); kind != "" {
		known[fact{inFlight: kind}] = lo.Ternary(starts, always, never)
	}
}

// transferOf tells by its name whether an op starts a read or a write, or waits for one.
func transferOf(def *ir.OpDef) (kind string, starts bool) {
	name := def.Mnemonic()
	for _, kind := range []string{"read", "write"} {
		if strings.HasPrefix(name, "noc_async_"+kind) && !strings.HasSuffix(name, "_set_state") && def != ttkernel.NoCAsyncWritesFlushed {
			return kind, !strings.Contains(name, "_barrier")
		}
	}
	return "", false
}
