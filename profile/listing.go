package profile

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/fn"
	"github.com/tilewright/tilewright/ir"
	"github.com/tilewright/tilewright/lowering/cpp"
)

// listing is some code for the page. Lines that come from the same line of source have the same Link.
type listing struct {
	Name  string
	Lines []listedLine
}

type listedLine struct {
	Number, Link int
	Text         string
	Work         *Line
	Share        float64 // of all busy cycles
}

// links numbers the lines of source that have ops, from 1.
type links map[diag.Place]int

func lineOf(pos diag.Pos) diag.Place {
	place := pos.Place()
	place.Column = 0
	return place
}

func (r *Report) links() links {
	l := links{}
	for _, kernel := range r.program.Code().Plan.Kernels {
		for op := range kernel.Func.Walk() {
			if place := lineOf(op.Pos); op.Pos.Known() && l[place] == 0 {
				l[place] = len(l) + 1
			}
		}
	}
	return l
}

func (l links) cpp(source cpp.Source) listing {
	code := listing{Name: source.Name}
	for i, text := range strings.Split(strings.TrimSpace(source.Text), "\n") {
		code.Lines = append(code.Lines, listedLine{Number: i + 1, Text: text, Link: l[lineOf(lo.NthOrEmpty(source.Lines, i))]})
	}
	return code
}

// ir reads each line's position off its end. An op with a region has that on its last line.
func (l links) ir(function *ir.Op) listing {
	byLocation := map[string]int{}
	for op := range function.Walk() {
		byLocation[" "+ir.Location{Pos: op.Pos}.String()] = l[lineOf(op.Pos)]
	}
	code := listing{Name: fn.Name(function)}
	var open []int
	for i, text := range strings.Split(strings.TrimSpace(ir.Print(function, ir.PrintOptions{Locations: true})), "\n") {
		line := listedLine{Number: i + 1, Text: text}
		if at := strings.LastIndex(text, " loc("); at >= 0 && !strings.HasSuffix(text, "{") {
			line.Text, line.Link = text[:at], byLocation[text[at:]]
		}
		switch closes, opens := strings.HasPrefix(strings.TrimSpace(text), "}"), strings.HasSuffix(text, "{"); {
		case opens && !closes:
			open = append(open, i)
		case closes && !opens && len(open) > 0:
			code.Lines[open[len(open)-1]].Link, open = line.Link, open[:len(open)-1]
		}
		code.Lines = append(code.Lines, line)
	}
	return code
}

// margin is how many lines of source are shown on each side of one that has ops.
const margin = 6

// source quotes only Go and MLIR files, since a loaded program can name any file at all.
func (l links) source(r *Report) (files []listing) {
	work := lo.KeyBy(r.Lines, func(line Line) diag.Place { return line.Place })
	paths := lo.UniqMap(lo.Keys(l), func(place diag.Place, _ int) string { return place.File })
	slices.Sort(paths)
	for _, path := range paths {
		var texts []string
		if slices.Contains([]string{".go", ".mlir"}, filepath.Ext(path)) {
			text, _ := os.ReadFile(path) // without it, the page still has the numbers of the lines
			texts = strings.Split(strings.ReplaceAll(string(text), "\r", ""), "\n")
		}
		var numbers []int
		for place := range l {
			if place.File == path {
				numbers = append(append(numbers, place.Line), lo.RangeWithSteps(max(place.Line-margin, 1), min(place.Line+margin, len(texts)), 1)...)
			}
		}
		slices.Sort(numbers)
		file := listing{Name: filepath.Base(path)}
		for _, n := range slices.Compact(numbers) {
			place := diag.Place{File: path, Line: n}
			line := listedLine{Number: n, Link: l[place], Text: lo.NthOrEmpty(texts, n-1)}
			if w, ok := work[place]; ok {
				line.Work, line.Share = &w, float64(w.Busy)/float64(max(r.Busy, 1))
			}
			file.Lines = append(file.Lines, line)
		}
		files = append(files, file)
	}
	return files
}
