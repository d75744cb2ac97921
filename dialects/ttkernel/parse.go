package ttkernel

import "github.com/tilewright/tilewright/ir"

// The few forms that no template describes.
func init() {
	TensorAccessorArgs.Parse = parseAccessorArgs
	Bitcast.Parse = parseBitcast
	UnpackStallOnPack.Parse = (*ir.Parser).Attrs
	InvokeSFPI.Parse = parseRegion
}

var typeParsers = map[string]func(*ir.Parser) ir.Type{"cb": parseCB, "l1_addr_ptr": parsePointer}

func parseCB(p *ir.Parser) ir.Type {
	p.Expect("<")
	cb := CB{Elements: p.Int()}
	p.Expect(",")
	cb.Element = p.Type()
	p.Expect(">")
	return cb
}

func parsePointer(p *ir.Parser) ir.Type {
	if !p.Accept("<") {
		return L1Pointer
	}
	pointer, ok := map[int]ir.Type{32: L1Pointer, 16: L1Pointer16, 8: L1Pointer8}[p.Int()]
	if !ok {
		p.Failf("a pointer's width is 8, 16 or 32")
	}
	p.Expect(">")
	return pointer
}

func parseAccessorArgs(p *ir.Parser, op *ir.Op) {
	op.Operands = make([]*ir.Value, len(op.Def.Operands))
	if p.Expect("("); p.Accept("prev") {
		p.Expect("=")
		op.Operands[2] = p.Operand()
	} else {
		op.Operands[0] = p.Operand()
		p.Expect(",")
		op.Operands[1] = p.Operand()
	}
	p.Expect(")")
	for _, name := range []string{"cta_expr", "crta_expr"} {
		if p.Accept(name) {
			p.Expect("=")
			op.Attrs.Set(name, ir.String(p.Quoted()))
		}
	}
	p.Attrs(op)
	p.Result(op, AccessorArgs)
}

func parseBitcast(p *ir.Parser, op *ir.Op) {
	op.Operands = []*ir.Value{p.Operand()}
	p.Expect(":")
	p.TypesOf(op.Operands)
	p.Expect("to")
	p.Result(op, p.Type())
	p.Attrs(op)
}

func parseRegion(p *ir.Parser, op *ir.Op) {
	p.KeywordAttrs(op)
	p.Region(op)
}
