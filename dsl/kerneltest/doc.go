// Package kerneltest tests kernels in an ordinary go test.
//
// [Check] builds a program and compares it with a reference written in Go: on the simulator, under hostile
// schedules with poisoned memory, and on TT-Metalium if that is there. [Sweep] repeats a test over awkward
// shapes, grids, formats and chips. [Expect] asks for a diagnostic at a line, and [Golden] keeps a program's IR and C++.
//
// Package gen, beneath this one, makes programs from a seed. [Fuzz], [Cases] and [Replay] bring those into tests.
package kerneltest
