package chip

// Grain is how many values a tile holds: what a reduction leaves, and what a broadcast takes.
// Grains combine with |, so that PerRow|PerColumn is PerTile.
type Grain uint8

// The grains.
const (
	PerElement Grain = iota // a whole tile
	PerRow                  // one value for each row, in the first column
	PerColumn               // one value for each column, in the first row
	PerTile                 // one value, in the top left corner
)

func (g Grain) String() string {
	return [...]string{"a whole tile", "a value per row", "a value per column", "a value per tile"}[g&PerTile]
}
