package vector

// CopyPage is copy for one of many pages that do not overlap. The next is then in the cache by the time a kernel asks for it.
func CopyPage(to, from []byte) {
	const line, longest = 64, 16 << 10 // beyond that, the processor has time to see what is coming
	size := min(len(to), len(from))
	if !Enabled || size == 0 || size%line != 0 || size > longest {
		copy(to, from)
		return
	}
	CopyLines(to, from, size/line)
}
