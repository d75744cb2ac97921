package ttkernel

import (
	"errors"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/ir"
)

const (
	tilizeHeader   = "tilewright/tilize.h"
	untilizeHeader = "tilewright/untilize.h"
	patternHeader  = "tilewright/patterns.h"
)

var (
	oneRowOfTiles = operands{srcA("cb_in"), i32("num_tiles"), packTo("cb_out")}
	rowsOfTiles   = operands{srcA("cb_in"), packTo("cb_out"), i32("block_r"), i32("block_c")}
)

// Changes between row-major and tiled order. Each takes DST through the whole hand-over by itself.
var (
	TilizeBlock = define(row{
		Name: "tilize_block", Operands: oneRowOfTiles,
		Threads: chip.Compute, Init: TilizeInit, Uninit: TilizeUninit, Cpp: "tw::tilize($cb_in, $cb_out, 1, $num_tiles)", Header: tilizeHeader,
	})
	ExperimentalTilizeBlock = define(row{
		Name: "experimental.tilize_block", Operands: rowsOfTiles,
		Threads: chip.Compute, Init: TilizeInit, Uninit: TilizeUninit, Cpp: "tw::tilize($cb_in, $cb_out, $block_r, $block_c)", Header: tilizeHeader,
	})
	TilizeInit = define(row{
		Name: "tilize_init", Operands: oneRowOfTiles,
		Threads: chip.Compute, Unit: ir.MatrixUnit, Uninit: TilizeUninit, Cpp: "tilize_init_short($cb_in, $num_tiles, $cb_out)", Header: tilizeHeader,
	})
	TilizeUninit = define(row{
		Name: "tilize_uninit", Operands: operands{srcA("cb_i"), packTo("cb_out")},
		Threads: chip.Compute, Cpp: plainCall, Header: tilizeHeader,
	})

	UntilizeBlock = define(row{
		Name: "untilize_block", Operands: oneRowOfTiles,
		Threads: chip.Compute, Init: UntilizeInit, Uninit: UntilizeUninit, Cpp: "tw::untilize($cb_in, $cb_out, 1, $num_tiles)", Header: untilizeHeader,
	})
	ExperimentalUntilizeBlock = define(row{
		Name: "experimental.untilize_block", Operands: rowsOfTiles,
		Threads: chip.Compute, Init: UntilizeInit, Uninit: UntilizeUninit, Cpp: "tw::untilize($cb_in, $cb_out, $block_r, $block_c)", Header: untilizeHeader,
	})
	UntilizeInit = define(row{
		Name: "untilize_init", Operands: operands{srcA("cb_in")},
		Threads: chip.Compute, Unit: ir.MatrixUnit, Uninit: UntilizeUninit, Cpp: "tw::untilize_init($cb_in)", Header: untilizeHeader,
	})
	UntilizeUninit = define(row{
		Name: "untilize_uninit", Operands: operands{srcA("cb_in")},
		Threads: chip.Compute, Cpp: "tw::untilize_uninit($cb_in)", Header: untilizeHeader,
	})

	PackUntilizeBlock = define(row{
		Name: "experimental.pack_untilize_block", Operands: rowsOfTiles,
		Attrs: attrs{attr("colsPerDstPass", ints), attr("totalColTiles", ints)}, Check: checkPasses,
		Threads: chip.Compute, Init: PackUntilizeInit, Uninit: PackUntilizeUninit, Header: untilizeHeader,
		Cpp: "tw::pack_untilize<$colsPerDstPass, $totalColTiles>($cb_in, $cb_out, $block_r, $block_c)",
	})
	PackUntilizeInit = define(row{
		Name: "pack_untilize_init", Operands: operands{srcA("cb_in"), packTo("cb_out")},
		Attrs: attrs{defaulted("colsPerDstPass", ints, ir.Int32(1)), defaulted("totalColTiles", ints, ir.Int32(1))}, Check: checkPasses,
		Threads: chip.Compute, Unit: ir.MatrixUnit, Uninit: PackUntilizeUninit, Header: untilizeHeader,
		Cpp: "tw::pack_untilize_init<$colsPerDstPass, $totalColTiles>($cb_in, $cb_out)",
	})
	PackUntilizeUninit = define(row{
		Name: "pack_untilize_uninit", Operands: operands{packTo("cb_out")},
		Threads: chip.Compute, Cpp: "tw::pack_untilize_uninit($cb_out)", Header: untilizeHeader,
	})
)

// Tiles made from nothing. The unpack thread writes each over the tile at the front of a CB.
var (
	FillArangeTile = define(row{
		Name: "experimental.fill_arange_tile", Operands: operands{cb("cb")},
		Threads: chip.Unpack, Cpp: "tw::fill_arange_tile($cb)", Header: patternHeader,
	})
	WriteColMaskTile = define(row{
		Name: "experimental.write_col_mask_tile", Operands: operands{i32("valid_cols"), cb("cb")},
		Threads: chip.Unpack, Cpp: "tw::write_mask_tile($cb, 32, $valid_cols)", Header: patternHeader,
	})
	WriteRowMaskTile = define(row{
		Name: "experimental.write_row_mask_tile", Operands: operands{i32("valid_rows"), cb("cb")},
		Threads: chip.Unpack, Cpp: "tw::write_mask_tile($cb, $valid_rows, 32)", Header: patternHeader,
	})
)

func checkPasses(op *ir.Op) error {
	if pass, total := op.IntAttr("colsPerDstPass"), op.IntAttr("totalColTiles"); pass < 1 || total < 1 || total%pass != 0 {
		return errors.New("needs a colsPerDstPass that divides totalColTiles, and both at least 1")
	}
	return nil
}
