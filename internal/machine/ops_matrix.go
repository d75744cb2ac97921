package machine

import (
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

func init() {
	define(table{
		ttkernel.CopyTile:               onTiles(func(o operands) { o.Copy(o.dst[0], o.in[0]) }),
		ttkernel.AddTiles:               onTiles(func(o operands) { o.Add(o.dst[0], o.in[0], o.in[1]) }),
		ttkernel.SubTiles:               onTiles(func(o operands) { o.Sub(o.dst[0], o.in[0], o.in[1]) }),
		ttkernel.MulTiles:               onTiles(func(o operands) { o.Mul(o.dst[0], o.in[0], o.in[1]) }),
		ttkernel.MatmulTiles:            onTiles(func(o operands) { o.Matmul(o.dst[0], o.in[0], o.in[1]) }),
		ttkernel.PackTile:               compilePack,
		ttkernel.PackReconfigDataFormat: nothing,
		ttkernel.ReconfigDataFormatSrcA: nothing,
		ttkernel.ReconfigDataFormatSrcB: nothing,
	})
}

// compilePack ignores the op's index unless it is out of order, as the packer does.
func compilePack(c *compiler, op *ir.Op) {
	outOfOrder := op.BoolAttr("out_of_order")
	c.emit(op, func(t *Thread, in *instr) bool {
		cb, ok := t.cb(in, 1)
		if !ok {
			return false
		}
		if outOfOrder {
			return t.pack(t.int(in, 0), cb, t.int(in, 2))
		}
		cb.packed++
		return t.pack(t.int(in, 0), cb, cb.packed-1)
	})
}

func (t *Thread) pack(slot int, cb *CB, index int) bool {
	dst, slotOK := t.slot(slot, ir.SlotIn)
	page, pageOK := t.backTile(cb, index)
	if dst != nil && pageOK {
		t.Core.engine.Pack(page, dst)
	}
	return slotOK && pageOK
}
