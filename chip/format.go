package chip

import "fmt"

// A tile is 32x32 elements, stored as four 16x16 faces.
const (
	TileSide     = 32
	FaceSide     = 16
	TileElements = TileSide * TileSide
)

// Format is how numbers are stored.
type Format uint8

// The formats. Bfp8 and Bfp4 are Metalium's Bfp8_b and Bfp4_b: each run of 16 elements shares an exponent.
const (
	BF16 Format = iota + 1
	F32
	F16
	Bfp8
	Bfp4
	Int32
	UInt32
	UInt16
	UInt8
)

var formats = [...]struct {
	name      string
	tileBytes int
}{
	BF16: {"bf16", 2048}, F32: {"f32", 4096}, F16: {"f16", 2048}, Bfp8: {"bfp_bf8", 1088}, Bfp4: {"bfp_bf4", 576},
	Int32: {"si32", 4096}, UInt32: {"u32", 4096}, UInt16: {"u16", 2048}, UInt8: {"u8", 1024},
}

// Valid reports whether f is one of the formats.
func (f Format) Valid() bool { return BF16 <= f && f <= UInt8 }

// IsInteger reports whether the format holds integers.
func (f Format) IsInteger() bool { return f >= Int32 }

// IsBlock reports whether elements share exponents, so that only whole tiles can be stored.
func (f Format) IsBlock() bool { return f == Bfp8 || f == Bfp4 }

// TileBytes is the size of one tile, or 0 if the format is not Valid.
func (f Format) TileBytes() int {
	if !f.Valid() {
		return 0
	}
	return formats[f].tileBytes
}

// ElementBytes is the size of one element of a format that is not IsBlock.
func (f Format) ElementBytes() int { return f.TileBytes() / TileElements }

// String is the format's name in tt-mlir.
func (f Format) String() string {
	if !f.Valid() {
		return fmt.Sprintf("Format(%d)", uint8(f))
	}
	return formats[f].name
}

// FormatNamed is the inverse of String.
func FormatNamed(name string) (Format, bool) {
	for f := BF16; f <= UInt8; f++ {
		if formats[f].name == name {
			return f, true
		}
	}
	return 0, false
}

// TilesFor is the number of tiles that n rows or columns take up.
func TilesFor(n int) int { return (n + TileSide - 1) / TileSide }

// AlignUp rounds n up to a multiple of align.
func AlignUp(n, align int) int { return (n + align - 1) / align * align }
