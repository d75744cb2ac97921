package machine

import (
	"fmt"
	"iter"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
)

// Region is one declared piece of memory. Exactly one of Buffer, CB and Semaphore is set, or none for scratch.
type Region struct {
	ID    int
	Name  string
	Pos   diag.Pos
	Base  int // its address: a device may choose another, but one aligned alike
	Size  int // on each core, or all that is stored of a buffer
	Cores chip.Set

	Buffer    *launch.Buffer
	CB        *launch.CB
	Semaphore *launch.Semaphore

	banks           launch.Banks // of a buffer
	pages, pageSize int
	first, last     int     // the launches between which a buffer is there
	over            *Region // the buffer that a CB lies over
}

// Span is a run of bytes in a region: on one core, or in a buffer as [launch.Buffer.Store] arranges it.
type Span struct {
	Region       *Region
	Core         *Core // nil in a buffer, even one in L1
	Offset, Size int
}

const semaphoreSize = 4

// InDRAM reports whether the span is in DRAM rather than in L1.
func (s Span) InDRAM() bool { return s.Core == nil && s.Region != nil && !s.Region.banks.InL1 }

// Home is the core whose L1 holds a span that is not InDRAM.
func (s Span) Home() chip.Core {
	if s.Core != nil {
		return s.Core.Core
	}
	return s.Region.banks.Core(s.Offset / s.Region.banks.Size())
}

// Address is where the span starts in its core or its bank. In DRAM, only its alignment is the device's.
func (s Span) Address() int {
	switch r := s.Region; {
	case s.Core != nil:
		return r.Base + s.Offset
	case r.banks.InL1:
		return r.Base + s.Offset%r.banks.Size()
	default:
		return r.Base + s.Offset/r.pageSize/r.banks.Count*r.banks.Stride + s.Offset%r.pageSize
	}
}

// Storage is the span itself, unless it is in a CB that lies over a shard: then it is the same bytes of the buffer.
func (s Span) Storage() Span {
	if s.Region == nil || s.Region.over == nil {
		return s
	}
	return s.Region.over.onCore(s.Core.Core, s.Offset, s.Size)
}

// On is the span at the same L1 address on another core, which has the region too.
func (s Span) On(core *Core) Span {
	if s.Core == nil {
		return s.Region.onCore(core.Core, s.Offset%s.Region.banks.Size(), s.Size)
	}
	s.Core = core
	return s
}

func (r *Region) onCore(core chip.Core, offset, size int) Span {
	bank, _ := r.banks.On(core)
	return Span{Region: r, Offset: bank*r.banks.Size() + offset, Size: size}
}

// Page is one of a buffer's pages.
func (r *Region) Page(page int) Span {
	if !r.banks.InL1 {
		return Span{Region: r, Offset: page * r.pageSize, Size: r.pageSize}
	}
	return Span{Region: r, Offset: r.banks.Offset(page), Size: r.pageSize}
}

// Pages are the numbers of the pages that a span in a buffer touches. Only in a shard can there be more than one, or none.
func (s Span) Pages() iter.Seq[int] {
	return func(yield func(int) bool) {
		r := s.Region
		if !r.banks.InL1 {
			yield(s.Offset / r.pageSize)
			return
		}
		for slot := s.Offset / r.banks.Stride; slot*r.banks.Stride < s.Offset+s.Size; slot++ {
			if page := r.banks.Page(slot/r.banks.Slots, slot%r.banks.Slots); 0 <= page && page < r.pages && !yield(page) {
				return
			}
		}
	}
}

// placement is the part of memory that all launches share.
type placement struct {
	*launch.Layout
	regions []*Region
}

func bufferRegions(plan *launch.Plan) placement {
	p := placement{plan.Layout(), []*Region{nil}}
	for i, block := range p.Buffers {
		b, region := &plan.Buffers[i], regionOf(block)
		if block.Unused && b.Role == launch.Intermediate {
			region.first = -1
		}
		region.ID, region.Size, region.Buffer = i+1, b.StoredSize(plan.Chip), b
		region.banks, region.pages, region.pageSize = b.Banks(plan.Chip), b.Pages(), b.PageSize()
		p.regions = append(p.regions, region)
	}
	return p
}

func regionOf(block launch.Block) *Region {
	return &Region{Name: block.Name, Pos: block.Pos, Base: block.Address, Size: block.Size, Cores: block.Cores, first: block.First, last: block.Last}
}

// layOut lists the launch's regions. Metalium keeps semaphores below the CBs.
func (l *Launch) layOut(target chip.Chip, buffers placement) {
	l.Regions, l.firstLocal = slices.Clone(buffers.regions), len(buffers.regions)
	add := func(r *Region) *Region {
		r.ID = len(l.Regions)
		l.Regions = append(l.Regions, r)
		return r
	}
	for i, block := range buffers.CBs[l.Index] {
		cb := add(regionOf(block))
		if cb.CB = &l.CBs[i]; cb.CB.Over != "" {
			cb.over, _ = lo.Find(buffers.regions[1:], func(r *Region) bool { return r.Buffer.Name == cb.CB.Over })
		}
	}
	for i := range l.Semaphores {
		s := &l.Semaphores[i]
		base := target.Facts().L1Base - (chip.MaxSemaphores-s.ID)*chip.L1Align
		add(&Region{Name: fmt.Sprint("semaphore ", s.ID), Pos: s.Pos, Base: base, Size: semaphoreSize, Cores: s.Cores, Semaphore: s})
	}
	l.firstScratch = len(l.Regions)
	for _, block := range buffers.Scratch[l.Index] {
		add(regionOf(block))
	}
}

// openBuffers gives memory to the buffers that start with a launch, and takes it from the intermediates that have ended.
func (m *machine) openBuffers(l *Launch) {
	for i := range m.Buffers {
		switch region := l.Regions[1+i]; {
		case region.first == l.Index && m.Buffers[i] == nil && m.Poison:
			m.Buffers[i] = Poisoned(region.Size)
		case region.first == l.Index && m.Buffers[i] == nil:
			m.Buffers[i] = make([]byte, region.Size)
		case region.last < l.Index && region.Buffer.Role == launch.Intermediate:
			m.Buffers[i] = nil
		}
	}
}

func (r *Region) address(offset int) word {
	return word{bits: int32(r.Base + offset), origin: int32(r.ID)}
}

// bytes is the memory of a span, or nil if the machine runs without that data. L1 is allocated on first touch.
func (m *machine) bytes(s Span) []byte {
	switch s = s.Storage(); {
	case m.Buffers == nil && s.Region.Semaphore == nil:
		return nil
	case s.Core == nil:
		return m.Buffers[s.Region.ID-1][s.Offset : s.Offset+s.Size]
	}
	memory := &s.Core.l1[s.Region.ID-m.launch.firstLocal]
	if memory.bytes == nil {
		memory.bytes = make([]byte, s.Region.Size)
	}
	return memory.bytes[s.Offset : s.Offset+s.Size]
}

func (t *Thread) regionOf(address word, size int) (*Region, bool) {
	regions := t.machine.launch.Regions
	switch {
	case address.origin <= 0 || int(address.origin) >= len(regions):
		return nil, t.fail(diag.BadAddress, "address %#x is not derived from a buffer, a CB, a semaphore or scratch memory", address.bits)
	case size <= 0:
		return nil, t.fail(diag.BadCount, "a transfer must move at least one byte, not %d", size)
	}
	return regions[address.origin], true
}

// l1Span resolves an address on a core.
func (t *Thread) l1Span(core *Core, address word, size int) (Span, bool) {
	return t.spanAt(core.Core, core, address, size)
}

// spanAt resolves an address at a logical position. The core is nil if the launch has nothing but buffers there.
func (t *Thread) spanAt(at chip.Core, core *Core, address word, size int) (Span, bool) {
	region, ok := t.regionOf(address, size)
	if !ok {
		return Span{}, false
	}
	switch offset := int(address.bits) - region.Base; {
	case region.Buffer != nil:
		return t.l1BufferSpan(region, at, offset, size)
	case core == nil || !core.l1[region.ID-t.machine.launch.firstLocal].present:
		return Span{}, t.fail(diag.BadAddress, "%s is not declared on core %v", region.Name, at)
	case offset < 0 || offset+size > region.Size:
		return Span{}, t.outside(core, region, offset, size)
	default:
		return Span{region, core, offset, size}, true
	}
}

func (t *Thread) l1BufferSpan(buffer *Region, at chip.Core, offset, size int) (Span, bool) {
	banks := &buffer.banks
	switch bank, held := banks.On(at); {
	case !banks.InL1:
		return Span{}, t.fail(diag.BadAddress, "%s is in DRAM, not in L1", buffer.Name)
	case !held:
		return Span{}, t.fail(diag.OutOfBounds, "no part of %s is on core %v: its %d pages are on %v", buffer.Name, at, buffer.pages, buffer.Cores)
	case !banks.Sharded() && offset >= 0:
		return t.pageSpan(buffer, offset/banks.Stride*banks.Count+bank, offset%banks.Stride, size)
	case offset < 0 || offset+size > banks.Size():
		return Span{}, t.fail(diag.OutOfBounds, "%d bytes at offset %d are outside the %d that %s has on core %v", size, offset, banks.Size(), buffer.Name, at)
	}
	return buffer.onCore(at, offset, size), true
}

// bankSpan resolves an address in a DRAM bank.
func (t *Thread) bankSpan(bank int, address word, size int) (Span, bool) {
	region, ok := t.regionOf(address, size)
	if !ok {
		return Span{}, false
	}
	banks, offset := t.machine.facts.DRAMBanks, int(address.bits)-region.Base
	switch {
	case region.Buffer == nil || region.banks.InL1:
		return Span{}, t.fail(diag.BadAddress, "%s is in L1, not in DRAM", region.Name)
	case bank < 0 || bank >= banks || offset < 0:
		return Span{}, t.fail(diag.OutOfBounds, "offset %d of bank %d is outside %s", offset, bank, region.Name)
	}
	return t.pageSpan(region, offset/region.banks.Stride*banks+bank, offset%region.banks.Stride, size)
}

// pageSpan resolves bytes in a page of a buffer.
func (t *Thread) pageSpan(buffer *Region, page, offset, size int) (Span, bool) {
	switch {
	case page < 0 || page >= buffer.pages:
		return Span{}, t.fail(diag.OutOfBounds, "page %d is outside %s, which has %d", page, buffer.Name, buffer.pages)
	case offset+size > buffer.pageSize:
		return Span{}, t.fail(diag.OutOfBounds, "%d bytes at offset %d run past the end of a %d-byte page of %s; the next page is in another bank",
			size, offset, buffer.pageSize, buffer.Name)
	}
	span := buffer.Page(page)
	span.Offset, span.Size = span.Offset+offset, size
	return span, true
}
