package ttir

import (
	"errors"
	"fmt"
	"slices"
	"unique"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/ir"
)

// Sliding windows over NHWC images.
var (
	Conv2D = define("conv2d", "input weight bias?", rule{convShape, floatFormat}, slices.Concat(windowAttrs, []ir.AttrDef{
		attr("groups", i32), position("batch_dim", 0), position("height_dim", 1), position("width_dim", 2), position("channel_dim", 3),
	})...)
	MaxPool2D = define("max_pool2d", "input", rule{poolShape, floatFormat}, poolAttrs...)
	AvgPool2D = define("avg_pool2d", "input", rule{poolShape, floatFormat},
		slices.Concat(poolAttrs, []ir.AttrDef{defaulted("count_include_pad", ir.Bools, ir.Bool(true))})...)
)

// FlattenedAttr names the attribute that holds a [Flattened].
const FlattenedAttr = "flattened_compat_info"

var (
	sizes       = i32.Or(denseInts(ir.I32))
	windowAttrs = []ir.AttrDef{
		attr("stride", sizes), attr("padding", sizes), attr("dilation", sizes),
		optional(FlattenedAttr, ir.AttrSet{Name: "a #ttir<flattened_compat>", Contains: func(a ir.Attr) bool { _, ok := flattenedOf(a); return ok }}),
	}
	poolAttrs = slices.Concat(windowAttrs, []ir.AttrDef{attr("kernel", sizes), attr("ceil_mode", ir.Bools)})
)

// position is an attribute that places a dimension. We take only NHWC.
func position(name string, axis int64) ir.AttrDef {
	only := ir.Int{Value: axis, Type: ir.I64}
	return defaulted(name, ir.AttrSet{Name: only.String() + ", as in NHWC", Contains: func(a ir.Attr) bool { return a == ir.Attr(only) }}, only)
}

// Images is the size of a batch of images.
type Images struct{ Batch, Height, Width int }

// Pixels is the number of pixels in all the images.
func (i Images) Pixels() int { return i.Batch * i.Height * i.Width }

// Flattened marks an op whose images have become [1, 1, N*H*W, C], and keeps N, H and W.
// It is interned: equal ones are one pointer.
type Flattened struct{ images unique.Handle[Images] }

// NewFlattened is the attribute for these images.
func NewFlattened(images Images) Flattened { return Flattened{unique.Make(images)} }

// Images is what was flattened.
func (f Flattened) Images() Images { return f.images.Value() }

func (f Flattened) String() string {
	i := f.Images()
	return fmt.Sprintf("#ttir<flattened_compat batch_size = %d, input_height = %d, input_width = %d>", i.Batch, i.Height, i.Width)
}

// flattenedOf also takes the attribute as the parser gives it.
func flattenedOf(a ir.Attr) (Flattened, bool) {
	if record, ok := a.(ir.Record); ok && record.Kind == "ttir.flattened_compat" {
		return NewFlattened(Images{record.Get("batch_size"), record.Get("input_height"), record.Get("input_width")}), true
	}
	f, ok := a.(Flattened)
	return f, ok && f != Flattened{}
}

// Slide is how a window moves along the height or the width.
type Slide struct{ Kernel, Stride, Dilation, Before, After int }

// reach is the distance from the window's first element to its last.
func (s Slide) reach() int { return s.Dilation * (s.Kernel - 1) }

// places is how many windows fit. With ceil, the last may hang over the end if it starts inside the image.
func (s Slide) places(size int, ceil bool) int {
	room := s.Before + size + s.After - s.reach() - 1
	if ceil && room%s.Stride > 0 && (room/s.Stride+1)*s.Stride < s.Before+size {
		return room/s.Stride + 2
	}
	return lo.Ternary(room < 0, 0, room/s.Stride+1)
}

// Window is the geometry of a convolution or a pooling.
type Window struct {
	In, Out      Images
	Channels     int
	Down, Across Slide
	Flat         bool // the op's images are flattened
}

// Shape is that of the op's result, given its channels.
func (w Window) Shape(channels int) Shape {
	if w.Flat {
		return Shape{1, 1, w.Out.Pixels(), channels}
	}
	return Shape{w.Out.Batch, w.Out.Height, w.Out.Width, channels}
}

// WindowOf reads an op's geometry. For a flattened op, the images' size comes from its attribute.
func WindowOf(op *ir.Op) (w Window, err error) {
	input, kernel := ShapeOf(op.Operands[0]), op.IntsAttr("kernel")
	if len(input) != 4 {
		return w, fmt.Errorf("takes images of shape [batch, height, width, channels], not %v", input)
	}
	if weight := op.Operand("weight"); weight != nil {
		if kernel = ShapeOf(weight); len(kernel) != 4 {
			return w, fmt.Errorf("has images %v and filters %v, which must be [out, in, height, width]", input, Shape(kernel))
		}
		kernel = kernel[2:]
	}
	w.In, w.Channels = Images{input[0], input[1], input[2]}, input[3]
	if flattened, ok := flattenedOf(op.Attr(FlattenedAttr)); ok {
		w.In, w.Flat = flattened.Images(), true
		if (Shape{w.In.Batch, w.In.Height, w.In.Width}).Check() != nil || !slices.Equal(input, Shape{1, 1, w.In.Pixels(), w.Channels}) {
			return w, fmt.Errorf("has %v, which does not describe shape %v", flattened, input)
		}
	}
	if w.Down, w.Across, err = slides(op, kernel); err != nil {
		return w, err
	}
	ceil := op.BoolAttr("ceil_mode")
	w.Out = Images{w.In.Batch, w.Down.places(w.In.Height, ceil), w.Across.places(w.In.Width, ceil)}
	if w.Out.Height == 0 || w.Out.Width == 0 {
		return w, fmt.Errorf("has a window of %v, which does not fit images %v", Shape{w.Down.reach() + 1, w.Across.reach() + 1}, input)
	}
	return w, Shape{w.Out.Batch, w.Out.Height, w.Out.Width}.Check()
}

func slides(op *ir.Op, kernel []int) (down, across Slide, err error) {
	const limit = 1 << 15
	spread := func(name string, given []int, count, least int) []int {
		if len(given) == 0 || count%len(given) != 0 || lo.Min(given) < least || lo.Max(given) > limit {
			err = fmt.Errorf("has a %s of %v, which must be one number, or one for each %s, from %d to %d",
				name, Shape(given), lo.Ternary(count == 2, "dimension", "dimension or side"), least, limit)
			return make([]int, count)
		}
		return slices.Repeat(given, count/len(given))
	}
	k, s, d := spread("kernel", kernel, 2, 1), spread("stride", op.IntsAttr("stride"), 2, 1), spread("dilation", op.IntsAttr("dilation"), 2, 1)
	p := spread("padding", op.IntsAttr("padding"), 4, 0) // top, left, bottom, right
	return Slide{k[0], s[0], d[0], p[0], p[2]}, Slide{k[1], s[1], d[1], p[1], p[3]}, err
}

func convShape(op *ir.Op) (Shape, error) {
	w, err := WindowOf(op)
	if err != nil {
		return nil, err
	}
	input, filters, groups := ShapeOf(op.Operands[0]), ShapeOf(op.Operands[1]), op.IntAttr("groups")
	if groups < 1 || filters[0]%groups != 0 || filters[1]*groups != w.Channels {
		return nil, fmt.Errorf("has images %v and filters %v, whose channels do not agree with groups = %d", input, filters, groups)
	}
	if bias := op.Operand("bias"); bias != nil && !slices.Equal(ShapeOf(bias), Shape{1, 1, 1, filters[0]}) {
		return nil, fmt.Errorf("has a bias %v, but filters %v need one number each", ShapeOf(bias), filters)
	}
	return w.Shape(filters[0]), nil
}

func poolShape(op *ir.Op) (Shape, error) {
	w, err := WindowOf(op)
	if err != nil {
		return nil, err
	}
	for _, s := range []Slide{w.Down, w.Across} {
		if max(s.Before, s.After) > (s.reach()+1)/2 {
			return nil, errors.New("has padding of more than half its window")
		}
	}
	return w.Shape(w.Channels), nil
}
