// Package launch holds what a host needs in order to launch a module's kernels: buffers, CBs, cores
// and arguments. tt-mlir's kernel dialect has no place for them, so they are tilewright.* attributes,
// which it carries along. One .mlir file is therefore a whole program.
package launch

import (
	"slices"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
)

// The attributes.
const (
	ProgramAttr = "tilewright.program" // a *Program, on the module
	KernelAttr  = "tilewright.kernel"  // a *Kernel, on each function
)

// Version is the version of these attributes' format.
const Version = 1

// Program is the memory and the launches of a module.
type Program struct {
	Version  int
	Name     string
	Buffers  []Buffer
	Params   []Param
	Launches []Launch
}

// BufferNamed is the index of a buffer, or -1.
func (p *Program) BufferNamed(name string) int {
	if name == "" {
		return -1
	}
	return slices.IndexFunc(p.Buffers, func(b Buffer) bool { return b.Name == name })
}

// Param is a number that each run may choose. Kernels get it as a runtime argument.
type Param struct {
	Name  string
	Float bool
	Bits  int // of its value unless the run gives another, as an int32
	Pos   diag.Pos
}

// Launch is one start of the grid. Each ends before the next begins, and only buffers outlive it.
type Launch struct {
	Name       string
	CBs        []CB `key:"cbs"`
	Semaphores []Semaphore
	Scratch    []Scratch
}

// CB is a circular buffer, at the same address on each of its cores.
type CB struct {
	Index    int
	Format   chip.Format
	Pages    int
	PageSize int
	Cores    chip.Set
	Resident bool   // its pages may stay unpopped
	Partial  bool   // its pages may be read though partly unwritten
	Over     string // a sharded buffer whose memory it is, if it has none of its own
	Pos      diag.Pos
}

// Size is the bytes that the CB takes on each core.
func (cb *CB) Size() int { return cb.Pages * cb.PageSize }

// Semaphore is a 32-bit word at the same address on each of its cores.
type Semaphore struct {
	ID      int
	Initial int
	Cores   chip.Set
	Pos     diag.Pos
}

// Scratch is plain L1 memory, at the same address on each of its cores.
type Scratch struct {
	Size  int
	Alarm bool // the host clears its first word, and fails the run if a kernel's guard has set it
	Cores chip.Set
	Pos   diag.Pos
}

// ScratchAlign is the alignment of scratch memory and of buffers in L1: enough for a DRAM read on either chip.
const ScratchAlign = 64

// Kernel says where a function runs and what it is given.
type Kernel struct {
	Launch int
	Thread chip.Thread // Reader, Writer or Compute
	Cores  chip.Set
	NoC    int `key:"noc"`

	Fidelity  chip.Fidelity
	WideDST   bool  // DST holds 32-bit numbers
	NarrowDST bool  // the author asked for 16-bit numbers, so lowering does not widen it for float32 CBs
	FullSync  bool  // math and pack take turns on the whole of DST, not on a half each
	ExactCBs  []int `key:"exact_cbs"` // float32 CBs that unpack straight into DST and so keep all their bits

	CompileArgs, CommonArgs, CoreArgs []Arg
}

// Args is all the kernel's arguments.
func (k *Kernel) Args() []Arg { return slices.Concat(k.CompileArgs, k.CommonArgs, k.CoreArgs) }

// DSTSlots is the number of tiles that a compute kernel can hold in DST at once.
func (k *Kernel) DSTSlots() int {
	slots := chip.DSTTiles
	if k.WideDST {
		slots /= 2
	}
	if !k.FullSync {
		slots /= 2
	}
	return slots
}

// ArgKind says what an argument holds.
type ArgKind string

// The kinds of argument.
const (
	Number         ArgKind = "number"  // Ref itself
	PerCore        ArgKind = "core"    // one of Values
	CBIndex        ArgKind = "cb"      // Ref, the index of a CB
	BufferAddress  ArgKind = "buffer"  // the address of Buffers[Ref]
	ScratchAddress ArgKind = "scratch" // the address of the launch's Scratch[Ref]
	Parameter      ArgKind = "param"   // the value of Params[Ref]
)

// Arg is an argument of a kernel.
type Arg struct {
	Kind   ArgKind
	Ref    int
	Values []int // in the order of the kernel's Cores.Cores()
}

// CBOn finds the CB with this index on any of the cores.
func (l *Launch) CBOn(cores chip.Set, index int) *CB {
	for i := range l.CBs {
		if cb := &l.CBs[i]; cb.Index == index && cb.Cores.Overlaps(cores) {
			return cb
		}
	}
	return nil
}
