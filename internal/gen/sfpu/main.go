// Command sfpu writes the files that follow from the table of SFPU functions. It runs in package dsl's folder.
package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"
)

func main() {
	files, err := generate()
	if err != nil {
		log.Fatal(err)
	}
	for path, text := range files {
		if err := os.WriteFile(filepath.Join("..", path), text, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// generate gives each file by its path from the module's root.
func generate() (map[string][]byte, error) {
	source, err := methods()
	fluent, fluentErr := expressions()
	files := map[string][]byte{"dsl/sfpu_gen.go": source, "dsl/tile_gen.go": fluent}
	for header, text := range headers() {
		files["lowering/cpp/"+header] = []byte(text)
	}
	return files, errors.Join(err, fluentErr)
}
