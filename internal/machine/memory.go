package machine

import (
	"fmt"
	"slices"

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
	Size  int // on each core, or of all a buffer's pages
	Cores chip.Set

	Buffer    *launch.Buffer
	CB        *launch.CB
	Semaphore *launch.Semaphore

	pages, pageSize, stride int // of a buffer
}

// Span is a run of bytes in a region: on one core, or in a buffer whose pages are counted end to end.
type Span struct {
	Region       *Region
	Core         *Core // nil in a buffer
	Offset, Size int
}

const semaphoreSize = 4

func bufferRegions(plan *launch.Plan) []*Region {
	regions := []*Region{nil}
	for i := range plan.Buffers {
		b := &plan.Buffers[i]
		regions = append(regions, &Region{
			ID: i + 1, Name: fmt.Sprintf("buffer %q", b.Name), Pos: b.Pos, Size: b.Size(),
			Buffer: b, pages: b.Pages(), pageSize: b.PageSize(), stride: b.Stride(plan.Chip),
		})
	}
	return regions
}

// layOut places L1 as Metalium does: semaphores below the CBs, CBs upwards, scratch down from the top.
func (l *Launch) layOut(target chip.Chip, buffers []*Region) {
	facts := target.Facts()
	l.Regions, l.firstLocal = slices.Clone(buffers), len(buffers)
	add := func(r Region) {
		r.ID = len(l.Regions)
		l.Regions = append(l.Regions, &r)
	}
	for i := range l.CBs {
		cb, base := &l.CBs[i], facts.L1Base
		for _, earlier := range l.Regions[l.firstLocal:] {
			if earlier.Cores.Overlaps(cb.Cores) {
				base = max(base, chip.AlignUp(earlier.Base+earlier.Size, facts.DRAMAlign))
			}
		}
		add(Region{Name: fmt.Sprint("CB ", cb.Index), Pos: cb.Pos, Base: base, Size: cb.Size(), Cores: cb.Cores, CB: cb})
	}
	for i := range l.Semaphores {
		s := &l.Semaphores[i]
		base := facts.L1Base - (chip.MaxSemaphores-s.ID)*chip.L1Align
		add(Region{Name: fmt.Sprint("semaphore ", s.ID), Pos: s.Pos, Base: base, Size: semaphoreSize, Cores: s.Cores, Semaphore: s})
	}
	l.firstScratch = len(l.Regions)
	top := facts.L1Size
	for _, s := range l.Scratch {
		top -= chip.AlignUp(s.Size, launch.ScratchAlign)
		add(Region{Name: "scratch memory", Pos: s.Pos, Base: top, Size: s.Size, Cores: s.Cores})
	}
}

func (r *Region) address(offset int) word {
	return word{bits: int32(r.Base + offset), origin: int32(r.ID)}
}

// bytes is the memory of a span, or nil if the machine runs without that data. L1 is allocated on first touch.
func (m *machine) bytes(s Span) []byte {
	switch {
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
	region, ok := t.regionOf(address, size)
	if !ok {
		return Span{}, false
	}
	switch offset := int(address.bits) - region.Base; {
	case region.Buffer != nil:
		return Span{}, t.fail(diag.BadAddress, "%s is in DRAM, not in L1", region.Name)
	case !core.l1[region.ID-t.machine.launch.firstLocal].present:
		return Span{}, t.fail(diag.BadAddress, "%s is not declared on core %v", region.Name, core.Core)
	case offset < 0 || offset+size > region.Size:
		return Span{}, t.fail(diag.OutOfBounds, "%d bytes at offset %d are outside %s, which has %d", size, offset, region.Name, region.Size)
	default:
		return Span{region, core, offset, size}, true
	}
}

// bankSpan resolves an address in a DRAM bank.
func (t *Thread) bankSpan(bank int, address word, size int) (Span, bool) {
	region, ok := t.regionOf(address, size)
	if !ok {
		return Span{}, false
	}
	banks, offset := t.machine.facts.DRAMBanks, int(address.bits)-region.Base
	switch {
	case region.Buffer == nil:
		return Span{}, t.fail(diag.BadAddress, "%s is in L1, not in DRAM", region.Name)
	case bank < 0 || bank >= banks || offset < 0:
		return Span{}, t.fail(diag.OutOfBounds, "offset %d of bank %d is outside %s", offset, bank, region.Name)
	}
	return t.pageSpan(region, offset/region.stride*banks+bank, offset%region.stride, size)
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
	return Span{Region: buffer, Offset: page*buffer.pageSize + offset, Size: size}, true
}
