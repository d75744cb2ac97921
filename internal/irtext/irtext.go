// Package irtext makes printed IR fit to keep in a file.
package irtext

import (
	"regexp"
	"sync"
)

var positions = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`loc\("(?:[^"\\]|\\.)*":\d+:\d+\)`) })

// WithoutPositions blanks the Go positions, which change with every edit and with the folder that the code is in.
func WithoutPositions(text string) string { return positions().ReplaceAllString(text, "loc(unknown)") }
