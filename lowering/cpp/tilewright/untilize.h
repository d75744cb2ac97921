#pragma once
#include "compute_kernel_api/pack_untilize.h"
#include "compute_kernel_api/tile_move_copy.h"
#include "compute_kernel_api/untilize.h"
#include "tilewright/cursor.h"
namespace tw {
// By the unpacker.
ALWI void untilize(uint32_t from, uint32_t to, uint32_t rows, uint32_t cols) {
    const int32_t row = cols * tile_words(from);
    for (uint32_t r = 0; r < rows; ++r) {
        untilize_block(from, cols, to);
        move_front(from, row);
    }
    move_front(from, -row * rows);
}

// By the packer, which takes rows that are `width` tiles long from DST, `pass` tiles at a time.
template <uint32_t pass, uint32_t width>
ALWI void pack_untilize_init(uint32_t from, uint32_t to) {
    copy_tile_init(from);
    PACK((llk_pack_untilize_init<pass, width>(to)));
    PACK((llk_init_packer_dest_offset_registers<true>(to)));
#ifdef ARCH_BLACKHOLE
    MATH((llk_math_hw_configure_disaggregated<true, true>(from, from)));
#endif
}

template <uint32_t pass, uint32_t width>
ALWI void pack_untilize(uint32_t from, uint32_t to, uint32_t rows, uint32_t cols) {
    const int32_t row = width * tile_words(to);
    for (uint32_t r = 0; r < rows; ++r) {
        for (uint32_t first = 0; first < cols; first += pass) {
            tile_regs_acquire();
            for (uint32_t slot = 0; slot < pass; ++slot) copy_tile(from, r * cols + first + slot, slot);
            tile_regs_commit();
            tile_regs_wait();
            pack_untilize_dst<pass, width>(to, 1, first / pass);
            tile_regs_release();
        }
        move_back(to, row);
    }
    move_back(to, -row * rows);
}

ALWI void pack_untilize_uninit(uint32_t to) {
    ckernel::pack_untilize_uninit(to);
#ifdef ARCH_BLACKHOLE
    MATH((llk_math_hw_configure_disaggregated<false, true>(to, to)));
#endif
}
}  // namespace tw
