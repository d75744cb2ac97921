#pragma once
// Products of blocks of tiles.
#include "compute_kernel_api/matmul.h"
namespace tw {
ALWI void matmul_block_init(uint32_t left, uint32_t right, uint32_t transpose, uint32_t cols, uint32_t rows, uint32_t inner) {
    // The unpacker steps through a block by tile sizes that this sets, and most start-ups do not.
    reconfig_data_format(right, left);
    mm_block_init_short(left, right, transpose, cols, rows, inner);
}

// A transposed right block lies column by column, so the unpacker cannot step along its rows: it goes tile by tile.
ALWI void matmul_block(uint32_t left, uint32_t right, uint32_t first_left, uint32_t first_right, uint32_t slot,
                       uint32_t transpose, uint32_t cols, uint32_t rows, uint32_t inner, uint32_t stride) {
    if (transpose) mm_init_short(left, right, transpose);
    for (uint32_t k = 0; k < inner; ++k) {
        const uint32_t a = first_left + k, b = first_right + k * stride;
        if (!transpose) {
            ckernel::matmul_block(left, right, a, b, slot, false, cols, rows, inner);
            continue;
        }
        for (uint32_t i = 0; i < rows * cols; ++i) {
            matmul_tiles(left, right, a + i / cols * inner, b + i % cols * inner, slot + i, transpose);
        }
    }
    if (transpose) mm_block_init_short(left, right, transpose, cols, rows, inner);
}
}  // namespace tw
