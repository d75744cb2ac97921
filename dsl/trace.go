package dsl

import (
	"math"
	"reflect"
	"runtime"

	"github.com/tilewright/tilewright/builder"
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/ir"
)

const packagePath = "github.com/tilewright/tilewright/dsl"

func caller() diag.Pos { return diag.Caller(packagePath) }

// Kernel records the ops of one kernel. It is good only inside the function that it was passed to.
type Kernel struct {
	launchOf
	b    *builder.Kernel
	held []heldBlock
}

// aborted carries a fault from a handle that knows no kernel to the kernel that is being traced.
type aborted struct{ *diag.Diagnostic }

func (k *Kernel) trace(body func(*Kernel)) {
	k.program.tracing = k
	defer func() {
		k.program.tracing = nil
		switch stop := recover().(type) {
		case nil:
		case aborted:
			k.program.faults = append(k.program.faults, stop.Diagnostic)
		default:
			panic(stop) // the user's own
		}
	}()
	k.scoped(func() { body(k) })
	k.b.Finish()
}

// abort ends the kernel that this goroutine is tracing, with a fault. If there is none, it returns.
func abort(message string) { abortWith(diag.New(diag.BadOperand, caller(), "%s", message)) }

func abortWith(fault *diag.Diagnostic) {
	pcs := make([]uintptr, 1024)
	frames := runtime.CallersFrames(pcs[:runtime.Callers(0, pcs)])
	for more := true; more; {
		var frame runtime.Frame
		if frame, more = frames.Next(); frame.Function == packagePath+".(*Kernel).trace" {
			panic(aborted{fault})
		}
	}
}

// use starts each call that records ops: it notes the user's line. If the kernel cannot
// take ops it reports that, and gives a stand-in, so that no caller has to check.
func (k *Kernel) use() *Kernel {
	pos := caller()
	switch {
	case k == nil || k.b == nil:
		abort("the handle is nil or a zero value")
	case k.program.tracing != k:
		fault := diag.New(diag.ForeignValue, pos, "the handle belongs to a kernel that has ended")
		abortWith(fault)
		k.program.faults = append(k.program.faults, fault)
	default:
		k.b.Pos = pos
		return k
	}
	p := NewProgram("", Wormhole)
	p.tracing = &Kernel{launchOf: launchOf{p, 0}, b: p.b.NewKernel(launch.Kernel{Cores: chip.Set{Core(0, 0)}}, pos)}
	return p.tracing
}

// fail reports a fault of the call being traced. It returns a value to go on with.
func (k *Kernel) fail(rule diag.Rule, format string, args ...any) *ir.Value {
	k.program.faults.Addf(rule, k.b.Pos, format, args...)
	return k.b.Const(0)
}

// traced is a value that the device computes.
type traced struct {
	_     [0]func() // not comparable, so that == on it does not compile
	k     *Kernel
	value *ir.Value
	scope *ir.Block
}

func (k *Kernel) wrap(v *ir.Value) traced { return traced{k: k, value: v, scope: k.b.Block()} }

// unwrap gives the IR of a value, if this kernel can use it here.
func (k *Kernel) unwrap(t traced) *ir.Value {
	switch {
	case t.k == nil:
		return k.fail(diag.BadOperand, "the operand is a zero value, not one that the kernel made")
	case t.k != k:
		return k.fail(diag.ForeignValue, "the operand belongs to another kernel")
	case !k.b.IsOpen(t.scope):
		return k.fail(diag.OutOfScope, "the operand is used outside the loop or branch that made it: carry it out in a kernel.Var")
	}
	return t.value
}

// Integer is an operand that is a Go integer of any type, or an [Int]. Go has no overloading, so this is checked while tracing.
type Integer any

func (k *Kernel) integer(n Integer) *ir.Value {
	if t, ok := n.(Int); ok {
		return k.unwrap(t.traced)
	}
	switch v := reflect.ValueOf(n); {
	case v.CanInt() && math.MinInt32 <= v.Int() && v.Int() <= math.MaxUint32:
		return k.b.Const(int(int32(v.Int())))
	case v.CanUint() && v.Uint() <= math.MaxUint32:
		return k.b.Const(int(int32(v.Uint())))
	case v.CanInt() || v.CanUint():
		return k.fail(diag.BadOperand, "%d does not fit in the device's 32 bits", n)
	}
	if _, ok := n.(Var); ok {
		return k.fail(diag.BadOperand, "the operand is a variable: use its Get method")
	}
	return k.fail(diag.BadOperand, "the operand must be a Go integer or a dsl.Int, not %T", n)
}

// owns reports whether a declaration is of this kernel's launch, and fails if not.
func (k *Kernel) owns(what string, of launchOf) bool {
	switch {
	case of.program == nil:
		k.fail(diag.BadOperand, "the %s is a zero value", what)
	case of.program != k.program:
		k.fail(diag.ForeignValue, "the %s belongs to another program", what)
	case of.launch != k.launch:
		k.fail(diag.ForeignValue, "the %s belongs to another launch", what)
	default:
		return true
	}
	return false
}
