package ir

import (
	"errors"
	"fmt"

	"github.com/tilewright/tilewright/diag"
)

// Module is the row of builtin.module, the op that holds a whole program.
var Module = &OpDef{
	Name:    "builtin.module",
	Attrs:   []AttrDef{{Name: "sym_name", Values: Strings, Optional: true}},
	Regions: 1, Isolated: true, Check: checkModule,
	Parse: func(p *Parser, op *Op) {
		if p.Sees("@") {
			op.Attrs.Set("sym_name", String(p.Symbol()))
		}
		p.KeywordAttrs(op)
		p.Region(op)
	},
	Print: func(p *Printer, op *Op) {
		if name, ok := op.Attr("sym_name").(String); ok {
			p.Text(" " + Symbol(name).String())
		}
		p.Attrs(" attributes ", op, "sym_name")
		p.Region(op.Body(), false)
	},
}

func checkModule(module *Op) error {
	if last := module.Body().Last(); len(module.Body().Args) > 0 || last != nil && last.Def.Terminator {
		return errors.New("can have neither arguments nor a terminator")
	}
	taken := map[string]bool{}
	for _, op := range module.Body().Ops {
		name := op.TextAttr("sym_name")
		if taken[name] {
			return fmt.Errorf("has two ops named %v", Symbol(name))
		}
		taken[name] = name != ""
	}
	return nil
}

// NewModule makes an empty module.
func NewModule(pos diag.Pos) *Op { return &Op{Def: Module, Regions: []*Block{{}}, Pos: pos} }
