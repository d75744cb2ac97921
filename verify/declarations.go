package verify

import (
	"math"
	"slices"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/ir"
)

// Declarations checks a program's buffers, CBs, semaphores, cores and arguments, each by itself and against the others.
func Declarations(plan *launch.Plan) diag.List {
	c := declarationChecker{Plan: plan}
	names := map[string]diag.Pos{}
	for i := range plan.Buffers {
		buffer := &plan.Buffers[i]
		if other, taken := names[buffer.Name]; taken {
			c.bad(buffer.Pos, "there is already a buffer named %q", buffer.Name).WithNote(other, "declared here")
		}
		names[buffer.Name] = buffer.Pos
		c.buffer(buffer)
	}
	for i := range plan.Launches {
		c.launch(&plan.Launches[i])
	}
	for i, kernel := range plan.Kernels {
		c.kernel(kernel, plan.Kernels[:i])
	}
	return c.faults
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

func (c *declarationChecker) buffer(b *launch.Buffer) {
	elements := 1.0 // a float, since the product may overflow
	for _, n := range b.Shape {
		elements *= float64(n)
	}
	facts := c.Chip.Facts()
	capacity := int64(facts.DRAMBanks) * min(facts.DRAMBankSize, math.MaxInt32)
	switch {
	case b.Name == "":
		c.bad(b.Pos, "a buffer needs a name")
	case !slices.Contains([]launch.Role{launch.Input, launch.Output, launch.Intermediate, launch.Constant}, b.Role):
		c.bad(b.Pos, "buffer %q has the unknown role %q", b.Name, b.Role)
	case !b.Format.Valid():
		c.bad(b.Pos, "buffer %q has the unknown format %v", b.Name, b.Format)
	case len(b.Shape) == 0 || len(b.Shape) > ir.MaxRank || slices.Min(b.Shape) < 1:
		c.bad(b.Pos, "buffer %q has shape %v, but a shape is 1 to %d sizes, each at least 1", b.Name, b.Shape, ir.MaxRank)
	case b.RowMajor && b.Format.IsBlock():
		c.bad(b.Pos, "buffer %q cannot be row-major: %v exists only as tiles", b.Name, b.Format)
	case elements > float64(2*capacity) || int64(b.Pages())*int64(b.Stride(c.Chip)) > capacity:
		c.bad(b.Pos, "buffer %q of shape %v is larger than the %d bytes of DRAM that a buffer can have on %v", b.Name, b.Shape, capacity, c.Chip)
	case b.Role == launch.Constant && len(b.Data) != b.Size():
		c.bad(b.Pos, "constant %q has %d bytes of data, not %d", b.Name, len(b.Data), b.Size())
	}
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
		case cb.Pages < 1 || cb.Pages > math.MaxUint16:
			c.bad(cb.Pos, "CB %d has %d pages, but the chip counts 1 to %d", cb.Index, cb.Pages, math.MaxUint16)
		case cb.PageSize < 1 || cb.PageSize > l1 || cb.PageSize%chip.L1Align != 0:
			c.bad(cb.Pos, "CB %d has pages of %d bytes, but a page is a multiple of %d bytes that fits in L1", cb.Index, cb.PageSize, chip.L1Align)
		case twin != &l.CBs[i]:
			c.bad(cb.Pos, "CB %d is declared twice on one core", cb.Index).WithNote(twin.Pos, "first declared here")
		}
	}
	for _, s := range l.Semaphores {
		switch {
		case !c.onGrid(s.Cores, s.Pos):
		case s.ID < 0 || s.ID >= chip.MaxSemaphores:
			c.bad(s.Pos, "a core has only %d semaphores", chip.MaxSemaphores)
		case s.Initial < 0 || int64(s.Initial) > math.MaxUint32:
			c.bad(s.Pos, "a semaphore cannot hold %d: it is an unsigned 32-bit word", s.Initial)
		}
	}
	for _, s := range l.Scratch {
		if c.onGrid(s.Cores, s.Pos) && (s.Size < 1 || s.Size > l1) {
			c.bad(s.Pos, "scratch memory of %d bytes cannot be had: L1 has %d", s.Size, l1)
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
	for _, arg := range slices.Concat(k.CompileArgs, k.CommonArgs, k.CoreArgs) {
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
	case launch.ScratchAddress:
		return 0 <= arg.Ref && arg.Ref < len(l.Scratch)
	}
	return false
}
