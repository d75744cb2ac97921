#pragma once
// The newest names of calls, for the releases of 2026 that lack them. Each takes its arguments by
// way of a conversion, so that Metalium's own is chosen wherever it exists, and then ours is never compiled.
#include "api/compute/bcast.h"
#include "api/compute/compute_kernel_hw_startup.h"
#include "api/compute/eltwise_binary.h"
#include "api/compute/tile_move_copy.h"
#if __has_include("api/compute/transpose.h")
#include "api/compute/transpose.h"
#else
#include "api/compute/transpose_wh.h"
#endif
namespace ckernel {
struct Converted {
    uint32_t value;
    constexpr Converted(uint32_t value) : value(value) {}
    constexpr operator uint32_t() const { return value; }
};

template <class T = uint32_t> ALWI void add_init(Converted a, Converted b) { add_tiles_init(T(a), T(b)); }
template <class T = uint32_t> ALWI void sub_init(Converted a, Converted b) { sub_tiles_init(T(a), T(b)); }
template <class T = uint32_t> ALWI void mul_init(Converted a, Converted b) { mul_tiles_init(T(a), T(b)); }
template <class T = uint32_t> ALWI void copy_init(Converted cb) { copy_tile_init(T(cb)); }
template <class T = uint32_t> ALWI void transpose_init(Converted cb) { transpose_wh_init_short(T(cb)); }
template <class T = uint32_t> ALWI void transpose_tile(Converted cb, Converted tile, Converted slot) { transpose_wh_tile(T(cb), T(tile), T(slot)); }
template <class T = uint32_t> ALWI void pack_block(Converted slot, Converted cb, Converted count) { pack_tile_block(T(slot), T(cb), T(count)); }
template <class T = uint32_t> ALWI void copy_block(Converted cb, Converted tile, Converted slot, Converted count) {
    copy_block_matmul_partials(T(cb), T(tile), T(slot), T(count));
}

// So that the old names still read as templates once they are gone.
template <class> void binary_dest_reuse_tiles_init() = delete;
template <class> void binary_dest_reuse_tiles() = delete;
#define TW_REUSE_DEST(name, op)                                                                                    \
    template <EltwiseBinaryReuseDestType reuse> ALWI void name##_reuse_dest_init(Converted cb) {                   \
        binary_dest_reuse_tiles_init<EltwiseBinaryType::op, reuse>(cb);                                            \
    }                                                                                                              \
    template <EltwiseBinaryReuseDestType reuse> ALWI void name##_reuse_dest_tiles(Converted cb, Converted tile, Converted slot) { \
        binary_dest_reuse_tiles<EltwiseBinaryType::op, reuse>(cb, tile, slot);                                     \
    }
TW_REUSE_DEST(add, ELWADD)
TW_REUSE_DEST(sub, ELWSUB)
TW_REUSE_DEST(mul, ELWMUL)

// June's own two also set up the whole core again.
template <EltwiseBinaryType op, BroadcastType from>
ALWI void bcast_init([[maybe_unused]] Converted a, [[maybe_unused]] Converted b) {
    UNPACK((llk_unpack_AB_init<from>(a.value, b.value)));
    MATH((llk_math_eltwise_binary_init<op, from, op == EltwiseBinaryType::ELWMUL ? MATH_FIDELITY : MathFidelity::LoFi>(a.value, b.value)));
}

template <BroadcastType from>
ALWI void unary_bcast_init([[maybe_unused]] Converted cb) {
#if defined(TRISC_UNPACK) || defined(TRISC_MATH)
    const auto held = DataFormat(unpack_dst_format[cb.value]);
    if (from == BroadcastType::NONE || held == DataFormat::Float32 || held == DataFormat::Int32 || held == DataFormat::UInt32) {
        UNPACK((llk_unpack_A_init<from, false, EltwiseBinaryReuseDestType::NONE, true>(false, false, cb.value)));
        MATH((llk_math_eltwise_unary_datacopy_init<DataCopyType::A2D, DST_ACCUM_MODE, from>(cb.value)));
    } else {
        UNPACK((llk_unpack_A_init<from>(false, false, cb.value)));
        MATH((llk_math_eltwise_unary_datacopy_init<DataCopyType::B2D, DST_ACCUM_MODE, from>(cb.value)));
    }
#endif
}
}  // namespace ckernel
