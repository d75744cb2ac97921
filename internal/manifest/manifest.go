// Package manifest describes a program to the C++ host, as JSON.
package manifest

import (
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/ir"
)

// Manifest is a whole program, but for its kernels' code and its buffers' data.
type Manifest struct {
	Chip      string   `json:"chip"`
	DRAMBanks int      `json:"dram_banks"`
	L1Size    int      `json:"l1_size"`
	Cores     []Core   `json:"cores"`
	Buffers   []Buffer `json:"buffers"`
	Launches  []Launch `json:"launches"`
}

// Core is a core that the program uses, and where the kernels expect it on the NoC.
type Core struct {
	Logical chip.Core `json:"logical"`
	NoC     chip.Core `json:"noc"`
}

// Buffer is read from the file In before launch First, and written to the file Out after launch Last.
// The files hold a DRAM buffer page after page, and an L1 buffer bank after bank.
type Buffer struct {
	Name       string      `json:"name"`
	Role       launch.Role `json:"role"`
	Format     string      `json:"format"`
	Shape      []int       `json:"shape"`
	PagedShape []int       `json:"paged_shape"` // the shape whose last dimensions are cut into pages
	RowMajor   bool        `json:"row_major"`
	Size       int         `json:"size"`
	PageSize   int         `json:"page_size"`
	First      int         `json:"first"`
	Last       int         `json:"last"`
	L1         *L1         `json:"l1,omitempty"`
	In         string      `json:"in,omitempty"`
	Out        string      `json:"out,omitempty"`
}

// L1 is where a buffer is that is not in DRAM. Each core holds an equal part.
type L1 struct {
	Address int         `json:"address"`
	Cores   []chip.Core `json:"cores"`
	Offsets []int       `json:"offsets"` // of each page in the buffer's file
}

// Launch is one Metalium program.
type Launch struct {
	MaxL1Base  int          `json:"max_l1_base"` // if Metalium keeps more of L1 for itself, the launch does not fit
	Scratch    []int        `json:"scratch"`     // sizes
	CBs        []CB         `json:"cbs"`
	Semaphores []Semaphores `json:"semaphores"`
	Kernels    []Kernel     `json:"kernels"`
	Alarms     []Alarm      `json:"alarms,omitempty"`
}

// Alarm is a word on some cores that a kernel sets when an address from data is out of bounds.
type Alarm struct {
	Address int         `json:"address"`
	Cores   []chip.Core `json:"cores"`
	Kernel  string      `json:"kernel"` // where it was declared
	Scratch int         `json:"scratch"`
}

// CB is a circular buffer.
type CB struct {
	Index    int      `json:"index"`
	Format   string   `json:"format"`
	Pages    int      `json:"pages"`
	PageSize int      `json:"page_size"`
	Cores    chip.Set `json:"cores"`
	Address  int      `json:"address,omitempty"` // of the shard that it lies over
}

// Semaphores are the initial values of one core's semaphores, by id.
type Semaphores struct {
	Core    chip.Core `json:"core"`
	Initial []int     `json:"initial"`
}

// Kernel is a kernel whose code is in the file Source.
type Kernel struct {
	Source      string        `json:"source"`
	Thread      string        `json:"thread"`
	Cores       chip.Set      `json:"cores"`
	NoC         int           `json:"noc"`
	Fidelity    chip.Fidelity `json:"fidelity"`
	WideDST     bool          `json:"wide_dst"`
	FullSync    bool          `json:"full_sync"`
	ExactCBs    []int         `json:"exact_cbs"`
	CompileArgs []Arg         `json:"compile_args"`
	CommonArgs  []Arg         `json:"common_args"`
	CoreArgs    []CoreArgs    `json:"core_args"`
}

// CoreArgs are one core's runtime arguments.
type CoreArgs struct {
	Core chip.Core `json:"core"`
	Args []Arg     `json:"args"`
}

// Arg is a "value", or the index of the "buffer" whose address it is.
// A value also has the index of its "param" or "scratch" memory, for a host that chooses those itself.
type Arg map[string]uint32

// New describes a plan whose kernels are in the given files.
func New(plan *launch.Plan, sources []string) *Manifest {
	facts, layout := plan.Chip.Facts(), plan.Layout()
	m := &Manifest{Chip: facts.Name, DRAMBanks: facts.DRAMBanks, L1Size: facts.L1Size}
	var used chip.Set
	for i, block := range layout.Buffers {
		m.Buffers, used = append(m.Buffers, newBuffer(plan, i, block)), append(used, block.Cores...)
	}
	for i := range plan.Launches {
		l := newLaunch(&plan.Launches[i], layout.CBs[i])
		l.MaxL1Base = facts.L1Base + layout.Fullest(i).Free
		for j, scratch := range plan.Launches[i].Scratch {
			if scratch.Alarm {
				l.Alarms = append(l.Alarms, Alarm{layout.Scratch[i][j].Address, scratch.Cores.Cores(), scratch.Pos.String(), j})
			}
		}
		m.Launches = append(m.Launches, l)
		for _, block := range slices.Concat(layout.CBs[i], layout.Scratch[i]) {
			used = append(used, block.Cores...)
		}
	}
	for i, kernel := range plan.Kernels {
		l, args := &m.Launches[kernel.Launch], arguments{plan.Params, layout.Scratch[kernel.Launch]}
		l.Kernels, used = append(l.Kernels, newKernel(kernel.Kernel, sources[i], args)), append(used, kernel.Cores...)
		if cb, needed := plan.Launches[kernel.Launch].ExponentCB(kernel.Kernel); needed {
			l.CBs = append(l.CBs, CB{Index: cb.Index, Format: cb.Format.String(), Pages: cb.Pages, PageSize: cb.PageSize, Cores: chip.Gather(cb.Cores.Cores())})
		}
	}
	for _, core := range used.Cores() {
		m.Cores = append(m.Cores, Core{core, plan.Chip.Translate(core)})
	}
	return m
}

func newBuffer(plan *launch.Plan, index int, block launch.Block) Buffer {
	b := &plan.Buffers[index]
	file := fmt.Sprintf("data/%d_%s.bin", index, ir.Identifier(b.Name))
	buffer := Buffer{
		Name: b.Name, Role: b.Role, Format: b.Format.String(), RowMajor: b.RowMajor,
		Shape: append([]int{}, b.Shape...), PagedShape: append([]int{}, b.PagedShape()...),
		Size: b.StoredSize(plan.Chip), PageSize: b.PageSize(), First: block.First, Last: block.Last,
	}
	if banks := b.Banks(plan.Chip); banks.InL1 {
		buffer.L1 = &L1{block.Address, lo.Times(banks.Count, banks.Core), lo.Times(b.Pages(), banks.Offset)}
	}
	switch b.Role {
	case launch.Input, launch.Constant:
		buffer.In = file
	case launch.Output:
		buffer.Out = file
	}
	return buffer
}

func newLaunch(l *launch.Launch, cbs []launch.Block) Launch {
	out := Launch{Scratch: lo.Map(l.Scratch, func(s launch.Scratch, _ int) int { return s.Size })}
	for i, cb := range l.CBs {
		address := lo.Ternary(cb.Over != "", cbs[i].Address, 0)
		out.CBs = append(out.CBs, CB{cb.Index, cb.Format.String(), cb.Pages, cb.PageSize, chip.Gather(cb.Cores.Cores()), address})
	}
	for _, core := range chip.Set(lo.FlatMap(l.Semaphores, func(s launch.Semaphore, _ int) []chip.Rect { return s.Cores })).Cores() {
		var initial []int
		for _, s := range l.Semaphores {
			if s.Cores.Contains(core) {
				initial = append(initial, make([]int, max(s.ID+1-len(initial), 0))...)
				initial[s.ID] = s.Initial
			}
		}
		out.Semaphores = append(out.Semaphores, Semaphores{core, initial})
	}
	return out
}

func newKernel(k *launch.Kernel, source string, args arguments) Kernel {
	cores := k.Cores.Cores()
	kernel := Kernel{
		Source: source, Thread: k.Thread.String(), Cores: chip.Gather(cores), NoC: k.NoC,
		Fidelity: k.Fidelity, WideDST: k.WideDST, FullSync: k.FullSync, ExactCBs: k.ExactCBs,
		CompileArgs: args.on(k.CompileArgs, 0), CommonArgs: args.on(k.CommonArgs, 0),
	}
	for i, core := range cores {
		if len(k.CoreArgs) > 0 {
			kernel.CoreArgs = append(kernel.CoreArgs, CoreArgs{core, args.on(k.CoreArgs, i)})
		}
	}
	return kernel
}

// arguments are what a launch's arguments can refer to, but for buffers.
type arguments struct {
	params  []launch.Param
	scratch []launch.Block
}

func (a arguments) on(args []launch.Arg, core int) []Arg {
	return lo.Map(args, func(arg launch.Arg, _ int) Arg {
		switch arg.Kind {
		case launch.BufferAddress:
			return Arg{"buffer": uint32(arg.Ref)}
		case launch.ScratchAddress:
			return Arg{"value": uint32(a.scratch[arg.Ref].Address), "scratch": uint32(arg.Ref)}
		case launch.Parameter:
			return Arg{"value": uint32(a.params[arg.Ref].Bits), "param": uint32(arg.Ref)}
		case launch.PerCore:
			return Arg{"value": uint32(arg.Values[core])}
		}
		return Arg{"value": uint32(arg.Ref)}
	})
}
