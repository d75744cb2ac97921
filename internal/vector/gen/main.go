// Command gen writes package vector's assembly into the folder it is given.
//
// Each file here describes one family of functions, and registers it with [family].
package main

import (
	"bytes"
	"fmt"
	"go/format"
	"log"
	"os"
	"path/filepath"
	"regexp"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
)

var families = map[string]func(*asm){}

// family has describe write the functions of the files that start with name.
func family(name string, describe func(*asm)) { families[name] = describe }

func main() {
	if len(os.Args) < 2 {
		log.Fatal("usage: gen FOLDER [FAMILY]")
	}
	for name := range families {
		if len(os.Args) > 2 && os.Args[2] != name {
			continue
		}
		files, err := generate(name)
		if err != nil {
			log.Fatalf("%s: %v", name, err)
		}
		for file, text := range files {
			if err := os.WriteFile(filepath.Join(os.Args[1], file), text, 0o644); err != nil {
				log.Fatal(err)
			}
		}
	}
}

// avo hands out AVX-512's registers when AVX2's run out.
var beyondAVX2 = regexp.MustCompile(`(?m)^.*\b[XY](1[6-9]|[23]\d)\b.*$|^// Requires:.*AVX512.*$`)

// generate gives a family's files by name.
func generate(name string) (map[string][]byte, error) {
	a := &asm{Context: build.NewContext(), family: name, constants: map[string]Mem{}}
	families[name](a)
	file, err := a.Result()
	if err != nil {
		return nil, err
	}
	if err := pass.Compile.Execute(file); err != nil {
		return nil, err
	}
	config := printer.Config{Name: "internal/vector/gen", Pkg: "vector"}
	assembly, err := printer.NewGoAsm(config).Print(file)
	if err != nil {
		return nil, err
	}
	if line := beyondAVX2.Find(assembly); line != nil {
		return nil, fmt.Errorf("more than AVX2 is needed, perhaps for over 16 live registers: %s", line)
	}
	declarations, err := printer.NewStubs(config).Print(file)
	if err != nil {
		return nil, err
	}
	others, err := standIns(config, file)
	return map[string][]byte{name + "_amd64.s": assembly, name + "_amd64.go": declarations, name + "_other.go": others}, err
}

// standIns lets callers compile for other processors, where Enabled is false.
func standIns(config printer.Config, file *ir.File) ([]byte, error) {
	var text bytes.Buffer
	fmt.Fprintf(&text, "// %s\n\n//go:build !amd64\n\npackage %s\n", config.GeneratedWarning(), config.Pkg)
	for _, function := range file.Functions() {
		fmt.Fprintf(&text, "\n%s { panic(\"vector: not enabled\") }\n", function.Stub())
	}
	return format.Source(text.Bytes())
}
