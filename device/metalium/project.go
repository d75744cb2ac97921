package metalium

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"errors"
	"maps"
	"strings"
	"text/template"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/launch"
	"github.com/tilewright/tilewright/internal/atomicfile"
	"github.com/tilewright/tilewright/internal/backend"
	"github.com/tilewright/tilewright/internal/manifest"
	"github.com/tilewright/tilewright/lowering/cpp"
)

//go:embed export
var exportFiles embed.FS

// ExportOption changes what is exported.
type ExportOption func(*exportSettings)

type exportSettings struct {
	profile       cpp.Profile
	allowUnproved bool
}

// ForProfile exports for these releases of Metalium, and not for the [InstalledProfile].
func ForProfile(profile cpp.Profile) ExportOption {
	return func(s *exportSettings) { s.profile = profile }
}

// ExportUnproved exports a program even if its synchronization is unproved. It may then hang the card, or race.
func ExportUnproved() ExportOption { return func(s *exportSettings) { s.allowUnproved = true } }

func prepareExport(program *device.Program, options []ExportOption) (cpp.Profile, error) {
	if program.Code() == nil {
		return "", errNotBuilt
	}
	var settings exportSettings
	for _, option := range options {
		if option != nil {
			option(&settings)
		}
	}
	return cmp.Or(settings.profile, InstalledProfile()), refusal(program, settings.allowUnproved)
}

// ExportProject writes a folder that builds with CMake and runs with no Go: the kernels, the host, and the inputs
// as the device holds them. An input that is not given is all zeros.
//
// It replaces the files of an earlier export, unless they were edited, and no others. If it fails, it changes nothing.
func ExportProject(dir string, program *device.Program, inputs device.Arrays, options ...ExportOption) error {
	profile, err := prepareExport(program, options)
	if err != nil {
		return err
	}
	exported := errors.New("exported") // which ends the run before it looks for outputs
	_, err = backend.Run(context.Background(), program, withZeros(program.Code().Plan, inputs), nil, diag.Caller(packagePath),
		func(_ context.Context, job *backend.Job, _ *device.Result) error {
			return cmp.Or(writeProject(dir, job, profile), exported)
		})
	if errors.Is(err, exported) {
		return nil
	}
	return err
}

func withZeros(plan *launch.Plan, given device.Arrays) device.Arrays {
	inputs := device.Arrays{}
	for _, buffer := range plan.Buffers {
		if buffer.Role == launch.Input && !lo.HasKey(given, buffer.Name) {
			inputs[buffer.Name] = device.NewArray(make([]uint8, buffer.Elements()), buffer.Shape...)
		}
	}
	maps.Copy(inputs, given)
	return inputs
}

func writeProject(dir string, job *backend.Job, profile cpp.Profile) error {
	described, files, err := programFiles(job, profile)
	if err != nil {
		return err
	}
	files["host.cpp"] = []byte(hostSource(profile))
	if profile == cpp.Release059 {
		files["ttsim_shim.cpp"] = []byte(shimSource)
	}
	facts := struct {
		*manifest.Manifest
		CHIP, PrintingCores string
		Profile             cpp.Profile
		Shim                bool
	}{described, strings.ToUpper(described.Chip), strings.Join(lo.Map(job.PrintingCores(), func(c chip.Core, _ int) string { return c.String() }), ","), profile, profile == cpp.Release059}
	for _, name := range []string{"CMakeLists.txt", "README.md", "arrays.py", "run.sh"} {
		var text bytes.Buffer
		if err := template.Must(template.ParseFS(exportFiles, "export/"+name)).Execute(&text, facts); err != nil {
			return err
		}
		files[name] = text.Bytes()
	}
	return atomicfile.WriteFolder(dir, files)
}
