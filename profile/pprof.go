package profile

import (
	"io"

	pprof "github.com/google/pprof/profile"

	"github.com/tilewright/tilewright/diag"
)

// WritePprof writes a profile for go tool pprof, which puts the estimated cycles and the traffic on Go lines.
// Each of a kernel's threads is a function, and each sample has its op as a tag.
func (r *Report) WritePprof(w io.Writer) error {
	p := &pprof.Profile{
		SampleType: []*pprof.ValueType{
			{Type: "estimated_busy", Unit: "cycles"}, {Type: "estimated_waiting", Unit: "cycles"},
			{Type: "dram", Unit: "bytes"}, {Type: "noc", Unit: "bytes"}, {Type: "tile_ops", Unit: "count"},
		},
		DefaultSampleType: "estimated_busy",
		Mapping:           []*pprof.Mapping{{ID: 1, File: r.program.Name(), HasFunctions: true, HasFilenames: true, HasLineNumbers: true}},
		Comments:          []string{"Cycles are estimates, summed over all threads."},
	}
	locate := func(name string, place diag.Place) *pprof.Location {
		id := uint64(len(p.Location) + 1)
		function := &pprof.Function{ID: id, Name: name, Filename: place.File}
		location := &pprof.Location{ID: id, Mapping: p.Mapping[0], Line: []pprof.Line{{Function: function, Line: int64(place.Line)}}}
		p.Function, p.Location = append(p.Function, function), append(p.Location, location)
		return location
	}
	for _, s := range r.samples {
		p.Sample = append(p.Sample, &pprof.Sample{
			Location: []*pprof.Location{locate(s.kernel+"."+s.thread.String(), s.op.Pos.Place()), locate(r.Launches[s.launch].Name, diag.Place{})},
			Value:    []int64{s.Busy, s.Waiting, s.DRAMBytesRead + s.DRAMBytesWritten, s.NoCBytes, s.TileOps},
			Label:    map[string][]string{"op": {s.op.Def.Mnemonic()}},
		})
	}
	return p.Compact().Write(w)
}
