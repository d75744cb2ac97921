package diag

import (
	"fmt"
	"runtime"
	"strings"
)

// Place is a line of a file. Column is 0 where it is not known.
type Place struct {
	File         string
	Line, Column int
}

func (p Place) String() string {
	switch {
	case p.File == "":
		return "unknown position"
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Pos says where something was written. A position in Go code stays a program
// counter until its Place is asked for, since most never are. The zero Pos is unknown.
type Pos struct {
	pc    uintptr
	place *Place
}

// At is the position of a place.
func At(place Place) Pos { return Pos{place: &place} }

// Caller is the position of the innermost call from outside the package with the given import path.
func Caller(pkg string) Pos {
	var pcs [4]uintptr // unwinding costs by the frame, and the user's is seldom deeper
	for skip := 2; ; skip += len(pcs) {
		n := runtime.Callers(skip, pcs[:])
		for _, pc := range pcs[:n] {
			if name := runtime.FuncForPC(pc - 1).Name(); !isIn(name, pkg) && !isIn(name, builderPath) {
				return Pos{pc: pc}
			}
		}
		if n < len(pcs) {
			return Pos{}
		}
	}
}

// builderPath is a package that calls back into the one that called it, so it is never the caller that is meant.
const builderPath = "github.com/tilewright/tilewright/builder"

func isIn(function, pkg string) bool {
	rest, ok := strings.CutPrefix(function, pkg)
	return ok && strings.HasPrefix(rest, ".")
}

// Known reports whether the position has a place.
func (p Pos) Known() bool { return p != Pos{} }

// Place gives the file and line.
func (p Pos) Place() Place {
	switch {
	case p.place != nil:
		return *p.place
	case p.pc == 0:
		return Place{}
	}
	frame, _ := runtime.CallersFrames([]uintptr{p.pc}).Next()
	return Place{File: frame.File, Line: frame.Line}
}

func (p Pos) String() string { return p.Place().String() }
