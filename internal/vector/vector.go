// Package vector holds the AVX2 forms of the simulator's inner loops. Each has a definition in plain
// Go beside its caller, which other processors use and which tests hold it to, bit for bit.
//
// The assembly and its declarations are written by the generator in ./gen, a module of its own so that users never download it.
package vector

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

//go:generate go run -C gen . ..

// Enabled reports whether the processor can run this package's functions. GODEBUG=cpu.avx2=off makes it false.
// Every processor with AVX2 and FMA also has F16C.
var Enabled = cpu.X86.HasAVX2 && cpu.X86.HasFMA && runtime.GOARCH == "amd64"
