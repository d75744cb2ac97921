package verify

import (
	"math"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/ttkernel"
)

// Declarations checks a program's buffers, CBs, semaphores, cores and arguments, each by itself,
// against the others and against what the chip has.
func Declarations(plan *launch.Plan) diag.List {
	c := declarationChecker{Plan: plan}
	if len(plan.Launches) == 0 && len(plan.Buffers) > 0 {
		c.bad(plan.Buffers[0].Pos, "the program has buffers, but no launch")
	}
	c.buffers()
	c.params()
	for i := range plan.Launches {
		c.launch(&plan.Launches[i])
	}
	for i, kernel := range plan.Kernels {
		c.kernel(kernel, plan.Kernels[:i])
	}
	if len(c.faults) > 0 {
		return c.faults
	}
	return memoryBudgets(plan)
}

// OnGrid checks that a set has cores, and that the chip has them all.
func OnGrid(target chip.Chip, cores chip.Set, pos diag.Pos) *diag.Diagnostic {
	if len(cores) == 0 {
		return diag.New(diag.OffGrid, pos, "no cores are given")
	}
	for _, rect := range cores {
		if rect.Count() == 0 {
			return diag.New(diag.OffGrid, pos, "%v holds no cores", rect).WithFix("give the top left corner first")
		}
		if !target.Grid().Covers(rect) {
			return diag.New(diag.OffGrid, pos, "%v is not within the grid of %v, which is %v", rect, target, target.Grid())
		}
	}
	return nil
}

type declarationChecker struct {
	*launch.Plan
	faults diag.List
}

func (c *declarationChecker) bad(pos diag.Pos, format string, args ...any) *diag.Diagnostic {
	return c.faults.Addf(diag.BadDeclaration, pos, format, args...)
}

func (c *declarationChecker) onGrid(cores chip.Set, pos diag.Pos) bool {
	fault := OnGrid(c.Chip, cores, pos)
	if fault != nil {
		c.faults = append(c.faults, fault)
	}
	return fault == nil
}

func (c *declarationChecker) buffers() {
	names := map[string]diag.Pos{}
	for i := range c.Buffers {
		b := &c.Buffers[i]
		if other, taken := names[b.Name]; taken {
			c.bad(b.Pos, "there is already a buffer named %q", b.Name).WithNote(other, "declared here")
		}
		names[b.Name] = b.Pos
		if fault := Buffer(c.Chip, b); fault != nil {
			c.faults = append(c.faults, fault)
		} else if size := lo.Ternary(b.Role == launch.Constant, b.Size(), 0); len(b.Data) != size {
			c.bad(b.Pos, "%s buffer %q has %d bytes of data, not %d", b.Role, b.Name, len(b.Data), size)
		}
	}
}

func (c *declarationChecker) params() {
	names := map[string]diag.Pos{}
	for _, param := range c.Params {
		if other, taken := names[param.Name]; taken {
			c.bad(param.Pos, "there is already a parameter named %q", param.Name).WithNote(other, "declared here")
		} else if param.Name == "" {
			c.bad(param.Pos, "a parameter needs a name")
		}
		names[param.Name] = param.Pos
	}
}

// liesOverShard checks a CB that lies over a buffer.
func (c *declarationChecker) liesOverShard(cb *launch.CB) bool {
	index := c.BufferNamed(cb.Over)
	if index < 0 {
		c.bad(cb.Pos, "CB %d lies over buffer %q, which is not declared", cb.Index, cb.Over)
		return false
	}
	buffer := &c.Buffers[index]
	if Buffer(c.Chip, buffer) != nil {
		return false
	}
	banks := buffer.Banks(c.Chip)
	bare, anyBare := lo.Find(cb.Cores.Cores(), func(core chip.Core) bool { _, ok := banks.On(core); return !ok })
	switch {
	case !banks.Sharded():
		c.bad(cb.Pos, "CB %d cannot lie over buffer %q, which is not sharded", cb.Index, cb.Over).WithNote(buffer.Pos, "declared here")
	case anyBare:
		c.bad(cb.Pos, "CB %d cannot lie over buffer %q on core %v: its shards are on %v", cb.Index, cb.Over, bare, banks.Set())
	case cb.Size() > banks.Size():
		c.bad(cb.Pos, "CB %d has %d bytes, but a shard of buffer %q has %d", cb.Index, cb.Size(), cb.Over, banks.Size())
	default:
		return true
	}
	return false
}

func (c *declarationChecker) launch(l *launch.Launch) {
	l1 := c.Chip.Facts().L1Size
	for i, cb := range l.CBs {
		switch twin := l.CBOn(cb.Cores, cb.Index); {
		case !c.onGrid(cb.Cores, cb.Pos):
		case cb.Index < 0 || cb.Index >= chip.MaxCBs:
			c.bad(cb.Pos, "CB %d does not exist: indices run from 0 to %d", cb.Index, chip.MaxCBs-1)
		case !cb.Format.Valid():
			c.bad(cb.Pos, "CB %d has the unknown format %v", cb.Index, cb.Format)
		case cb.Over != "" && !c.liesOverShard(&cb):
		case cb.Pages < 1:
			c.bad(cb.Pos, "CB %d has %d pages, but needs at least 1", cb.Index, cb.Pages)
		case cb.Pages > math.MaxUint16:
			c.bad(cb.Pos, "CB %d has %d pages, but the chip counts 1 to %d", cb.Index, cb.Pages, math.MaxUint16)
		case cb.PageSize < 1 || cb.PageSize > l1 || cb.PageSize%chip.L1Align != 0:
			c.bad(cb.Pos, "CB %d has pages of %d bytes, but a page is a multiple of %d bytes that fits in L1", cb.Index, cb.PageSize, chip.L1Align)
		case twin != &l.CBs[i]:
			c.bad(cb.Pos, "CB %d is declared twice on one core", cb.Index).WithNote(twin.Pos, "first declared here")
		}
	}
	for i, s := range l.Semaphores {
		isTwin := func(other launch.Semaphore) bool { return other.ID == s.ID && other.Cores.Overlaps(s.Cores) }
		switch {
		case !c.onGrid(s.Cores, s.Pos):
		case s.ID < 0 || s.ID >= chip.MaxSemaphores:
			c.bad(s.Pos, "there is no room for this semaphore: a core has %d, and each has one id on all its cores", chip.MaxSemaphores)
		case slices.ContainsFunc(l.Semaphores[:i], isTwin):
			c.bad(s.Pos, "semaphore %d is declared twice on one core", s.ID)
		case s.Initial < 0 || int64(s.Initial) > math.MaxUint32:
			c.bad(s.Pos, "a semaphore cannot hold %d: it is an unsigned 32-bit word", s.Initial)
		}
	}
	for _, s := range l.Scratch {
		switch {
		case !c.onGrid(s.Cores, s.Pos):
		case s.Size < 1:
			c.bad(s.Pos, "scratch memory needs at least 1 byte, not %d", s.Size)
		case s.Size > l1:
			c.faults.Addf(diag.L1Budget, s.Pos, "scratch memory of %d bytes cannot be had: all of L1 is %d", s.Size, l1)
		}
	}
}

func (c *declarationChecker) kernel(k launch.Function, earlier []launch.Function) {
	pos := k.Func.Pos
	switch {
	case !c.onGrid(k.Cores, pos):
		return
	case k.Launch < 0 || k.Launch >= len(c.Launches):
		c.bad(pos, "the kernel is in launch %d, but there are %d", k.Launch, len(c.Launches))
		return
	case k.Thread != chip.Reader && k.Thread != chip.Writer && k.Thread != chip.Compute:
		c.bad(pos, "a kernel is a reader, a writer or a compute kernel, not %q", k.Thread)
	case k.NoC < 0 || k.NoC >= chip.NoCs:
		c.bad(pos, "there is no NoC %d: there are 0 and 1", k.NoC)
	case k.Thread == chip.Compute && (k.Fidelity < chip.LoFi || k.Fidelity > chip.HiFi4):
		c.bad(pos, "there is no fidelity %d: use LoFi, HiFi2, HiFi3 or HiFi4", k.Fidelity)
	}
	for _, other := range earlier {
		if other.Launch == k.Launch && other.Thread == k.Thread && other.Cores.Overlaps(k.Cores) {
			c.bad(pos, "a core can run only one %v kernel in a launch", k.Thread).WithNote(other.Func.Pos, "the other is here")
		}
	}
	if len(k.CommonArgs)+len(k.CoreArgs) > chip.MaxRuntimeArgs {
		c.faults.Addf(diag.ArgBudget, pos, "the kernel needs %d common and %d per-core runtime arguments, but can have %d in all",
			len(k.CommonArgs), len(k.CoreArgs), chip.MaxRuntimeArgs).
			WithFix("each buffer, scratch memory, parameter and per-core number is one: put tables in a constant buffer, or split the launch")
	}
	if slices.ContainsFunc(slices.Concat(k.CompileArgs, k.CommonArgs), func(arg launch.Arg) bool { return arg.Kind == launch.PerCore }) {
		c.bad(pos, "a compile-time or common argument cannot differ from core to core")
	}
	c.printedText(k)
	for _, arg := range k.Args() {
		if !c.resolves(k, arg) {
			c.bad(pos, "the kernel's %q argument refers to nothing that is declared", arg.Kind)
		}
	}
}

func (c *declarationChecker) resolves(k launch.Function, arg launch.Arg) bool {
	l := &c.Launches[k.Launch]
	switch arg.Kind {
	case launch.Number:
		return true
	case launch.PerCore:
		return len(arg.Values) == len(k.Cores.Cores())
	case launch.CBIndex:
		return l.CBOn(k.Cores, arg.Ref) != nil
	case launch.BufferAddress:
		return 0 <= arg.Ref && arg.Ref < len(c.Buffers)
	case launch.Parameter:
		return 0 <= arg.Ref && arg.Ref < len(c.Params)
	case launch.ScratchAddress:
		return 0 <= arg.Ref && arg.Ref < len(l.Scratch)
	}
	return false
}

// printedText checks that a kernel's strings fit in its processor's local memory, beside its stack and the firmware's data.
func (c *declarationChecker) printedText(k launch.Function) {
	most, texts, size := lo.Ternary(k.Thread == chip.Compute, 256, 1024), map[string]bool{}, 0
	for op := range k.Func.Walk() {
		if op.Def != ttkernel.DPrint {
			continue
		}
		pieces, _ := ttkernel.PrintTexts(op) // Ops reports a bad format
		for _, text := range pieces {
			if !texts[text] {
				texts[text], size = true, size+chip.AlignUp(len(text)+1, 4)
			}
		}
		if size > most {
			c.faults.Addf(diag.CodeSize, op.Pos, "with this, the kernel prints %d bytes of text, but a %v kernel has room for %d", size, k.Thread, most).
				WithFix("print less text, and give numbers that change in an unrolled loop as kernel.Int(n)")
			return
		}
	}
}
