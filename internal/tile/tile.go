// Package tile is the arithmetic of the unpacker, the matrix unit and the packer, bit for bit.
//
// Each operation is written in plain Go, which is its definition, and handed to package vector where the processor allows.
package tile

import "github.com/tilewright/tilewright/chip"

// Tile is a tile in DST or in a source register, in face order.
//
// A floating-point element is held as the float32 bits of its value, whatever the register's own
// layout. An integer is held as it is in L1, extended with zeros.
type Tile [chip.TileElements]uint32

// Page is a tile as it is stored in L1.
type Page struct {
	Format chip.Format
	Bytes  []byte
	Exact  bool // it is f32, and unpacks straight into DST with all its bits
}

// Mode is how a compute kernel has the engine set up.
type Mode struct {
	Arch     chip.Chip
	Fidelity chip.Fidelity
	WideDST  bool
	Half     bool // the source registers, and a DST that is not wide, hold f16
}

// Engine does tile arithmetic in one mode at a time. It holds scratch space, so each goroutine needs its own.
type Engine struct {
	srcA, srcB Tile
	matmul     matmulScratch
	Mode
}

// Index is the place of a row and a column in face order.
func Index(row, col int) int {
	const side = chip.FaceSide
	return (row/side*2+col/side)*side*side + row%side*side + col%side
}

// The fields of a float32.
const (
	signBit      = 1 << 31
	fractionBits = 23
	hiddenBit    = 1 << fractionBits
	infinity     = 0xff << fractionBits
	exponentBias = 127

	bf16Mask = 0xffff0000
	tf32Mask = 0xffffe000
)

// The chip's f16 has no infinity: its last exponent is like any other.
const (
	halfRebias = exponentBias - 15 // from its exponent field to a float32's
	halfMax    = (halfRebias<<10 + 0x7fff) << 13
)

func exponentOf(x uint32) int32 { return int32(x >> fractionBits & 0xff) }

// flushed makes a denormal number, or a zero of either sign, plus zero.
func flushed(x uint32) uint32 {
	if exponentOf(x) == 0 {
		return 0
	}
	return x
}

// limited cuts a magnitude down to a limit.
func limited(x, limit uint32) uint32 { return x&signBit | min(x&^signBit, limit) }

func dropNaN(x uint32) uint32 { return limited(x, infinity) }

// precision is what a register can hold.
type precision struct {
	mask      uint32 // its bits
	underflow int32  // the largest exponent that stands for zero
	limit     uint32 // the magnitude that an overflow gives
}

var (
	singlePrecision = precision{^uint32(0), 0, infinity}
	tf32Precision   = precision{tf32Mask, 0, infinity}
	bf16Precision   = precision{bf16Mask, 0, infinity}
	halfPrecision   = precision{tf32Mask, halfRebias, halfMax}
)

func (m Mode) dstPrecision() precision {
	if m.WideDST {
		return singlePrecision
	}
	return m.srcPrecision()
}

func (m Mode) srcPrecision() precision {
	switch {
	case m.Half:
		return halfPrecision
	case m.WideDST:
		return tf32Precision
	}
	return bf16Precision
}
