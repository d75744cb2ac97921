// Package manifest describes a program to the C++ host, as JSON.
package manifest

import (
	"fmt"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/launch"
)

// Manifest is a whole program, but for its kernels' code and its buffers' data.
type Manifest struct {
	Chip      string   `json:"chip"`
	DRAMBanks int      `json:"dram_banks"`
	Cores     []Core   `json:"cores"`
	Buffers   []Buffer `json:"buffers"`
	Launches  []Launch `json:"launches"`
}

// Core is a core that the program uses, and where the kernels expect it on the NoC.
type Core struct {
	Logical chip.Core `json:"logical"`
	NoC     chip.Core `json:"noc"`
}

// Buffer is read from the file In and written to the file Out, as raw pages.
type Buffer struct {
	Name     string `json:"name"`
	Size     int    `json:"size"`
	PageSize int    `json:"page_size"`
	In       string `json:"in,omitempty"`
	Out      string `json:"out,omitempty"`
}

// Launch is one Metalium program.
type Launch struct {
	Scratch    []int        `json:"scratch"`
	CBs        []CB         `json:"cbs"`
	Semaphores []Semaphores `json:"semaphores"`
	Kernels    []Kernel     `json:"kernels"`
}

// CB is a circular buffer.
type CB struct {
	Index    int      `json:"index"`
	Format   string   `json:"format"`
	Pages    int      `json:"pages"`
	PageSize int      `json:"page_size"`
	Cores    chip.Set `json:"cores"`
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

// Arg has one entry: a "value", or the index of the "buffer" or "scratch" memory whose address it is.
type Arg map[string]uint32

// New describes a plan whose kernels are in the given files.
func New(plan *launch.Plan, sources []string) *Manifest {
	m := &Manifest{Chip: plan.Chip.Facts().Name, DRAMBanks: plan.Chip.Facts().DRAMBanks}
	for i := range plan.Buffers {
		m.Buffers = append(m.Buffers, newBuffer(i, &plan.Buffers[i]))
	}
	for i := range plan.Launches {
		m.Launches = append(m.Launches, newLaunch(&plan.Launches[i]))
	}
	var used chip.Set
	for i, kernel := range plan.Kernels {
		l := &m.Launches[kernel.Launch]
		l.Kernels, used = append(l.Kernels, newKernel(kernel.Kernel, sources[i])), append(used, kernel.Cores...)
	}
	for _, core := range used.Cores() {
		m.Cores = append(m.Cores, Core{core, plan.Chip.Translate(core)})
	}
	return m
}

func newBuffer(index int, b *launch.Buffer) Buffer {
	buffer, file := Buffer{Name: b.Name, Size: b.Size(), PageSize: b.PageSize()}, fmt.Sprintf("buffer%d.bin", index)
	switch b.Role {
	case launch.Input, launch.Constant:
		buffer.In = file
	case launch.Output:
		buffer.Out = file
	}
	return buffer
}

func newLaunch(l *launch.Launch) Launch {
	var out Launch
	for _, s := range l.Scratch {
		out.Scratch = append(out.Scratch, chip.AlignUp(s.Size, launch.ScratchAlign))
	}
	for _, cb := range l.CBs {
		out.CBs = append(out.CBs, CB{cb.Index, cb.Format.String(), cb.Pages, cb.PageSize, chip.Gather(cb.Cores.Cores())})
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

func newKernel(k *launch.Kernel, source string) Kernel {
	cores := k.Cores.Cores()
	kernel := Kernel{
		Source: source, Thread: k.Thread.String(), Cores: chip.Gather(cores), NoC: k.NoC,
		Fidelity: k.Fidelity, WideDST: k.WideDST, FullSync: k.FullSync, ExactCBs: k.ExactCBs,
		CompileArgs: newArgs(k.CompileArgs, 0), CommonArgs: newArgs(k.CommonArgs, 0),
	}
	for i, core := range cores {
		if len(k.CoreArgs) > 0 {
			kernel.CoreArgs = append(kernel.CoreArgs, CoreArgs{core, newArgs(k.CoreArgs, i)})
		}
	}
	return kernel
}

func newArgs(args []launch.Arg, core int) []Arg {
	return lo.Map(args, func(arg launch.Arg, _ int) Arg {
		switch arg.Kind {
		case launch.BufferAddress, launch.ScratchAddress:
			return Arg{string(arg.Kind): uint32(arg.Ref)}
		case launch.PerCore:
			return Arg{"value": uint32(arg.Values[core])}
		}
		return Arg{"value": uint32(arg.Ref)}
	})
}
