// Package metalium runs programs on TT-Metalium: on a card, or on ttsim, the vendor's simulator.
//
// It finds Metalium by TT_METAL_HOME. If TTSIM_WORMHOLE or TTSIM_BLACKHOLE names the libttsim.so
// for a program's chip, the program runs on that; otherwise on the first card. The first run
// builds a small C++ host with $CXX or g++, and keeps it in the user's cache folder.
package metalium

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/internal/atomicfile"
	"github.com/tilewright/tilewright/internal/backend"
	"github.com/tilewright/tilewright/internal/manifest"
	"github.com/tilewright/tilewright/ir"
	"github.com/tilewright/tilewright/lowering/cpp"
)

const (
	packagePath  = "github.com/tilewright/tilewright/device/metalium"
	manifestFile = "manifest.json"
)

var errNotBuilt = errors.New("metalium: the program is not one that Build returned")

// refusal keeps a program that might hang a card off it.
func refusal(program *device.Program, allowUnproved bool) error {
	if allowUnproved {
		return nil
	}
	return program.Proof().Refusal()
}

// Run runs a program on one array for each of its inputs, in a child process.
// A compile error, a crash or a hang there comes back as an [*Error].
func Run(ctx context.Context, program *device.Program, inputs device.Arrays, options ...device.Option) (*device.Result, error) {
	return backend.Run(ctx, program, inputs, options, diag.Caller(packagePath),
		func(ctx context.Context, job *backend.Job, result *device.Result) (err error) {
			if err = refusal(job.Program, job.AllowUnproved); err == nil {
				result.Timings, err = execute(ctx, job, false)
			}
			return err
		})
}

// Compile has Metalium compile a program's kernels, and says how long that took. It needs Metalium 0.59, but neither a card nor ttsim.
func Compile(ctx context.Context, program *device.Program) (device.Timings, error) {
	if program.Code() == nil {
		return device.Timings{}, errNotBuilt
	}
	return execute(ctx, &backend.Job{Program: program, Plan: program.Code().Plan}, true)
}

func execute(ctx context.Context, job *backend.Job, compileOnly bool) (timings device.Timings, err error) {
	target, err := findTarget(job.Plan.Chip, compileOnly)
	if err != nil {
		return timings, fmt.Errorf("metalium: %w", err)
	}
	dir, err := os.MkdirTemp("", "tilewright-")
	if err != nil {
		return timings, err
	}
	defer os.RemoveAll(dir)

	described, files, err := programFiles(job, target.profile)
	if err == nil {
		err = files.WriteAll(dir)
	}
	if err != nil {
		return timings, err
	}
	if timings, err = target.runHost(ctx, dir, job, compileOnly); err != nil || compileOnly {
		return timings, err
	}
	for i, buffer := range described.Buffers {
		if buffer.Out != "" {
			if job.Pages[i], err = os.ReadFile(filepath.Join(dir, buffer.Out)); err != nil {
				return timings, err
			}
		}
	}
	return timings, nil
}

// programFiles are the kernels, the manifest, and the data that the job has.
func programFiles(job *backend.Job, profile cpp.Profile) (*manifest.Manifest, atomicfile.Files, error) {
	sources, err := profile.Emit(job.Program.Module())
	if err != nil {
		return nil, nil, err
	}
	files := atomicfile.Files{}
	var paths []string
	var names ir.Namer // for file systems that ignore case
	for i, source := range sources {
		paths = append(paths, "kernels/"+names.Name(strings.ToLower(source.Name))+".cpp")
		files[paths[i]] = []byte(source.Standalone())
	}
	described := manifest.New(job.Plan, paths)
	for i, pages := range job.Pages {
		if in := described.Buffers[i].In; in != "" {
			files[in] = pages
		}
	}
	files[manifestFile], err = json.MarshalIndent(described, "", " ")
	if job.Amend != nil {
		job.Amend(files)
	}
	return described, files, err
}
