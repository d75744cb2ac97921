package ttkernel

import (
	"errors"
	"fmt"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/ttcore"
	"github.com/tilewright/tilewright/ir"
)

const (
	slotReduceHeader = "tilewright/sfpu/reduce.h"
	sortHeader       = "tilewright/sfpu/sort.h"
	randomHeader     = "tilewright/sfpu/random.h"
)

// InvokeSFPI holds raw vector code, which has no meaning here.
var InvokeSFPI = define(row{Name: "invoke_sfpi", Regions: 1, Print: printRegion, Threads: chip.Math})

// Reductions within a slot. Each element becomes the result of its row, column or tile.
var (
	SFPUReduce = define(row{
		Name: "sfpu_reduce", Operands: operands{slotInOut("dst_index")},
		Attrs:   attrs{attr("reduce_type", ReduceTypes), attr("data_format", ttcore.DataTypes), attr("reduce_dim", ReduceDims)},
		Syntax:  "($dst_index, $reduce_type, $data_format, $reduce_dim)",
		Threads: chip.Math, Init: SFPUReduceInit, Check: checkSFPUReduce, CppFor: reduceCall("ints"), Header: slotReduceHeader,
	})
	SFPUReduceInit = sfpuInit(row{
		Name:   "sfpu_reduce_init",
		Attrs:  attrs{attr("reduce_type", ReduceTypes), attr("data_format", ttcore.DataTypes)},
		Syntax: "($reduce_type, $data_format)",
	})
	// SFPUReduceFloats is a row of its own, for tt-mlir's sfpu_reduce takes only int32.
	SFPUReduceFloats = call("tw::sfpu_reduce_floats", row{
		Operands: operands{slotInOut("dst_index")}, Attrs: attrs{attr("reduce_type", ReduceTypes), attr("reduce_dim", ReduceDims)},
		Threads: chip.Math, Init: FillTileInit, Check: checkSFPUReduce, CppFor: reduceCall("floats"), Header: slotReduceHeader,
	})
)

func checkSFPUReduce(op *ir.Op) error {
	switch {
	case op.TextAttr("reduce_type") == "reduce_avg":
		return errors.New("takes a sum or a maximum, not an average")
	case op.Attr("data_format") != nil && !FormatAttr(op, "data_format").IsInteger():
		return errors.New("takes only integers")
	}
	return nil
}

func reduceCall(of string) func(*ir.Op) ir.Template {
	return func(op *ir.Op) ir.Template {
		grain := ReduceGrain(op)
		return ir.Template(fmt.Sprintf("tw::sfpu::%s_%s<%t, %t>($dst_index)", op.TextAttr("reduce_type"), of, grain&chip.PerRow != 0, grain&chip.PerColumn != 0))
	}
}

// Ops that reorder each column of some values, and move their indices with them. Top-k has the values
// in two slots and the indices in the two after those. Accumulating keeps a running result in the slot after each.
var (
	MaxReduceWithIndices     = define(argMaxRow("max_reduce_with_indices", "row_major"))
	MaxReduceWithIndicesInit = sfpuInit(row{Name: "max_reduce_with_indices_init", Syntax: genericOnly})
	// MaxReduceTileWithIndices takes a tile, where MaxReduceWithIndices takes 32 rows of row-major data.
	MaxReduceTileWithIndices = call("tw::max_reduce_tile_with_indices", argMaxRow("", "tiled"))

	TopKLocalSort = sfpuOp("topk_local_sort", sortHeader, TopKTileInit, slotInOut("idst"), i32("idir"), i32("i_end_phase"), i32("i_start_phase"))
	TopKMerge     = sfpuOp("topk_merge", sortHeader, TopKTileInit, slotInOut("idst"), i32("m_iter"), i32("k"))
	TopKRebuild   = sfpuOp("topk_rebuild", sortHeader, TopKTileInit, slotInOut("idst"), i32("idir"), i32("m_iter"), i32("k"), i32("logk"), i32("skip_second"))
	TopKTileInit  = sfpuInit(row{Name: "topk_tile_init"})
)

func argMaxRow(name string, layout ir.Template) row {
	return row{
		Name: name, Operands: operands{slotInOut("idst"), slotInOut("idst_idx"), index("chunk")},
		Attrs:   attrs{defaulted("num_rows", ints, ir.Int32(chip.TileSide)), defaulted("accumulate", ir.Bools, ir.Bool(false))},
		Syntax:  genericOnly,
		Threads: chip.Math, Init: MaxReduceWithIndicesInit, Header: sortHeader,
		Cpp: "tw::sfpu::max_reduce_with_indices<$num_rows, tw::sfpu::" + layout + ", $accumulate>($idst, $idst_idx, $chunk)",
	}
}

// Random numbers. RandTileInit only sets the seed: were it RandTile's init, each other op between two draws would restart them.
var (
	RandTile     = floatScalarOp("rand_tile", randomHeader, FillTileInit, slotOut("tile_index"), index("from"), index("scale"))
	RandTileInit = sfpuOp("rand_tile_init", randomHeader, nil, index("seed"))
)
