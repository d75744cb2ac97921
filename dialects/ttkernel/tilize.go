package ttkernel

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/ir"
)

// Changes between row-major and tiled order, and tiles made from nothing.
var (
	FillArangeTile    = define(row{Name: "experimental.fill_arange_tile", Operands: operands{cb("cb")}, Threads: chip.Compute})
	PackUntilizeBlock = define(row{
		Name: "experimental.pack_untilize_block", Operands: operands{cb("cb_in"), cb("cb_out"), i32("block_r"), i32("block_c")},
		Attrs:   attrs{attr("colsPerDstPass", ints), attr("totalColTiles", ints)},
		Threads: chip.Compute,
	})
	ExperimentalTilizeBlock = define(row{
		Name: "experimental.tilize_block", Operands: operands{cb("cb_in"), cb("cb_out"), i32("block_r"), i32("block_c")},
		Threads: chip.Compute,
	})
	ExperimentalUntilizeBlock = define(row{
		Name: "experimental.untilize_block", Operands: operands{cb("cb_in"), cb("cb_out"), i32("block_r"), i32("block_c")},
		Threads: chip.Compute,
	})
	WriteColMaskTile = define(row{
		Name: "experimental.write_col_mask_tile", Operands: operands{i32("valid_cols"), cb("cb")},
		Threads: chip.Compute,
	})
	WriteRowMaskTile = define(row{
		Name: "experimental.write_row_mask_tile", Operands: operands{i32("valid_rows"), cb("cb")},
		Threads: chip.Compute,
	})
	PackUntilizeInit = define(row{
		Name: "pack_untilize_init", Operands: operands{cb("cb_in"), cb("cb_out")},
		Attrs:   attrs{defaulted("colsPerDstPass", ints, ir.Int32(1)), defaulted("totalColTiles", ints, ir.Int32(1))},
		Threads: chip.Compute,
	})
	PackUntilizeUninit = define(row{Name: "pack_untilize_uninit", Operands: operands{cb("cb_out")}, Threads: chip.Compute})
	TilizeBlock        = define(row{
		Name: "tilize_block", Operands: operands{cb("cb_in"), i32("num_tiles"), cb("cb_out")},
		Threads: chip.Compute,
	})
	TilizeInit = define(row{
		Name: "tilize_init", Operands: operands{cb("cb_in"), i32("num_tiles"), cb("cb_out")},
		Threads: chip.Compute,
	})
	TilizeUninit  = define(row{Name: "tilize_uninit", Operands: operands{cb("cb_i"), cb("cb_out")}, Threads: chip.Compute})
	UntilizeBlock = define(row{
		Name: "untilize_block", Operands: operands{cb("cb_in"), i32("num_tiles"), cb("cb_out")},
		Threads: chip.Compute,
	})
	UntilizeInit   = define(row{Name: "untilize_init", Operands: operands{cb("cb_in")}, Threads: chip.Compute})
	UntilizeUninit = define(row{Name: "untilize_uninit", Operands: operands{cb("cb_in")}, Threads: chip.Compute})
)
