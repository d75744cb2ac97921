package gallery

import "github.com/tilewright/tilewright/dsl"

// PassTile has one core read the tile "in" and hand it to another, which writes it to "out".
func PassTile(chip dsl.Chip) *dsl.Program {
	p := dsl.NewProgram("pass_tile", chip)
	in, out := p.Input("in", dsl.BF16, 32, 32), p.Output("out", dsl.BF16, 32, 32)

	sender, receiver := dsl.Core(0, 0), dsl.Core(0, 1)
	both := p.On(sender, receiver)
	both.CB(0, dsl.BF16, 1)
	ready, arrived := both.NewSemaphore(0), both.NewSemaphore(0)

	p.On(sender).StreamIn(p.On(sender).Split(1), dsl.Streams{0: in})
	p.On(sender).Writer(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		tile := kernel.CB(0).Consume(1).ReadPtr()
		noc.SemaphoreWait(ready, 1)
		noc.Write(tile, noc.Addr(0, 1, tile), in.PageSize()).WriteBarrier() // a flush would let the signal overtake the tile
		noc.SemaphoreInc(noc.Addr(0, 1, arrived), 1).AtomicBarrier()
	})
	p.On(receiver).Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		kernel.CB(0).Produce(1)
		noc.SemaphoreInc(noc.Addr(0, 0, ready), 1).SemaphoreWait(arrived, 1).AtomicBarrier()
	})
	p.On(receiver).StreamOut(p.On(receiver).Split(1), dsl.Streams{0: out})
	return p
}

// MulticastTile has one core send the tile "in" to so many others in its row at once. Each writes its copy to "out".
func MulticastTile(chip dsl.Chip, receivers int) *dsl.Program {
	p := dsl.NewProgram("multicast_tile", chip)
	in, out := p.Input("in", dsl.BF16, 32, 32), p.Output("out", dsl.BF16, 32*receivers, 32)

	sender, others := dsl.Core(0, 0), dsl.CoreRange(dsl.Core(1, 0), dsl.Core(receivers, 0))
	all := p.On(sender, others)
	all.CB(0, dsl.BF16, 1)
	row := newChannel(all, others, receivers)

	p.On(sender).Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		page := kernel.CB(0).ReserveBack(1).WritePtr()
		noc.ReadTile(in, 0, page).ReadBarrier()
		row.send(noc, page, in.PageSize())
	})
	p.On(others).Reader(func(kernel *dsl.Kernel, noc *dsl.NoC) {
		kernel.CB(0).Produce(1)
		row.receive(noc, 0, 0)
	})
	p.On(others).StreamOut(p.On(others).Split(receivers), dsl.Streams{0: out})
	return p
}

// channel multicasts blocks of a CB from one core to the same pages of others. It can be used again and again.
type channel struct {
	receivers    dsl.Receivers
	count        int
	ready, valid dsl.Semaphore
}

func newChannel(cores *dsl.Cores, receivers dsl.Receivers, count int) channel {
	return channel{receivers, count, cores.NewSemaphore(0), cores.NewSemaphore(0)}
}

// send waits until every receiver has room, and then sends the block and the word that it has arrived.
func (c channel) send(noc *dsl.NoC, block dsl.Addr, bytes int) {
	if c.count == 0 {
		return
	}
	noc.SemaphoreWait(c.ready, c.count).SemaphoreSet(c.ready, 0)
	noc.Multicast(block, c.receivers, block, bytes).WriteBarrier()
	noc.SemaphoreSet(c.valid, 1).SemaphoreMulticast(c.valid, c.receivers).WriteBarrier()
}

// receive tells the sender in column x of row y that the block's pages are reserved, and waits until they are filled.
func (c channel) receive(noc *dsl.NoC, x, y dsl.Integer) {
	noc.SemaphoreSet(c.valid, 0).SemaphoreInc(noc.Addr(x, y, c.ready), 1)
	noc.SemaphoreWait(c.valid, 1).AtomicBarrier()
}
