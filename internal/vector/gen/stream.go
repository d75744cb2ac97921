package main

func init() {
	family("stream", func(a *asm) {
		a.function("CopyLines", "func(to, from []byte, lines int)", "copies one or more runs of 64 bytes, and starts to fetch as many that follow each side.", func() {
			to, from, lines, size := a.pointer("to"), a.pointer("from"), a.integer("lines"), a.integer("lines")
			a.SHLQ(imm(6), size)
			a.repeat(lines, func() {
				a.store(to, a.load(from))
				a.store(to.Offset(32), a.load(from.Offset(32)))
				a.PREFETCHT1(from.Idx(size, 1))
				a.PREFETCHT1(to.Idx(size, 1))
			}, stride{to, 64}, stride{from, 64})
		})
	})
}
