#pragma once
// Broadcasts. Metalium 0.59 has short inits for only some of them.
#include "compute_kernel_api/bcast.h"
#include "compute_kernel_api/tile_move_copy.h"
namespace tw {
template <EltwiseBinaryType op, BroadcastType from>
ALWI void binary_bcast_init(uint32_t left, uint32_t right) {
    UNPACK((llk_unpack_AB_init<from>(left, right)));
    MATH((llk_math_eltwise_binary_init<op, from, op == ELWMUL ? MATH_FIDELITY : 0>()));
}

template <EltwiseBinaryType op, BroadcastType from>
ALWI void binary_bcast(uint32_t left, uint32_t right, uint32_t left_tile, uint32_t right_tile, uint32_t slot) {
#if defined(TRISC_MATH) && !defined(ARCH_BLACKHOLE)
    // Here 0.59 clears two faces of DST first, and in a 32-bit DST not even this slot's. So run the init's program ourselves, a face at a time.
    if constexpr (op == ELWMUL && from == BroadcastType::COL && MATH_FIDELITY > 0) {
        math::set_dst_write_addr<DstTileLayout::Default, DstTileShape::Tile32x32>(slot);
        for (uint32_t face = 0; face < 4; ++face) {
            ckernel_template::run(instrn_buffer);
            if (face & 1) TTI_SETRWC(p_setrwc::CLR_B, 0, 0, 0, 0, 0);  // one face of SrcB serves two
        }
        math::clear_dst_reg_addr();
        return;
    }
#endif
    any_tiles_bcast<op, from>(left, right, left_tile, right_tile, slot);
}

// 0.59 spreads a row with an instruction that writes only 16 bits of a 32-bit DST. There we add the row to zeros instead.
template <BroadcastType from>
constexpr bool by_adding = from == BroadcastType::ROW && DST_ACCUM_MODE;

template <BroadcastType from>
ALWI void unary_bcast_init(uint32_t cb) {
    if constexpr (from == BroadcastType::NONE) {
        copy_tile_init(cb);
    } else {
        UNPACK((llk_unpack_A_init<from, by_adding<from>>(false, false, cb)));
        MATH((llk_math_eltwise_unary_datacopy_init<B2D, DST_ACCUM_MODE, from>(false, false, cb)));
    }
#ifdef TRISC_MATH
    if constexpr (by_adding<from>) {
#ifdef ARCH_BLACKHOLE
        constexpr uint32_t used_up = p_setrwc::CLR_AB;  // its unpacker sends zeros for each face
#else
        constexpr uint32_t used_up = p_setrwc::CLR_B;
#endif
        ckernel_template faces(4, 2, TT_OP_ELWADD(0, 0, p_elwise::SRCB_BCAST_ROW, ADDR_MOD_2, 0));
        faces.set_end_op(TT_OP_SETRWC(used_up, p_setrwc::CR_B, 0, 0, 0, p_setrwc::SET_B));
        faces.program(instrn_buffer);
    }
#endif
}

template <BroadcastType from>
ALWI void unary_bcast(uint32_t cb, uint32_t tile, uint32_t slot) {
    ckernel::unary_bcast<from>(cb, tile, slot);
#if defined(TRISC_MATH) && !defined(ARCH_BLACKHOLE)
    if constexpr (by_adding<from>) TTI_SETRWC(p_setrwc::CLR_A, 0, 0, 0, 0, 0);
#endif
}
}  // namespace tw
