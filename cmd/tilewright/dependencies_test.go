package main

import (
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestLibraryNeedsNoTestOrGeneratorTools(t *testing.T) {
	packages, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "../../dsl", "../../device/...").Output()
	require.NoError(t, err)
	require.Contains(t, string(packages), "/device/metalium\n")
	require.NotRegexp(t, `(?m)^testing$|testify|rapid|testscript|/avo|x/tools|/kong|internal/(gen|testenv|rowtest)$`, string(packages))
}
