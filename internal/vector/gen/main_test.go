package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	for name := range families {
		files, err := generate(name)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for file, want := range files {
			if got, err := os.ReadFile(filepath.Join("..", file)); err != nil || !bytes.Equal(got, want) {
				t.Errorf("%s is stale: run go generate ./internal/vector", file)
			}
		}
	}
}
