// Package gallery is a set of complete programs, from a line of print to a matmul whose operands are both multicast.
//
// Each function describes a program for a chip and for the sizes that it is given. Build it, and run
// it with sim.Run or metalium.Run. Sizes are in elements, and need not fill their tiles.
package gallery
