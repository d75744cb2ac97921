package metalium_test

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device/metalium"
	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/examples/gallery"
)

func ExampleExportProject() {
	dir := lo.Must(os.MkdirTemp("", "add"))
	defer os.RemoveAll(dir)
	lo.Must0(metalium.ExportProject(dir, lo.Must(gallery.AddTwoTiles(dsl.Wormhole).Build()), nil))
	fmt.Println(lo.Must(os.Stat(filepath.Join(dir, "CMakeLists.txt"))).Name())
	// Output: CMakeLists.txt
}
