package ir

import (
	"fmt"
	"io"
	"io/fs"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The parser's limits.
const (
	MaxTextSize  = 1 << 30 // bytes
	MaxNesting   = 200     // of regions, types, attributes and affine expressions together
	maxExpansion = 1 << 28 // bytes that all uses of aliases stand for
	maxElements  = 1 << 40 // of a shaped type
)

// Source is MLIR text, with where it came from.
type Source struct {
	Name        string
	Text        string
	LinesBefore int // in the file, if the text is only a part of it
	// OwnPlaces gives each op its place in this text, even if it has a location.
	OwnPlaces bool
}

// ReadSource reads all of r. A byte-order mark chooses the encoding, which is otherwise UTF-8.
func ReadSource(name string, r io.Reader) (Source, error) {
	tooLarge := fmt.Errorf("%s is larger than the limit of %d MiB", name, MaxTextSize>>20)
	var text strings.Builder
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil {
			if info.Size() > MaxTextSize {
				return Source{}, tooLarge
			}
			text.Grow(int(info.Size()))
		}
	}
	n, err := io.Copy(&text, io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), MaxTextSize+1))
	if n > MaxTextSize {
		return Source{}, tooLarge
	}
	return Source{Name: name, Text: text.String()}, err
}

// SplitMarker is the line between the independent parts of a file of tests.
const SplitMarker = "// -----"

// Split cuts the text at each line that is a SplitMarker.
func (s Source) Split() []Source {
	var parts []Source
	part, start, end, lines := s, 0, 0, s.LinesBefore
	for line := range strings.Lines(s.Text) {
		if lines++; strings.TrimSpace(line) == SplitMarker {
			part.Text = s.Text[start:end]
			parts = append(parts, part)
			start, part.LinesBefore = end+len(line), lines
		}
		end += len(line)
	}
	part.Text = s.Text[start:]
	return append(parts, part)
}
