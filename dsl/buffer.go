package dsl

import (
	"slices"

	"github.com/tilewright/tilewright/dialects/launch"
)

// Buffer is an array in DRAM, stored as 32x32 tiles that are dealt round the banks.
// The last two dimensions are padded to whole tiles, and tiles are numbered in row-major order.
type Buffer struct {
	program *Program
	index   int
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

func (p *Program) buffer(name string, role launch.Role, format Format, shape []int) Buffer {
	p = p.use()
	return Buffer{p, p.b.AddBuffer(launch.Buffer{Name: name, Role: role, Format: format, Shape: slices.Clone(shape), Pos: caller()})}
}

// Tiles is the number of tiles in the buffer.
func (b Buffer) Tiles() int {
	if b.program == nil {
		abort("the buffer is a zero value")
		return 0
	}
	return b.program.b.Buffers[b.index].Pages()
}
