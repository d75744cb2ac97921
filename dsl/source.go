package dsl

import (
	"reflect"
	"slices"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/internal/bodycheck"
)

// checkBody reads the source of a traced loop's or branch's body, if that is on disk, and reports
// whatever in it would happen once while tracing though it looks as if it happened on the device.
// The body may be a function of any type.
func (k *Kernel) checkBody(body any) (sound bool) {
	faults := bodycheck.At(reflect.ValueOf(body).Pointer())
	for _, fault := range faults {
		// A statement in nested bodies is found by each of them.
		if !slices.ContainsFunc(k.program.faults, func(d *diag.Diagnostic) bool {
			return d.Rule == fault.Rule && d.Pos.Place() == fault.Pos.Place()
		}) {
			k.program.faults = append(k.program.faults, new(*fault))
		}
	}
	return len(faults) == 0
}
