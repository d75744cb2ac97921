package ir

import (
	"strconv"
	"strings"
)

// AffineKind is what an affine expression does.
type AffineKind uint8

// The kinds of affine expression. Division and modulo round as in mathematics, not as in Go.
const (
	AffineConst AffineKind = iota
	AffineDim
	AffineSymbol
	AffineAdd
	AffineMul
	AffineFloorDiv
	AffineCeilDiv
	AffineMod
)

// AffineExpr is an expression of an affine map. It never changes; its methods make folded new ones.
type AffineExpr struct {
	Kind        AffineKind
	Value       int // the constant, or the place of the dimension or symbol
	Left, Right *AffineExpr
}

// Const is a constant affine expression.
func Const(n int) *AffineExpr { return &AffineExpr{Kind: AffineConst, Value: n} }

// Dim is an affine map's nth dimension.
func Dim(n int) *AffineExpr { return &AffineExpr{Kind: AffineDim, Value: n} }

// Sym is an affine map's nth symbol.
func Sym(n int) *AffineExpr { return &AffineExpr{Kind: AffineSymbol, Value: n} }

// Add is e + other.
func (e *AffineExpr) Add(other *AffineExpr) *AffineExpr { return combine(AffineAdd, e, other) }

// Sub is e - other.
func (e *AffineExpr) Sub(other *AffineExpr) *AffineExpr { return e.Add(other.Mul(Const(-1))) }

// Mul is e * other.
func (e *AffineExpr) Mul(other *AffineExpr) *AffineExpr { return combine(AffineMul, e, other) }

// FloorDiv is e / other, rounded down.
func (e *AffineExpr) FloorDiv(other *AffineExpr) *AffineExpr {
	return combine(AffineFloorDiv, e, other)
}

// CeilDiv is e / other, rounded up.
func (e *AffineExpr) CeilDiv(other *AffineExpr) *AffineExpr { return combine(AffineCeilDiv, e, other) }

// Mod is the remainder of FloorDiv, which is never negative.
func (e *AffineExpr) Mod(other *AffineExpr) *AffineExpr { return combine(AffineMod, e, other) }

// Constant gives the expression's value if it is a constant.
func (e *AffineExpr) Constant() (int, bool) { return e.Value, e.Kind == AffineConst }

func combine(kind AffineKind, left, right *AffineExpr) *AffineExpr {
	if left.Kind == AffineConst && right.Kind != AffineConst && kind <= AffineMul {
		left, right = right, left
	}
	if n, ok := right.Constant(); ok && (n > 0 || kind <= AffineMul) {
		if folded := foldByConstant(kind, left, n); folded != nil {
			return folded
		}
	}
	return &AffineExpr{Kind: kind, Left: left, Right: right}
}

func foldByConstant(kind AffineKind, e *AffineExpr, n int) *AffineExpr {
	inner, hasInner := 0, false
	if e.Right != nil {
		inner, hasInner = e.Right.Constant()
	}
	switch {
	case e.Kind == AffineConst:
		return Const(applyAffine(kind, e.Value, n))
	case kind == AffineMul && n == 0, kind == AffineMod && n == 1:
		return Const(0)
	case kind == AffineAdd && n == 0, kind != AffineAdd && n == 1:
		return e
	case !hasInner:
		return nil
	case kind == e.Kind && kind <= AffineMul:
		return combine(kind, e.Left, Const(applyAffine(kind, inner, n)))
	case e.Kind == AffineMul && kind == AffineMod && inner%n == 0:
		return Const(0)
	case e.Kind == AffineMul && kind > AffineMul && inner%n == 0:
		return e.Left.Mul(Const(inner / n))
	}
	return nil
}

// applyAffine needs a positive divisor.
func applyAffine(kind AffineKind, a, b int) int {
	switch kind {
	case AffineAdd:
		return a + b
	case AffineMul:
		return a * b
	case AffineCeilDiv:
		return -applyAffine(AffineFloorDiv, -a, b)
	case AffineFloorDiv:
		return (a - applyAffine(AffineMod, a, b)) / b
	}
	return (a%b + b) % b
}

// Substitute puts expressions in the place of the dimensions and symbols, and folds. A nil or missing entry stays as it is.
func (e *AffineExpr) Substitute(dims, symbols []*AffineExpr) *AffineExpr {
	switch {
	case e.Left != nil:
		return combine(e.Kind, e.Left.Substitute(dims, symbols), e.Right.Substitute(dims, symbols))
	case e.Kind == AffineDim && e.Value < len(dims) && dims[e.Value] != nil:
		return dims[e.Value]
	case e.Kind == AffineSymbol && e.Value < len(symbols) && symbols[e.Value] != nil:
		return symbols[e.Value]
	}
	return e
}

// Eval works the expression out. It reports false for a divisor that is not positive, or a value that is not given.
func (e *AffineExpr) Eval(dims, symbols []int) (int, bool) {
	switch {
	case e.Left != nil:
		a, leftOK := e.Left.Eval(dims, symbols)
		b, rightOK := e.Right.Eval(dims, symbols)
		if leftOK && rightOK && (b > 0 || e.Kind <= AffineMul) {
			return applyAffine(e.Kind, a, b), true
		}
	case e.Kind == AffineDim && e.Value < len(dims):
		return dims[e.Value], true
	case e.Kind == AffineSymbol && e.Value < len(symbols):
		return symbols[e.Value], true
	}
	return e.Constant()
}

// HasDims reports whether the expression depends on a dimension. MLIR refuses a product of two that do, and such a divisor.
func (e *AffineExpr) HasDims() bool {
	return e.Kind == AffineDim || e.Left != nil && (e.Left.HasDims() || e.Right.HasDims())
}

var affineOperators = [...]string{AffineAdd: "+", AffineMul: "*", AffineFloorDiv: "floordiv", AffineCeilDiv: "ceildiv", AffineMod: "mod"}

func (e *AffineExpr) String() string {
	switch e.Kind {
	case AffineConst:
		return strconv.Itoa(e.Value)
	case AffineDim:
		return "d" + strconv.Itoa(e.Value)
	case AffineSymbol:
		return "s" + strconv.Itoa(e.Value)
	case AffineAdd:
		return e.Left.String() + " + " + e.Right.enclosed(e.Right.Kind == AffineAdd)
	}
	return e.Left.enclosed(e.Left.Left != nil) + " " + affineOperators[e.Kind] + " " + e.Right.enclosed(e.Right.Left != nil)
}

func (e *AffineExpr) enclosed(parentheses bool) string {
	if parentheses {
		return "(" + e.String() + ")"
	}
	return e.String()
}

// AffineMap is a function from dimensions and symbols to integers, as an attribute.
type AffineMap struct {
	Dims, Symbols int
	Results       []*AffineExpr
}

// Eval works out every result. It reports false if one has no value: see [AffineExpr.Eval].
func (m AffineMap) Eval(dims, symbols []int) ([]int, bool) {
	results := make([]int, len(m.Results))
	for i, e := range m.Results {
		var ok bool
		if results[i], ok = e.Eval(dims, symbols); !ok {
			return nil, false
		}
	}
	return results, true
}

// Compose is the map that applies inner and then m. The two share their symbols.
func (m AffineMap) Compose(inner AffineMap) AffineMap {
	composed := AffineMap{Dims: inner.Dims, Symbols: max(m.Symbols, inner.Symbols)}
	for _, e := range m.Results {
		composed.Results = append(composed.Results, e.Substitute(inner.Results, nil))
	}
	return composed
}

func (m AffineMap) String() string {
	list := func(n int, of func(int) *AffineExpr) string {
		names := make([]string, n)
		for i := range names {
			names[i] = of(i).String()
		}
		return strings.Join(names, ", ")
	}
	text := "affine_map<(" + list(m.Dims, Dim) + ")"
	if m.Symbols > 0 {
		text += "[" + list(m.Symbols, Sym) + "]"
	}
	return text + " -> (" + join(m.Results, ", ") + ")>"
}
