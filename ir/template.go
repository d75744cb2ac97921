package ir

import "strings"

// Template is text with holes for an op's operands and attributes, as in
//
//	noc_semaphore_inc($addr, $incr‹, $noc›)
//
// $name is a hole. A group between ‹ and › appears only if its first hole is filled. Groups do not nest.
type Template string

// PieceKind tells the pieces of a template apart.
type PieceKind uint8

// The kinds of piece.
const (
	Literal PieceKind = iota
	Hole
	Group
)

// Cut splits off the template's first piece: literal text, a hole's name, or the inside of a group.
func (t Template) Cut() (kind PieceKind, text string, rest Template) {
	s := string(t)
	if name, ok := strings.CutPrefix(s, "$"); ok {
		end := strings.IndexFunc(name, func(r rune) bool { return !isWordRune(r) })
		if end < 0 {
			end = len(name)
		}
		return Hole, name[:end], Template(name[end:])
	}
	if group, ok := strings.CutPrefix(s, "‹"); ok {
		inside, after, _ := strings.Cut(group, "›")
		return Group, inside, Template(after)
	}
	end := strings.IndexFunc(s, func(r rune) bool { return r == '$' || r == '‹' })
	if end < 0 {
		end = len(s)
	}
	return Literal, s[:end], Template(s[end:])
}

// FirstHole is the name of the template's first hole.
func (t Template) FirstHole() string {
	_, name, _ := t[max(strings.IndexByte(string(t), '$'), 0):].Cut()
	return name
}

// Expand passes each literal to text and each hole to fill, leaving out the groups whose first hole is not filled.
func (t Template) Expand(text func(string), filled func(hole string) bool, fill func(hole string)) {
	for t != "" {
		kind, piece, rest := t.Cut()
		switch {
		case kind == Literal:
			text(piece)
		case kind == Hole:
			fill(piece)
		case filled(Template(piece).FirstHole()):
			Template(piece).Expand(text, filled, fill)
		}
		t = rest
	}
}

// misleads reports whether a group would stand right where MLIR's parser expects another that starts alike, and was left out.
func (t Template) misleads(filled func(hole string) bool) bool {
	for skipped := ""; t != ""; {
		kind, piece, rest := t.Cut()
		switch t = rest; {
		case kind != Group:
			skipped = ""
		case !filled(Template(piece).FirstHole()):
			skipped += piece[:1]
		case strings.Contains(skipped, piece[:1]):
			return true
		}
	}
	return false
}

// Arguments is the template of an argument list: the operands in order, in parentheses.
func Arguments(operands []OperandDef) Template {
	var list strings.Builder
	for i, operand := range operands {
		hole := "$" + operand.Name
		if i > 0 {
			hole = ", " + hole
		}
		if operand.Arity != One {
			hole = "‹" + hole + "›"
		}
		list.WriteString(hole)
	}
	return Template("(" + list.String() + ")")
}

func isWordRune(r rune) bool {
	return r == '_' || '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
}
