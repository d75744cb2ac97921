#pragma once
// Code generated from package sfpu by internal/gen/sfpu. DO NOT EDIT.
#include "tilewright/sfpu.h"

namespace tw::sfpu {
// x + y
TW_FUNCTION add_int_tile(uint32_t x_slot, uint32_t y_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    V y = load_int(y_slot);
    store_int(out_slot, add_int(x, y));
) }

// x - y
TW_FUNCTION sub_int_tile(uint32_t x_slot, uint32_t y_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    V y = load_int(y_slot);
    store_int(out_slot, sub_int(x, y));
) }

// x * y
TW_FUNCTION mul_int_tile(uint32_t x_slot, uint32_t y_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    V y = load_int(y_slot);
    V v0 = to_float(bit_and(x, 0x7ff));
    V v1 = to_float(bit_and(y, 0x7ff));
    V v2 = mul(to_float(bit_and(shift(y, -22), 0x7ff)), v0);
    V v3 = add(v2, mul(to_float(bit_and(shift(x, -22), 0x7ff)), v1));
    V v4 = to_float(bit_and(shift(x, -11), 0x7ff));
    V v5 = to_float(bit_and(shift(y, -11), 0x7ff));
    V v6 = shift(add(add(mul(v4, v5), v3), 8.388608e+06f), 22);
    V v7 = mul(v0, v5);
    V v8 = add_int(shift(add(add(v7, mul(v4, v1)), 8.388608e+06f), 11), v6);
    store_int(out_slot, add_int(sub_int(add(mul(v0, v1), 8.388608e+06f), 8.388608e+06f), v8));
) }

// x + value
TW_FUNCTION add_unary_tile_int32(uint32_t x_slot, uint32_t value) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    store_int(x_slot, add_int(x, value));
) }

// x - value
TW_FUNCTION sub_unary_tile_int32(uint32_t x_slot, uint32_t value) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    store_int(x_slot, sub_int(x, value));
) }

// -x
TW_FUNCTION negative_tile_int32(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    store_int(x_slot, sub_int(0, x));
) }

// the magnitude of x
TW_FUNCTION abs_tile_int32(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    store_int(x_slot, if_negative(x, sub_int(0, x), x));
) }

// x where it is positive, and 0 elsewhere
TW_FUNCTION relu_tile_int32(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    store_int(x_slot, if_negative(x, 0, x));
) }

// the larger of x and y
TW_FUNCTION binary_max_int32_tile(uint32_t x_slot, uint32_t y_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    V y = load_int(y_slot);
    V v0 = bit_and(x, y);
    V v1 = smaller(x, y);
    store_int(out_slot, if_negative(v0, v1, larger(x, y)));
) }

// the smaller of x and y
TW_FUNCTION binary_min_int32_tile(uint32_t x_slot, uint32_t y_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    V y = load_int(y_slot);
    V v0 = bit_and(x, y);
    V v1 = larger(x, y);
    store_int(out_slot, if_negative(v0, v1, smaller(x, y)));
) }

// x, raised to low and then lowered to high
TW_FUNCTION clamp_tile_int32(uint32_t x_slot, uint32_t low, uint32_t high) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    V v0 = bit_and(x, low);
    V v1 = smaller(x, low);
    V v2 = if_negative(v0, v1, larger(x, low));
    V v3 = bit_and(v2, high);
    V v4 = larger(v2, high);
    store_int(x_slot, if_negative(v3, v4, smaller(v2, high)));
) }

// 1 where x == y, and 0 elsewhere
TW_FUNCTION eq_int_tile(uint32_t x_slot, uint32_t y_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    V y = load_int(y_slot);
    store_int(out_slot, if_zero(bit_xor(x, y), 1, 0));
) }

// 1 where x != y, and 0 elsewhere
TW_FUNCTION ne_int_tile(uint32_t x_slot, uint32_t y_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    V y = load_int(y_slot);
    store_int(out_slot, if_zero(bit_xor(x, y), 0, 1));
) }

// 1 where x < y, and 0 elsewhere
TW_FUNCTION lt_int_tile(uint32_t x_slot, uint32_t y_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    V y = load_int(y_slot);
    V v0 = bit_xor(x, y);
    store_int(out_slot, if_negative(if_negative(v0, x, sub_int(x, y)), 1, 0));
) }

// 1 where x <= y, and 0 elsewhere
TW_FUNCTION le_int_tile(uint32_t x_slot, uint32_t y_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    V y = load_int(y_slot);
    V v0 = bit_xor(y, x);
    store_int(out_slot, if_negative(if_negative(v0, y, sub_int(y, x)), 0, 1));
) }

// 1 where x > y, and 0 elsewhere
TW_FUNCTION gt_int_tile(uint32_t x_slot, uint32_t y_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    V y = load_int(y_slot);
    V v0 = bit_xor(y, x);
    store_int(out_slot, if_negative(if_negative(v0, y, sub_int(y, x)), 1, 0));
) }

// 1 where x >= y, and 0 elsewhere
TW_FUNCTION ge_int_tile(uint32_t x_slot, uint32_t y_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    V y = load_int(y_slot);
    V v0 = bit_xor(x, y);
    store_int(out_slot, if_negative(if_negative(v0, x, sub_int(x, y)), 0, 1));
) }

// 1 where x == 0, and 0 elsewhere
TW_FUNCTION eqz_tile_int32(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    store_int(x_slot, if_zero(x, 1, 0));
) }

// 1 where x != 0, and 0 elsewhere
TW_FUNCTION nez_tile_int32(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    store_int(x_slot, if_zero(x, 0, 1));
) }

// 1 where x < 0, and 0 elsewhere
TW_FUNCTION ltz_tile_int32(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    store_int(x_slot, if_negative(x, 1, 0));
) }

// 1 where x <= 0, and 0 elsewhere
TW_FUNCTION lez_tile_int32(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    store_int(x_slot, if_negative(x, 1, if_zero(x, 1, 0)));
) }

// 1 where x > 0, and 0 elsewhere
TW_FUNCTION gtz_tile_int32(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    store_int(x_slot, if_negative(x, 0, if_zero(x, 0, 1)));
) }

// 1 where x >= 0, and 0 elsewhere
TW_FUNCTION gez_tile_int32(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    store_int(x_slot, if_negative(x, 0, 1));
) }

// value in every element
TW_FUNCTION fill_tile_int(uint32_t out_slot, uint32_t value) { TW_EACH_VECTOR(
    store_int(out_slot, value);
) }

// the bits that both x and y have
TW_FUNCTION bitwise_and_binary_tile(uint32_t x_slot, uint32_t y_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    V y = load_int(y_slot);
    store_int(out_slot, bit_and(x, y));
) }

// the bits that x or y has
TW_FUNCTION bitwise_or_binary_tile(uint32_t x_slot, uint32_t y_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    V y = load_int(y_slot);
    store_int(out_slot, bit_or(x, y));
) }

// the bits in which x and y differ
TW_FUNCTION bitwise_xor_binary_tile(uint32_t x_slot, uint32_t y_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    V y = load_int(y_slot);
    store_int(out_slot, bit_xor(x, y));
) }

// x with every bit flipped
TW_FUNCTION bitwise_not_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    store_int(x_slot, bit_xor(-1, x));
) }

// x << y
TW_FUNCTION binary_left_shift_tile(uint32_t x_slot, uint32_t y_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    V y = load_int(y_slot);
    V v0 = shift(x, y);
    store_int(out_slot, if_zero(bit_and(y, -32), v0, 0));
) }

// x >> y, which keeps the sign
TW_FUNCTION binary_right_shift_tile(uint32_t x_slot, uint32_t y_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    V y = load_int(y_slot);
    V v0 = if_negative(x, -1, 0);
    V v1 = bit_xor(x, v0);
    V v2 = shift(v1, sub_int(0, y));
    store_int(out_slot, bit_xor(if_zero(bit_and(y, -32), v2, 0), v0));
) }

// x >> y, which shifts in zeros
TW_FUNCTION binary_logical_right_shift_tile(uint32_t x_slot, uint32_t y_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_int(x_slot);
    V y = load_int(y_slot);
    V v0 = shift(x, sub_int(0, y));
    store_int(out_slot, if_zero(bit_and(y, -32), v0, 0));
) }
}  // namespace tw::sfpu
