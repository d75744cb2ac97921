#pragma once
// Reductions. Metalium 0.59's header wants defaults for its template arguments, which we never use.
#define REDUCE_OP PoolType::SUM
#define REDUCE_DIM ReduceDim::REDUCE_ROW
#include "compute_kernel_api/reduce.h"
namespace tw {
// The packer writes zeros wherever this reduction leaves no result, until reduce_uninit.
template <ReduceDim dim>
ALWI void reduce_mask() {
    PACK((llk_pack_reduce_mask_config<false, dim>()));
}

ALWI void reduce_uninit() { PACK((llk_pack_reduce_mask_clear())); }
}  // namespace tw
