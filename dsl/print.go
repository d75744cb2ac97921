package dsl

import (
	"fmt"
	"strings"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// Println prints a line from the device, with spaces between the items. See device.PrintTo for where it goes.
//
// An [Int], [Cond], [Float], [Var], [Addr], [CB] or [PagePlace] is shown as the device has it when it gets here.
// Anything else is text, as fmt.Sprint gives it now.
func (k *Kernel) Println(items ...any) {
	k = k.use()
	l := line{texts: []string{""}}
	for i, item := range items {
		if i > 0 {
			l.text(" ")
		}
		k.show(&l, item)
	}
	l.text("\n")
	if strings.Contains(strings.Join(l.texts, ""), "\x00") {
		k.fail(diag.BadOperand, "the text holds a zero byte, which the device cannot print")
		return
	}
	k.b.DPrint(ttkernel.PrintFormat(l.texts), l.values...)
}

// line has one value between each two texts.
type line struct {
	texts  []string
	values []*ir.Value
}

func (l *line) text(text string) { l.texts[len(l.texts)-1] += text }

func (l *line) value(v *ir.Value) { l.texts, l.values = append(l.texts, ""), append(l.values, v) }

// onDevice is anything that embeds traced.
type onDevice interface{ handle() traced }

func (t traced) handle() traced { return t }

func (k *Kernel) show(l *line, item any) {
	switch item := item.(type) {
	case Int, Cond, Addr, PagePlace:
		l.value(k.unwrap(item.(onDevice).handle()))
	case Var:
		k.show(l, item.Get())
	case Float:
		l.value(k.b.AsFloat(k.unwrap(item.traced)))
	case CB:
		l.text(fmt.Sprint("CB ", item.spec.Index))
		if cb := k.cb(item); k.b.Spec.Thread&ttkernel.GetDataformat.Threads != 0 {
			l.text(" of DataFormat ")
			l.value(k.b.GetDataformat(cb))
			l.text(" and tile size ")
			l.value(k.b.GetTileSize(cb))
		}
	case onDevice:
		k.fail(diag.BadOperand, "a %T cannot be printed", item)
	default:
		l.text(fmt.Sprint(item))
	}
}
