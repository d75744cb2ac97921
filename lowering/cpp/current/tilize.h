#pragma once
#include "api/compute/tilize.h"
namespace tw {
// Metalium's tilize_block packs from the CB's first reserved page. Ours goes on after what has been packed, as in 0.59.
ALWI void tilize([[maybe_unused]] uint32_t from, uint32_t to, uint32_t rows, uint32_t cols) {
    for (uint32_t r = 0; r < rows; ++r) {
        UNPACK((llk_unpack_tilize_block(from, cols, r * cols)));
        for (uint32_t t = 0; t < cols; ++t) {
            tile_regs_acquire();
            MATH((llk_math_eltwise_unary_datacopy<DataCopyType::A2D, DST_ACCUM_MODE, BroadcastType::NONE, UnpackToDestEn>(0, from)));
            tile_regs_commit();
            tile_regs_wait();
            pack_tile(0, to);
            tile_regs_release();
        }
    }
}
}  // namespace tw
