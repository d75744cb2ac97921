package paging

import "golang.org/x/sys/unix"

// preferHugePages spares a page fault for every 4 KiB. It is only advice, so a refusal does not matter.
func preferHugePages(memory []byte) { _ = unix.Madvise(memory, unix.MADV_HUGEPAGE) }
