package ir

import (
	"strconv"
	"strings"
)

// Attrs reads a dictionary into the op's attributes, if one comes next.
func (p *Parser) Attrs(op *Op) {
	if p.next() == '{' {
		p.dict(&op.Attrs)
	}
}

// KeywordAttrs reads "attributes" and a dictionary into the op's attributes, if they come next.
func (p *Parser) KeywordAttrs(op *Op) {
	if p.Accept("attributes") {
		p.dict(&op.Attrs)
	}
}

const maxDictEntries = 1 << 10

func (p *Parser) dict(into *Dict) {
	p.Expect("{")
	p.List("}", func() {
		start := p.at
		entry := NamedAttr{Name: p.wordOrQuoted(), Value: Flag{}}
		switch {
		case entry.Name == "":
			p.failAt(start, "an attribute needs a name")
		case into.Get(entry.Name) != nil:
			p.failAt(start, "attribute %.80q is given twice", entry.Name)
		case len(*into) == maxDictEntries:
			p.failAt(start, "this dictionary has more than the limit of %d entries", maxDictEntries)
		}
		if p.Accept("=") {
			entry.Value = p.Attr()
		}
		*into = append(*into, entry)
	})
}

// Attr reads an attribute.
func (p *Parser) Attr() Attr {
	p.nest()
	attr := p.attr()
	p.depth--
	return attr
}

func (p *Parser) attr() Attr {
	switch c := p.next(); {
	case p.seesNumber():
		return p.numberAttr()
	case c == '"':
		return String(p.Quoted())
	case c == '#':
		return p.dialectAttr()
	case c == '@':
		return p.symbolAttr()
	case c == '(':
		return p.functionType()
	case c == '{':
		dict := Dict{}
		p.dict(&dict)
		return dict
	case p.Accept("["):
		array := Array{}
		p.List("]", func() { array = append(array, p.Attr()) })
		return array
	case c != '!' && !p.seesWord():
		p.expected("an attribute")
	}
	return p.keywordAttr()
}

func (p *Parser) keywordAttr() Attr {
	switch {
	case p.Accept("true"):
		return Bool(true)
	case p.Accept("false"):
		return Bool(false)
	case p.Accept("unit"):
		return Flag{}
	case p.Sees("array"):
		return p.denseArray()
	case p.Accept("dense"):
		return p.dense()
	case p.Accept("affine_map"):
		return p.affineMap()
	case p.Sees("loc"):
		return p.locationAttr()
	case p.Sees("strided"), p.Sees("affine_set"):
		return Verbatim(p.Word() + p.Parameters())
	case p.Sees("dense_resource"):
		p.Failf("resources are not supported: write constants as dense<...>")
	}
	return p.Type()
}

func (p *Parser) symbolAttr() Attr {
	symbol := Symbol(p.Symbol())
	if !p.Sees("::") {
		return symbol
	}
	path := []string{symbol.String()}
	for p.Accept("::") {
		path = append(path, Symbol(p.Symbol()).String())
	}
	return Verbatim(strings.Join(path, "::"))
}

func (p *Parser) dialectAttr() Attr {
	start := p.at
	name := p.prefixed('#', "an attribute")
	dialectName, mnemonic, dotted := strings.Cut(name, ".")
	if !dotted && p.next() != '<' {
		return p.useAlias("#"+name, start)
	}
	if dialect := p.dialects[dialectName]; dialect != nil && dialect.Attrs[mnemonic] != nil {
		return dialect.Attrs[mnemonic](p)
	}
	parameters := p.Parameters()
	inside := scanner{Source: Source{Text: strings.Trim(parameters, "<> ")}}
	if word := inside.Text; dotted && inside.seesWord() && inside.span(0, wordBytes) == len(word) && strings.Count(parameters, "<") == 1 {
		return Enum{Kind: name, Case: word}
	}
	if record, ok := recordOf(name, parameters); ok && !dotted {
		return record
	}
	return Verbatim("#" + name + parameters)
}

// recordOf reads "<kind name = 1, name = 2>".
func recordOf(dialect, parameters string) (Record, bool) {
	kind, fields, _ := strings.Cut(strings.Trim(parameters, "<> "), " ")
	record := Record{Kind: dialect + "." + kind}
	for field := range strings.SplitSeq(fields, ",") {
		name, number, _ := strings.Cut(field, "=")
		value, err := strconv.Atoi(strings.TrimSpace(number))
		if err != nil {
			return record, false
		}
		record.Fields = append(record.Fields, Field{strings.TrimSpace(name), value})
	}
	return record, !strings.ContainsAny(strings.TrimSuffix(parameters[1:], ">"), `<>[](){}"`)
}

// Parameters reads "<...>" if it comes next, with whatever is balanced inside it.
// It gives the text on one line, without comments and with aliases written out.
func (p *Parser) Parameters() string {
	if p.next() != '<' {
		return ""
	}
	const openers, closers = "<[({", ">])}"
	var text strings.Builder
	var open []byte
	for start := p.at; ; {
		c, end := p.next(), p.at+1
		switch {
		case p.at == len(p.Text):
			p.failAt(start, `this "<" is never closed`)
		case c == '"':
			end = p.stringEnd()
		case p.Sees("->"), p.Sees(">=") && len(open) > 0 && open[len(open)-1] == ')':
			end++
		case c == '#' || c == '!':
			end = p.span(end, wordBytes)
		case strings.IndexByte(openers, c) >= 0:
			p.nest()
			open = append(open, closers[strings.IndexByte(openers, c)])
		case strings.IndexByte(closers, c) >= 0:
			if wanted := open[len(open)-1]; c != wanted {
				p.expected(strconv.Quote(string(wanted)))
			}
			open, p.depth = open[:len(open)-1], p.depth-1
		}
		at, token := p.at, p.take(end)
		if (c == '#' || c == '!') && len(token) > 1 && !strings.Contains(token, ".") && p.next() != '<' {
			token = p.useAlias(token, at).String()
		}
		if text.WriteString(token); len(open) == 0 {
			return text.String()
		}
		if p.at > end {
			text.WriteByte(' ')
		}
	}
}

// alias is an attribute or a type that has a name.
type alias struct {
	value Attr
	size  int // of its text, with the aliases in it written out
}

func (p *Parser) defineAlias() {
	start, sigil := p.at, p.next()
	name := string(sigil) + p.prefixed(sigil, "an alias's name")
	if _, taken := p.aliases[name]; taken {
		p.failAt(start, "%.80s is defined twice", name)
	}
	if strings.Contains(name, ".") {
		p.failAt(start, "an alias's name cannot have a dot")
	}
	p.Expect("=")
	before := p.expansion
	var value Attr
	if sigil == '!' {
		value = p.Type()
	} else {
		value = p.Attr()
	}
	p.aliases[name] = alias{value, p.at - start + p.expansion - before}
}

func (p *Parser) useAlias(name string, at int) Attr {
	a, ok := p.aliases[name]
	if !ok {
		p.failAt(at, "the alias %.80s is not defined before this", name)
	}
	if p.expansion += a.size; p.expansion > maxExpansion {
		p.failAt(at, "the aliases stand for more than the limit of %d MiB", maxExpansion>>20)
	}
	return a.value
}
