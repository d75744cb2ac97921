// Command constructors writes builder's typed op constructors. Run it with go generate.
package main

import (
	"log"
	"os"

	"github.com/tilewright/tilewright/internal/gen"
)

func main() {
	source, err := gen.Constructors()
	if err == nil {
		err = os.WriteFile("ttkernel_gen.go", source, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}
