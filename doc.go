// Package tilewright is the root of an embedded Go DSL for Tenstorrent kernels. It holds no code.
//
// Programs are written with package [github.com/tilewright/tilewright/dsl], which traces them into
// tt-mlir's IR, verifies and lowers them. They run with [github.com/tilewright/tilewright/device/sim]
// on the built-in simulator, and with [github.com/tilewright/tilewright/device/metalium] on TT-Metalium.
// The examples folder is a course.
package tilewright
