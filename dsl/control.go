package dsl

import (
	"iter"

	"github.com/tilewright/tilewright/builder"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/ir"
)

// Range is a loop on the device from 0 up to n. Its Go body runs once:
//
//	for i := range kernel.Range(n) { ... }
//
// The body cannot break or return, nor assign to a Go variable from outside it: use a [Var].
func (k *Kernel) Range(n Integer) iter.Seq[Int] { return k.RangeBy(0, n, 1) }

// RangeBy is a loop like Range's that counts from one number up to another, by a positive step.
func (k *Kernel) RangeBy(from, to, step Integer) iter.Seq[Int] {
	return k.loop(func(k *Kernel, body func(*ir.Value)) { k.b.For(k.integer(from), k.integer(to), k.integer(step), body) })
}

// Each is a loop like Range's over the items of a split that fall to this core.
func (k *Kernel) Each(split Split) iter.Seq[Int] {
	return k.loop(split.build)
}

func (s Split) build(k *Kernel, body func(*ir.Value)) {
	k.owns("split", s.launchOf)
	k.b.Each(s.items, s.among, body)
}

// eachTile is Each for this package's own kernels, whose source need not be read.
func (k *Kernel) eachTile(split Split, body func(Int)) {
	split.build(k, func(counter *ir.Value) { k.scoped(func() { body(Int{k.wrap(counter)}) }) })
}

func (k *Kernel) loop(build func(k *Kernel, body func(*ir.Value))) iter.Seq[Int] {
	return loopOver(k, func(counter traced) Int { return Int{counter} }, build)
}

// Inlined, the iterator would be named after the user's function, and be taken for their line.
//
//go:noinline
func loopOver[Counter any](k *Kernel, counterOf func(traced) Counter, build func(k *Kernel, body func(*ir.Value))) iter.Seq[Counter] {
	return func(yield func(Counter) bool) {
		k := k.use()
		pos := k.b.Pos
		build(k, func(counter *ir.Value) {
			sound := k.checkBody(yield)
			ended := false
			k.scoped(func() { ended = yield(counterOf(k.wrap(counter))) })
			if !ended && sound {
				k.program.faults.Addf(diag.EarlyExit, pos, "the body of this traced loop was left early, by break, return or goto").
					WithFix("put the rest of the body in kernel.If, or use kernel.While")
			}
		})
	}
}

// While is a loop on the device that runs body as long as test gives true. Each Go function runs once.
func (k *Kernel) While(test func() Cond, body func()) {
	k = k.use()
	if test == nil {
		k.fail(diag.BadOperand, "the loop's test is nil")
		return
	}
	k.checkBody(test)
	k.b.While(func() (condition *ir.Value) {
		k.scoped(func() { condition = k.unwrap(test().traced) })
		return condition
	}, k.checked(body))
}

// If runs then on the device where the condition holds. The Go function always runs, once.
func (k *Kernel) If(condition Cond, then func()) {
	k = k.use()
	k.b.If(k.unwrap(condition.traced), k.checked(then), nil)
}

// IfElse runs one of two branches on the device. Both Go functions run, once.
func (k *Kernel) IfElse(condition Cond, then, otherwise func()) {
	k = k.use()
	k.b.If(k.unwrap(condition.traced), k.checked(then), k.checked(otherwise))
}

func (k *Kernel) checked(body func()) func() {
	if body == nil {
		k.fail(diag.BadOperand, "the body is nil")
		return nil
	}
	k.checkBody(body)
	return func() { k.scoped(body) }
}

// Var is an integer variable on the device. It lasts until the end of the loop body or branch that declared it.
type Var struct {
	traced
	variable *builder.Var
}

// Var declares a variable.
func (k *Kernel) Var(initial Integer) Var {
	k = k.use()
	value := k.integer(initial)
	return Var{k.wrap(value), k.b.NewVar("var", value)}
}

// Get is the variable's value at this point.
func (v Var) Get() Int {
	k := v.k.use()
	if value := k.unwrap(v.traced); value != v.value {
		return Int{k.wrap(value)}
	}
	return Int{k.wrap(v.variable.Value)}
}

// Set assigns to the variable.
func (v Var) Set(value Integer) {
	if k := v.k.use(); k.unwrap(v.traced) == v.value {
		v.variable.Value = k.integer(value)
	}
}
