#pragma once
// Code generated from package sfpu by internal/gen/sfpu. DO NOT EDIT.
#include "tilewright/sfpu.h"

namespace tw::sfpu {
// x as bf16
TW_FUNCTION cast_f32_to_bf16(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = to_bf16(x);
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0x7fc00000, v0));
    } else {
        store_float(x_slot, x);
    }
) }

// x as f32
TW_FUNCTION cast_f32_to_f32(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    store_float(x_slot, x);
) }

// x as f16
TW_FUNCTION cast_f32_to_f16(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = bit_and(add_int(x, 0x1000), 0xffffe000);
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0x7fc00000, v0));
    } else {
        store_float(x_slot, x);
    }
) }

// x as si32
TW_FUNCTION cast_f32_to_si32(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = exponent(x);
        V v1 = bit_or(bit_and(x, 0x7fffff), 0x800000);
        V v2 = shift(v1, sub_int(v0, 150));
        V v3 = if_negative(sub_int(v0, 127), 0, v2);
        V v4 = if_negative(x, sub_int(0, v3), v3);
        V v5 = if_negative(x, 0x80000000, 0x7fffffff);
        V v6 = if_negative(sub_int(v0, 158), v4, v5);
        store_int(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0, v6));
    } else {
        V v0 = exponent(x);
        V v1 = bit_or(bit_and(x, 0x7fffff), 0x800000);
        V v2 = shift(v1, sub_int(v0, 150));
        V v3 = if_negative(sub_int(v0, 127), 0, v2);
        V v4 = if_negative(x, sub_int(0, v3), v3);
        V v5 = if_negative(x, 0x80000000, 0x7fffffff);
        store_int(x_slot, if_negative(sub_int(v0, 158), v4, v5));
    }
) }

// x as u32
TW_FUNCTION cast_f32_to_u32(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = exponent(x);
        V v1 = bit_or(bit_and(x, 0x7fffff), 0x800000);
        V v2 = shift(v1, sub_int(v0, 150));
        V v3 = if_negative(sub_int(v0, 127), 0, v2);
        V v4 = if_negative(x, 0, if_negative(sub_int(v0, 159), v3, -1));
        store_int(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0, v4));
    } else {
        V v0 = exponent(x);
        V v1 = bit_or(bit_and(x, 0x7fffff), 0x800000);
        V v2 = shift(v1, sub_int(v0, 150));
        V v3 = if_negative(sub_int(v0, 127), 0, v2);
        store_int(x_slot, if_negative(x, 0, if_negative(sub_int(v0, 159), v3, -1)));
    }
) }

// x as u16
TW_FUNCTION cast_f32_to_u16(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = exponent(x);
        V v1 = bit_or(bit_and(x, 0x7fffff), 0x800000);
        V v2 = shift(v1, sub_int(v0, 150));
        V v3 = if_negative(sub_int(v0, 127), 0, v2);
        V v4 = if_negative(x, 0, if_negative(sub_int(v0, 143), v3, 0xffff));
        store_int(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0, v4));
    } else {
        V v0 = exponent(x);
        V v1 = bit_or(bit_and(x, 0x7fffff), 0x800000);
        V v2 = shift(v1, sub_int(v0, 150));
        V v3 = if_negative(sub_int(v0, 127), 0, v2);
        store_int(x_slot, if_negative(x, 0, if_negative(sub_int(v0, 143), v3, 0xffff)));
    }
) }

// x as u8
TW_FUNCTION cast_f32_to_u8(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = exponent(x);
        V v1 = bit_or(bit_and(x, 0x7fffff), 0x800000);
        V v2 = shift(v1, sub_int(v0, 150));
        V v3 = if_negative(sub_int(v0, 127), 0, v2);
        V v4 = if_negative(x, 0, if_negative(sub_int(v0, 135), v3, 255));
        store_int(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0, v4));
    } else {
        V v0 = exponent(x);
        V v1 = bit_or(bit_and(x, 0x7fffff), 0x800000);
        V v2 = shift(v1, sub_int(v0, 150));
        V v3 = if_negative(sub_int(v0, 127), 0, v2);
        store_int(x_slot, if_negative(x, 0, if_negative(sub_int(v0, 135), v3, 255)));
    }
) }

// x as bf16
TW_FUNCTION cast_si32_to_bf16(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    if constexpr (wide) {
        V v0 = if_negative(x, sub_int(0, x), x);
        V v1 = if_negative(v0, -2.1474836e+09f, with_sign(to_float(if_negative(x, sub_int(0, x), x)), x));
        V v2 = to_bf16(v1);
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(v1)), 0x7fc00000, v2));
    } else {
        V v0 = if_negative(x, sub_int(0, x), x);
        store_float(x_slot, if_negative(v0, -2.1474836e+09f, with_sign(to_float(if_negative(x, sub_int(0, x), x)), x)));
    }
) }

// x as f32
TW_FUNCTION cast_si32_to_f32(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    V v0 = if_negative(x, sub_int(0, x), x);
    store_float(x_slot, if_negative(v0, -2.1474836e+09f, with_sign(to_float(if_negative(x, sub_int(0, x), x)), x)));
) }

// x as f16
TW_FUNCTION cast_si32_to_f16(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    if constexpr (wide) {
        V v0 = if_negative(x, sub_int(0, x), x);
        V v1 = if_negative(v0, -2.1474836e+09f, with_sign(to_float(if_negative(x, sub_int(0, x), x)), x));
        V v2 = bit_and(add_int(v1, 0x1000), 0xffffe000);
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(v1)), 0x7fc00000, v2));
    } else {
        V v0 = if_negative(x, sub_int(0, x), x);
        store_float(x_slot, if_negative(v0, -2.1474836e+09f, with_sign(to_float(if_negative(x, sub_int(0, x), x)), x)));
    }
) }

// x as si32
TW_FUNCTION cast_si32_to_si32(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    store_int(x_slot, x);
) }

// x as u32
TW_FUNCTION cast_si32_to_u32(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    store_int(x_slot, x);
) }

// x as u16
TW_FUNCTION cast_si32_to_u16(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    store_int(x_slot, bit_and(x, 0xffff));
) }

// x as u8
TW_FUNCTION cast_si32_to_u8(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    store_int(x_slot, bit_and(x, 255));
) }

// x as bf16
TW_FUNCTION cast_u32_to_bf16(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    if constexpr (wide) {
        V v0 = mul(to_float(shift(x, -16)), 65536.0f);
        V v1 = add(v0, to_float(bit_and(x, 0xffff)));
        V v2 = to_bf16(v1);
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(v1)), 0x7fc00000, v2));
    } else {
        V v0 = mul(to_float(shift(x, -16)), 65536.0f);
        store_float(x_slot, add(v0, to_float(bit_and(x, 0xffff))));
    }
) }

// x as f32
TW_FUNCTION cast_u32_to_f32(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    V v0 = mul(to_float(shift(x, -16)), 65536.0f);
    store_float(x_slot, add(v0, to_float(bit_and(x, 0xffff))));
) }

// x as f16
TW_FUNCTION cast_u32_to_f16(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    if constexpr (wide) {
        V v0 = mul(to_float(shift(x, -16)), 65536.0f);
        V v1 = add(v0, to_float(bit_and(x, 0xffff)));
        V v2 = bit_and(add_int(v1, 0x1000), 0xffffe000);
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(v1)), 0x7fc00000, v2));
    } else {
        V v0 = mul(to_float(shift(x, -16)), 65536.0f);
        store_float(x_slot, add(v0, to_float(bit_and(x, 0xffff))));
    }
) }

// x as si32
TW_FUNCTION cast_u32_to_si32(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    store_int(x_slot, x);
) }

// x as u32
TW_FUNCTION cast_u32_to_u32(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    store_int(x_slot, x);
) }

// x as u16
TW_FUNCTION cast_u32_to_u16(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    store_int(x_slot, bit_and(x, 0xffff));
) }

// x as u8
TW_FUNCTION cast_u32_to_u8(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    store_int(x_slot, bit_and(x, 255));
) }
}  // namespace tw::sfpu
