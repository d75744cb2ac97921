#pragma once
#include "compute_kernel_api/eltwise_binary.h"
#include "compute_kernel_api/tile_move_copy.h"
namespace tw {
// Metalium's own also has the matrix unit keep denormals, and its arithmetic is not defined then.
ALWI void unary_start_up(uint32_t in, uint32_t out) {
    binary_op_init_common(in, in, out);
    copy_tile_init(in);
}

// 0.59's copy_block_matmul_partials ignores its first tile.
ALWI void copy_block(uint32_t cb, uint32_t first_tile, uint32_t first_slot, uint32_t count) {
    for (uint32_t i = 0; i < count; ++i) copy_tile(cb, first_tile + i, first_slot + i);
}
}  // namespace tw
