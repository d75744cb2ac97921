// Package digits is a small convolutional network that reads seven-segment digits, and a way to draw some.
package digits

import (
	_ "embed"
	"math/rand/v2"
	"strings"

	"github.com/tilewright/tilewright/device"
	"github.com/tilewright/tilewright/device/arrayfile"
	"github.com/tilewright/tilewright/dsl"
)

// Side is the height and width of an image.
const Side = 28

// Network takes "images" and the weights, under PyTorch's names and in its shapes. It gives "probabilities" and "digits".
func Network(chip dsl.Chip, batch int) *dsl.Graph {
	g := dsl.NewGraph("classifier", chip)
	images := g.Input("images", dsl.BF16, batch, Side, Side, 1)
	filters, filterBias := g.Input("conv.weight", dsl.BF16, 8, 1, 3, 3), g.Input("conv.bias", dsl.BF16, 8)
	weights, bias := g.Input("fc.weight", dsl.BF16, 10, 14*14*8), g.Input("fc.bias", dsl.BF16, 10)

	features := images.Conv2D(filters, dsl.Padding(1), dsl.Bias(filterBias)).ReLU().MaxPool2D(2)
	scores := features.Reshape(batch, -1).Linear(weights, bias, dsl.TransposeB())
	g.Output("probabilities", scores.Softmax(-1))
	g.Output("digits", scores.ArgMax(-1))
	return g
}

//go:embed weights.safetensors
var trained []byte

// Weights are those that PyTorch found for images from [Draw].
func Weights() (device.Arrays, error) { return arrayfile.Decode("weights.safetensors", trained) }

// The segments that each digit lights, and each segment's left, top, right and bottom.
var (
	lit      = strings.Fields("abcdef bc abdeg abcdg bcfg acdfg acdefg abc abcdefg abcdfg")
	segments = map[rune][4]int{
		'a': {0, 0, 12, 2}, 'b': {10, 0, 12, 11}, 'c': {10, 9, 12, 20}, 'd': {0, 18, 12, 20},
		'e': {0, 9, 2, 20}, 'f': {0, 0, 2, 11}, 'g': {0, 9, 12, 11},
	}
)

// Draw makes noisy images of random digits, each a little out of place.
func Draw(seed uint64, batch int) (images device.Array, digits []int) {
	random, pixels := rand.New(rand.NewPCG(seed, 0)), make([]float32, batch*Side*Side)
	for i := range pixels {
		pixels[i] = float32(random.IntN(64)) / 128
	}
	for image := range batch {
		digit, left, top := random.IntN(10), 5+random.IntN(7), 2+random.IntN(5)
		for _, segment := range lit[digit] {
			box := segments[segment]
			for y := top + box[1]; y < top+box[3]; y++ {
				for x := left + box[0]; x < left+box[2]; x++ {
					pixels[(image*Side+y)*Side+x] = float32(96+random.IntN(32)) / 128
				}
			}
		}
		digits = append(digits, digit)
	}
	return device.NewArray(pixels, batch, Side, Side, 1), digits
}
