package chip_test

import (
	"fmt"

	"github.com/tilewright/tilewright/chip"
)

func ExampleChip_WithGrid() {
	harvested := chip.Wormhole.WithGrid(8, 7)
	fmt.Println(harvested.Grid().Count(), "cores,", harvested.Facts().DRAMBanks, "banks")
	// Output: 56 cores, 12 banks
}
