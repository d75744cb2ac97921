package mismatch

import (
	"context"
	"fmt"
	"slices"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
)

// Blame simulates the program again, to find the lines that wrote the wrong pages.
func (e *Error) Blame(ctx context.Context, program *device.Program, inputs device.Arrays, options ...device.Option) *Error {
	result, err := sim.Run(ctx, program, inputs, append(slices.Clip(options), device.TrackWriters())...)
	if err != nil {
		return e
	}
	for _, page := range e.pages {
		writer := result.Writers[e.buffer.Name][page.index]
		if writer.Pos.Known() {
			page.writer = fmt.Sprintf("\n    written at %v, by core %v", writer.Pos, writer.Core)
		}
		if writer.Packed.Known() {
			page.writer += fmt.Sprintf("\n    packed at %v", writer.Packed)
		}
	}
	return e
}
