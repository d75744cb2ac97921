package metalium

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/internal/atomicfile"
	"github.com/tilewright/tilewright/internal/manifest"
	"github.com/tilewright/tilewright/lowering/cpp"
	"github.com/tilewright/tilewright/verify"
)

const pythonStamp = "# Exported by Tilewright. SHA-256 of the rest: "

// ExportPython writes one Python file whose run function launches the program's kernels on ttnn tensors, through ttnn.generic_op.
// What ttnn cannot express is refused at its Go line.
//
// It replaces the file of an earlier export, unless that was edited, and no other.
func ExportPython(path string, program *device.Program, options ...ExportOption) error {
	profile, err := prepareExport(program, options)
	if err != nil {
		return err
	}
	text, err := pythonModule(program, profile)
	if err != nil {
		return err
	}
	if old, err := os.ReadFile(path); !errors.Is(err, fs.ErrNotExist) {
		if _, rest, _ := strings.Cut(string(old), "\n"); string(old) != stamped(rest) {
			return atomicfile.NotOurs(path)
		}
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, stamped(text))
		return err
	})
}

func stamped(text string) string { return pythonStamp + atomicfile.Digest([]byte(text)) + "\n" + text }

// pythonProgram is what the module knows beyond the manifest.
type pythonProgram struct {
	*manifest.Manifest
	Profile   cpp.Profile            `json:"profile"`
	Params    []pythonParam          `json:"params"`
	Shards    map[string]pythonShard `json:"shards"`
	Constants map[string][]byte      `json:"constants"`
}

type pythonParam struct {
	Name  string `json:"name"`
	Float bool   `json:"float"`
	Fixed bool   `json:"fixed"` // it steers the program, so another value would need another proof
}

type pythonShard struct {
	Kind     string   `json:"kind"`
	Cores    chip.Set `json:"cores"`
	Shape    []int    `json:"shape"`
	ByColumn bool     `json:"by_column"`
}

func pythonModule(program *device.Program, profile cpp.Profile) (string, error) {
	plan := program.Code().Plan
	sources, err := profile.Emit(program.Module())
	if err = errors.Join(err, checkForTTNN(plan, profile).Err()); err != nil {
		return "", err
	}
	described := pythonProgram{
		Manifest: manifest.New(plan, lo.Map(sources, func(s cpp.Source, _ int) string { return s.Name })),
		Profile:  profile, Shards: map[string]pythonShard{}, Constants: map[string][]byte{},
		Params: lo.Map(plan.Params, func(p launch.Param, i int) pythonParam { return pythonParam{p.Name, p.Float, verify.Steers(plan, i)} }),
	}
	for i := range plan.Buffers {
		if buffer := &plan.Buffers[i]; buffer.Role == launch.Constant {
			described.Constants[buffer.Name] = buffer.Data
		} else if shard, ok := shardOf(buffer, plan.Chip); ok {
			described.Shards[buffer.Name] = shard
		}
	}
	encoded, err := json.Marshal(described)
	var data strings.Builder
	data.WriteString("_KERNELS = {\n")
	for _, source := range sources {
		fmt.Fprintf(&data, "    %q: %s,\n", source.Name, pythonString(source.Standalone()))
	}
	fmt.Fprintf(&data, "}\n_PROGRAM = json.loads(%s)\n", strconv.QuoteToASCII(string(encoded))) // Python reads Go's escapes
	return strings.Replace(string(lo.Must(exportFiles.ReadFile("export/ttnn_module.py"))), "# PROGRAM\n", data.String(), 1), err
}

// pythonString keeps the lines of C++, which is ASCII, as lines.
func pythonString(text string) string {
	return "'''\\\n" + strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(text) + "'''"
}

// shardOf describes a buffer in L1 as ttnn shards it, if ttnn can.
func shardOf(buffer *launch.Buffer, c chip.Chip) (pythonShard, bool) {
	banks := buffer.Banks(c)
	if !banks.Sharded() || buffer.RowMajor {
		return pythonShard{}, false
	}
	shard := pythonShard{Cores: chip.Set{banks.Cores}, Shape: buffer.Shard, ByColumn: banks.ByColumn}
	switch across := banks.ShardsAcross(); across {
	case 1:
		shard.Kind = "HEIGHT_SHARDED"
	case banks.Count:
		shard.Kind = "WIDTH_SHARDED"
	case lo.Ternary(banks.ByColumn, banks.Cores.Height(), banks.Cores.Width()):
		shard.Kind = "BLOCK_SHARDED"
	}
	return shard, shard.Kind != ""
}

func checkForTTNN(plan *launch.Plan, profile cpp.Profile) (faults diag.List) {
	refuse := func(pos diag.Pos, what string) *diag.Diagnostic {
		return faults.Addf(diag.Unsupported, pos, "ttnn.generic_op cannot take %s", what)
	}
	for i := range plan.Buffers {
		buffer := &plan.Buffers[i]
		_, sharded := shardOf(buffer, plan.Chip)
		switch isTensor := buffer.Role == launch.Input || buffer.Role == launch.Output; {
		case isTensor && buffer.Format == chip.F16:
			refuse(buffer.Pos, "f16").WithFix("use bf16")
		case buffer.Memory == launch.L1 && (buffer.Role == launch.Constant || isTensor && !sharded):
			refuse(buffer.Pos, "this buffer in L1").WithFix("put it in DRAM, or shard an input's or output's tiles by height, by width, or in blocks as wide as its cores")
		}
	}
	for _, cb := range lo.FlatMap(plan.Launches, func(l launch.Launch, _ int) []launch.CB { return l.CBs }) {
		if cb.Format == chip.F16 {
			refuse(cb.Pos, "f16").WithFix("use bf16")
		}
		if cb.Over != "" {
			refuse(cb.Pos, "a CB that lies over a shard").WithFix("give the CB memory of its own")
		}
	}
	for _, kernel := range plan.Kernels {
		if usual := lo.Ternary(kernel.Thread == chip.Reader, 0, 1); profile == cpp.Release059 && kernel.Thread != chip.Compute && kernel.NoC != usual {
			refuse(kernel.Func.Pos, "a kernel on the other NoC, in Metalium 0.59").WithFix("leave the reader on NoC 0 and the writer on NoC 1")
		}
	}
	return faults
}
