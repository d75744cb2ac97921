package fuzz

import (
	"bytes"
	_ "embed"
	"path/filepath"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/arrayfile"
	"github.com/tilewright/tilewright/device/metalium"
	"github.com/tilewright/tilewright/dsl/kerneltest/gen"
	"github.com/tilewright/tilewright/internal/atomicfile"
)

//go:embed check.py
var checkScript []byte

// Project writes a case as a Metalium project that needs no Go: what [metalium.ExportProject] writes, and a folder
// named expected. After a run, the script check.py there compares the outputs with those beside it.
func Project(dir string, c *gen.Case, options ...metalium.ExportOption) error {
	program, err := c.Program.Build()
	if err != nil {
		return err
	}
	slack := lo.MapValues(c.Want, func(want device.Array, name string) device.Array {
		return device.NewArray(lo.CoalesceSliceOrEmpty(c.Slack[name], make([]float32, want.Len())), want.Shape()...)
	})
	files := atomicfile.Files{"check.py": checkScript, "recipe.txt": []byte(c.Recipe + "\n")}
	for name, arrays := range map[string]device.Arrays{"want.npz": c.Want, "slack.npz": slack} {
		var encoded bytes.Buffer
		if err := arrayfile.Encode(&encoded, name, arrays); err != nil {
			return err
		}
		files[name] = encoded.Bytes()
	}
	if err := metalium.ExportProject(dir, program, c.Inputs, options...); err != nil {
		return err
	}
	return atomicfile.WriteFolder(filepath.Join(dir, "expected"), files)
}
