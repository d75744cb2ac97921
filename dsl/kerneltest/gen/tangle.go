package gen

import (
	"maps"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/dsl"
)

// tangle has the readers and writers of a few cores copy rows among each other's L1 at random. It keeps vector clocks
// of its own, and adds a signal only where a copy would race without. So much is ordered only by way of third parties.
func tangle(s *scene) {
	const rowWords, rowBytes, cellsPerCore = 16, 64, 2
	t := s.teamWithin(2, 2, 2)
	cells := cellsPerCore * t.Count()
	s.inDRAM = true
	values := s.numbers(dsl.UInt32, cells*rowWords, false)
	in, _ := s.inputOf(dsl.UInt32, shape{cells, rowWords}, values)
	rows, scratch, w := lo.Chunk(values, rowWords), t.Scratch(cellsPerCore*rowBytes), newWeaver(t)
	local := func(k *dsl.Kernel, cell int) dsl.Addr { return k.Addr(scratch).Add(cell % cellsPerCore * rowBytes) }
	remote := func(k *dsl.Kernel, noc *dsl.NoC, cell int) dsl.NoCAddr {
		return t.at(noc, k.Int(cell/cellsPerCore), local(k, cell))
	}
	beside := func(cell int) int { return cell/cellsPerCore*2 + s.between("mover", 0, 1) }

	for cell := range cells {
		w.access(beside(cell), none, cell, func(k *dsl.Kernel, noc *dsl.NoC) { noc.ReadPage(in, cell, local(k, cell)).ReadBarrier() })
	}
	for range 3 * s.count("copies", 1, 10) {
		from := s.between("from", 0, cells-1)
		to := (from + s.between("to", 1, cells-1)) % cells
		rows[to] = rows[from]
		if s.flag("pull") {
			w.access(beside(to), from, to, func(k *dsl.Kernel, noc *dsl.NoC) {
				noc.Read(remote(k, noc, from), local(k, to), rowBytes).ReadBarrier()
			})
		} else {
			w.access(beside(from), from, to, func(k *dsl.Kernel, noc *dsl.NoC) {
				noc.Write(local(k, from), remote(k, noc, to), rowBytes).WriteBarrier()
			})
		}
	}
	in.RowMajor()
	out := s.outputOf(dsl.UInt32, shape{cells, rowWords}, slices.Concat(rows...), nil).RowMajor()
	for cell := range cells {
		w.access(beside(cell), cell, none, func(k *dsl.Kernel, noc *dsl.NoC) { noc.WritePage(out, cell, local(k, cell)).WriteBarrier() })
	}
	t.first(w.kernel(0))
	t.second(w.kernel(1))
}

const none = -1

// weaver orders the accesses of a team's threads. Thread 2r is the first mover of rank r, and 2r+1 its second.
type weaver struct {
	team    team
	code    [][]moverCode       // by thread
	clocks  [][]int             // for each thread, how many of each thread's accesses it knows to have ended
	written map[int]map[int]int // for each cell, the thread and the number of its last write,
	read    map[int]map[int]int // and of the reads since
	// A semaphore serves one sender, and all first or all second movers.
	semaphores map[[2]int]dsl.Semaphore
	signals    map[[2]int]int // so far, from one thread to another
}

func newWeaver(t team) *weaver {
	threads := 2 * t.Count()
	return &weaver{
		team: t, code: make([][]moverCode, threads), clocks: lo.Times(threads, func(int) []int { return make([]int, threads) }),
		written: map[int]map[int]int{}, read: map[int]map[int]int{}, semaphores: map[[2]int]dsl.Semaphore{}, signals: map[[2]int]int{},
	}
}

// access has a thread read one cell and write another, once all that conflicts with that has ended.
func (w *weaver) access(thread, from, to int, code moverCode) {
	for _, conflicts := range []map[int]int{w.written[from], w.written[to], w.read[to]} {
		for _, other := range slices.Sorted(maps.Keys(conflicts)) {
			if w.clocks[thread][other] < conflicts[other] {
				w.signal(other, thread)
			}
		}
	}
	w.code[thread] = append(w.code[thread], code)
	w.clocks[thread][thread]++
	now := map[int]int{thread: w.clocks[thread][thread]}
	if from != none {
		w.read[from] = lo.Assign(w.read[from], now)
	}
	if to != none {
		w.written[to], w.read[to] = now, nil
	}
}

func (w *weaver) signal(from, to int) {
	semaphore, declared := w.semaphores[[2]int{from, to % 2}]
	if !declared {
		semaphore = w.team.NewSemaphore(0)
		w.semaphores[[2]int{from, to % 2}] = semaphore
	}
	w.signals[[2]int{from, to}]++
	count := w.signals[[2]int{from, to}]
	w.code[from] = append(w.code[from], func(k *dsl.Kernel, noc *dsl.NoC) { noc.SemaphoreInc(w.team.at(noc, k.Int(to/2), semaphore), 1) })
	w.code[to] = append(w.code[to], func(_ *dsl.Kernel, noc *dsl.NoC) { noc.SemaphoreWaitMin(semaphore, count) })
	w.clocks[to] = lo.ZipBy2(w.clocks[to], w.clocks[from], func(a, b int) int { return max(a, b) })
}

func (w *weaver) kernel(mover int) moverCode {
	return func(k *dsl.Kernel, noc *dsl.NoC) {
		for rank := range w.team.Count() {
			k.If(w.team.rank(k).Eq(rank), func() {
				for _, code := range w.code[2*rank+mover] {
					code(k, noc)
				}
			})
		}
		noc.AtomicBarrier()
	}
}
