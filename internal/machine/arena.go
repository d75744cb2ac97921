package machine

import (
	"sync"

	"github.com/tilewright/tilewright/internal/tile"
)

// arena is the memory of a launch's state. It is reused, because allocating it would be most of the cost of a small program.
type arena struct {
	cores     slab[Core]
	threads   slab[Thread]
	cbs       slab[CB]
	memories  slab[localMemory]
	registers slab[word]
	pointers  slab[*Thread]
}

var (
	arenas  = sync.Pool{New: func() any { return new(arena) }}
	engines = sync.Pool{New: func() any { return new(tile.Engine) }}
)

func (a *arena) reset() {
	a.cores.reset()
	a.threads.reset()
	a.cbs.reset()
	a.memories.reset()
	a.registers.reset()
	a.pointers.reset()
}

// slab hands out zeroed values, which are good until it is reset.
type slab[T any] struct{ block []T }

func (s *slab[T]) take(n int) []T {
	used := len(s.block)
	if used+n > cap(s.block) {
		s.block, used = make([]T, 0, 2*cap(s.block)+n), 0
	}
	s.block = s.block[:used+n]
	return s.block[used : used+n : used+n]
}

func (s *slab[T]) one() *T { return &s.take(1)[0] }

func (s *slab[T]) reset() {
	clear(s.block)
	s.block = s.block[:0]
}
