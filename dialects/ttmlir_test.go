package dialects_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/dialects"
	"github.com/tilewright/tilewright/internal/testenv"
	"github.com/tilewright/tilewright/ir"
)

// tt-mlir's own kernel tests are the judge of the parser and the printer.
func TestTTMLIRKernelTests(t *testing.T) {
	root := filepath.Join(testenv.Need(t, "TTMLIR_SOURCE"), "test", "ttmlir")
	testenv.Need(t, "TTMLIR_OPT")
	var valid, invalid int
	for _, folder := range []string{"Dialect/TTKernel", "Conversion/TTKernelToEmitC", "Translate/TTKernel"} {
		paths, err := filepath.Glob(filepath.Join(root, folder, "*.mlir"))
		require.NoError(t, err)
		for _, path := range paths {
			t.Run(filepath.Base(path), func(t *testing.T) {
				text, err := os.ReadFile(path)
				require.NoError(t, err)
				if strings.Contains(path, "dead_e") {
					t.Skip("it tests a pass over emitc, after the kernel IR is gone")
				}
				for _, part := range (ir.Source{Name: path, Text: string(text)}).Split() {
					if strings.Contains(part.Text, "expected-error") {
						requireRefused(t, part)
						invalid++
					} else {
						requireSameModule(t, part)
						valid++
					}
				}
			})
		}
	}
	t.Logf("%d valid and %d invalid cases", valid, invalid)
	require.NotZero(t, valid*invalid)
}

// requireRefused has each function that expects an error refused by itself, since a parse ends at its first fault.
func requireRefused(t *testing.T, source ir.Source) {
	cases := []string{source.Text}
	if strings.Count(source.Text, "expected-error") > 1 {
		cases = strings.Split(source.Text[:strings.LastIndex(source.Text, "}")], "func.func")[1:]
		for i := range cases {
			cases[i] = "func.func" + cases[i]
		}
	}
	for _, source.Text = range cases {
		_, err := dialects.Parse(source)
		require.Error(t, err, source.Text)
	}
}

func requireSameModule(t *testing.T, source ir.Source) {
	module, err := dialects.Parse(source)
	require.NoError(t, err)
	want := testenv.TTMLIROpt(t, source.Text)
	for _, options := range []ir.PrintOptions{{}, {Generic: true, Locations: true}} {
		require.Equal(t, want, testenv.TTMLIROpt(t, ir.Print(module, options)))
	}
	for _, form := range []string{"--mlir-print-debuginfo", "--mlir-print-op-generic"} {
		theirs, err := dialects.Parse(ir.Source{Name: form, Text: testenv.TTMLIROpt(t, source.Text, form)})
		require.NoError(t, err)
		require.Equal(t, want, testenv.TTMLIROpt(t, theirs.String()))
	}
}
