#pragma once
#include "compute_kernel_api/common.h"
#include "tilewright/pack.h"
namespace tw {
#if defined(TRISC_UNPACK) || defined(TRISC_MATH)
// What a source register holds of a CB. A float32 CB that can go straight to DST reaches it as TF32.
constexpr uint32_t held_format(uint32_t cb) {
    return uint32_t(unpack_dst_format[cb]) == uint32_t(DataFormat::Float32) ? uint32_t(DataFormat::Tf32) : unpack_dst_format[cb];
}
constexpr bool holds(uint32_t cb, DataFormat format) { return held_format(cb) == uint32_t(format); }
constexpr uint32_t face_stride(uint32_t cb) { return (held_format(cb) & 3) == 0 ? 1024 : (held_format(cb) & 3) == 1 ? 512 : 256; }

// The widest format that SrcB can hold beside that CB in SrcA. A narrower one reads the same through it.
constexpr DataFormat format_beside(uint32_t cb) {
    if (holds(cb, DataFormat::UInt8)) return DataFormat::Int8;
    for (uint32_t other = 0; other < NUM_CIRCULAR_BUFFERS; ++other)
        if (uint32_t(unpack_src_format[other]) == uint32_t(DataFormat::Float16)) return DataFormat::Float16;
    return DST_ACCUM_MODE ? DataFormat::Tf32 : DataFormat::Float16_b;
}
#endif

// Metalium's reconfiguration changes the format that the unpacker reads, but not its stride or sign, nor how the matrix unit takes the result.
template <uint32_t cb>
ALWI void complete_srca() {
#if defined(TRISC_UNPACK)
    TTI_STALLWAIT(p_stall::STALL_CFG, p_stall::UNPACK0);
    cfg_reg_rmw_tensix<THCON_SEC0_REG2_Out_data_format_RMW>(held_format(cb) & 15);
    cfg_reg_rmw_tensix<UNP0_ADDR_CTRL_ZW_REG_1_Zstride_RMW>(face_stride(cb));
    cfg_reg_rmw_tensix<ALU_FORMAT_SPEC_REG0_SrcAUnsigned_RMW>(holds(cb, DataFormat::UInt8));
#elif defined(TRISC_MATH)
    constexpr uint32_t beside = uint32_t(format_beside(cb));
    TTI_STALLWAIT(p_stall::STALL_CFG, p_stall::MATH | p_stall::WAIT_SFPU);
    cfg_reg_rmw_tensix<ALU_FORMAT_SPEC_REG0_SrcA_RMW>(held_format(cb) & 15);
    cfg_reg_rmw_tensix<ALU_FORMAT_SPEC_REG1_SrcB_RMW>(beside);
    cfg_reg_rmw_tensix<ALU_ACC_CTRL_INT8_math_enabled_RMW>(holds(cb, DataFormat::UInt8));
    cfg_reg_rmw_tensix<ALU_ACC_CTRL_Zero_Flag_disabled_src_RMW>(holds(cb, DataFormat::UInt16));
#endif
}

template <uint32_t cb>
ALWI void complete_srcb() {
#if defined(TRISC_UNPACK)
    TTI_STALLWAIT(p_stall::STALL_CFG, p_stall::UNPACK1);
    cfg_reg_rmw_tensix<THCON_SEC1_REG2_Out_data_format_RMW>(held_format(cb) & 15);
    cfg_reg_rmw_tensix<UNP1_ADDR_CTRL_ZW_REG_1_Zstride_RMW>(face_stride(cb));
    cfg_reg_rmw_tensix<ALU_FORMAT_SPEC_REG0_SrcBUnsigned_RMW>(holds(cb, DataFormat::UInt8));
#endif
}

// Metalium packs f16 from a 32-bit DST by way of bf16, and so loses three bits. This goes straight there.
template <uint32_t cb>
ALWI void complete_pack() {
    PACK((_llk_pack_reconfig_data_format_<DST_ACCUM_MODE>(uint32_t(DataFormat::Float32), pack_dst_format[cb], get_local_cb_interface(cb).fifo_page_size)));
    keep_accumulating();
}

// On Blackhole, an init that changes the packer's order also sets its strides, for bf16 again.
template <bool tilize>
ALWI void complete_strides() {
#ifdef ARCH_BLACKHOLE
    PACK((set_packer_strides<!tilize, tilize>(uint32_t(DataFormat::Float32), uint32_t(DataFormat::Float16), TILE_C_DIM)));
#endif
}
}  // namespace tw
