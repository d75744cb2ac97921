package builder

import (
	"fmt"

	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// BufferAddress is where a buffer starts in each of its banks. On a core that holds a shard, it is that shard's address.
func (k *Kernel) BufferAddress(buffer int) *ir.Value {
	k.Program.used[buffer] = true
	return k.CommonArg(k.Program.Buffers[buffer].Name+"_addr", launch.BufferAddress, buffer)
}

// Accessor finds the pages of a buffer, for the ops that take one.
func (k *Kernel) Accessor(buffer int) *ir.Value {
	spec := &k.Program.Buffers[buffer]
	return k.once(fmt.Sprint("accessor", buffer), spec.Name, func() *ir.Value {
		args := k.TensorAccessorArgs(k.Const(0), k.Const(0), nil)
		accessor := k.TensorAccessor(args, k.BufferAddress(buffer), k.Const(spec.PageSize()))
		if banks := spec.Banks(k.Program.Chip); banks.InL1 {
			accessor.Op.Attrs.Set(ttkernel.BanksAttr, ir.DenseArray{Type: ir.I32, Values: banks.Parameters()})
		}
		return accessor
	})
}

// ReadPage starts reading a whole page of a buffer.
func (k *Kernel) ReadPage(buffer int, page, to *ir.Value) {
	k.NoCAsyncReadTile(page, k.Accessor(buffer), to)
}

// WritePage starts writing a whole page of a buffer.
func (k *Kernel) WritePage(from *ir.Value, buffer int, page *ir.Value) {
	k.NoCAsyncWriteTile(page, k.Accessor(buffer), from)
}

// Page is the start of a page of a buffer.
func (k *Kernel) Page(buffer int, page *ir.Value) Remote {
	start := k.PageIn(k.Program.Buffers[buffer].Banks(k.Program.Chip), k.BufferAddress(buffer), page)
	start.whole = func() *ir.Value { return k.TensorAccessorGetNoCAddr(k.Accessor(buffer), page, k.Const(0)) }
	return start
}

// PageIn is the start of a page of the buffer that starts at base in these banks.
func (b *Builder) PageIn(banks launch.Banks, base, page *ir.Value) Remote {
	bank, slot := b.locate(banks, page)
	return b.InBank(banks, bank, b.Add(base, b.Mul(slot, b.Const(banks.Stride))))
}

// locate computes [launch.Banks.Locate] on the device.
func (b *Builder) locate(banks launch.Banks, page *ir.Value) (bank, slot *ir.Value) {
	switch {
	case !banks.Sharded():
		slot, bank = b.divMod(page, banks.Count)
	case banks.ShardCols == banks.Cols:
		bank, slot = b.divMod(page, banks.Slots)
	default:
		row, col := b.divMod(page, banks.Cols)
		down, rowInShard := b.divMod(row, banks.ShardRows)
		across, colInShard := b.divMod(col, banks.ShardCols)
		bank = b.Add(b.Mul(down, b.Const(banks.ShardsAcross())), across)
		slot = b.Add(b.Mul(rowInShard, b.Const(banks.ShardCols)), colInShard)
	}
	return bank, slot
}

// InBank is an address in one of a buffer's banks.
func (b *Builder) InBank(banks launch.Banks, bank, address *ir.Value) Remote {
	if !banks.InL1 {
		return Remote{Bank: bank, Address: address}
	}
	var x, y *ir.Value
	if banks.ByColumn {
		x, y = b.divMod(bank, banks.Cores.Height())
	} else {
		y, x = b.divMod(bank, banks.Cores.Width())
	}
	return b.OnCore(b.Add(x, b.Const(banks.Cores.First.X)), b.Add(y, b.Const(banks.Cores.First.Y)), address)
}

func (b *Builder) divMod(n *ir.Value, by int) (quotient, remainder *ir.Value) {
	if by == 1 {
		return n, b.Const(0)
	}
	return b.Div(n, b.Const(by)), b.Mod(n, b.Const(by))
}
