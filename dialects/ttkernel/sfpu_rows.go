package ttkernel

import (
	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/dialects/ttcore"
	"github.com/tilewright/tilewright/ir"
)

// SFPU ops that work across the rows of a tile.
var (
	InvokeSFPI           = define(row{Name: "invoke_sfpi", Regions: 1, Print: printRegion, Threads: chip.Math})
	MaxReduceWithIndices = define(row{
		Name: "max_reduce_with_indices", Operands: operands{index("idst"), index("idst_idx"), index("chunk")},
		Attrs:   attrs{defaulted("num_rows", ints, ir.Int32(32)), defaulted("accumulate", ir.Bools, ir.Bool(false))},
		Syntax:  genericOnly,
		Threads: chip.Math,
	})
	MaxReduceWithIndicesInit = define(row{Name: "max_reduce_with_indices_init", Syntax: genericOnly, Threads: chip.Math})
	RandTile                 = define(row{
		Name: "rand_tile", Operands: operands{index("tile_index"), index("from"), index("scale")},
		Threads: chip.Math,
	})
	RandTileInit = define(row{Name: "rand_tile_init", Operands: operands{index("seed")}, Threads: chip.Math})
	SFPUReduce   = define(row{
		Name: "sfpu_reduce", Operands: operands{index("dst_index")},
		Attrs:   attrs{attr("reduce_type", ReduceTypes), attr("data_format", ttcore.DataTypes), attr("reduce_dim", ReduceDims)},
		Syntax:  "($dst_index, $reduce_type, $data_format, $reduce_dim)",
		Threads: chip.Math,
	})
	SFPUReduceInit = define(row{
		Name:    "sfpu_reduce_init",
		Attrs:   attrs{attr("reduce_type", ReduceTypes), attr("data_format", ttcore.DataTypes)},
		Syntax:  "($reduce_type, $data_format)",
		Threads: chip.Math,
	})
	TopKLocalSort = define(row{
		Name: "topk_local_sort", Operands: operands{index("idst"), i32("idir"), i32("i_end_phase"), i32("i_start_phase")},
		Threads: chip.Math,
	})
	TopKMerge = define(row{
		Name: "topk_merge", Operands: operands{index("idst"), i32("m_iter"), i32("k")},
		Threads: chip.Math,
	})
	TopKRebuild = define(row{
		Name: "topk_rebuild", Operands: operands{index("idst"), i32("idir"), i32("m_iter"), i32("k"), i32("logk"), i32("skip_second")},
		Threads: chip.Math,
	})
	TopKTileInit = define(row{Name: "topk_tile_init", Threads: chip.Math})
)
