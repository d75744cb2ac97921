package launch

import (
	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
)

// Banks says where a buffer's pages are. A bank is a part of DRAM or the L1 of one core,
// and the buffer starts at the same address in each.
type Banks struct {
	Count  int // banks that pages are dealt to
	Slots  int // pages that each has room for
	Stride int // bytes from one slot to the next

	// In L1, the banks are the first Count of these cores, row by row or ByColumn.
	InL1     bool
	Cores    chip.Rect
	ByColumn bool

	// A sharded buffer is a matrix of pages, Cols wide, cut into blocks. Each block fills a bank.
	Cols, ShardRows, ShardCols int
}

// Banks places a buffer that has been verified.
func (b *Buffer) Banks(c chip.Chip) Banks {
	if b.Memory != L1 {
		count := c.Facts().DRAMBanks
		return Banks{Count: count, Slots: ceilDiv(b.Pages(), count), Stride: chip.AlignUp(b.PageSize(), c.Facts().DRAMAlign)}
	}
	banks := Banks{Stride: chip.AlignUp(b.PageSize(), chip.L1Align), InL1: true, Cores: c.Grid(), ByColumn: b.ByColumn}
	if len(b.Cores) > 0 {
		banks.Cores = b.Cores[0]
	}
	if b.Shard == nil {
		banks.Count = min(banks.Cores.Count(), b.Pages())
		banks.Slots = ceilDiv(b.Pages(), banks.Count)
		return banks
	}
	var rows int
	rows, banks.Cols = b.PageMatrix()
	banks.ShardRows, banks.ShardCols = b.Shard[0], 1
	if !b.RowMajor {
		banks.ShardRows, banks.ShardCols = b.Shard[0]/chip.TileSide, b.Shard[1]/chip.TileSide
	}
	banks.Count, banks.Slots = ceilDiv(rows, banks.ShardRows)*banks.ShardsAcross(), banks.ShardRows*banks.ShardCols
	return banks
}

// BankSize is the bytes that the buffer takes in each of its banks.
func (b *Buffer) BankSize(c chip.Chip) int { return b.Banks(c).Size() }

// Size is the bytes in each bank.
func (b Banks) Size() int { return b.Slots * b.Stride }

// Sharded reports whether each bank holds a block of pages, rather than taking its turn page by page.
func (b Banks) Sharded() bool { return b.Cols != 0 }

// ShardsAcross is the number of shards that lie side by side.
func (b Banks) ShardsAcross() int { return ceilDiv(b.Cols, b.ShardCols) }

// Locate finds a page.
func (b Banks) Locate(page int) (bank, slot int) {
	if !b.Sharded() {
		return page % b.Count, page / b.Count
	}
	row, col := page/b.Cols, page%b.Cols
	return row/b.ShardRows*b.ShardsAcross() + col/b.ShardCols, row%b.ShardRows*b.ShardCols + col%b.ShardCols
}

// Page is the inverse of Locate. For a slot that holds no page, it gives -1 or a number past the last page.
func (b Banks) Page(bank, slot int) int {
	if !b.Sharded() {
		return slot*b.Count + bank
	}
	row, col := bank/b.ShardsAcross()*b.ShardRows+slot/b.ShardCols, bank%b.ShardsAcross()*b.ShardCols+slot%b.ShardCols
	if col >= b.Cols {
		return -1
	}
	return row*b.Cols + col
}

// Offset is where a page of a buffer in L1 starts, with the banks end to end.
func (b Banks) Offset(page int) int {
	bank, slot := b.Locate(page)
	return (bank*b.Slots + slot) * b.Stride
}

// Core is the core whose L1 is this bank.
func (b Banks) Core(bank int) chip.Core {
	x, y := bank%b.Cores.Width(), bank/b.Cores.Width()
	if b.ByColumn {
		x, y = bank/b.Cores.Height(), bank%b.Cores.Height()
	}
	return chip.Core{X: b.Cores.First.X + x, Y: b.Cores.First.Y + y}
}

// On is the inverse of Core. It reports whether the core is one of the banks.
func (b Banks) On(core chip.Core) (bank int, ok bool) {
	x, y := core.X-b.Cores.First.X, core.Y-b.Cores.First.Y
	if bank = y*b.Cores.Width() + x; b.ByColumn {
		bank = x*b.Cores.Height() + y
	}
	return bank, b.Cores.Contains(core) && bank < b.Count
}

// Set is the cores that are banks.
func (b Banks) Set() chip.Set {
	var cores []chip.Core
	for _, core := range (chip.Set{b.Cores}).Cores() {
		if _, ok := b.On(core); ok {
			cores = append(cores, core)
		}
	}
	return chip.Gather(cores)
}

// Parameters are the numbers of ttkernel.BanksAttr, or nil for banks in DRAM.
func (b Banks) Parameters() []int {
	if !b.InL1 {
		return nil
	}
	return []int{
		b.Count, b.Stride, b.Cores.First.X, b.Cores.First.Y, b.Cores.Width(), b.Cores.Height(), lo.Ternary(b.ByColumn, 1, 0),
		b.Cols, b.ShardRows, b.ShardCols,
	}
}

// StoredSize is the length of what Store returns.
func (b *Buffer) StoredSize(c chip.Chip) int {
	if b.Memory != L1 {
		return b.Size()
	}
	banks := b.Banks(c)
	return banks.Count * banks.Size()
}

// Store turns a buffer's pages, end to end, into what back ends take. For DRAM that is the pages themselves.
// For L1 it is bank after bank, with zeros where there is no page.
func (b *Buffer) Store(c chip.Chip, pages []byte) []byte {
	if b.Memory != L1 || pages == nil {
		return pages
	}
	stored := make([]byte, b.StoredSize(c))
	b.pairPages(c, pages, stored, func(page, slot []byte) { copy(slot, page) })
	return stored
}

// Load is the inverse of Store.
func (b *Buffer) Load(c chip.Chip, stored []byte) []byte {
	if b.Memory != L1 {
		return stored
	}
	pages := make([]byte, b.Size())
	b.pairPages(c, pages, stored, func(page, slot []byte) { copy(page, slot) })
	return pages
}

func (b *Buffer) pairPages(c chip.Chip, pages, stored []byte, visit func(page, slot []byte)) {
	banks, size := b.Banks(c), b.PageSize()
	for page := range b.Pages() {
		visit(pages[page*size:][:size], stored[banks.Offset(page):][:size])
	}
}

func ceilDiv(n, by int) int { return (n + by - 1) / by }
