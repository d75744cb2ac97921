package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// unrolledReader is a kernel of about so many ops, as tt-mlir prints one: transfers between cores, their arithmetic, and some loops.
func unrolledReader(ops int) string {
	const cb, step = "!ttkernel.cb<8, !ttcore.tile<32x32, bf16>>", `    %N0 = arith.muli %base, %c4 : i32
    %N1 = arith.addi %N0, %size : i32
    ttkernel.cb_reserve_back(%cb, %c1) : (CB, i32) -> ()
    %N2 = ttkernel.get_write_ptr(%cb) : (CB) -> i32
    scf.for %N3 = %c0 to %c4 step %c1 : i32 {
      %N4 = arith.addi %N1, %N3 : i32
      ttkernel.noc_async_read core[%x, %x], %N4, %N2, %size, noc %noc : (index, index, i32, i32, i32, i8) -> ()
    }
    ttkernel.noc_async_read_barrier(%noc) : (i8) -> ()
    ttkernel.cb_push_back(%cb, %c1) : (CB, i32) -> ()
`
	var text strings.Builder
	text.WriteString(`module {
  func.func @reader() attributes {ttkernel.arg_spec = #ttkernel.arg_spec<ct_args = [<arg_type = cb_port, operand_index = 0>]>, ttkernel.thread = #ttkernel.thread<noc>} {
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %c4 = arith.constant 4 : i32
    %x = arith.constant 18 : index
    %noc = arith.constant 0 : i8
    %size = arith.constant 2048 : i32
    %base = ttkernel.get_arg_val(%c0) : (i32) -> i32
    %cb = ttkernel.get_compile_time_arg_val(0) : () -> ` + cb + "\n")
	const opsInStep, valuesInStep = 10, 5
	for i := range ops/opsInStep - 1 {
		replacements := []string{"CB", cb}
		for v := range valuesInStep {
			replacements = append(replacements, fmt.Sprint("N", v), fmt.Sprint(i*valuesInStep+v))
		}
		text.WriteString(strings.NewReplacer(replacements...).Replace(step))
	}
	return text.String() + "    return\n  }\n}\n"
}

// process runs a command whose output is thrown away.
func process(b *testing.B, command ...string) (elapsed time.Duration, peakMiB float64) {
	b.Helper()
	var errors strings.Builder
	child, start := exec.CommandContext(b.Context(), command[0], command[1:]...), time.Now()
	child.Stderr = &errors
	require.NoError(b, child.Run(), errors.String())
	return time.Since(start), float64(child.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
}

// BenchmarkTextToCpp times "tilewright emit" as a whole process, beside tt-mlir on the same file.
func BenchmarkTextToCpp(b *testing.B) {
	tool, path := filepath.Join(b.TempDir(), "tilewright"), filepath.Join(b.TempDir(), "reader.mlir")
	process(b, "go", "build", "-o", tool, "../../cmd/tilewright")
	for _, ops := range []int{50, 100_000, 1_000_000} {
		b.Run(fmt.Sprint(ops, "-ops"), func(b *testing.B) {
			require.NoError(b, os.WriteFile(path, []byte(unrolledReader(ops)), 0o600))
			var peak float64
			for b.Loop() {
				_, peak = process(b, tool, "emit", path)
			}
			b.ReportMetric(peak, "peak-MiB")
			if os.Getenv("TTMLIR_OPT") != "" && os.Getenv("TTMLIR_TRANSLATE") != "" && ops <= 100_000 {
				besideTTMLIR(b, path, max(3, 5000/ops))
			}
		})
	}
}

// besideTTMLIR times tt-mlir's two steps from kernel IR to C++.
func besideTTMLIR(b *testing.B, path string, runs int) {
	emitc := filepath.Join(b.TempDir(), "emitc.mlir")
	converting, translating := make([]time.Duration, runs), make([]time.Duration, runs)
	var peaks [2]float64
	for i := range runs {
		converting[i], peaks[0] = process(b, os.Getenv("TTMLIR_OPT"), "--convert-ttkernel-to-emitc", path, "-o", emitc)
		translating[i], peaks[1] = process(b, os.Getenv("TTMLIR_TRANSLATE"), "--ttkernel-to-cpp", emitc)
	}
	median := func(times []time.Duration) time.Duration { return slices.Sorted(slices.Values(times))[runs/2] }
	b.ReportMetric(slices.Max(peaks[:]), "vendor-MiB")
	b.ReportMetric(median(converting).Seconds()*1000, "vendor-convert-ms")
	reportRatio(b, median(converting)+median(translating))
}
