package fuzz_test

import (
	"context"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/dsl/kerneltest/fuzz"
	"github.com/tilewright/tilewright/dsl/kerneltest/gen"
	"github.com/tilewright/tilewright/internal/testenv"
)

func clean(t *testing.T, campaign fuzz.Campaign) *fuzz.Report {
	t.Helper()
	report, err := campaign.Run(t.Context())
	require.NoError(t, err)
	require.Zero(t, len(report.Findings), report.String())
	require.Equal(t, campaign.Count, report.Programs)
	return report
}

func TestSliceOfTheCampaign(t *testing.T) {
	judge := fuzz.Judge{Schedules: 1, Unoptimized: true, Reparsed: true, Mutants: 1}
	report := clean(t, fuzz.Campaign{Seed: 1, Count: 250, Judge: judge})
	require.ElementsMatch(t, gen.Families(), lo.Keys(report.Families))
	require.Equal(t, 250, report.Checks[fuzz.TextMatters])
	require.Greater(t, lo.SumBy(lo.Values(report.Mutants), func(t fuzz.Tally) int { return t.Caught }), 150)
	require.Less(t, report.Unjudged, report.Elements/20)
}

func TestSliceOnMetalium(t *testing.T) {
	testenv.NeedTTSim(t, dsl.Wormhole)
	testenv.NeedTTSim(t, dsl.Blackhole)
	require.Equal(t, 16, clean(t, fuzz.Campaign{Seed: 1, Count: 16, Judge: fuzz.Judge{Metalium: true}}).Checks[fuzz.MetaliumDiffers])
}

func TestSliceThroughTTMLIR(t *testing.T) {
	judge := fuzz.Judge{TTMLIROpt: testenv.Need(t, "TTMLIR_OPT")}
	require.Equal(t, 30, clean(t, fuzz.Campaign{Seed: 1, Count: 30, Judge: judge}).Checks[fuzz.TTMLIRDiffers])
}

func TestReportDoesNotDependOnWorkers(t *testing.T) {
	campaign := fuzz.Campaign{Seed: 2, Count: 45, Workers: 1, Config: gen.Config{Families: []string{"ring", "bytes"}}, Judge: fuzz.Judge{Mutants: 1}}
	alone := clean(t, campaign)
	campaign.Workers = 3
	require.Equal(t, alone, clean(t, campaign))
}

func TestCancelledCampaignReportsWhatItHas(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	report, err := fuzz.Campaign{Count: 1 << 30, Workers: 1, Config: gen.Config{Families: []string{"bytes"}}, Progress: func(int) { cancel() }}.Run(ctx)
	require.ErrorIs(t, err, context.Canceled)
	require.Equal(t, 20, report.Programs)
	require.Empty(t, report.Findings)
}

// refusingWhile is a stand-in for a ttmlir-opt that has a fault: it refuses scf.while.
func refusingWhile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "ttmlir-opt")
	script := "#!/bin/sh\ntext=$(cat)\ncase $text in *scf.while*) echo 'error: no while' >&2; exit 1;; esac\nprintf '%s\\n' \"$text\"\n"
	require.NoError(t, os.WriteFile(path, []byte(script), 0o700))
	if _, err := exec.LookPath("/bin/sh"); err != nil {
		t.Skip(err)
	}
	return path
}

func TestFindingIsShrunkAndWrittenAsATest(t *testing.T) {
	campaign := fuzz.Campaign{Count: 8, Config: gen.Config{Size: 3, Families: []string{"ring"}}, Judge: fuzz.Judge{TTMLIROpt: refusingWhile(t)}}
	report, err := campaign.Run(t.Context())
	require.NoError(t, err)
	require.Len(t, report.Findings, 1)
	finding := report.Findings[0]
	require.Equal(t, fuzz.TTMLIRDiffers, finding.Kind)
	require.Equal(t, "family=ring loop=while", finding.Case.Recipe)

	source, err := campaign.GoTest(finding, "findings")
	require.NoError(t, err)
	_, err = parser.ParseFile(token.NewFileSet(), "", source, 0)
	require.NoError(t, err)
	require.Contains(t, string(source), `kerneltest.Replay(t, "family=ring loop=while", fuzz.Judge{TTMLIROpt: "$TTMLIR_OPT"})`)
}

func TestJudgeSeesWhatIsWrong(t *testing.T) {
	for kind, spoil := range map[fuzz.Kind]func(*gen.Case){
		fuzz.WrongAnswer: func(c *gen.Case) { device.Elements[float32](c.Want["out2"])[5]++ },
		fuzz.FalseAlarm:  func(c *gen.Case) { c.Program.(*dsl.Program).Output("unwritten", dsl.BF16, 1) },
		fuzz.Panic:       func(c *gen.Case) { c.Program = nil },
	} {
		c := lo.Must(gen.Replay("family=ring"))
		spoil(c)
		report, err := fuzz.Judge{}.Try(t.Context(), c)
		require.NoError(t, err)
		require.Len(t, report.Findings, 1)
		require.Equal(t, kind, report.Findings[0].Kind)
	}
}

func TestLitTestsPass(t *testing.T) {
	opt := testenv.Need(t, "TTMLIR_OPT")
	if _, err := exec.LookPath("FileCheck"); err != nil {
		t.Skip(err)
	}
	path := filepath.Join(t.TempDir(), "case.mlir")
	for _, family := range gen.Families() {
		text, err := fuzz.Lit(lo.Must(gen.Config{Families: []string{family}}.Generate(1, 0)))
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		for line := range strings.Lines(text) {
			if command, ok := strings.CutPrefix(line, "// RUN: ttmlir-opt"); ok {
				run := func(command string) ([]byte, error) {
					return exec.CommandContext(t.Context(), "sh", "-c", `"$0"`+strings.ReplaceAll(command, "%s", `"$1"`), opt, path).CombinedOutput()
				}
				output, err := run(command)
				require.NoError(t, err, "%s: %s", family, output)
				if unconverted := strings.Replace(command, "--convert-ttkernel-to-emitc", "", 1); unconverted != command {
					_, err := run(unconverted)
					require.Error(t, err, "it must notice ops that are left")
				}
			}
		}
	}
}

func TestProjectRunsAndChecksItself(t *testing.T) {
	testenv.Thorough(t)
	testenv.NeedTTSim(t, dsl.Wormhole)
	if err := exec.CommandContext(t.Context(), "python3", "-c", "import numpy").Run(); err != nil {
		t.Skip("python3 has no NumPy")
	}
	dir := t.TempDir()
	c := lo.Must(gen.Join(
		lo.Must(gen.Replay("family=matmul formats=mixed format=bf16 format=bf16 format=bfp_bf8 across=2 padding=17 in-l1=no in-l1=no in-l1=yes")),
		lo.Must(gen.Replay("family=ring format=bfp_bf4")), lo.Must(gen.Replay("family=bytes"))))
	require.NoError(t, fuzz.Project(dir, c))
	run := func(script string) ([]byte, error) {
		shell := exec.CommandContext(t.Context(), "sh", "-c", script)
		shell.Dir = dir
		return shell.CombinedOutput()
	}
	output, err := run("cmake -B build && cmake --build build && ./run.sh && python3 expected/check.py")
	require.NoError(t, err, string(output))
	output, err = run("head -c 100000 /dev/zero | tee data/* >/dev/null; python3 expected/check.py")
	require.Error(t, err)
	require.Regexp(t, `: [1-9]\d* of \d+ elements are wrong`, string(output))
}
