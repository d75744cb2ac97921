//go:build !(mips || mips64 || ppc64 || s390x)

package tile

import "unsafe"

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
