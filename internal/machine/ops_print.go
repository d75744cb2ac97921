package machine

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/dialects/ttkernel"
	"github.com/tilewright/tilewright/ir"
)

// Listener is a Monitor that also hears what kernels print.
type Listener interface {
	Monitor
	Print(t *Thread, text string)
}

func init() { define(table{ttkernel.DPrint: compilePrint}) }

func compilePrint(c *compiler, op *ir.Op) {
	texts, _ := ttkernel.PrintTexts(op) // the row has checked them
	for _, v := range op.Operands {
		if lo.Contains([]ir.Type{ttkernel.Accessor, ttkernel.AccessorArgs, ttkernel.NoCAddr, ttkernel.L1Pointer, ttkernel.L1Pointer16, ttkernel.L1Pointer8}, v.Type) {
			c.refuse(op, "a value of type %v cannot be printed", v.Type)
		}
	}
	c.emit(op, func(t *Thread, in *instr) bool {
		for _, monitor := range t.machine.Monitors {
			if listener, ok := monitor.(Listener); ok {
				var line strings.Builder
				for i, v := range op.Operands {
					line.WriteString(texts[i] + t.show(t.word(in, i), v.Type))
				}
				listener.Print(t, line.String()+texts[len(op.Operands)])
			}
		}
		return true
	})
}

// show writes a value as tilewright/print.h does.
func (t *Thread) show(w word, of ir.Type) string {
	switch of {
	case ir.I1:
		return strconv.FormatBool(w.bits != 0)
	case ir.F32:
		return strings.NewReplacer("+Inf", "inf", "Inf", "inf", "NaN", "nan").Replace(fmt.Sprintf("%.6g", math.Float32frombits(uint32(w.bits))))
	case ttkernel.PageMapping:
		bank, slot := t.machine.launch.Regions[w.origin].banks.Locate(int(uint32(w.bits)))
		return fmt.Sprint("bank ", bank, " slot ", slot)
	}
	return strconv.Itoa(int(w.bits))
}
