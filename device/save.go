package device

import (
	"errors"
	"io"

	"github.com/tilewright/tilewright/dialects"
	"github.com/tilewright/tilewright/ir"
)

// Save writes the whole program as MLIR text: its kernels, buffers, constants, launches and Go positions.
func (p *Program) Save(w io.Writer) error {
	if p.Code() == nil {
		return errors.New("the program is not one that Build returned")
	}
	_, err := io.WriteString(w, ir.Print(p.Module(), ir.PrintOptions{Locations: true}))
	return err
}

// Load reads a program that Save wrote, or any whole program as MLIR text, and builds it, so that it is verified anew.
// The name stands for the text in diagnostics.
func Load(name string, r io.Reader, options ...BuildOption) (*Program, error) {
	source, err := ir.ReadSource(name, r)
	if err != nil {
		return nil, err
	}
	module, err := dialects.Parse(source)
	if err != nil {
		return nil, err
	}
	return Build(module, options...)
}
