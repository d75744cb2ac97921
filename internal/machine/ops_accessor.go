package machine

import (
	"slices"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// An accessor is its buffer's address. A page mapping is that too, with the page's number for bits.
func init() {
	define(table{
		ttkernel.TensorAccessorArgs:            nothing,
		ttkernel.TensorAccessor:                compileAccessor,
		ttkernel.NoCAsyncReadTile:              movesPage(Read),
		ttkernel.NoCAsyncWriteTile:             movesPage(Write),
		ttkernel.TensorAccessorGetNoCAddr:      asksBuffer(pageAddress),
		ttkernel.TensorAccessorGetShardNoCAddr: asksBuffer(shardAddress),
		ttkernel.TensorAccessorGetBankAndOffset: asksBuffer(func(t *Thread, in *instr, buffer *Region) word {
			page := t.word(in, 1)
			page.origin = int32(buffer.ID)
			return page
		}),
		ttkernel.TensorAccessorIsLocalPage: asksBuffer(func(t *Thread, in *instr, buffer *Region) word {
			bank, _ := buffer.banks.Locate(int(uint32(t.int(in, 1))))
			return truth(t.holds(buffer, bank))
		}),
		ttkernel.TensorAccessorIsLocalShard: asksBuffer(func(t *Thread, in *instr, buffer *Region) word {
			return truth(t.holds(buffer, t.int(in, 1)))
		}),
		ttkernel.TensorAccessorIsLocalAddr: gives(isHere),
		ttkernel.TensorAccessorIsLocalBank: gives(isHere),
	})
}

func truth(holds bool) word {
	if holds {
		return word{bits: 1}
	}
	return word{}
}

// compileAccessor checks that the C++, which goes by the op alone, will find the pages where the buffer has them.
func compileAccessor(c *compiler, op *ir.Op) {
	banks := op.IntsAttr(ttkernel.BanksAttr)
	gives(func(t *Thread, in *instr) word {
		address := t.word(in, 1)
		switch buffer, ok := t.regionOf(address, 1); {
		case !ok:
		case buffer.Buffer == nil || int(address.bits) != buffer.Base:
			t.fail(diag.BadAddress, "an accessor must be made from the address of a buffer")
		case t.int(in, 2) != buffer.pageSize:
			t.fail(diag.BadOperand, "the accessor is for pages of %d bytes, but those of %s have %d", t.int(in, 2), buffer.Name, buffer.pageSize)
		case !slices.Equal(banks, buffer.banks.Parameters()):
			t.fail(diag.BadOperand, "the accessor's %s are %v, but those of %s are %v", ttkernel.BanksAttr, banks, buffer.Name, buffer.banks.Parameters())
		}
		return address
	})(c, op)
}

func (t *Thread) accessed(in *instr, operand int) *Region {
	return t.machine.launch.Regions[t.word(in, operand).origin]
}

func asksBuffer(answer func(t *Thread, in *instr, buffer *Region) word) meaning {
	return gives(func(t *Thread, in *instr) word { return answer(t, in, t.accessed(in, 0)) })
}

func movesPage(kind TransferKind) meaning {
	return does(func(t *Thread, in *instr) bool {
		buffer := t.accessed(in, 1)
		far, farOK := t.pageSpan(buffer, t.int(in, 0), 0, buffer.pageSize)
		near, nearOK := t.l1Span(t.Core, t.word(in, 2), buffer.pageSize)
		return farOK && nearOK && t.issueBetween(kind, t.noc(in), near, far)
	})
}

func pageAddress(t *Thread, in *instr, buffer *Region) word {
	page := t.int(in, 1)
	if _, ok := t.pageSpan(buffer, page, 0, 1); !ok {
		return word{}
	}
	bank, slot := buffer.banks.Locate(page)
	address := buffer.address(slot*buffer.banks.Stride + t.int(in, 2))
	if !buffer.banks.InL1 {
		return address.at(bankNode(bank))
	}
	core := t.machine.plan.Chip.Translate(buffer.banks.Core(bank))
	return address.at(coreNode(core.X, core.Y))
}

func shardAddress(t *Thread, in *instr, buffer *Region) word {
	switch shard := t.int(in, 1); {
	case !buffer.banks.Sharded():
		t.fail(diag.BadOperand, "%s is not sharded", buffer.Name)
	case shard < 0 || shard >= buffer.banks.Count:
		t.fail(diag.OutOfBounds, "shard %d is outside %s, which has %d", shard, buffer.Name, buffer.banks.Count)
	}
	return buffer.address(t.int(in, 2))
}

func (t *Thread) holds(buffer *Region, bank int) bool {
	own, held := buffer.banks.On(t.Core.Core)
	return buffer.banks.InL1 && held && own == bank
}

func isHere(t *Thread, in *instr) word {
	here := t.here()
	return truth(t.int(in, 1) == here.X && t.int(in, 2) == here.Y)
}
