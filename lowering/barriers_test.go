package lowering_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/dsl"
)

// mover is a reader on two cores. Each of its transfers has memory of its own, so only the end of the kernel needs a barrier.
type mover struct {
	*dsl.Kernel
	*dsl.NoC
	memory dsl.Addr
	next   dsl.Var
	flag   dsl.Semaphore
}

func (m mover) slot() dsl.Addr {
	m.next.Set(m.next.Get().Add(16))
	return m.memory.Add(m.next.Get())
}

func (m mover) read()  { m.Read(m.Here(m.memory), m.slot(), 16) }
func (m mover) write() { m.Write(m.memory, m.Here(m.slot()), 16) }

func moverProgram(body func(mover)) *dsl.Program {
	p := dsl.NewProgram("barriers", dsl.Wormhole)
	cores := p.On(dsl.Grid(2, 1))
	scratch, flag := cores.Scratch(1<<16), cores.NewSemaphore(0)
	cores.Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		for word := range 4 {
			kernel.Addr(scratch).Add(4 * word).Store32(0)
		}
		body(mover{kernel, noc, kernel.Addr(scratch), kernel.Var(0), flag})
	})
	return p
}

var barrierName = regexp.MustCompile(`noc_async_(read_barrier_with_trid|\w+_barrier|writes_flushed)`)

func TestIdleBarriersAreDropped(t *testing.T) {
	for name, c := range map[string]struct {
		body func(mover)
		kept string
	}{
		"nothing in flight": {func(m mover) { m.Barrier().Flush() }, ""},
		"twice":             {func(m mover) { m.read(); m.ReadBarrier().ReadBarrier() }, "read_barrier"},
		"other kinds":       {func(m mover) { m.write(); m.Barrier() }, "write_barrier"},
		"flush first":       {func(m mover) { m.write(); m.Flush().Flush().WriteBarrier().Flush() }, "writes_flushed write_barrier"},
		"increment":         {func(m mover) { m.SemaphoreInc(m.Here(m.flag), 1).Barrier() }, "atomic_barrier"},
		"inline write":      {func(m mover) { m.WriteInline(m.Here(m.flag), 1).Barrier() }, "write_barrier"},
		"other NoC":         {func(m mover) { m.read(); m.On(1).ReadBarrier(); m.ReadBarrier() }, "read_barrier"},
		"some by id": {func(m mover) {
			m.read()
			m.WithID(1).Read(m.Here(m.memory), m.slot(), 16).ReadBarrier()
			m.ReadBarrier()
		}, "read_barrier_with_trid read_barrier"},
		"one branch starts": {func(m mover) { m.If(m.CoreX().Eq(0), m.read); m.ReadBarrier() }, "read_barrier"},
		"one branch waits": {func(m mover) {
			m.read()
			m.If(m.CoreX().Eq(0), func() { m.ReadBarrier() })
			m.ReadBarrier()
		}, "read_barrier read_barrier"},
		"both branches wait": {func(m mover) {
			m.read()
			m.IfElse(m.CoreX().Eq(0), func() { m.ReadBarrier() }, func() { m.ReadBarrier() })
			m.ReadBarrier()
		}, "read_barrier read_barrier"},
		"from the pass before": {func(m mover) {
			for range m.Range(3) {
				m.ReadBarrier()
				m.read()
			}
			m.ReadBarrier()
		}, "read_barrier read_barrier"},
		"each pass waits": {func(m mover) {
			for range m.Range(3) {
				m.read()
				m.ReadBarrier()
			}
			m.ReadBarrier()
		}, "read_barrier"},
		"the loop may not run": {func(m mover) {
			m.read()
			for range m.Range(m.CoreX()) {
				m.ReadBarrier()
			}
			m.ReadBarrier()
		}, "read_barrier read_barrier"},
	} {
		t.Run(name, func(t *testing.T) {
			program, err := moverProgram(c.body).Build()
			require.NoError(t, err)
			require.Equal(t, c.kept, strings.ReplaceAll(strings.Join(barrierName.FindAllString(program.MLIR(), -1), " "), "noc_async_", ""))
		})
	}
}

// drawSteps makes up a kernel's code. It only draws, so that the code can be traced twice.
func drawSteps(t *rapid.T, depth int) func(mover) {
	steps := []func(mover){
		mover.read, mover.write, func(m mover) { m.SemaphoreInc(m.Here(m.flag), 1) },
		func(m mover) { m.ReadBarrier() }, func(m mover) { m.WriteBarrier() }, func(m mover) { m.Flush() }, func(m mover) { m.Barrier() },
	}
	if depth > 0 {
		first, second := drawSteps(t, depth-1), drawSteps(t, depth-1)
		steps = append(steps,
			func(m mover) { m.IfElse(m.CoreX().Eq(0), func() { first(m) }, func() { second(m) }) },
			func(m mover) {
				for range m.Range(m.CoreX().Mul(2)) {
					first(m)
				}
			},
			func(m mover) {
				passes := m.Var(0)
				m.While(func() dsl.Cond { first(m); return passes.Get().Lt(m.CoreX()) }, func() { second(m); passes.Set(1) })
			})
	}
	chosen := rapid.SliceOfN(rapid.IntRange(0, len(steps)-1), 0, 5).Draw(t, "steps")
	return func(m mover) {
		for _, i := range chosen {
			steps[len(steps)-1-i](m)
		}
	}
}

// The proof refuses a kernel that ends with a transfer in flight, so it shows any barrier that should have stayed.
func TestDroppingBarriersKeepsTheVerdict(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		steps, drained := drawSteps(t, 2), rapid.Bool().Draw(t, "drained")
		p := moverProgram(func(m mover) {
			if steps(m); drained {
				m.Barrier()
			}
		})
		_, unoptimized := p.Build(device.Unoptimized())
		_, optimized := p.Build()
		require.Equal(t, unoptimized == nil, optimized == nil, "%v\n%v", unoptimized, optimized)
		require.True(t, optimized == nil || !drained, "%v", optimized)
	})
}
