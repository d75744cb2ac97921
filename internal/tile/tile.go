// Package tile is the arithmetic of the unpacker, the matrix unit and the packer, bit for bit.
package tile

import "github.com/tilewright/tilewright/chip"

// Tile is a tile in DST or in a source register, in face order. A floating-point
// element is held as float32 bits, of which a narrower register sets only the top ones.
type Tile [chip.TileElements]uint32

// Page is a tile as it is stored in L1.
type Page struct {
	Format chip.Format
	Bytes  []byte
}

// Mode is how a compute kernel has the engine set up.
type Mode struct {
	Arch     chip.Chip
	Fidelity chip.Fidelity
	WideDST  bool
}

// Engine does tile arithmetic in one mode at a time. It holds scratch space, so each goroutine needs its own.
type Engine struct {
	Mode
	srcA, srcB Tile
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

func exponentOf(x uint32) int32 { return int32(x >> fractionBits & 0xff) }

// flushed makes a denormal number, or a zero of either sign, plus zero.
func flushed(x uint32) uint32 {
	if exponentOf(x) == 0 {
		return 0
	}
	return x
}
