package dsl

import (
	"slices"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/internal/backend"
	"github.com/tilewright/tilewright/internal/paging"
	"github.com/tilewright/tilewright/verify"
)

// Buffer is an array on the device. Unless its declaration says otherwise, its pages are 32x32 tiles that are dealt round
// the DRAM banks: the last two dimensions are padded to whole tiles, and tiles are numbered in row-major order.
//
// It takes up memory only from the first launch that uses it to the last.
type Buffer struct {
	program *Program
	index   int
	values  *device.Array // of a constant
}

// Input declares a buffer that the caller of Run fills. Its padding is zeros.
func (p *Program) Input(name string, format Format, shape ...int) Buffer {
	return p.buffer(name, launch.Input, format, shape)
}

// Output declares a buffer that Run returns.
func (p *Program) Output(name string, format Format, shape ...int) Buffer {
	return p.buffer(name, launch.Output, format, shape)
}

// Intermediate declares a buffer that stays on the device, for one launch to write and a later one to read.
func (p *Program) Intermediate(name string, format Format, shape ...int) Buffer {
	return p.buffer(name, launch.Intermediate, format, shape)
}

// Constant declares a buffer that kernels can only read. Its values are part of the program, and are saved with it.
func (p *Program) Constant(name string, format Format, values device.Array) Buffer {
	b := p.buffer(name, launch.Constant, format, values.Shape())
	b.values = &values
	spec := b.spec()
	if verify.Buffer(b.program.b.Chip, spec) != nil { // Build reports it
		return b
	}
	if fault := backend.CheckArray(values, spec, spec.Pos); fault != nil {
		b.program.faults, b.values, spec.Role = append(b.program.faults, fault), nil, launch.Input
	}
	return b.change(func(*launch.Buffer) {})
}

func (p *Program) buffer(name string, role launch.Role, format Format, shape []int) Buffer {
	p = p.use()
	return Buffer{program: p, index: p.b.AddBuffer(launch.Buffer{Name: name, Role: role, Format: format, Shape: slices.Clone(shape), Pos: caller()})}
}

// RowMajor makes each page one row, that is one run of the last dimension, instead of a tile.
// Like the other methods that place a buffer, it goes with the declaration:
//
//	table := p.Input("table", dsl.BF16, 1000, 64).RowMajor().InL1()
func (b Buffer) RowMajor() Buffer {
	return b.change(func(spec *launch.Buffer) { spec.RowMajor = true })
}

// InL1 deals the pages round the L1 of cores, row by row, instead of round the DRAM banks.
// The cores are the whole grid, unless one rectangle is given.
func (b Buffer) InL1(cores ...Rect) Buffer {
	return b.change(func(spec *launch.Buffer) { spec.Memory, spec.Cores, spec.Shard = launch.L1, slices.Clone(cores), nil })
}

// Sharded cuts the buffer into blocks of so many rows and columns, and puts each in the L1 of one core.
// Blocks are counted row by row, and so are the cores. All dimensions but the last count as rows, with their padding.
// A shard is whole pages, in row-major order, and has its full size even where the buffer ends inside it.
// If the shards of a row-major buffer are narrower than its rows, each piece of a row is a page.
func (b Buffer) Sharded(cores Rect, rows, cols int) Buffer {
	return b.change(func(spec *launch.Buffer) {
		spec.Memory, spec.Cores, spec.Shard = launch.L1, chip.Set{cores}, []int{rows, cols}
	})
}

// ByColumn counts the cores of a buffer in L1 column by column.
func (b Buffer) ByColumn() Buffer {
	return b.change(func(spec *launch.Buffer) { spec.ByColumn = true })
}

func (b Buffer) change(edit func(*launch.Buffer)) Buffer {
	spec := b.spec()
	switch p := b.program; {
	case p == nil:
	case p.tracing != nil || p.b.Uses(b.index):
		p.faults.Addf(diag.BadDeclaration, caller(), "buffer %q cannot be changed inside a kernel, or once it is in use", spec.Name).
			WithNote(spec.Pos, "declared here").WithFix("place it where it is declared")
	default:
		before := *spec
		edit(spec)
		if spec.RowMajor != before.RowMajor || !slices.Equal(spec.PagedShape(), before.PagedShape()) {
			spec.Data = nil
		}
		if b.values != nil && spec.Data == nil && verify.Buffer(p.b.Chip, spec) == nil {
			spec.Data = paging.Encode(spec, backend.Elements(*b.values, spec.Format))
		}
	}
	return b
}

func (b Buffer) spec() *launch.Buffer {
	if b.program == nil {
		abort("the buffer is a zero value")
		return &launch.Buffer{Shape: []int{0}}
	}
	return &b.program.b.Buffers[b.index]
}

// Shape is the size of each dimension.
func (b Buffer) Shape() []int { return slices.Clone(b.spec().Shape) }

// Format is how the buffer's numbers are stored.
func (b Buffer) Format() Format { return b.spec().Format }

// Tiles is the number of tiles that the buffer has, or would have if it were not row-major.
func (b Buffer) Tiles() int {
	tiled := *b.spec()
	tiled.RowMajor = false
	return tiled.Pages()
}

// Pages is the number of pages: tiles, or the rows of a row-major buffer.
func (b Buffer) Pages() int { return b.spec().Pages() }

// PageSize is the number of bytes in a page. A row is padded to whole 32-bit words.
func (b Buffer) PageSize() int { return b.spec().PageSize() }

// ownsBuffer reports whether the kernel can use a buffer. If the buffer is badly declared, Build says so at that line.
func (k *Kernel) ownsBuffer(buffer Buffer) bool {
	return k.owns("buffer", launchOf{buffer.program, k.launch}) && verify.Buffer(k.b.Program.Chip, buffer.spec()) == nil
}
