package main

import "fmt"

// Tilizing: moving a 32x32 window of a row-major array to and from face order.
func init() {
	family("faces", func(a *asm) {
		const signature = "func(faces, host []byte, stride int)"
		for _, size := range []int{1, 2, 4} {
			a.function(fmt.Sprint("Gather", size), signature, fmt.Sprintf("copies a window of %d-byte elements into face order.", size), func() {
				a.eachRun(size, func(inFace, onHost Mem, via Op) { a.VMOVDQU(onHost, via); a.VMOVDQU(via, inFace) })
			})
			a.function(fmt.Sprint("Scatter", size), signature, fmt.Sprintf("is the inverse of Gather%d.", size), func() {
				a.eachRun(size, func(inFace, onHost Mem, via Op) { a.VMOVDQU(inFace, via); a.VMOVDQU(via, onHost) })
			})
		}
	})
}

func (a *asm) eachRun(size int, move func(inFace, onHost Mem, via Op)) {
	const lookAhead = 2 // tiles; the processor does not follow 32 rows by itself
	faces, host, rowBytes := a.pointer("faces"), a.pointer("host"), a.integer("stride")
	run, face := 16*size, 256*size
	a.repeat(times(2), func() {
		a.repeat(times(16), func() {
			for at := 0; at < 2*run; at += min(run, 32) {
				via := a.YMM()
				if run < 32 {
					via = a.XMM()
				}
				move(faces.Offset(at/run*face+at%run), host.Offset(at), via)
				if at%64 == 0 {
					a.PREFETCHT1(host.Offset(at + lookAhead*128))
				}
			}
			a.ADDQ(rowBytes, host.Base)
		}, stride{faces, run})
	}, stride{faces, face})
}
