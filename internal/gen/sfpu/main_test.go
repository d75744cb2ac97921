package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestFilesAreFresh(t *testing.T) {
	files, err := generate()
	require.NoError(t, err)
	for path, want := range files {
		got, err := os.ReadFile(filepath.Join("../../..", path))
		require.NoError(t, err)
		require.Equal(t, string(want), string(got), "%s is stale: run go generate ./dsl", path)
	}
}
