//go:build !(mips || mips64 || ppc64 || s390x)

package tile

import (
	"unsafe"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/internal/vector"
)

// Number is a Go type that is laid out as the chip lays it out. That takes a little-endian host, so the package builds on no other.
type Number interface {
	uint8 | uint16 | uint32 | int32 | float32
}

// View is the memory of some numbers, as numbers of another type.
func View[To, From Number](numbers []From) []To {
	length := len(numbers) * int(unsafe.Sizeof(From(0))) / int(unsafe.Sizeof(To(0)))
	if length == 0 {
		return nil
	}
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(numbers))), length)
}

func elementsOf[T Number](page Page) []T { return View[T](page.Bytes)[:chip.TileElements] }

// convert fills to with a function of from's elements, of which fast is the form for runs of 16.
func convert[To, From Number](to []To, from []From, fast func(to, from []byte, runs int), each func(From) To) {
	from, done := from[:len(to)], 0
	if runs := len(to) / 16; vector.Enabled && runs > 0 {
		fast(View[byte](to), View[byte](from), runs)
		done = 16 * runs
	}
	for i := done; i < len(to); i++ {
		to[i] = each(from[i])
	}
}
