package cpp_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/api"
	"github.com/tilewright/tilewright/internal/rowtest"
	"github.com/tilewright/tilewright/internal/testenv"
	"github.com/tilewright/tilewright/ir"
	"github.com/tilewright/tilewright/lowering/cpp"
)

func moduleOf(functions ...*ir.Op) *ir.Op {
	module := ir.NewModule(diag.Pos{})
	module.Body().Ops = functions
	return module
}

// everyRow is a mover and a compute kernel, as of a whole program, with each op that has C++ for 0.59.
func everyRow(t *testing.T) *ir.Op {
	var ops [2][]*ir.Op
	random := rand.New(rand.NewPCG(1, 2))
	ours := func(name string, ops ...*ir.Op) *ir.Op {
		function := rowtest.Kernel(name, ops...)
		function.Attrs.Set(launch.KernelAttr, &launch.Kernel{})
		return function
	}
	for _, def := range ttkernel.Dialect.Ops {
		op := rowtest.Sample(t, def, random)
		narrow := slices.ContainsFunc(lo.Compact(op.Operands), func(v *ir.Value) bool { return v.Type == ttkernel.L1Pointer8 || v.Type == ttkernel.L1Pointer16 })
		if narrow && strings.Contains(def.Name, "semaphore") {
			op.Operands[0].Type = ttkernel.L1Pointer
		}
		if _, err := cpp.Emit(moduleOf(ours("k", op))); err == nil && !def.NoReturn {
			i := lo.Ternary(def.Threads == 0 || def.Threads&chip.Movers != 0, 0, 1)
			ops[i] = append(ops[i], op)
		}
	}
	require.Greater(t, len(ops[0])+len(ops[1]), 250)
	return moduleOf(ours("mover", ops[0]...), ours("compute", ops[1]...))
}

// TT_METAL_CURRENT_SOURCE names a checkout of tt-metal from 2026, and SFPI_CURRENT_SOURCE one of SFPI of the same date.
// Only 0.59's compiler is at hand, so this checks syntax and types, but for those of the compiler's builtins, and makes no code.
func TestCurrentProfileCompilesAgainstItsHeaders(t *testing.T) {
	metal, sfpi := testenv.Need(t, "TT_METAL_CURRENT_SOURCE"), testenv.Need(t, "SFPI_CURRENT_SOURCE")
	compiler := filepath.Join(testenv.Need(t, "TT_METAL_HOME"), "runtime/sfpi/compiler/bin/riscv32-tt-elf-g++")
	sources := lo.Must(cpp.Current.Emit(everyRow(t)))
	sources = append(sources, lo.Must(cpp.Current.Emit(lo.Must(dialects.Parse(ir.Source{Text: bareReader}))))...)
	builtins := declareBuiltins(t, filepath.Join(sfpi, "include"), filepath.Join(metal, "tt_metal/tt-llk"), filepath.Join(metal, "tt_metal/hw"))
	testenv.OnChips(t, func(t *testing.T, c chip.Chip) {
		for _, source := range sources {
			threads := map[string][]string{"brisck.cc": {"-DCOMPILE_FOR_BRISC -DDEBUG_PRINT_ENABLED"}}
			if source.Name == "compute" {
				threads = map[string][]string{"trisck.cc": {"-DUCK_CHLKC_UNPACK -DCOMPILE_FOR_TRISC=0", "-DUCK_CHLKC_MATH -DCOMPILE_FOR_TRISC=1", "-DUCK_CHLKC_PACK -DCOMPILE_FOR_TRISC=2"}}
			}
			dir := generatedFiles(t, source.Standalone(), builtins)
			for firmware, each := range threads {
				for _, defines := range each {
					child := exec.CommandContext(t.Context(), compiler, slices.Concat(strings.Fields(defines), compilerFlags(metal, c),
						[]string{"-I", dir, "-I", filepath.Join(sfpi, "include"), filepath.Join(metal, "tt_metal/hw/firmware/src/tt-1xx", firmware)})...)
					output, err := child.CombinedOutput()
					all := regexp.MustCompile(`.*error.*`).FindAllString(string(output), -1)
					require.Equal(t, err == nil, len(all) == 0, "%v: %s", err, output)
					// SFPI asserts false in branches that are not taken, which only its own newer compiler allows.
					ours := lo.Reject(all, func(line string, _ int) bool {
						return strings.HasPrefix(line, sfpi) && strings.Contains(line, "static assertion")
					})
					assert.Zero(t, len(ours), "%s %s:\n%s", source.Name, defines, strings.Join(lo.Slice(lo.Uniq(ours), 0, 15), "\n"))
				}
			}
		}
	})
}

// declareBuiltins stands in for the list that SFPI's build makes. Each takes any arguments.
func declareBuiltins(t *testing.T, folders ...string) string {
	names, err := exec.CommandContext(t.Context(), "grep", append([]string{"-rhoE", `__builtin_rvtt_\w+`}, folders...)...).Output()
	require.NoError(t, err)
	return strings.Join(lo.Map(lo.Uniq(strings.Fields(string(names))), func(name string, _ int) string {
		result := lo.Ternary(regexp.MustCompile(`sfpx(.cmp|bool|vif|condb)`).MatchString(name), "int", "__xtt_vector")
		return "template <class... Any> constexpr " + result + " " + name + "(Any...) { return " + result + "{}; }"
	}), "\n")
}

func compilerFlags(metal string, c chip.Chip) []string {
	name := c.Facts().Name
	arch := lo.Ternary(c == chip.Wormhole, "wormhole_b0", name)
	flags := strings.Fields(`-march=rv32im -std=c++17 -fsyntax-only -w -DTENSIX_FIRMWARE -DLOCAL_MEM_EN=0 -DKERNEL_BUILD
		-DNUM_DRAM_BANKS=12 -DIS_NOT_POW2_NUM_DRAM_BANKS -DNUM_L1_BANKS=64 -DLOG_BASE_2_OF_NUM_L1_BANKS=6 -DPCIE_NOC_X=0 -DPCIE_NOC_Y=3
		-DPROCESSOR_INDEX=0 -DNOC_INDEX=0 -DNOC_MODE=0 -DKERNEL_COMPILE_TIME_ARGS=2,2048,2,2048 -DDISPATCH_MESSAGE_ADDR=0 -DPROGRAMMABLE_CORE_TYPE=0
		-DARCH_` + strings.ToUpper(name))
	for _, folder := range strings.Fields(strings.NewReplacer("ARCH", arch, "NAME", name).Replace(`.. . api hostdevcommon/api hw/inc hw/firmware/src/tt-1xx
		hw/ckernels/ARCH/metal/common hw/ckernels/ARCH/metal/llk_io hw/ckernels/ARCH/metal/llk_api hw/ckernels/ARCH/metal/llk_api/llk_sfpu
		hw/inc/internal/tt-1xx hw/inc/internal/tt-1xx/NAME hw/inc/internal/tt-1xx/NAME/ARCH_defines hw/inc/internal/tt-1xx/NAME/noc
		tt-llk/common tt-llk/tt_llk_ARCH/common/inc tt-llk/tt_llk_ARCH/llk_lib`)) {
		flags = append(flags, "-I", filepath.Join(metal, "tt_metal", folder))
	}
	return flags
}

// generatedFiles stand in for those that Metalium writes round a kernel.
func generatedFiles(t *testing.T, kernel, builtins string) string {
	descriptors := `#pragma once
#ifdef COMPILE_FOR_TRISC
#include "llk_defs.h"
constexpr auto MATH_FIDELITY = ckernel::MathFidelity::HiFi4;
constexpr bool APPROX = false, DST_ACCUM_MODE = true;
#define DST_SYNC_MODE DstSync::SyncHalf
#endif
`
	for _, table := range strings.Fields("src_format dst_format tile_num_faces partial_face tile_face_r_dim narrow_tile tile_r_dim tile_c_dim tile_size num_faces_r_dim num_faces_c_dim") {
		descriptors += fmt.Sprintf("constexpr unsigned char unpack_%s[64] = {}, pack_%[1]s[64] = {};\n", table)
	}
	dir, files := t.TempDir(), map[string]string{"chlkc_descriptors.h": descriptors, "kernel_includes.hpp": kernel, "tensix_builtins.def": builtins}
	for _, thread := range []string{"unpack", "math", "pack"} {
		files["chlkc_"+thread+".cpp"] = "#define TRISC_" + strings.ToUpper(thread) + "\n" + kernel
	}
	for name, text := range files {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	return dir
}

const bareReader = `func.func @reader() attributes {ttkernel.thread = #ttkernel.thread<noc>} {
  %0 = arith.constant 0 : i32
  %noc = arith.constant 1 : i8
  %first = ttkernel.TensorAccessorArgs(%0, %0)
  %second = ttkernel.TensorAccessorArgs(prev = %first)
  %address = ttkernel.get_arg_val(%0) : (i32) -> i32
  %pages = ttkernel.TensorAccessor(%second, %address) : (!ttkernel.TensorAccessorArgs, i32) -> !ttkernel.TensorAccessor
  ttkernel.noc_async_read_tile(%0, %pages, %address, %noc) : (i32, !ttkernel.TensorAccessor, i32, i8) -> ()
  ttkernel.noc_async_write_tile(%0, %pages, %address, %noc) : (i32, !ttkernel.TensorAccessor, i32, i8) -> ()
  return
}`

func TestAccessorsOfAnotherHostNeedTheCurrentProfile(t *testing.T) {
	module := lo.Must(dialects.Parse(ir.Source{Name: "reader.mlir", Text: bareReader}))
	_, err := cpp.Emit(module)
	require.ErrorContains(t, err, "reader.mlir:4:12: error: ttkernel.TensorAccessorArgs describes a buffer in a way that TT-Metalium 0.59 lacks")
	require.Contains(t, lo.Must(cpp.Current.Emit(module))[0].Text, "constexpr auto second = TensorAccessorArgs<first.next_compile_time_args_offset(), ")
}

// A respelling that finds nothing would leave a call with its old meaning.
func TestEveryDifferenceApplies(t *testing.T) {
	module := everyRow(t)
	var old, changed string
	for i, source := range lo.Must(cpp.Emit(module)) {
		old, changed = old+source.Standalone(), changed+lo.Must(cpp.Current.Emit(module))[i].Standalone()
	}
	for from, to := range cpp.Respellings() {
		assert.True(t, strings.Contains(old, from) && strings.Contains(changed, strings.Split(to, "\n#include")[0]), from)
	}
	assert.Contains(t, changed, "\n    noc_async_read_one_packet_set_state(")
	for _, gone := range []string{"MAIN", "_short(", "mm_init(", "binary_op_init_common(", "DPRINT <<"} {
		assert.NotRegexp(t, `(?m)^(void | +\w*)`+regexp.QuoteMeta(gone), changed)
	}
}

var (
	statement = regexp.MustCompile(`(?m)^ +(\w+(?:<[^(]*>)?)\((.*)\);$`)
	constant  = regexp.MustCompile(`(?m)^ +\w+ (v\d+) = (\d+);$`)
)

// calls lists the statements of a kernel that are calls, with tt-mlir's variables replaced by their numbers.
func calls(source string) []string {
	_, body, _ := strings.Cut(source, "void kernel_main() {")
	numbers := lo.SliceToMap(constant.FindAllStringSubmatch(body, -1), func(m []string) (string, string) { return m[1], m[2] })
	return lo.Map(statement.FindAllStringSubmatch(body, -1), func(m []string, _ int) string {
		return m[1] + "(" + regexp.MustCompile(`\bv\d+`).ReplaceAllStringFunc(m[2], func(v string) string { return numbers[v] }) + ")"
	})
}

// Each compute op is given distinct operands, and our call must be tt-mlir's, argument by argument, but for the listed differences.
func TestCurrentProfileMakesTTMLIRsCalls(t *testing.T) {
	translate := testenv.Need(t, "TTMLIR_TRANSLATE")
	newestNames := strings.NewReplacer("_tiles_init(", "_init(", "copy_tile_init", "copy_init", "transpose_wh_", "transpose_",
		"pack_tile_block", "pack_block", "copy_block_matmul_partials", "copy_block", "binary_op_init_common", "compute_kernel_hw_startup",
		"binary_dest_reuse_tiles_init<EltwiseBinaryType::ELWADD, ", "add_reuse_dest_init<", "binary_dest_reuse_tiles<EltwiseBinaryType::ELWADD, ", "add_reuse_dest_tiles<")
	differs := []*ir.OpDef{
		ttkernel.InitSFPU, ttkernel.UnaryOpInitCommon, // deprecated: a start-up and copy_init
		ttkernel.TransposeWHInit, ttkernel.UnaryBcastInit, // short inits, without the output CB
		ttkernel.PackReconfigL1Acc, // tt-mlir writes out the function's body
	}
	compared := 0
	for _, def := range ttkernel.Dialect.Ops {
		op := rowtest.Sample(t, def, rand.New(rand.NewPCG(1, 2)))
		if def.Threads == 0 || def.Threads&chip.Movers != 0 || def.Variant.Value != nil || slices.Contains(differs, def) {
			continue
		}
		if op.Attr("eltwise_binary_type") != nil {
			op.Attrs.Set("eltwise_binary_type", ttkernel.BinaryTypes.Case("add"))
		}
		module := moduleOf(rowtest.Kernel("k", rowtest.Numbered(op)))
		sources, err := cpp.Current.Emit(module)
		if err != nil || strings.Contains(sources[0].Text, "tw::") || strings.Contains(sources[0].Text, "TW_") { // a function of our own
			continue
		}
		child := exec.CommandContext(t.Context(), translate, "--ttkernel-to-cpp")
		child.Stdin = strings.NewReader(testenv.TTMLIROpt(t, module.String(), "--convert-ttkernel-to-emitc"))
		theirs := calls(newestNames.Replace(string(lo.Must(child.Output()))))
		assert.NotEmpty(t, theirs, def)
		assert.Equal(t, theirs, calls(sources[0].Text), def)
		compared++
	}
	t.Log(compared, "rows compared")
	require.Greater(t, compared, 30)
}

func ExampleProfile_Emit() {
	program, _ := api.Add(dsl.Wormhole, 64, 64).Build()
	sources, _ := cpp.Current.Emit(program.Module())
	for line := range strings.Lines(sources[1].Text) {
		if strings.Contains(line, "init") || strings.Contains(line, "startup") {
			fmt.Println(strings.TrimSpace(line))
		}
	}
	// Output:
	// compute_kernel_hw_startup(cb0, cb1, cb16);
	// add_init(cb0, cb1);
}
