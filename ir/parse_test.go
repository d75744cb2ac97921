package ir_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects"
	"github.com/tilewright/tilewright/ir"
)

func parse(text string) (*ir.Op, error) {
	return ir.Parse(ir.Source{Name: "in.mlir", Text: text}, dialects.All()...)
}

func forms() string { return string(lo.Must(os.ReadFile("testdata/forms.mlir"))) }

func TestAttributesReadAsTheirKinds(t *testing.T) {
	module, err := parse(forms())
	require.NoError(t, err)
	require.Equal(t, ir.Flag{}, module.Attr("t.flag"))
	require.Equal(t, ir.String("tab\t \"quoted\" \\ é"), module.Attr("t.text"))
	require.Equal(t, "[1 : i64, -2 : i8, 255 : ui8, 2.5e+00 : f64, 1.0e-03 : f32, 0x7FC1 : bf16, true]", module.Attr("t.numbers").String())
	require.Equal(t, ir.Verbatim(`#other.thing<a = [1, 2], b = #ttcore.memory_space<l1>, c = (d0) -> (d0), ">">`), module.Attr("t.opaque"))
	require.Equal(t, -2, module.Attr("t.record").(ir.Record).Get("cols"))

	results, ok := module.Attr("t.map").(ir.AffineMap).Eval([]int{-3, 0}, []int{10})
	require.True(t, ok)
	require.Equal(t, []int{8, 3, 9, 0}, results)

	dense := lo.Map(module.Attr("t.dense").(ir.Array), func(a ir.Attr, _ int) []float32 { return a.(ir.Dense).Float32s() })
	require.Equal(t, [][]float32{{1.5, 1.5, 1.5, 1.5, 1.5, 1.5}, {1, 2, 3, -4}, {1, 2}, {1, 0}, {}}, dense)
}

func TestLocations(t *testing.T) {
	ops := lo.Must(parse(forms())).Body().Ops[0].Body().Ops
	places := lo.Map([]*ir.Op{ops[0], ops[1], ops[2], ops[2].Body().Ops[0]}, func(op *ir.Op, _ int) string { return op.Pos.String() })
	require.Equal(t, []string{"late.go:9:10", "inner.go:3:4", "in.mlir:20:12", "range.go:7:8"}, places)
}

// requireStable checks that each printed form of a module reads back as that module.
func requireStable(t *testing.T, module *ir.Op) {
	t.Helper()
	for _, options := range []ir.PrintOptions{{}, {Generic: true, Locations: true}} {
		text := ir.Print(module, options)
		again, err := parse(text)
		require.NoError(t, err, text)
		require.Equal(t, text, ir.Print(again, options))
	}
}

func TestPrintsReadBack(t *testing.T) { requireStable(t, lo.Must(parse(forms()))) }

func TestFilesAsPeopleSaveThemReadAlike(t *testing.T) {
	clean := forms()
	for name, text := range map[string]string{
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"byte-order mark":  "\ufeff" + clean,
		"UTF-16":           lo.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)),
		"tabs":             strings.NewReplacer("  ", "\t", " = ", "\t=\t").Replace(clean),
		"Latin-1 comment":  "// caf\xe9\n" + clean,
		"no final newline": strings.TrimSpace(clean),
		"final comment":    clean + "// the end",
	} {
		source, err := ir.ReadSource(name, strings.NewReader(text))
		require.NoError(t, err)
		module, err := ir.Parse(source, dialects.All()...)
		require.NoError(t, err)
		require.Equal(t, lo.Must(parse(clean)).String(), module.String(), name)
	}
}

func TestFaultsHaveTheirPlaceAndCause(t *testing.T) {
	const one = "%0 = arith.constant 1 : i32\n"
	attr := func(text string) string { return "module attributes {t.a = " + text + "} {}" }
	for text, want := range map[string]string{
		"func.func @f() {\r\n\tfoo.bar\r\n}":        `2:2: error: unknown op "foo.bar": the dialect "foo" is not supported`,
		"ttkernel.nothing()":                        `1:1: error: unknown op "ttkernel.nothing"`,
		"module {":                                  "1:9: error: expected an op, found the end of the text",
		"module\u00a0{}":                            `1:7: error: expected "{", found "\u00a0"`,
		one + one:                                   "2:1: error: %0 is defined twice",
		"%1 = arith.addi %0, %0 : i32":              "1:17: error: %0 is not defined before this",
		one + "%1 = arith.addi %0, %0 : i8":         "2:28: error: a value of type i32 is used as i8",
		one + "%1, %2 = arith.addi %0, %0 : i32":    "2:10: error: arith.addi has 1 results, but 2 are named",
		one + "ttkernel.get_semaphore() : () -> ()": "2:24: error: expected a value",
		one + "func.func @f() { return %0 : i32 }":  "2:25: error: %0 is not defined",
		"func.func @f() {\n^a:\nreturn\n^b:\n}":     "4:1: error: a region of several blocks",
		"%0 = arith.constant 256 : i8":              "1:21: error: 256 does not fit in i8",
		"%0 = arith.constant 1 : f32":               "1:21: error: a number of type f32 needs a decimal point",
		"ML\xefR\x0d":                               "1:1: error: this is MLIR bytecode",
		attr(`"open`):                               "1:26: error: this string does not end",
		attr(`"\q"`):                                "1:26: error: this string has an unknown escape",
		attr("#missing"):                            "1:26: error: the alias #missing is not defined",
		attr("1, t.a = 2"):                          `1:29: error: attribute "t.a" is given twice`,
		attr("tensor<?xf32>"):                       "1:33: error: dynamic shapes are not supported",
		attr("!ttkernel.nothing"):                   "1:26: error: unknown type",
		attr("dense<[1, 2]> : tensor<3xi8>"):        "1:32: error: these elements do not fill tensor<3xi8>",
		attr("affine_map<(a, b) -> (a * b)>"):       "1:50: error: this is not affine",
		attr("#a.b<[>"):                             `1:32: error: expected "]"`,
		"module {} loc(#never)":                     "1:15: error: #never is not defined as a location",
	} {
		_, err := parse(text)
		require.ErrorContains(t, err, "in.mlir:"+want)
	}
}

func TestLimits(t *testing.T) {
	const many = 1 << 20
	doubling := "#a0 = [0]\n"
	for i := range 60 {
		doubling += fmt.Sprintf("#a%d = [#a%d, #a%[2]d]\n", i+1, i)
	}
	for _, text := range []string{
		strings.Repeat("module {", many), "#a = " + strings.Repeat("[", many), "#a = " + strings.Repeat("{a = ", many),
		"!a = " + strings.Repeat("tensor<", many), "!a = " + strings.Repeat("!ttkernel.cb<1, ", many), "#a = #b.c" + strings.Repeat("<", many),
		"#a = dense<" + strings.Repeat("[", many), "#a = loc(" + strings.Repeat(`"n"(`, many),
		"#a = affine_map<(d) -> " + strings.Repeat("(", many), "#a = affine_map<(d) -> (" + strings.Repeat("d + ", many),
		"!a = tensor<1x1x1x1x1x1x1x1x1xf32>", "!a = tensor<4294967296x4294967296xf32>", doubling,
	} {
		_, err := parse(text)
		require.ErrorContains(t, err, "the limit of", text[:30])
	}
}

func TestSplitKeepsLineNumbers(t *testing.T) {
	parts := ir.Source{Name: "in.mlir", Text: "module {}\r\n// -----\r\n\r\nwrong"}.Split()
	require.Len(t, parts, 2)
	_, err := ir.Parse(parts[1])
	require.ErrorContains(t, err, "in.mlir:4:1")
}

// requireRefusedOrStable is all that can be asked of any text.
func requireRefusedOrStable(t *testing.T, text string) {
	t.Helper()
	module, err := parse(text)
	if err == nil {
		requireStable(t, module)
		return
	}
	var fault *diag.Diagnostic
	require.ErrorAs(t, err, &fault)
	require.Positive(t, fault.Pos.Place().Line*fault.Pos.Place().Column)
}

func TestMutatedText(t *testing.T) {
	tokens := regexp.MustCompile(`[%#!@]?[\w.]+|\s+|.`).FindAllString(forms(), -1)
	random := rand.New(rand.NewPCG(5, 6))
	for range 1500 {
		mutated := append([]string(nil), tokens...)
		mutated[random.IntN(len(tokens))] = lo.Ternary(random.IntN(3) == 0, "", lo.SampleBy(tokens, random.IntN))
		requireRefusedOrStable(t, strings.Join(mutated, ""))
	}
}

func FuzzParse(f *testing.F) {
	f.Add(forms())
	f.Add(ir.Print(lo.Must(parse(forms())), ir.PrintOptions{Generic: true}))
	f.Fuzz(requireRefusedOrStable)
}

func ExampleParse() {
	module, err := ir.Parse(ir.Source{Name: "sum.mlir", Text: `
		%one = "arith.constant"() <{value = 1 : i32}> : () -> i32
		%two = "arith.addi"(%one, %one) : (i32, i32) -> i32`}, dialects.All()...)
	fmt.Printf("%v%v", module, err)
	// Output:
	// module {
	//   %one = arith.constant 1 : i32
	//   %two = arith.addi %one, %one : i32
	// }
	// <nil>
}
