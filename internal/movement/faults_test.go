package movement

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dsl"
)

// touch has a core's reader name a buffer, and so keeps the buffer alive in that launch.
func touch(p *dsl.Program, buffers ...dsl.Buffer) {
	p.On(dsl.Core(0, 0)).Reader(func(_ *dsl.Kernel, noc *dsl.NoC) {
		for _, b := range buffers {
			noc.PageAddr(b, 0)
		}
	})
}

func TestBadDeclarations(t *testing.T) {
	one, pair := dsl.Core(0, 0), dsl.Grid(2, 1)
	for _, c := range []struct {
		rule    diag.Rule
		message string
		declare func(p *dsl.Program)
	}{
		{diag.BadDeclaration, "needs a name", func(p *dsl.Program) {
			touch(p, p.Input("", dsl.BF16, 1)) // here
		}},
		{diag.BadDeclaration, "already a buffer named", func(p *dsl.Program) {
			p.Input("x", dsl.BF16, 1)
			p.Output("x", dsl.BF16, 1) // here
		}},
		{diag.BadDeclaration, "has shape [0 4]", func(p *dsl.Program) {
			touch(p, p.Input("x", dsl.BF16, 0, 4).InL1()) // here
		}},
		{diag.BadDeclaration, "larger than", func(p *dsl.Program) {
			touch(p, p.Input("x", dsl.BF16, 1<<40, 1<<40)) // here
		}},
		{diag.BadDeclaration, "only as tiles", func(p *dsl.Program) {
			p.Constant("x", dsl.Bfp8, device.NewArray([]float32{1}, 1)).RowMajor() // here
		}},
		{diag.BadArray, "has 3 elements", func(p *dsl.Program) {
			p.Constant("x", dsl.BF16, device.NewArray([]float32{1, 2, 3}, 2, 2)).RowMajor() // here
		}},
		{diag.BadDeclaration, "has shape []", func(p *dsl.Program) {
			p.Constant("x", dsl.BF16, device.Array{}) // here
		}},
		{diag.BadDeclaration, "must be whole tiles", func(p *dsl.Program) {
			p.On(one).ShardCB(0, p.Input("x", dsl.BF16, 64, 64).Sharded(pair, 16, 64)) // here
		}},
		{diag.BadDeclaration, "has 4 shards of 32x32, but (0,0)-(1,0) holds 2 cores", func(p *dsl.Program) {
			touch(p, p.Input("x", dsl.BF16, 64, 64).Sharded(pair, 32, 32)) // here
		}},
		{diag.BadDeclaration, "shards of shape [0 32]", func(p *dsl.Program) {
			touch(p, p.Input("x", dsl.BF16, 64, 64).Sharded(pair, 0, 32)) // here
		}},
		{diag.BadDeclaration, "must divide its 64 columns", func(p *dsl.Program) {
			p.Input("x", dsl.BF16, 64, 64).RowMajor().Sharded(pair, 64, 48) // here
		}},
		{diag.BadDeclaration, "too many dimensions", func(p *dsl.Program) {
			touch(p, p.Input("x", dsl.BF16, 1, 1, 1, 1, 1, 1, 1, 64).RowMajor().Sharded(pair, 1, 32)) // here
		}},
		{diag.BadDeclaration, "only a buffer in L1", func(p *dsl.Program) {
			p.Input("x", dsl.BF16, 64, 64).ByColumn() // here
		}},
		{diag.BadDeclaration, "one rectangle", func(p *dsl.Program) {
			p.Input("x", dsl.BF16, 64, 64).InL1(one, pair) // here
		}},
		{diag.OffGrid, "not within the grid", func(p *dsl.Program) {
			touch(p, p.Input("x", dsl.BF16, 64, 64).InL1(dsl.Grid(8, 8))) // here
		}},
		{diag.BadDeclaration, "once it is in use", func(p *dsl.Program) {
			x := p.Input("x", dsl.BF16, 64, 64)
			touch(p, x)
			x.InL1() // here
		}},
		{diag.BadDeclaration, "which is not sharded", func(p *dsl.Program) {
			x := p.Input("x", dsl.BF16, 1<<12, 1<<13)
			p.On(one).ShardCB(0, x) // here
		}},
		{diag.BadDeclaration, "on core (2,0)", func(p *dsl.Program) {
			x := p.Input("x", dsl.BF16, 64, 32).Sharded(pair, 32, 32)
			p.On(dsl.Grid(3, 1)).ShardCB(0, x) // here
		}},
		{diag.ForeignValue, "another program", func(p *dsl.Program) {
			p.On(one).ShardCB(0, dsl.Buffer{}) // here
		}},
		{diag.BadDeclaration, "indices run from 0 to 31", func(p *dsl.Program) {
			p.On(one).CB(32, dsl.BF16, 1) // here
		}},
		{diag.BadDeclaration, "multiple of 16", func(p *dsl.Program) {
			p.On(one).RowCB(0, dsl.BF16, 1, 24) // here
		}},
		{diag.BadDeclaration, "counts 1 to 65535", func(p *dsl.Program) {
			p.On(one).RowCB(0, dsl.BF16, 1<<16, 16) // here
		}},
		{diag.BadDeclaration, "declared twice", func(p *dsl.Program) {
			p.On(pair).CB(0, dsl.BF16, 1)
			p.On(one).CB(0, dsl.F32, 1) // here
		}},
		{diag.BadDeclaration, "a core has 16", func(p *dsl.Program) {
			for range 16 {
				p.On(pair).NewSemaphore(0)
			}
			p.On(one).NewSemaphore(0) // here
		}},
		{diag.BadDeclaration, "already a parameter", func(p *dsl.Program) {
			p.IntParam("n", 1)
			p.FloatParam("n", 1) // here
		}},
		{diag.BadDeclaration, "signed 32-bit", func(p *dsl.Program) {
			p.IntParam("n", 1<<31) // here
		}},
		{diag.BadDeclaration, "in each DRAM bank", func(p *dsl.Program) {
			touch(p, p.Intermediate("small", dsl.F32, 1<<15, 1<<15),
				p.Intermediate("large", dsl.F32, 5<<14, 1<<15)) // here
		}},
		{diag.ArgBudget, "needs 257 common and 0 per-core", func(p *dsl.Program) {
			p.On(one).Reader(func(kernel *dsl.Kernel, _ *dsl.NoC) { // here
				for i := range 257 {
					kernel.CommonArg("n", i)
				}
			})
		}},
		{diag.BadDeclaration, "no NoC 2", func(p *dsl.Program) {
			p.On(one).Reader(func(*dsl.Kernel, *dsl.NoC) {}, dsl.UseNoC(2)) // here
		}},
	} {
		t.Run(c.message, func(t *testing.T) {
			p := dsl.NewProgram("faulty", dsl.Wormhole.WithGrid(8, 7))
			c.declare(p)
			refused(t, p, c.rule, c.message)
		})
	}
}

func TestBadTransfers(t *testing.T) {
	type scene struct {
		*dsl.Kernel
		*dsl.NoC
		rows, constant, dealt, sharded dsl.Buffer
		local                          dsl.Addr
		flag                           dsl.Semaphore
	}
	pair := dsl.Grid(2, 1)
	for _, c := range []struct {
		rule    diag.Rule
		message string
		body    func(s scene)
	}{
		{diag.BadOperand, "has no tiles", func(s scene) {
			s.ReadTile(s.rows, 0, s.local) // here
		}},
		{diag.BadAddress, "is a constant", func(s scene) {
			s.WritePage(s.constant, 0, s.local) // here
		}},
		{diag.OutOfBounds, "page 5 is outside", func(s scene) {
			s.Read(s.PageAddr(s.dealt, 5), s.local, 16) // here
		}},
		{diag.OutOfBounds, "the next page is in another bank", func(s scene) {
			s.Read(s.PageAddr(s.dealt, 0), s.local, 128) // here
		}},
		{diag.OutOfBounds, "outside the 192", func(s scene) {
			s.Read(s.PageAddr(s.sharded, 2), s.local, 128) // here
		}},
		{diag.OutOfBounds, "shard 2 is outside", func(s scene) {
			s.Read(s.ShardAddr(s.sharded, 2), s.local, 16) // here
		}},
		{diag.BadOperand, "is not sharded", func(s scene) {
			s.Shard(s.dealt) // here
		}},
		{diag.BadOperand, "id 0 is not from 1 to 15", func(s scene) {
			s.WithID(0) // here
		}},
		{diag.BadOperand, "id 16 is not from 1 to 15", func(s scene) {
			s.WithID(s.CoreX().Add(16)).ReadPage(s.rows, 0, s.local) // here
		}},
		{diag.OutOfBounds, "page 9 is outside", func(s scene) {
			s.WithID(1).ReadPage(s.rows, 9, s.local) // here
		}},
		{diag.BadCount, "holds 8192 bytes, not 8200", func(s scene) {
			s.PrepareReads(s.Here(s.local), 8200) // here
		}},
		{diag.BadOperand, "not prepared for this read", func(s scene) {
			reads := s.PrepareReads(s.PageAddr(s.rows, 0), 32)
			s.ReadPage(s.rows, 1, s.local)
			reads.Read(0, s.local.Add(64)) // here
		}},
		{diag.BadOperand, "must be in L1", func(s scene) {
			s.WriteInline(s.PageAddr(s.rows, 0), 1) // here
		}},
		{diag.Misaligned, "multiple of 4", func(s scene) {
			s.WriteInline(s.Here(s.local.Add(2)), 1) // here
		}},
		{diag.BadAddress, "is not a semaphore", func(s scene) {
			s.SemaphoreInc(s.Here(s.local), 1) // here
		}},
		{diag.Unsupported, "cannot be Posted", func(s scene) {
			s.Multicast(s.local, pair, s.local, 16, dsl.Posted) // here
		}},
		{diag.Unsupported, "kernel's own NoC", func(s scene) {
			s.On(1).SemaphoreMulticast(s.flag, pair) // here
		}},
		{diag.BadOperand, "receivers are nil", func(s scene) {
			s.SemaphoreMulticast(s.flag, dsl.ReceiversFunc(nil)) // here
		}},
		{diag.BadAddress, "not declared on core (2,0)", func(s scene) {
			s.SemaphoreIncMulticast(s.flag, dsl.OwnRow(dsl.Grid(3, 1)), 1) // here
		}},
		{diag.BadOperand, "does not fit", func(s scene) {
			s.PerCore("huge", func(int, int) int { return 1 << 40 }) // here
		}},
		{diag.BadOperand, "zero byte", func(s scene) {
			s.Println("a\x00b") // here
		}},
		{diag.BadOperand, "cannot be printed", func(s scene) {
			s.Println(s.Here(s.local)) // here
		}},
		{diag.CodeSize, "bytes of text", func(s scene) {
			s.Println(strings.Repeat("a", 1000))
			s.Println(strings.Repeat("b", 1000)) // here
		}},
	} {
		t.Run(c.message, func(t *testing.T) {
			p := dsl.NewProgram("faulty", dsl.Wormhole)
			s := scene{
				rows: rows(p.Input, "rows", 5, 16), constant: p.Constant("constant", dsl.Int32, counting(0, 16)).RowMajor(),
				dealt: rows(p.Input, "dealt", 5, 16).InL1(pair), sharded: rows(p.Input, "sharded", 5, 16).Sharded(pair, 3, 16),
				flag: p.On(pair).NewSemaphore(0),
			}
			scratch := p.On(pair).Scratch(1024)
			p.On(dsl.Core(0, 0)).Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
				s.Kernel, s.NoC, s.local = kernel, noc, kernel.Addr(scratch)
				c.body(s)
			})
			refused(t, p, c.rule, c.message)
		})
	}
}

func TestL1BudgetIsExactAndListsItsUsers(t *testing.T) {
	for _, chip := range []dsl.Chip{dsl.Wormhole, dsl.Blackhole} {
		const cbBytes, shardBytes = 100 * 2048, 300 * 2048
		room := (chip.Facts().L1Size - chip.Facts().L1Base - cbBytes - shardBytes) &^ 63
		declare := func(scratch int) *dsl.Program {
			p := dsl.NewProgram("full", chip)
			touch(p, p.Input("x", dsl.BF16, 600*32, 32).Sharded(dsl.Grid(2, 1), 300*32, 32))
			p.On(dsl.Core(1, 0)).CB(7, dsl.BF16, 100)
			p.On(dsl.Core(0, 1)).CB(7, dsl.BF16, 650) // on another core, so it takes nothing from these
			p.On(dsl.Core(1, 0)).Scratch(scratch)
			return p
		}
		_, err := declare(room).Build()
		require.NoError(t, err)
		_, err = declare(room + 1).Build()
		require.ErrorContains(t, err, "on core (1,0)")
		for _, line := range []string{fmt.Sprint(shardBytes, `  buffer "x"`), fmt.Sprint(cbBytes, "  CB 7"), fmt.Sprint(room+1, "  scratch memory")} {
			require.ErrorContains(t, err, line)
		}
	}
}

// The proof must see that a CB, a shard's address and a page's number are ways to the same bytes.
func TestShardsAreOneMemoryToTheProof(t *testing.T) {
	pair, first, second := dsl.Grid(2, 1), dsl.Core(0, 0), dsl.Core(1, 0)
	fill := func(kernel *dsl.Kernel, noc *dsl.NoC) {
		noc.Zero(kernel.CB(0).Produce(1).WritePtr(), 2048).ReadBarrier()
	}
	for rule, declare := range map[diag.Rule]func(p *dsl.Program, y dsl.Buffer){
		diag.UnwrittenOutput: func(p *dsl.Program, _ dsl.Buffer) { p.On(first).Reader(fill) },
		diag.UnwrittenRead: func(p *dsl.Program, y dsl.Buffer) {
			p.On(pair).Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
				kernel.Println(kernel.Shard(y).Load32())
				fill(kernel, noc)
			})
		},
		diag.Race: func(p *dsl.Program, y dsl.Buffer) {
			p.On(pair).Reader(fill)
			p.On(second).Writer(func(_ *dsl.Kernel, noc *dsl.NoC) { noc.WriteInline(noc.PageAddr(y, 0), 1).WriteBarrier() })
		},
	} {
		p := dsl.NewProgram("faulty", dsl.Wormhole)
		y := p.Output("y", dsl.BF16, 64, 32).Sharded(pair, 32, 32)
		p.On(pair).ShardCB(0, y)
		declare(p, y)
		_, err := p.Build()
		faults, _ := errors.AsType[diag.List](err)
		require.True(t, faults.Has(rule), "want %s: %v", rule, err)
	}
}
