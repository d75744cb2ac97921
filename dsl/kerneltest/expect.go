package kerneltest

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/tilewright/tilewright/diag"
)

// Expect builds a program, and ends the test unless that gives an error or a warning of the rule, at a
// line of Go that contains the text. Unlike a line's number, its text survives edits above it. Expect returns the diagnostic.
func Expect(t testing.TB, p Builder, rule diag.Rule, text string) *diag.Diagnostic {
	t.Helper()
	program, err := p.Build()
	faults, _ := errors.AsType[diag.List](err)
	if err == nil {
		faults = program.Warnings()
	}
	for _, fault := range faults {
		if fault.Rule == rule && (text == "" || strings.Contains(sourceLine(t, fault.Pos.Place()), text)) {
			return fault
		}
	}
	if err == nil && len(faults) == 0 {
		t.Fatalf("want %s at a line with %q, but the program builds", rule, text)
	}
	if err == nil {
		err = faults
	}
	t.Fatalf("want %s at a line with %q, but got:\n%v", rule, text, err)
	return nil
}

func sourceLine(t testing.TB, place diag.Place) string {
	t.Helper()
	source, err := os.ReadFile(place.File)
	if err != nil {
		t.Fatalf("cannot read the line of the diagnostic at %v: %v", place, err)
	}
	if lines := strings.Split(string(source), "\n"); place.Line >= 1 && place.Line <= len(lines) {
		return lines[place.Line-1]
	}
	return ""
}
