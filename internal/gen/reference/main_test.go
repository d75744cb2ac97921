package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestPageIsFresh(t *testing.T) {
	want, err := page()
	require.NoError(t, err)
	got, err := os.ReadFile(path)
	require.NoError(t, err)
	require.True(t, want == string(got), "docs/ops.md is stale: run go generate ./...")
}
