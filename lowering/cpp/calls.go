package cpp

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/ir"
)

// expand appends the op's template, filled in.
func (e *emitter) expand(text []byte, op *ir.Op) []byte {
	template, header, err := e.call(op)
	if err != nil {
		e.faults.Addf(diag.Unsupported, op.Pos, "%v %v", op.Def, err)
	}
	if header != "" {
		e.headers[header] = true
	}
	pieces, ok := e.forms[template]
	if !ok {
		pieces = split(template)
		e.forms[template] = pieces
	}
	for i := 0; i < len(pieces); i++ {
		switch p := &pieces[i]; {
		case p.hole == "":
			text = append(text, p.text...)
		case p.group == 0:
			text = e.fill(text, op, p)
		case !e.filled(op, p.hole):
			i += p.group
		}
	}
	return text
}

func (e *emitter) fill(text []byte, op *ir.Op, p *piece) []byte {
	switch i := op.Def.OperandIndex(p.hole); {
	case i >= 0 && op.Def.Operands[i].Arity == ir.Variadic:
		for n, v := range op.Operands[i:] {
			if n > 0 {
				text = append(text, ", "...)
			}
			text = append(text, e.values[v].text...)
		}
		return text
	case op.Operand(p.hole) == nil && op.Attr(p.hole) == nil:
		e.faults.Addf(diag.Unsupported, op.Pos, "%v needs its %s on %s", op.Def, p.hole, e.description)
		return text
	case i >= 0:
		return e.operand(text, op, i, p.enclosed)
	}
	if n, ok := op.Attr(p.hole).(ir.Int); ok {
		return strconv.AppendInt(text, n.Value, 10)
	}
	return append(text, op.Attr(p.hole).String()...)
}

// filled leaves the kernel's own NoC to the default argument.
func (e *emitter) filled(op *ir.Op, hole string) bool {
	v := op.Operand(hole)
	if v != nil && hole == "noc" && e.kernel != nil {
		return e.values[v].text != strconv.Itoa(e.kernel.NoC)
	}
	return v != nil || op.Attr(hole) != nil
}

// piece is a part of a template: text, a hole, or the start of a group that depends on a hole.
type piece struct {
	text, hole string
	group      int  // the number of pieces in it
	enclosed   bool // the hole is a whole argument, so needs no parentheses
}

func split(template ir.Template) (pieces []piece) {
	for template != "" {
		kind, text, rest := template.Cut()
		switch template = rest; kind {
		case ir.Literal:
			pieces = append(pieces, piece{text: text})
		case ir.Group:
			inside := split(ir.Template(text))
			pieces = append(append(pieces, piece{hole: ir.Template(text).FirstHole(), group: len(inside)}), inside...)
		case ir.Hole:
			before := "("
			if len(pieces) > 0 && pieces[len(pieces)-1].text != "" {
				before = strings.TrimSpace(pieces[len(pieces)-1].text)
			}
			after, _ := utf8.DecodeRuneInString(string(rest) + ")")
			pieces = append(pieces, piece{hole: text, enclosed: before != "" && strings.IndexByte("(,{[", before[len(before)-1]) >= 0 && strings.ContainsRune("),}]‹", after)})
		}
	}
	return pieces
}
