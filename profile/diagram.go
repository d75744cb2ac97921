package profile

import (
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
)

// diagram lays a launch out in five columns: readers, CBs, compute kernels, CBs, writers.
type diagram struct {
	Width, Height int
	Boxes         []box
	Arrows        []string // SVG paths

	filled [columns]int
}

type box struct {
	X, Y, Width  int
	Name, Detail string
	Bar          float64 // in pixels: how busy a kernel is, or how full a CB
	IsCB         bool
}

const (
	columns                                    = 5
	boxWidth, boxHeight, columnPitch, rowPitch = 150, 50, 185, 62
)

func diagramOf(l *Launch) diagram {
	d := diagram{Width: (columns-1)*columnPitch + boxWidth}
	kernels := map[string]box{}
	for _, k := range l.Kernels {
		if column, shown := map[chip.Thread]int{chip.Reader: 0, chip.Math: 2, chip.Writer: 4}[k.Thread]; shown {
			busy := float64(k.Busy) / float64(k.Cores) / float64(max(l.Cycles, 1))
			kernels[k.Name] = d.place(column, box{Name: k.Name, Detail: fmt.Sprintf("%d cores, %s busy", k.Cores, percent(busy)), Bar: busy})
		}
	}
	for _, cb := range l.CBs {
		fromCompute := slices.ContainsFunc(cb.Producer, func(name string) bool { return kernels[name].X == 2*columnPitch })
		b := d.place(lo.Ternary(fromCompute, 3, 1), box{
			Name: fmt.Sprintf("CB %d: %d × %v", cb.Index, cb.Pages, cb.Format), Detail: fmt.Sprintf("mean %.1f, peak %d", cb.Mean, cb.Peak),
			Bar: cb.Mean / float64(cb.Pages), IsCB: true,
		})
		for _, name := range cb.Producer {
			d.join(kernels[name], b)
		}
		for _, name := range cb.Consumer {
			d.join(b, kernels[name])
		}
	}
	return d
}

func (d *diagram) place(column int, b box) box {
	b.X, b.Y, b.Width, b.Bar = column*columnPitch, d.filled[column]*rowPitch, boxWidth, b.Bar*boxWidth
	d.filled[column]++
	d.Boxes, d.Height = append(d.Boxes, b), max(d.Height, b.Y+boxHeight)
	return b
}

// join draws an arrow. One that goes leftward runs lower, so that both can be seen where a kernel feeds itself.
func (d *diagram) join(from, to box) {
	x1, x2, drop := from.X+boxWidth, to.X, boxHeight*2/5
	if from.X > to.X {
		x1, x2, drop = from.X, to.X+boxWidth, boxHeight*3/4
	}
	d.Arrows = append(d.Arrows, fmt.Sprintf("M%d %d C%d %[2]d %[3]d %[4]d %d %[4]d", x1, from.Y+drop, (x1+x2)/2, to.Y+drop, x2))
}
