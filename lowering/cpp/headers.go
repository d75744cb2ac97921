package cpp

import (
	"cmp"
	"embed"
	"strings"
)

// Headers are our own small headers for 0.59, at the paths that kernels include them by, and those that differ for other profiles.
//
//go:embed tilewright current
var Headers embed.FS

// Standalone is the kernel with our headers pasted in, for a host that takes a kernel as one string.
func (s Source) Standalone() string {
	var text strings.Builder
	text.Grow(len(s.Text))
	cmp.Or(s.target, &target{}).paste(&text, s.Text, map[string]bool{})
	return text.String()
}

func (t *target) paste(into *strings.Builder, text string, pasted map[string]bool) {
	const include = "\n#include \"tilewright/"
	for {
		before, after, found := strings.Cut(text, include)
		if into.WriteString(before); !found {
			return
		}
		name, rest, _ := strings.Cut(after, `"`)
		if header, ok := t.header(name); !ok {
			into.WriteString(include + name + `"`) // for the compiler to report
		} else if !pasted[name] {
			pasted[name] = true
			t.paste(into, "\n"+strings.TrimSpace(strings.Replace(header, "#pragma once", "", 1))+"\n", pasted)
		}
		text = rest
	}
}

func (t *target) header(name string) (string, bool) {
	if own, err := Headers.ReadFile(t.headerFolder + "/" + name); err == nil {
		return string(own), true
	}
	shared, err := Headers.ReadFile("tilewright/" + name)
	return t.respell(strings.ReplaceAll(string(shared), "\r\n", "\n")), err == nil
}
