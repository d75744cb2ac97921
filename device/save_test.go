package device_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/samber/lo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/sim"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/api"
	"github.com/tilewright/tilewright/internal/testenv"
	"github.com/tilewright/tilewright/ir"
)

func saved(t *testing.T, program *device.Program) string {
	t.Helper()
	var text strings.Builder
	require.NoError(t, program.Save(&text))
	return text.String()
}

func loaded(t *testing.T, text string) *device.Program {
	t.Helper()
	program, err := device.Load("saved.mlir", strings.NewReader(text))
	require.NoError(t, err)
	return program
}

func reprinted(t *testing.T, text string) string {
	t.Helper()
	module, err := dialects.Parse(ir.Source{Name: "saved.mlir", Text: text})
	require.NoError(t, err)
	return ir.Print(module, ir.PrintOptions{Locations: true})
}

func TestSavedProgramReloadsWhole(t *testing.T) {
	testenv.OnChips(t, func(t *testing.T, chip dsl.Chip) {
		for _, p := range []*dsl.Program{api.Add(chip, 70, 200), api.MatMul(chip.WithGrid(4, 3), 96, dsl.FP32Accumulate())} {
			program, err := p.Build()
			require.NoError(t, err)
			text := saved(t, program)
			require.Contains(t, text, `kernels.go":`)
			again := loaded(t, text)
			require.Equal(t, text, reprinted(t, text))
			require.Equal(t, program.Chip(), again.Chip())
			testenv.SameKernels(t, program, again)

			t.Run("through ttmlir-opt", func(t *testing.T) {
				theirs := testenv.TTMLIROpt(t, text, "--mlir-print-debuginfo")
				require.Equal(t, theirs, testenv.TTMLIROpt(t, reprinted(t, theirs), "--mlir-print-debuginfo"))
				require.Equal(t, program.Name(), loaded(t, theirs).Name())
			})
		}
	})
}

// A sample of each format version stays here, and must go on loading.
func TestSamplesOfEachVersionRun(t *testing.T) {
	require.FileExists(t, fmt.Sprintf("testdata/version%d.mlir", launch.Version))
	x := testenv.Random(1, 32, 32)
	for _, path := range lo.Must(filepath.Glob("testdata/version*.mlir")) {
		program := loaded(t, string(lo.Must(os.ReadFile(path))))
		require.Equal(t, "internal/api/kernels.go", program.Code().Plan.Buffers[0].Pos.Place().File)
		result, err := sim.Run(t.Context(), program, device.Arrays{"in": x})
		require.NoError(t, err)
		require.Equal(t, slices.Repeat(x.Float32s(), 2), result.Outputs["out"].Float32s())
	}
}

// An edited file may say anything. Loading it must end with a program or with diagnostics.
func TestEditedProgramsAreRefusedOrBuilt(t *testing.T) {
	texts := []string{
		string(lo.Must(os.ReadFile("testdata/version1.mlir"))),
		saved(t, lo.Must(api.MatMul(dsl.Wormhole.WithGrid(2, 1), 64).Build())),
		saved(t, lo.Must(api.Reverse(dsl.Blackhole, 3).Build())),
	}
	numbers := []string{"0", "1", "2", "-1", "17", "33", "255", "1000000", "2147483647", "4611686018427387904"}
	rounds := lo.Ternary(os.Getenv("TILEWRIGHT_THOROUGH") == "", 150, 3000)
	for _, text := range texts {
		text = regexp.MustCompile(`(, pos =)? loc\([^)]*\)`).ReplaceAllString(text, "")
		tokens, random := regexp.MustCompile(`%?\w+|"\w*"|\s+|.`).FindAllString(text, -1), rand.New(rand.NewPCG(7, 8))
		system := slices.Index(tokens, "system_desc")
		kind := func(token string) byte { return lo.Ternary(unicode.IsDigit(rune(token[0])), '0', token[0]) }
		editable := lo.Filter(lo.Range(len(tokens)), func(i, _ int) bool {
			return strings.IndexByte(`0%"`, kind(tokens[i])) >= 0 && (i < system || i > slices.Index(tokens, "chipIds"))
		})
		for range rounds {
			edited, i := slices.Clone(tokens), lo.SampleBy(editable, random.IntN)
			alike := lo.Filter(tokens, func(token string, _ int) bool { return kind(token) == kind(tokens[i]) })
			edited[i] = lo.SampleBy(lo.Ternary(kind(tokens[i]) == '0', numbers, alike), random.IntN)
			assert.NotPanics(t, func() {
				program, err := device.Load("edited.mlir", strings.NewReader(strings.Join(edited, "")), device.LoopBudget(10000))
				if err == nil {
					_, err = program.Kernels()
				}
				if err != nil {
					require.ErrorAs(t, err, new(diag.List))
				}
			}, strings.Join(edited[max(i-16, 0):i+1], ""))
		}
	}
}

func ExampleLoad() {
	program, _ := api.Add(dsl.Wormhole, 64, 64).Build()

	var file bytes.Buffer
	if err := program.Save(&file); err != nil {
		fmt.Println(err)
	}
	again, err := device.Load("add.mlir", &file)
	fmt.Println(again.Name(), again.Chip(), err)
	// Output: add wormhole <nil>
}
