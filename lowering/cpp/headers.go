package cpp

import (
	"embed"
	"regexp"
	"strings"
)

// Headers are our own small headers, at the paths that kernels include them by.
//
//go:embed tilewright
var Headers embed.FS

var ownInclude = regexp.MustCompile(`(?m)^#include "(tilewright/[^"]+)"\n`)

// Standalone is the kernel with our headers pasted in, for a host that takes a kernel as one string.
func (s Source) Standalone() string { return paste(s.Text, map[string]bool{}) }

func paste(text string, pasted map[string]bool) string {
	return ownInclude.ReplaceAllStringFunc(text, func(line string) string {
		path := ownInclude.FindStringSubmatch(line)[1]
		header, err := Headers.ReadFile(path)
		switch {
		case err != nil:
			return line // for the compiler to report
		case pasted[path]:
			return ""
		}
		pasted[path] = true
		return paste(strings.Replace(string(header), "#pragma once\n", "", 1), pasted)
	})
}
