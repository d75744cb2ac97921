package profile

import (
	_ "embed" // for the page
	"fmt"
	"html/template"
	"io"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
)

//go:embed page.html
var pageText string

var pageTemplate = template.Must(template.New("page").Funcs(template.FuncMap{"size": size, "percent": percent}).Parse(pageText))

type page struct {
	*Report
	Name, Rounded string
	Chip          chip.Chip
	Sections      []section
	Source        []listing
}

// section is the part of the page for one launch.
type section struct {
	*Launch
	Share     float64 // of the program's time
	Resources []Resource
	Maps      []heatMap
	Diagram   diagram
	IR, Cpp   []listing
}

type heatMap struct {
	Name string
	Rows [][]cell
}

type cell struct {
	Label, Title string
	Heat         float64
	Used         bool
}

// WriteHTML writes one self-contained page: what limits each launch, the grid as a heat map, the kernels and CBs
// as a diagram, and the source beside its IR and C++. It quotes the source from disk, where that is still there.
func (r *Report) WriteHTML(w io.Writer) error {
	kernels, err := r.program.Kernels()
	if err != nil {
		return err
	}
	links := r.links()
	p := page{Report: r, Name: r.program.Name(), Rounded: r.roundedTime(), Chip: r.program.Chip()}
	for i := range r.Launches {
		l := &r.Launches[i]
		p.Sections = append(p.Sections, section{Launch: l, Share: float64(l.Cycles) / float64(max(r.Cycles, 1)), Resources: resources, Maps: heatMaps(l, p.Chip), Diagram: diagramOf(l)})
	}
	for i, kernel := range r.program.Code().Plan.Kernels {
		s := &p.Sections[kernel.Launch]
		s.IR, s.Cpp = append(s.IR, links.ir(kernel.Func)), append(s.Cpp, links.cpp(kernels[i]))
	}
	p.Source = links.source(r)
	return pageTemplate.Execute(w, p)
}

func heatMaps(l *Launch, c chip.Chip) (maps []heatMap) {
	ofTime := func(cycles int64) string { return percent(float64(cycles) / float64(max(l.Cycles, 1))) }
	cores := lo.KeyBy(l.Cores, func(core Core) chip.Core { return core.Core })
	for _, metric := range []struct {
		name  string
		of    func(Core) int64
		label func(int64) string
		full  int64 // the hottest value, unless a core has more
	}{
		{"Math busy", func(c Core) int64 { return c.MathCycles }, ofTime, l.Cycles},
		{"Tile operations", func(c Core) int64 { return c.TileOps }, func(n int64) string { return fmt.Sprint(n) }, 1},
		{"DRAM traffic", func(c Core) int64 { return c.DRAMBytesRead + c.DRAMBytesWritten }, size, 1},
		{"NoC traffic", func(c Core) int64 { return c.NoCBytes }, size, 1},
		{"L1 in use", func(c Core) int64 { return int64(c.L1Bytes) }, size, 1},
	} {
		most := lo.Max(lo.Map(l.Cores, func(c Core, _ int) int64 { return metric.of(c) }))
		m := heatMap{Name: metric.name, Rows: make([][]cell, c.Grid().Height())}
		for _, at := range (chip.Set{c.Grid()}).Cores() {
			core, used := cores[at]
			title := fmt.Sprint("core ", at)
			for _, cb := range core.CBs {
				title += fmt.Sprintf("\nCB %d: mean %.1f, peak %d of %d pages", cb.Index, cb.Mean, cb.Peak, cb.Pages)
			}
			m.Rows[at.Y] = append(m.Rows[at.Y], cell{metric.label(metric.of(core)), title, float64(metric.of(core)) / float64(max(most, metric.full, 1)), used})
		}
		maps = append(maps, m)
	}
	return maps
}
