package lanes

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tilewright/tilewright/dialects/ttkernel"
)

const lineLength = 100

// Cpp is the program as C++ statements and then an expression, over arguments with these names.
// A step is written inside the next if only that one uses it, which keeps their order.
func (p *Program) Cpp(parameters []string) (lines []string, result string) {
	names := map[Value]string{}
	for i, arg := range slices.Concat(p.tiles, p.scalars) {
		names[arg] = parameters[i]
	}
	text := func(v Value) string {
		if v.program == nil {
			return v.literal()
		}
		return names[v]
	}
	uses := p.uses()
	for i, s := range p.steps {
		var args []string
		for _, arg := range s.args {
			args = append(args, text(arg))
		}
		names[s] = s.op.name + "(" + strings.Join(args, ", ") + ")"
		feedsNext := i+1 < len(p.steps) && slices.Contains(p.steps[i+1].args, s) && len(names[s]) < lineLength-30
		if uses[s] > 1 || !feedsNext && s != p.result {
			name := fmt.Sprint("v", len(lines))
			lines, names[s] = append(lines, fmt.Sprintf("V %s = %s;", name, names[s])), name
		}
	}
	return lines, text(p.result)
}

func (x *step) literal() string {
	switch n := int32(x.bits); {
	case x.isFloat:
		return ttkernel.FloatLiteral(math.Float32frombits(x.bits))
	case -256 <= n && n <= 256:
		return strconv.Itoa(int(n))
	}
	return fmt.Sprintf("%#x", x.bits)
}
