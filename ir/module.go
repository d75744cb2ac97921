package ir

import "github.com/tilewright/tilewright/diag"

// Module is the row of builtin.module, the op that holds a whole program.
var Module = &OpDef{
	Name:    "builtin.module",
	Attrs:   []AttrDef{{Name: "sym_name", Values: Strings, Optional: true}},
	Regions: 1,
	Print: func(p *Printer, op *Op) {
		if name := op.TextAttr("sym_name"); name != "" {
			p.Text(" " + Symbol(name).String())
		}
		p.Attrs(" attributes ", op, "sym_name")
		p.Region(op.Body(), false)
	},
}

// NewModule makes an empty module.
func NewModule(pos diag.Pos) *Op { return &Op{Def: Module, Regions: []*Block{{}}, Pos: pos} }
