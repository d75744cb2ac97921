package dsl

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
)

// PerCore is a number that each of the kernel's cores has its own value of. The Go function runs now, once for each core.
// The number is a runtime argument, or a constant if all cores agree. The name is for the C++.
func (k *Kernel) PerCore(name string, value func(x, y int) int) Int {
	k = k.use()
	if value == nil {
		return Int{k.wrap(k.fail(diag.BadOperand, "the function is nil"))}
	}
	fits := true
	return Int{k.wrap(k.b.PerCore(name, func(core chip.Core) int {
		n := value(core.X, core.Y)
		fits = fits && k.fits(n)
		return int(int32(n))
	}))}
}

// CommonArg is a number that all cores get as a runtime argument. Programs that differ only in it share their compiled kernels.
func (k *Kernel) CommonArg(name string, value int) Int {
	k = k.use()
	k.fits(value)
	return Int{k.wrap(k.b.CommonArg(name, launch.Number, int(int32(value))))}
}

// CompileArg is a number that Metalium compiles in as a compile-time argument. Programs that differ only in it share their C++.
func (k *Kernel) CompileArg(name string, value int) Int {
	k = k.use()
	k.fits(value)
	return Int{k.wrap(k.b.CompileArg(name, int(int32(value))))}
}

// fits reports whether a number is a signed or an unsigned 32-bit word, and fails if not.
func (k *Kernel) fits(n int) bool {
	fits := n == int(int32(n)) || n == int(uint32(n))
	if !fits {
		k.fail(diag.BadOperand, "%d does not fit in the device's 32 bits", n)
	}
	return fits
}
