package dsl

import (
	"maps"
	"slices"

	"github.com/tilewright/tilewright/diag"
	"github.com/tilewright/tilewright/dialects/ttir"
	"github.com/tilewright/tilewright/ir"
)

// LayerOption sets something about a product, a convolution, a pooling or attention.
// Giving one to a method that has no use for it is a fault.
type LayerOption struct {
	name   string // in Go
	key    string // of the op's attribute or operand
	attr   ir.Attr
	tensor *Tensor
}

// TransposeA swaps the last two dimensions of a product's left side.
func TransposeA() LayerOption {
	return LayerOption{name: "TransposeA", key: "transpose_a", attr: ir.Bool(true)}
}

// TransposeB swaps the last two dimensions of a product's right side, as for a weight of PyTorch's Linear.
func TransposeB() LayerOption {
	return LayerOption{name: "TransposeB", key: "transpose_b", attr: ir.Bool(true)}
}

// Stride is how far a window moves: one number, or one down and one across. It is 1 by default, or a pooling's window size.
func Stride(steps ...int) LayerOption {
	return LayerOption{name: "Stride", key: "stride", attr: windowAttr(steps, 2)}
}

// Padding is the border round each image: one number, one for top and bottom and one for left and right,
// or top, left, bottom and right.
func Padding(sizes ...int) LayerOption {
	return LayerOption{name: "Padding", key: "padding", attr: windowAttr(sizes, 4)}
}

// Dilation is how far apart a window's elements are: one number, or one down and one across.
func Dilation(steps ...int) LayerOption {
	return LayerOption{name: "Dilation", key: "dilation", attr: windowAttr(steps, 2)}
}

// Window gives a pooling a window that is not square.
func Window(height, width int) LayerOption {
	return LayerOption{name: "Window", key: "kernel", attr: windowAttr([]int{height, width}, 2)}
}

// Groups splits a convolution's channels into so many groups, each with filters of its own.
func Groups(n int) LayerOption { return LayerOption{name: "Groups", key: "groups", attr: ir.Int32(n)} }

// Bias is added to a convolution's result. It has one number for each filter.
func Bias(bias Tensor) LayerOption {
	if len(bias.Shape()) == 1 {
		bias = bias.Reshape(1, 1, 1, -1)
	}
	return LayerOption{name: "Bias", key: "bias", tensor: &bias}
}

// CeilMode lets a pooling's last window hang over the edge.
func CeilMode() LayerOption {
	return LayerOption{name: "CeilMode", key: "ceil_mode", attr: ir.Bool(true)}
}

// ExcludePadding has an average pooling count only the elements inside the image.
func ExcludePadding() LayerOption {
	return LayerOption{name: "ExcludePadding", key: "count_include_pad", attr: ir.Bool(false)}
}

// Causal lets each token attend only to itself and those before it.
func Causal() LayerOption { return LayerOption{name: "Causal", key: "is_causal", attr: ir.Bool(true)} }

// Mask is added to attention's scores, which are [batch, heads, queries, keys]. Its first three dimensions broadcast.
func Mask(mask Tensor) LayerOption {
	return LayerOption{name: "Mask", key: "attention_mask", tensor: &mask}
}

// Scale multiplies attention's scores. It is 1 over the square root of a head's width by default.
func Scale(scale float64) LayerOption {
	return LayerOption{name: "Scale", key: "scale", attr: float32Attr(scale)}
}

// windowAttr repeats sizes to their full count, if they divide it.
func windowAttr(sizes []int, count int) ir.Attr {
	if len(sizes) > 0 && count%len(sizes) == 0 {
		sizes = slices.Repeat(sizes, count/len(sizes))
	}
	return denseAttr(ir.I32, sizes)
}

// layer records an op whose options add to its operands and override its attributes.
func (t Tensor) layer(def *ir.OpDef, a attrs, options []LayerOption, others ...*Tensor) Tensor {
	inputs := make(operands, len(def.Operands)-1)
	copy(inputs, others)
	for _, option := range options {
		_, isAttr := def.Attr(option.key)
		switch operand := def.OperandIndex(option.key); {
		case isAttr:
			a[option.key] = option.attr
		case operand > len(others):
			inputs[operand-1] = option.tensor
		default:
			return t.graph.use().fail(diag.BadOperand, "%s takes no %s option", def.Mnemonic(), option.name)
		}
	}
	return t.apply(def, a, inputs...)
}

// MatMul is the matrix product, as in NumPy: all dimensions but the last two are batches, which broadcast.
// It takes [TransposeA] and [TransposeB].
func (t Tensor) MatMul(b Tensor, options ...LayerOption) Tensor {
	return t.layer(ttir.Matmul, attrs{}, options, &b)
}

// Linear is [Tensor.MatMul] plus a bias.
func (t Tensor) Linear(weight, bias Tensor, options ...LayerOption) Tensor {
	return t.layer(ttir.Linear, attrs{}, options, &weight, &bias)
}

// Attention is softmax(t × keysᵀ × scale) × values, each being [batch, heads, tokens, width].
// Keys and values may have fewer heads, each shared by a group of t's. It takes [Causal], [Mask] and [Scale].
func (t Tensor) Attention(keys, values Tensor, options ...LayerOption) Tensor {
	if keys.Format() != values.Format() {
		keys, values = keys.unpacked(), values.unpacked()
	}
	return t.unpacked().layer(ttir.Attention, attrs{"is_causal": ir.Bool(false)}, options, &keys, &values)
}

func windowDefaults(others attrs) attrs {
	a := attrs{"stride": Stride(1).attr, "padding": Padding(0).attr, "dilation": Dilation(1).attr}
	maps.Copy(a, others)
	return a
}

// Conv2D convolves images of shape [batch, height, width, in] with filters of shape [out, in/groups, height, width].
// It takes [Stride], [Padding], [Dilation], [Groups] and [Bias].
func (t Tensor) Conv2D(filters Tensor, options ...LayerOption) Tensor {
	return t.layer(ttir.Conv2D, windowDefaults(attrs{"groups": ir.Int32(1)}), options, &filters)
}

// MaxPool2D is the largest element in each window of size by size, over images of shape [batch, height, width, channels].
// It takes [Window], [Stride], [Padding], [Dilation] and [CeilMode].
func (t Tensor) MaxPool2D(size int, options ...LayerOption) Tensor {
	return t.pool(ttir.MaxPool2D, size, options)
}

// AvgPool2D is like [Tensor.MaxPool2D], but averages. It also takes [ExcludePadding].
func (t Tensor) AvgPool2D(size int, options ...LayerOption) Tensor {
	return t.pool(ttir.AvgPool2D, size, options)
}

func (t Tensor) pool(def *ir.OpDef, size int, options []LayerOption) Tensor {
	window := Window(size, size)
	for _, option := range options {
		if option.key == window.key {
			window = option
		}
	}
	return t.layer(def, windowDefaults(attrs{"kernel": window.attr, "stride": window.attr, "ceil_mode": ir.Bool(false)}), options)
}
