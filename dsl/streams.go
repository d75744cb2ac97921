package dsl

import (
	"maps"
	"slices"
)

// Streams pairs CBs, by index, with tiled buffers.
type Streams map[int]Buffer

// StreamIn declares the usual reader: for each of the core's items of the split, it reads that tile of each buffer into its CB.
func (c *Cores) StreamIn(tiles Split, streams Streams) {
	c.Reader(func(kernel *Kernel, noc *NoC) {
		kernel.eachTile(tiles, func(tile Int) {
			for _, index := range slices.Sorted(maps.Keys(streams)) {
				noc.ReadTile(streams[index], tile, kernel.CB(index).Produce(1).WritePtr())
			}
			noc.ReadBarrier()
		})
	})
}

// StreamOut declares the usual writer: for each of the core's items of the split, it writes that tile of each buffer from its CB.
func (c *Cores) StreamOut(tiles Split, streams Streams) {
	c.Writer(func(kernel *Kernel, noc *NoC) {
		kernel.eachTile(tiles, func(tile Int) {
			for _, index := range slices.Sorted(maps.Keys(streams)) {
				noc.WriteTile(streams[index], tile, kernel.CB(index).Consume(1).ReadPtr())
			}
			noc.Flush()
		})
		noc.WriteBarrier()
	})
}
