package dsl

import (
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// heldBlock is some pages of a CB that go back to it when their scope ends.
type heldBlock struct {
	cb, pages *ir.Value
	release   *ir.OpDef
	pos       diag.Pos
}

// Produce reserves so many pages now, and pushes them where the scope ends.
// A scope is a kernel, the body of a traced loop or branch, or a [Kernel.Scope].
func (cb CB) Produce(pages Integer) CB {
	return cb.hold(ttkernel.CBReserveBack, ttkernel.CBPushBack, pages)
}

// Consume waits for so many pages now, and pops them where the scope ends. See [CB.Produce].
func (cb CB) Consume(pages Integer) CB {
	return cb.hold(ttkernel.CBWaitFront, ttkernel.CBPopFront, pages)
}

func (cb CB) hold(take, release *ir.OpDef, pages Integer) CB {
	k := cb.k.use()
	block := heldBlock{k.cb(cb), k.integer(pages), release, k.b.Pos}
	for _, other := range k.held {
		if other.cb == block.cb && other.release == release && cb.spec.Cores != nil {
			k.program.faults.Addf(diag.BadCount, block.pos, "a block of CB %d is still held, so this would be the same pages again", cb.spec.Index).
				WithNote(other.pos, "held from here until its scope ends").
				WithFix("give each block a scope of its own, with kernel.Scope or kernel.Range")
			return cb
		}
	}
	k.b.Op(take, []*ir.Value{block.cb, block.pages})
	k.held = append(k.held, block)
	return cb
}

// Scope runs body, and then pushes and pops what it produced and consumed. It is no loop or branch on the device.
func (k *Kernel) Scope(body func()) {
	if k = k.use(); body == nil {
		k.fail(diag.BadOperand, "the body is nil")
		return
	}
	k.scoped(body)
}

func (k *Kernel) scoped(body func()) {
	outer := len(k.held)
	body()
	for _, block := range k.held[outer:] {
		k.b.Pos = block.pos
		k.b.Op(block.release, []*ir.Value{block.cb, block.pages})
	}
	k.held = k.held[:outer]
}
