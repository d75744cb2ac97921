package dsl

import (
	"math"
	"slices"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/verify"
)

// Cores are some cores in one launch, on which to declare memory and kernels.
type Cores struct {
	launchOf
	set chip.Set
}

// launchOf says where a handle belongs.
type launchOf struct {
	program *Program
	launch  int
}

// On chooses the cores in any of the rectangles.
func (p *Program) On(rects ...Rect) *Cores {
	p = p.use()
	if fault := verify.OnGrid(p.b.Chip, rects, caller()); fault != nil {
		p.faults = append(p.faults, fault)
		return NewProgram("", Wormhole).On(Core(0, 0)) // so that what follows adds no faults of its own
	}
	return &Cores{launchOf{p, len(p.b.Launches) - 1}, chip.Gather(chip.Set(rects).Cores())}
}

func (c *Cores) use() *Cores {
	if c == nil || c.program == nil {
		abort("the cores are nil or a zero value")
		return NewProgram("", Wormhole).On(Core(0, 0))
	}
	return c
}

// CB declares a circular buffer of so many tiles on each core. Declare it before the kernels that use it.
func (c *Cores) CB(index int, format Format, pages int) {
	c = c.use()
	c.program.b.AddCB(c.launch, launch.CB{Index: index, Format: format, Pages: pages, PageSize: format.TileBytes(), Cores: c.set, Pos: caller()})
}

// RowCB declares a circular buffer whose pages are not tiles but so many bytes, a multiple of 16.
func (c *Cores) RowCB(index int, format Format, pages, pageSize int) {
	c = c.use()
	c.program.b.AddCB(c.launch, launch.CB{Index: index, Format: format, Pages: pages, PageSize: pageSize, Cores: c.set, Pos: caller()})
}

// ShardCB lays a circular buffer over each core's shard of a buffer, so that compute reads or writes it with no transfer.
// It starts empty like any other: to offer a shard that is already filled, reserve and push its pages.
func (c *Cores) ShardCB(index int, buffer Buffer) {
	c = c.use()
	p := c.program
	if buffer.program != p {
		p.faults.Addf(diag.ForeignValue, caller(), "the buffer is a zero value, or belongs to another program")
	}
	cb := launch.CB{Index: index, Format: BF16, Pages: 1, PageSize: BF16.TileBytes(), Cores: c.set, Pos: caller()} // stands in after a fault
	if buffer.program == p && verify.Buffer(p.b.Chip, buffer.spec()) == nil {
		banks := buffer.spec().Banks(p.b.Chip)
		cb.Format, cb.Pages, cb.PageSize, cb.Over = buffer.Format(), banks.Slots, banks.Stride, buffer.spec().Name
	}
	p.b.AddCB(c.launch, cb)
}

// Semaphore is a 32-bit word at the same address on each core that it was declared on.
type Semaphore struct {
	launchOf
	id    int
	cores chip.Set
}

// NewSemaphore declares a semaphore on each core.
func (c *Cores) NewSemaphore(initial int) Semaphore {
	c = c.use()
	return Semaphore{c.launchOf, c.program.b.AddSemaphore(c.launch, launch.Semaphore{Initial: initial, Cores: c.set, Pos: caller()}), c.set}
}

// Scratch is plain L1 memory at the same address on each core that it was declared on.
type Scratch struct {
	launchOf
	index int
}

// Scratch sets aside so many bytes on each core, aligned for any transfer.
func (c *Cores) Scratch(bytes int) Scratch {
	c = c.use()
	return Scratch{c.launchOf, c.program.b.AddScratch(c.launch, launch.Scratch{Size: bytes, Cores: c.set, Pos: caller()})}
}

// Split is a number of work items dealt out among some cores. See [Kernel.Each].
type Split struct {
	launchOf
	items int
	among []chip.Core
}

// Split deals the items 0 to n-1 out in runs of even length, row by row. The first cores take any remainder.
func (c *Cores) Split(n int) Split {
	c = c.use()
	if n < 0 || n > math.MaxInt32 {
		c.program.faults.Addf(diag.BadOperand, caller(), "cannot split %d items", n)
	}
	return Split{c.launchOf, n, c.set.Cores()}
}

// Reader traces a data-movement kernel. By default it uses NoC 0, the better one for reading DRAM.
func (c *Cores) Reader(body func(kernel *Kernel, noc *NoC), options ...MoverOption) {
	c.mover(launch.Kernel{Thread: chip.Reader, NoC: 0}, body, options)
}

// Writer traces a data-movement kernel. By default it uses NoC 1, the better one for writing DRAM.
func (c *Cores) Writer(body func(kernel *Kernel, noc *NoC), options ...MoverOption) {
	c.mover(launch.Kernel{Thread: chip.Writer, NoC: 1}, body, options)
}

func (c *Cores) mover(spec launch.Kernel, body func(*Kernel, *NoC), options []MoverOption) {
	configure(&spec, options)
	c.trace(spec, body != nil, func(k *Kernel) { body(k, &NoC{k: k, id: spec.NoC}) })
}

func configure[Option ~func(*launch.Kernel)](spec *launch.Kernel, options []Option) {
	for _, option := range options {
		if option != nil {
			option(spec)
		}
	}
}

// MoverOption sets up a reader or a writer.
type MoverOption func(*launch.Kernel)

// UseNoC makes NoC 0 or 1 the kernel's own. A core's reader and writer cannot share one.
func UseNoC(id int) MoverOption { return func(k *launch.Kernel) { k.NoC = id } }

// Compute traces a compute kernel. By default it multiplies at HiFi4 into a 16-bit DST of 8 slots.
func (c *Cores) Compute(body func(kernel *Kernel, dst *DST), options ...ComputeOption) {
	spec := launch.Kernel{Thread: chip.Compute}
	configure(&spec, options)
	c.trace(spec, body != nil, func(k *Kernel) { body(k, &DST{k}) })
}

func (c *Cores) trace(spec launch.Kernel, hasBody bool, body func(*Kernel)) {
	c = c.use()
	p, pos := c.program, caller()
	switch {
	case !hasBody:
		p.faults.Addf(diag.BadOperand, pos, "the kernel's function is nil")
	case p.tracing != nil:
		p.faults.Addf(diag.BadDeclaration, pos, "a kernel cannot be declared inside another")
	default:
		spec.Launch, spec.Cores = c.launch, slices.Clone(c.set)
		k := &Kernel{launchOf: c.launchOf, b: p.b.NewKernel(spec, pos)}
		k.trace(body)
	}
}

// ComputeOption sets up the compute engine for a kernel.
type ComputeOption func(*launch.Kernel)

// FP32Accumulate makes DST hold 32-bit numbers, which halves its slots.
func FP32Accumulate() ComputeOption { return func(k *launch.Kernel) { k.WideDST = true } }

// Fidelity sets how many of the mantissas' bits the matrix unit multiplies.
func Fidelity(fidelity chip.Fidelity) ComputeOption {
	return func(k *launch.Kernel) { k.Fidelity = fidelity }
}

// FullSync gives math all of DST, which doubles its slots. Math and pack then take turns instead of overlapping.
func FullSync() ComputeOption { return func(k *launch.Kernel) { k.FullSync = true } }
