#pragma once
// Code generated from package sfpu by internal/gen/sfpu. DO NOT EDIT.
#include "tilewright/sfpu.h"

namespace tw::sfpu {
// 1 where x == y, and 0 elsewhere
TW_FUNCTION eq_binary_tile(uint32_t x_slot, uint32_t y_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    V y = load_float(y_slot);
    if constexpr (wide) {
        V v0 = add(x, 0);
        V v1 = if_zero(bit_xor(v0, add(y, 0)), 1.0f, 0);
        V v2 = if_negative(sub_int(0x7f800000, magnitude(y)), 0, v1);
        store_float(out_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0, v2));
    } else {
        V v0 = add(x, 0);
        store_float(out_slot, if_zero(bit_xor(v0, add(y, 0)), 1.0f, 0));
    }
) }

// 1 where x != y, and 0 elsewhere
TW_FUNCTION ne_binary_tile(uint32_t x_slot, uint32_t y_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    V y = load_float(y_slot);
    if constexpr (wide) {
        V v0 = add(x, 0);
        V v1 = if_zero(bit_xor(v0, add(y, 0)), 0, 1.0f);
        V v2 = if_negative(sub_int(0x7f800000, magnitude(y)), 1.0f, v1);
        store_float(out_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 1.0f, v2));
    } else {
        V v0 = add(x, 0);
        store_float(out_slot, if_zero(bit_xor(v0, add(y, 0)), 0, 1.0f));
    }
) }

// 1 where x < y, and 0 elsewhere
TW_FUNCTION lt_binary_tile(uint32_t x_slot, uint32_t y_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    V y = load_float(y_slot);
    if constexpr (wide) {
        V v0 = add(x, 0);
        V v1 = if_zero(bit_xor(larger(v0, add(y, 0)), v0), 0, 1.0f);
        V v2 = if_negative(sub_int(0x7f800000, magnitude(y)), 0, v1);
        store_float(out_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0, v2));
    } else {
        V v0 = add(x, 0);
        store_float(out_slot, if_zero(bit_xor(larger(v0, add(y, 0)), v0), 0, 1.0f));
    }
) }

// 1 where x <= y, and 0 elsewhere
TW_FUNCTION le_binary_tile(uint32_t x_slot, uint32_t y_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    V y = load_float(y_slot);
    if constexpr (wide) {
        V v0 = add(x, 0);
        V v1 = if_zero(bit_xor(smaller(v0, add(y, 0)), v0), 1.0f, 0);
        V v2 = if_negative(sub_int(0x7f800000, magnitude(y)), 0, v1);
        store_float(out_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0, v2));
    } else {
        V v0 = add(x, 0);
        store_float(out_slot, if_zero(bit_xor(smaller(v0, add(y, 0)), v0), 1.0f, 0));
    }
) }

// 1 where x > y, and 0 elsewhere
TW_FUNCTION gt_binary_tile(uint32_t x_slot, uint32_t y_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    V y = load_float(y_slot);
    if constexpr (wide) {
        V v0 = add(x, 0);
        V v1 = if_zero(bit_xor(smaller(v0, add(y, 0)), v0), 0, 1.0f);
        V v2 = if_negative(sub_int(0x7f800000, magnitude(y)), 0, v1);
        store_float(out_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0, v2));
    } else {
        V v0 = add(x, 0);
        store_float(out_slot, if_zero(bit_xor(smaller(v0, add(y, 0)), v0), 0, 1.0f));
    }
) }

// 1 where x >= y, and 0 elsewhere
TW_FUNCTION ge_binary_tile(uint32_t x_slot, uint32_t y_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    V y = load_float(y_slot);
    if constexpr (wide) {
        V v0 = add(x, 0);
        V v1 = if_zero(bit_xor(larger(v0, add(y, 0)), v0), 1.0f, 0);
        V v2 = if_negative(sub_int(0x7f800000, magnitude(y)), 0, v1);
        store_float(out_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0, v2));
    } else {
        V v0 = add(x, 0);
        store_float(out_slot, if_zero(bit_xor(larger(v0, add(y, 0)), v0), 1.0f, 0));
    }
) }

// 1 where x == 0, and 0 elsewhere
TW_FUNCTION eqz_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    store_float(x_slot, if_zero(exponent(x), 1.0f, 0));
) }

// 1 where x != 0, and 0 elsewhere
TW_FUNCTION nez_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    store_float(x_slot, if_zero(exponent(x), 0, 1.0f));
) }

// 1 where x < 0, and 0 elsewhere
TW_FUNCTION ltz_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = if_negative(add(x, 0), 1.0f, 0);
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0, v0));
    } else {
        store_float(x_slot, if_negative(add(x, 0), 1.0f, 0));
    }
) }

// 1 where x <= 0, and 0 elsewhere
TW_FUNCTION lez_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = if_negative(add(neg(x), 0), 0, 1.0f);
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0, v0));
    } else {
        store_float(x_slot, if_negative(add(neg(x), 0), 0, 1.0f));
    }
) }

// 1 where x > 0, and 0 elsewhere
TW_FUNCTION gtz_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = if_negative(add(neg(x), 0), 1.0f, 0);
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0, v0));
    } else {
        store_float(x_slot, if_negative(add(neg(x), 0), 1.0f, 0));
    }
) }

// 1 where x >= 0, and 0 elsewhere
TW_FUNCTION gez_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = if_negative(add(x, 0), 0, 1.0f);
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0, v0));
    } else {
        store_float(x_slot, if_negative(add(x, 0), 0, 1.0f));
    }
) }

// 1 where x is 0, and 0 elsewhere
TW_FUNCTION logical_not_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    store_float(x_slot, if_zero(exponent(x), 1.0f, 0));
) }

// the larger of x and y
TW_FUNCTION binary_max_tile(uint32_t x_slot, uint32_t y_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    V y = load_float(y_slot);
    if constexpr (wide) {
        V v0 = larger(x, y);
        V v1 = if_negative(sub_int(0x7f800000, magnitude(y)), 0x7fc00000, v0);
        store_float(out_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0x7fc00000, v1));
    } else {
        store_float(out_slot, larger(x, y));
    }
) }

// the smaller of x and y
TW_FUNCTION binary_min_tile(uint32_t x_slot, uint32_t y_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    V y = load_float(y_slot);
    if constexpr (wide) {
        V v0 = smaller(x, y);
        V v1 = if_negative(sub_int(0x7f800000, magnitude(y)), 0x7fc00000, v0);
        store_float(out_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0x7fc00000, v1));
    } else {
        store_float(out_slot, smaller(x, y));
    }
) }

// the larger of x and value
TW_FUNCTION max_unary_tile(uint32_t x_slot, Float value) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = larger(x, value);
        V v1 = if_negative(sub_int(0x7f800000, magnitude(value)), 0x7fc00000, v0);
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0x7fc00000, v1));
    } else {
        store_float(x_slot, larger(x, value));
    }
) }

// the smaller of x and value
TW_FUNCTION min_unary_tile(uint32_t x_slot, Float value) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = smaller(x, value);
        V v1 = if_negative(sub_int(0x7f800000, magnitude(value)), 0x7fc00000, v0);
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0x7fc00000, v1));
    } else {
        store_float(x_slot, smaller(x, value));
    }
) }

// x, raised to low and then lowered to high
TW_FUNCTION clamp_tile(uint32_t x_slot, Float low, Float high) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = smaller(larger(x, low), high);
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0x7fc00000, v0));
    } else {
        store_float(x_slot, smaller(larger(x, low), high));
    }
) }

// y where x is not 0, and z elsewhere
TW_FUNCTION where_tile(uint32_t x_slot, uint32_t y_slot, uint32_t z_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    V y = load_float(y_slot);
    V z = load_float(z_slot);
    store_float(out_slot, if_zero(exponent(x), z, y));
) }

// value in every element
TW_FUNCTION fill_tile(uint32_t out_slot, Float value) { TW_EACH_VECTOR(
    store_float(out_slot, value);
) }

// a copy of x
TW_FUNCTION copy_dest_values(uint32_t x_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    store_int(out_slot, x);
) }

// 1 where x is 0, and 0 elsewhere
TW_FUNCTION logical_not_tile_int(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    store_int(x_slot, if_zero(x, 1, 0));
) }

// y where x is not 0, and z elsewhere
TW_FUNCTION where_tile_int(uint32_t x_slot, uint32_t y_slot, uint32_t z_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    V y = load_int(y_slot);
    V z = load_int(z_slot);
    store_int(out_slot, if_zero(x, z, y));
) }
}  // namespace tw::sfpu
