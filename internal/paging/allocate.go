package paging

import (
	"strings"
	"unsafe"
)

// largeBytes is the size from which clearing and paging in memory cost as much as filling it.
const largeBytes = 1 << 20

// allocate gives memory, aligned for any element, that the caller must overwrite in full.
func allocate(size int) []byte {
	if size < largeBytes {
		return make([]byte, size, (size+15)&^15)[:size:size]
	}
	var uncleared strings.Builder // the standard library's one way to memory that is not cleared first
	uncleared.Grow(size)
	uncleared.WriteByte(0)
	memory := unsafe.Slice(unsafe.StringData(uncleared.String()), size)
	preferHugePages(memory)
	return memory
}
