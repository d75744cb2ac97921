package main

func init() {
	family("convert", func(a *asm) {
		a.function("Cut", "func(tile *[1024]uint32, mask, least, limit, zeroMask uint32)",
			"masks each number, with its magnitude held to limit. One whose magnitude is under least keeps only zeroMask.", func() {
				tile := a.pointer("tile")
				mask, least, limit, zeroMask := a.spread("mask"), a.spread("least"), a.spread("limit"), a.spread("zeroMask")
				a.repeat(times(128), func() {
					x := a.load(tile)
					magnitude := a.and(x, a.dwords(0x7fffffff))
					held := a.or(a.xor(x, magnitude), a.do(a.VPMINUD, magnitude, limit))
					a.store(tile, a.and(held, a.choose(a.do(a.VPSUBD, magnitude, least), zeroMask, mask)))
				}, stride{tile, 32})
			})
	})
}
