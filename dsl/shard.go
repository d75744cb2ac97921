package dsl

import (
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/ir"
)

// Shard is the address of the core's own shard of a buffer. Other cores have theirs at the same address.
func (k *Kernel) Shard(buffer Buffer) Addr {
	k = k.use()
	if !k.ownsShards(buffer) {
		return Addr{k.wrap(k.b.Const(0))}
	}
	return Addr{k.wrap(k.b.BufferAddress(buffer.index))}
}

// ShardAddr is the address of a shard of a buffer. A transfer may take in any number of its pages.
func (n *NoC) ShardAddr(buffer Buffer, shard Integer) NoCAddr {
	k := n.use()
	if !k.ownsShards(buffer) {
		return k.nocAddr(k.b.Here(k.b.Const(0)))
	}
	bank := k.integer(shard)
	address := k.b.TensorAccessorGetShardNoCAddr(k.b.Accessor(buffer.index), bank, k.b.Const(0))
	return k.nocAddr(k.b.InBank(buffer.spec().Banks(k.b.Program.Chip), bank, address))
}

func (k *Kernel) ownsShards(buffer Buffer) bool {
	if !k.ownsBuffer(buffer) {
		return false
	}
	if buffer.spec().Shard == nil {
		k.fail(diag.BadOperand, "buffer %q is not sharded", buffer.spec().Name)
	}
	return buffer.spec().Shard != nil
}

// HasPage holds if a page of a buffer is in the core's own L1.
func (n *NoC) HasPage(buffer Buffer, page Integer) Cond {
	k := n.use()
	if !k.ownsBuffer(buffer) {
		return Cond{k.wrap(k.b.TypedConst(0, ir.I1))}
	}
	return Cond{k.wrap(k.b.TensorAccessorIsLocalPage(k.b.Accessor(buffer.index), k.integer(page)))}
}

// HasShard holds if a shard of a buffer is the core's own.
func (n *NoC) HasShard(buffer Buffer, shard Integer) Cond {
	k := n.use()
	if !k.ownsShards(buffer) {
		return Cond{k.wrap(k.b.TypedConst(0, ir.I1))}
	}
	return Cond{k.wrap(k.b.TensorAccessorIsLocalShard(k.b.Accessor(buffer.index), k.integer(shard)))}
}

// HasAddr holds if an address in a buffer is in the core's own L1.
func (n *NoC) HasAddr(buffer Buffer, addr NoCAddr) Cond {
	return n.isLocal(buffer, addr, n.use().b.TensorAccessorIsLocalAddr)
}

// HasBank holds if the bank that an address in a buffer lies in is the core's own L1. That is so just when HasAddr holds.
func (n *NoC) HasBank(buffer Buffer, addr NoCAddr) Cond {
	return n.isLocal(buffer, addr, n.use().b.TensorAccessorIsLocalBank)
}

func (n *NoC) isLocal(buffer Buffer, addr NoCAddr, ask func(accessor, x, y *ir.Value) *ir.Value) Cond {
	k := n.use()
	remote := k.remote(addr)
	if !k.ownsBuffer(buffer) || remote.X == nil {
		return Cond{k.wrap(k.b.TypedConst(0, ir.I1))}
	}
	return Cond{k.wrap(ask(k.b.Accessor(buffer.index), remote.X, remote.Y))}
}

// PagePlace is the bank that a page is in, and its slot there. It is for [Kernel.Println].
type PagePlace struct{ traced }

// Locate finds a page of a buffer.
func (n *NoC) Locate(buffer Buffer, page Integer) PagePlace {
	k := n.use()
	if !k.ownsBuffer(buffer) {
		return PagePlace{k.wrap(k.b.Const(0))}
	}
	return PagePlace{k.wrap(k.b.TensorAccessorGetBankAndOffset(k.b.Accessor(buffer.index), k.integer(page)))}
}
