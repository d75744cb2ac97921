package main

import (
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"
)

// The tracer's tests cover each kind of statement. This covers how the tool finds the traced bodies.
func TestFindsTracedBodies(t *testing.T) {
	analysistest.Run(t, analysistest.TestData(), analyzer, "user")
}
