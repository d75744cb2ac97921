#pragma once
#include "compute_kernel_api/tilize.h"
#include "tilewright/cursor.h"
namespace tw {
// Metalium's tilize_block hangs if just one of `from` and CB 0 goes straight to DST, and sends only integers that way.
ALWI void tilize_row(uint32_t from, uint32_t cols, uint32_t to) {
#ifdef TRISC_UNPACK
    const bool straight = is_32bit_input(unpack_src_format[from], unpack_dst_format[from]);
    const uint32_t format = straight ? uint32_t(DataFormat::Int32) : unpack_src_format[from];
    if constexpr (DST_ACCUM_MODE) _llk_unpack_tilize_mop_config_(false, straight);
#endif
    for (uint32_t t = 0; t < cols; ++t) {
        UNPACK((_llk_unpack_tilize_(get_local_cb_interface(from).fifo_rd_ptr - 1, t, format, cols)));
        tile_regs_acquire();
        MATH((llk_math_eltwise_unary_datacopy<A2D, DST_ACCUM_MODE, BroadcastType::NONE, true>(0, from)));
        tile_regs_commit();
        tile_regs_wait();
        pack_tile(0, to);
        tile_regs_release();
    }
}

ALWI void tilize(uint32_t from, uint32_t to, uint32_t rows, uint32_t cols) {
    const int32_t row = cols * tile_words(from);
    for (uint32_t r = 0; r < rows; ++r) {
        tilize_row(from, cols, to);
        move_front(from, row);
    }
    move_front(from, -row * rows);
}
}  // namespace tw
