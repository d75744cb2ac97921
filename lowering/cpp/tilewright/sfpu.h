#pragma once
// What our SFPU functions are made of. Each step is one operation of the vector unit, and the
// simulator gives it the same meaning, bit for bit.
namespace tw::sfpu {
// A float32 operand, given as a number or by its bits.
struct Float {
    uint32_t bits;
    template <class X> constexpr Float(X x) : bits(__builtin_bit_cast(uint32_t, x)) {}
};
}  // namespace tw::sfpu

#ifdef TRISC_MATH
#include "llk_math_eltwise_unary_sfpu_init.h"

// A function is there once, for a thread has only 24 KB of code; and it is the same in each kernel, so it is what was tested.
#define TW_FUNCTION __attribute__((noipa)) inline void
// TW_SFPU keeps code for the math thread. TW_EACH_VECTOR runs it for the 32 vectors of a tile.
#define TW_SFPU(...) begin(); __VA_ARGS__ end();
#define TW_EACH_VECTOR(...) \
    TW_SFPU(_Pragma("GCC unroll 0") for (uint32_t vector = 0; vector < 32; vector++) { __VA_ARGS__ sfpi::dst_reg++; })

namespace tw::sfpu {
using V = sfpi::vFloat;  // 32 lanes of 32 bits, whatever they stand for

constexpr bool wide = DST_ACCUM_MODE;
constexpr bool half = [] {
    for (auto format : unpack_dst_format) {
        if (format == static_cast<int>(DataFormat::Float16)) return true;
    }
    return false;
}();

TW_FUNCTION init() { _llk_math_eltwise_unary_sfpu_init_<SfpuType::unused>(); }
sfpi_inline void set_format() {
    if constexpr (half && !wide) {  // loads and stores go by SrcB's format, which Metalium does not set on Blackhole
        TTI_STALLWAIT(p_stall::STALL_CFG, p_stall::MATH | p_stall::WAIT_SFPU);
        cfg_reg_rmw_tensix<ALU_FORMAT_SPEC_REG1_SrcB_RMW>(static_cast<uint32_t>(DataFormat::Float16));
    }
}
sfpi_inline void begin() {
    set_format();
    _llk_math_eltwise_unary_sfpu_start_<DST_SYNC_MODE>(0);
}
sfpi_inline void end() { _llk_math_eltwise_unary_sfpu_done_(); }

// For Wormhole, the compiler records repeated instructions in the replay buffer. It confuses those that differ only
// at run time, and long runs would reach the half in which the matrix unit keeps a matmul. This ends a run.
sfpi_inline void no_replay() { asm volatile(""); }

// An operand is a vector, or a scalar that is loaded only where it is used, to spare registers.
sfpi_inline V vec(V x) { no_replay(); return x; }
sfpi_inline V vec(uint32_t x) {
    no_replay();
    if (__builtin_constant_p(x) && x % 0x10000 == 0) return __builtin_rvtt_sfpxloadi(sfpi::SFPLOADI_MOD0_FLOATB, x >> 16);
    if (__builtin_constant_p(x) && x + 0x8000 < 0x10000) return sfpi::vInt(static_cast<short>(x)).get();
    return sfpi::vUInt(static_cast<unsigned>(x)).get();
}
sfpi_inline V vec(unsigned x) { return vec(uint32_t{x}); }
sfpi_inline V vec(int x) { return vec(static_cast<uint32_t>(x)); }
sfpi_inline V vec(float x) { return vec(__builtin_bit_cast(uint32_t, x)); }
sfpi_inline V vec(Float x) { return vec(x.bits); }
template <class X> sfpi_inline sfpi::vInt ints(X x) { return vec(x).get(); }
template <class X> sfpi_inline sfpi::vUInt bits(X x) { return vec(x).get(); }

// Blackhole waits by itself for a multiply-add's result, except before an integer add, a shift or a swap.
sfpi_inline void settle() {
#ifdef ARCH_BLACKHOLE
    __builtin_rvtt_sfpnop();
#endif
}

// These are multiply-adds already, so the compiler cannot fuse two of them, which would round differently.
sfpi_inline V mad(V x, V y, V z) { return __builtin_rvtt_sfpmad(x.get(), y.get(), z.get(), 0); }
template <class X, class Y> sfpi_inline V add(X x, Y y) { return mad(vec(x), sfpi::vConst1, vec(y)); }
template <class X, class Y> sfpi_inline V sub(X x, Y y) { return mad(vec(y), sfpi::vConstNeg1, vec(x)); }
template <class X, class Y> sfpi_inline V mul(X x, Y y) { return mad(vec(x), vec(y), sfpi::vConst0); }

// The compiler does not know that a swap changes its operands, so it is given copies.
sfpi_inline V copy(V x) { return __builtin_rvtt_sfpmov(vec(x).get(), 0); }
template <class Scalar> sfpi_inline V copy(Scalar x) { return vec(x); }
template <class Y> sfpi_inline V smaller(V x, Y y) { V low = copy(x), high = copy(y); sfpi::vec_min_max(low, high); return low; }
template <class Y> sfpi_inline V larger(V x, Y y) { V high = copy(x), low = copy(y); sfpi::vec_min_max(low, high); return high; }

template <class X> sfpi_inline V magnitude(X x) { return sfpi::setsgn(vec(x), 0); }
template <class X> sfpi_inline V neg(X x) { return -vec(x); }
template <class X, class Y> sfpi_inline V with_sign(X x, Y y) { return sfpi::setsgn(vec(x), vec(y)); }
template <class X> sfpi_inline V exponent(X x) { return sfpi::exexp_nodebias(vec(x)).get(); }
template <class X, class Y> sfpi_inline V with_exponent(X x, Y y) { return sfpi::setexp(vec(x), ints(y)); }
template <class X> sfpi_inline V to_float(X x) { return sfpi::int32_to_float(ints(x), 0); }
template <class X> sfpi_inline V to_bf16(X x) { return sfpi::float_to_fp16b(vec(x), 0).get(); }

template <class X, class Y> sfpi_inline V add_int(X x, Y y) { settle(); return (ints(x) + ints(y)).get(); }
template <class X, class Y> sfpi_inline V sub_int(X x, Y y) { settle(); return (ints(x) - ints(y)).get(); }
template <class X, class Y> sfpi_inline V bit_and(X x, Y y) { return (bits(x) & bits(y)).get(); }
template <class X, class Y> sfpi_inline V bit_or(X x, Y y) { return (bits(x) | bits(y)).get(); }
template <class X, class Y> sfpi_inline V bit_xor(X x, Y y) { return (bits(x) ^ bits(y)).get(); }
template <class X> sfpi_inline V shift(X x, V count) { settle(); return sfpi::shft(bits(x), ints(count)).get(); }
template <class X> sfpi_inline V shift(X x, int count) { settle(); return sfpi::shft(bits(x), count).get(); }

template <class X, class Yes, class No> sfpi_inline V if_negative(X x, Yes yes, No no) {
    V result = vec(no);
    v_if(ints(x) < 0) { result = vec(yes); } v_endif;
    return result;
}
template <class X, class Yes, class No> sfpi_inline V if_zero(X x, Yes yes, No no) {
    V result = vec(no);
    v_if(ints(x) == 0) { result = vec(yes); } v_endif;
    return result;
}

// A slot takes 64 addresses.
constexpr unsigned as_source = 0, as_bf16 = 2, as_32_bits = 4, as_16_bits = 6;
constexpr unsigned as_float = wide ? as_32_bits : half ? as_source : as_bf16, as_int = wide ? as_32_bits : as_16_bits;

constexpr unsigned no_increment = sfpi::SFPLOAD_ADDR_MODE_NOINC;
#if defined(ARCH_BLACKHOLE) && __GNUC__ == 12
// Metalium 0.59's compiler puts the addressing mode one bit too high if the address is not a constant, which none here is.
// So it is given half the mode, and the address carries the mode's low bit.
constexpr unsigned addressing = no_increment / 2, address_flag = no_increment % 2 << 13;
#else
constexpr unsigned addressing = no_increment, address_flag = 0;
#endif

template <unsigned mode> sfpi_inline V load(uint32_t address) {
    no_replay();
    return __builtin_rvtt_sfpload(mode, addressing, address | address_flag);
}
template <unsigned mode> sfpi_inline void store(uint32_t address, V x) {
    no_replay();
    __builtin_rvtt_sfpstore(x.get(), mode, addressing, address | address_flag);
}

// A store cuts off what does not fit, so this comes first.
sfpi_inline V rounded(V x) {
    if constexpr (wide) return x;
    else if constexpr (half) return add_int(x, 0x1000);
    else return to_bf16(x);
}

sfpi_inline V load_float(uint32_t slot) { return load<as_float>(64 * slot); }
sfpi_inline V load_int(uint32_t slot) { return load<as_int>(64 * slot); }
template <class X> sfpi_inline void store_float(uint32_t slot, X x) { store<as_float>(64 * slot, rounded(vec(x))); }
template <class X> sfpi_inline void store_int(uint32_t slot, X x) { store<as_int>(64 * slot, vec(x)); }
}  // namespace tw::sfpu
#else
#define TW_FUNCTION inline void
#define TW_SFPU(...)
#define TW_EACH_VECTOR(...)
namespace tw::sfpu {
inline void init() {}
}  // namespace tw::sfpu
#endif
