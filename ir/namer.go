package ir

import (
	"strconv"
	"strings"
)

const maxNameLength = 48

// Namer turns hints into distinct identifiers that are good in MLIR, in C++ and as file names.
// Its zero value is ready to use.
type Namer struct {
	uses map[string]int
}

// Name gives an identifier close to the hint that it has not given before.
func (n *Namer) Name(hint string) string {
	if n.uses == nil {
		n.uses = map[string]int{}
	}
	base := Identifier(hint)
	name := base
	for n.uses[name] > 0 {
		n.uses[base]++
		name = base + "_" + strconv.Itoa(n.uses[base])
	}
	n.uses[name] = 1
	return name
}

// Identifier joins the ASCII words of any text into an identifier that starts with a letter.
func Identifier(text string) string {
	if isIdentifier(text) {
		return text
	}
	name := strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == '_' || !isWordRune(r) }), "_")
	if name == "" || name[0] <= '9' {
		name = "v" + name
	}
	return strings.TrimSuffix(name[:min(len(name), maxNameLength)], "_")
}

func isIdentifier(text string) bool {
	previous := '_'
	for _, r := range text {
		if !isWordRune(r) || r == '_' && previous == '_' {
			return false
		}
		previous = r
	}
	return previous != '_' && text[0] > '9' && len(text) <= maxNameLength
}
