package device_test

import (
	"fmt"

	"github.com/tilewright/tilewright/device"
)

func ExampleNewArray() {
	indices := device.NewArray([]int32{3, 1, 4, 1, 5, 9}, 2, 3)
	fmt.Println(indices.Shape(), indices.IsInteger())
	fmt.Println(device.Elements[int32](indices)) // its own memory
	fmt.Println(indices.Float32s())              // a converted copy
	// Output:
	// [2 3] true
	// [3 1 4 1 5 9]
	// [3 1 4 1 5 9]
}
