// Package enginetest holds the tests of the unpacker, the matrix unit and the packer, from the DSL to the chip's bits.
//
// The files in testdata are checksums of what ttsim gave. With Metalium and ttsim in the environment,
// go test -record writes them anew.
package enginetest
