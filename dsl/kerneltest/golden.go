package kerneltest

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"golang.org/x/tools/txtar"

	"github.com/tilewright/tilewright/internal/irtext"
)

var update = flag.Bool("kerneltest.update", false, "rewrite the files that kerneltest.Golden compares with")

// Golden builds a program, and ends the test unless its lowered IR and its C++ are those in testdata/NAME.golden,
// NAME being the test's. With go test -kerneltest.update it writes that file instead.
func Golden(t testing.TB, p Builder) {
	t.Helper()
	program := build(t, p)
	kernels, err := program.Kernels()
	if err != nil {
		t.Fatal(err)
	}
	archive := txtar.Archive{Files: []txtar.File{{Name: "lowered.mlir", Data: []byte(irtext.WithoutPositions(program.MLIR()))}}}
	for _, kernel := range kernels {
		archive.Files = append(archive.Files, txtar.File{Name: kernel.Name + ".cpp", Data: []byte(kernel.Text)})
	}
	if !filepath.IsLocal(t.Name()) {
		t.Fatalf("the test's name, %q, does not make a path within testdata", t.Name())
	}
	path, got := filepath.Join("testdata", t.Name()+".golden"), txtar.Format(&archive)
	if *update {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, got, 0o644); err != nil {
			t.Fatal(err)
		}
		return
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatalf("%v\nrun go test -kerneltest.update to write it", err)
	}
	if changes := diff.Diff(path, []byte(strings.ReplaceAll(string(want), "\r\n", "\n")), "now", got); changes != nil {
		t.Fatalf("%s\nrun go test -kerneltest.update if the change is meant", changes)
	}
}
