package cpp

import (
	"embed"
	"strings"
)

// Headers are our own small headers, at the paths that kernels include them by.
//
//go:embed tilewright
var Headers embed.FS

// Standalone is the kernel with our headers pasted in, for a host that takes a kernel as one string.
func (s Source) Standalone() string {
	var text strings.Builder
	text.Grow(len(s.Text))
	paste(&text, s.Text, map[string]bool{})
	return text.String()
}

func paste(into *strings.Builder, text string, pasted map[string]bool) {
	const include = "\n#include \"tilewright/"
	for {
		before, after, found := strings.Cut(text, include)
		if into.WriteString(before); !found {
			return
		}
		name, rest, _ := strings.Cut(after, `"`)
		if header, err := Headers.ReadFile("tilewright/" + name); err != nil {
			into.WriteString(include + name + `"`) // for the compiler to report
		} else if !pasted[name] {
			pasted[name] = true
			paste(into, "\n"+strings.TrimSpace(strings.Replace(string(header), "#pragma once", "", 1))+"\n", pasted)
		}
		text = rest
	}
}
