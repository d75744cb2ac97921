#pragma once
#include "compute_kernel_api/pack_untilize.h"
#include "compute_kernel_api/tile_move_copy.h"
#include "compute_kernel_api/untilize.h"
#include "tilewright/cursor.h"
namespace tw {
#if defined(ARCH_BLACKHOLE) && defined(TRISC_PACK)
// Packs so many slots side by side, as 32 runs that are `stride` apart. The packer takes a new address
// only once a run is closed, which 0.59's own routine never does if the slots are less than a whole row.
inline void pack_runs(uint32_t slots, uint32_t address, uint32_t stride) {
    for (uint32_t row = 0; row < 32; ++row) {
        program_packer_destination(address + row * stride - 1);
        TT_SETADC(p_setadc::PAC, p_setadc::CH_0, p_setadc::SET_Z, row / 16);
        TT_SETADC(p_setadc::PAC, p_setadc::CH_0, p_setadc::SET_Y, row % 16);
        for (uint32_t slot = 0; slot < slots; ++slot) {
            const uint32_t last = slot + 1 == slots;
            TT_SETADC(p_setadc::PAC, p_setadc::CH_0, p_setadc::SET_W, slot);
            TT_PACR(p_pacr::CFG_CTXT_0, p_pacr::NO_ROW_PAD_ZERO, p_pacr::DST_ACCESS_STRIDED_MODE, ADDR_MOD_0, p_pacr::ADDR_CNT_CTXT_0,
                    p_pacr::P_ZERO_OUTPUT_DISABLED, p_pacr::TWO_INTFS_ACTIVE, 0, !last, p_pacr::NO_CTXT_CTRL, 0, last);
        }
    }
    TTI_SETADCXY(p_setadc::PAC, 0, 0, 0, 0, 0b0011);
    TTI_SETADCZW(p_setadc::PAC, 0, 0, 0, 0, 0b0011);
}
#endif

// Has `pack` untilize each run of so many tiles of a block, given its row and its first column.
template <class Pack>
ALWI void through_dst(uint32_t from, uint32_t rows, uint32_t cols, uint32_t pass, Pack pack) {
    for (uint32_t row = 0; row < rows; ++row) {
        for (uint32_t col = 0; col < cols; col += pass) {
            tile_regs_acquire();
            for (uint32_t slot = 0; slot < pass; ++slot) copy_tile(from, row * cols + col + slot, slot);
            tile_regs_commit();
            tile_regs_wait();
            pack(row, col);
            tile_regs_release();
        }
    }
}

// By the packer, into rows that are `width` tiles long, `pass` tiles at a time.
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
    const int32_t tile = tile_words(to);
    through_dst(from, rows, cols, pass, [=](uint32_t row, [[maybe_unused]] uint32_t col) {
        move_back(to, row * width * tile);
#ifdef ARCH_BLACKHOLE
        if constexpr (pass < width) {
            PACK((pack_runs(pass, get_local_cb_interface(to).fifo_wr_ptr + col * tile / 32, width * tile / 32)));
        } else
#endif
            pack_untilize_dst<pass, width>(to, 1, col / pass);
        move_back(to, -row * width * tile);
    });
}

ALWI void pack_untilize_uninit(uint32_t to) {
    ckernel::pack_untilize_uninit(to);
#ifdef ARCH_BLACKHOLE
    MATH((llk_math_hw_configure_disaggregated<false, true>(to, to)));
#endif
}

// For a width that is not a constant. Wormhole's unpacker does it. Blackhole's way is one that ttsim refuses, so there the packer does.
#ifdef ARCH_BLACKHOLE
ALWI void untilize_init(uint32_t from) { copy_tile_init(from); }
ALWI void untilize_uninit(uint32_t) {}

ALWI void untilize(uint32_t from, uint32_t to, uint32_t rows, uint32_t cols) {
    pack_untilize_init<1, 1>(from, to);
    through_dst(from, rows, cols, 1, [=]([[maybe_unused]] uint32_t row, [[maybe_unused]] uint32_t col) {
#ifdef TRISC_PACK
        const auto& cb = get_local_cb_interface(to);
        const uint32_t tile = tile_words(to);
        pack_runs(1, cb.fifo_wr_ptr + cb.fifo_wr_tile_ptr + row * cols * tile + col * tile / 32, cols * tile / 32);
#endif
    });
    PACK((get_local_cb_interface(to).fifo_wr_tile_ptr += rows * cols * tile_words(to)));
    pack_untilize_uninit(to);
}
#else
ALWI void untilize_init(uint32_t from) { untilize_init_short(from); }
ALWI void untilize_uninit(uint32_t from) { ckernel::untilize_uninit(from); }

ALWI void untilize(uint32_t from, uint32_t to, uint32_t rows, uint32_t cols) {
    const int32_t row = cols * tile_words(from);
    for (uint32_t r = 0; r < rows; ++r) {
        untilize_block(from, cols, to);
        move_front(from, row);
    }
    move_front(from, -row * rows);
}
#endif
}  // namespace tw
