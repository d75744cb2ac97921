#pragma once
// Code generated from package sfpu by internal/gen/sfpu. DO NOT EDIT.
#include "tilewright/sfpu.h"

namespace tw::sfpu {
// x + y
TW_FUNCTION add_binary_tile(uint32_t x_slot, uint32_t y_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    V y = load_float(y_slot);
    store_float(out_slot, add(x, y));
) }

// x - y
TW_FUNCTION sub_binary_tile(uint32_t x_slot, uint32_t y_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    V y = load_float(y_slot);
    store_float(out_slot, sub(x, y));
) }

// x * y
TW_FUNCTION mul_binary_tile(uint32_t x_slot, uint32_t y_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    V y = load_float(y_slot);
    store_float(out_slot, mul(x, y));
) }

// x / y
TW_FUNCTION div_binary_tile(uint32_t x_slot, uint32_t y_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    V y = load_float(y_slot);
    if constexpr (wide) {
        V v0 = if_negative(sub_int(magnitude(y), 1.8446744e+19f), 1.0f, 2.3283064e-10f);
        V v1 = mul(x, v0);
        V v2 = mul(y, v0);
        V v3 = smaller(magnitude(v2), 0x7ef311c7);
        V v4 = sub_int(0x7ef311c7, v3);
        V v5 = mul(sub(2.0f, mul(v3, v4)), v4);
        V v6 = mul(sub(2.0f, mul(v3, v5)), v5);
        V v7 = add(v6, mul(sub(1.0f, mul(v3, v6)), v6));
        V v8 = with_sign(if_zero(exponent(v2), 0x7f800000, v7), v2);
        V v9 = if_negative(sub_int(0x7f800000, magnitude(v2)), 0x7fc00000, v8);
        V v10 = mul(v1, v9);
        V v11 = magnitude(v1);
        V v12 = smaller(v11, magnitude(v2));
        V v13 = if_negative(sub_int(smaller(v12, magnitude(v10)), 7.888609e-31f), 0, v9);
        V v14 = bit_and(v2, 0xfffff000);
        V v15 = sub(v2, v14);
        V v16 = bit_and(v10, 0xfffff000);
        V v17 = sub(v1, mul(v16, v14));
        V v18 = sub(v17, mul(v16, v15));
        V v19 = sub(v10, v16);
        V v20 = sub(v18, mul(v19, v14));
        V v21 = mul(sub(v20, mul(v19, v15)), v13);
        store_float(out_slot, add(v10, if_negative(sub_int(magnitude(v21), 0x7f800000), v21, 0)));
    } else {
        V v0 = if_negative(sub_int(magnitude(y), 1.8446744e+19f), 1.0f, 2.3283064e-10f);
        V v1 = mul(x, v0);
        V v2 = mul(y, v0);
        V v3 = smaller(magnitude(v2), 0x7ef311c7);
        V v4 = sub_int(0x7ef311c7, v3);
        V v5 = mul(sub(2.0f, mul(v3, v4)), v4);
        V v6 = mul(sub(2.0f, mul(v3, v5)), v5);
        store_float(out_slot, mul(v1, with_sign(if_zero(exponent(v2), 0x7f800000, v6), v2)));
    }
) }

// x + value
TW_FUNCTION add_unary_tile(uint32_t x_slot, Float value) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    store_float(x_slot, add(x, value));
) }

// x - value
TW_FUNCTION sub_unary_tile(uint32_t x_slot, Float value) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    store_float(x_slot, sub(x, value));
) }

// x * value
TW_FUNCTION mul_unary_tile(uint32_t x_slot, Float value) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    store_float(x_slot, mul(x, value));
) }

// x / value
TW_FUNCTION div_unary_tile(uint32_t x_slot, Float value) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = if_negative(sub_int(magnitude(value), 1.8446744e+19f), 1.0f, 2.3283064e-10f);
        V v1 = mul(x, v0);
        V v2 = mul(value, v0);
        V v3 = smaller(magnitude(v2), 0x7ef311c7);
        V v4 = sub_int(0x7ef311c7, v3);
        V v5 = mul(sub(2.0f, mul(v3, v4)), v4);
        V v6 = mul(sub(2.0f, mul(v3, v5)), v5);
        V v7 = add(v6, mul(sub(1.0f, mul(v3, v6)), v6));
        V v8 = with_sign(if_zero(exponent(v2), 0x7f800000, v7), v2);
        V v9 = if_negative(sub_int(0x7f800000, magnitude(v2)), 0x7fc00000, v8);
        V v10 = mul(v1, v9);
        V v11 = magnitude(v1);
        V v12 = smaller(v11, magnitude(v2));
        V v13 = if_negative(sub_int(smaller(v12, magnitude(v10)), 7.888609e-31f), 0, v9);
        V v14 = bit_and(v2, 0xfffff000);
        V v15 = sub(v2, v14);
        V v16 = bit_and(v10, 0xfffff000);
        V v17 = sub(v1, mul(v16, v14));
        V v18 = sub(v17, mul(v16, v15));
        V v19 = sub(v10, v16);
        V v20 = sub(v18, mul(v19, v14));
        V v21 = mul(sub(v20, mul(v19, v15)), v13);
        store_float(x_slot, add(v10, if_negative(sub_int(magnitude(v21), 0x7f800000), v21, 0)));
    } else {
        V v0 = if_negative(sub_int(magnitude(value), 1.8446744e+19f), 1.0f, 2.3283064e-10f);
        V v1 = mul(x, v0);
        V v2 = mul(value, v0);
        V v3 = smaller(magnitude(v2), 0x7ef311c7);
        V v4 = sub_int(0x7ef311c7, v3);
        V v5 = mul(sub(2.0f, mul(v3, v4)), v4);
        V v6 = mul(sub(2.0f, mul(v3, v5)), v5);
        store_float(x_slot, mul(v1, with_sign(if_zero(exponent(v2), 0x7f800000, v6), v2)));
    }
) }

// -x
TW_FUNCTION negative_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    store_float(x_slot, neg(x));
) }

// the magnitude of x
TW_FUNCTION abs_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    store_float(x_slot, magnitude(x));
) }

// x * x
TW_FUNCTION square_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    store_float(x_slot, mul(x, x));
) }

// -1, 0 or 1, as x is negative, zero or positive
TW_FUNCTION sign_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = exponent(x);
        V v1 = if_zero(v0, 0, with_sign(1.0f, x));
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0x7fc00000, v1));
    } else {
        V v0 = exponent(x);
        store_float(x_slot, if_zero(v0, 0, with_sign(1.0f, x)));
    }
) }

// 1 where x has its sign bit set, and 0 elsewhere
TW_FUNCTION signbit_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    store_float(x_slot, if_negative(x, 1.0f, 0));
) }

// 1 / x
TW_FUNCTION recip_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = smaller(magnitude(x), 0x7ef311c7);
        V v1 = sub_int(0x7ef311c7, v0);
        V v2 = mul(sub(2.0f, mul(v0, v1)), v1);
        V v3 = mul(sub(2.0f, mul(v0, v2)), v2);
        V v4 = add(v3, mul(sub(1.0f, mul(v0, v3)), v3));
        V v5 = with_sign(if_zero(exponent(x), 0x7f800000, v4), x);
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0x7fc00000, v5));
    } else {
        V v0 = smaller(magnitude(x), 0x7ef311c7);
        V v1 = sub_int(0x7ef311c7, v0);
        V v2 = mul(sub(2.0f, mul(v0, v1)), v1);
        V v3 = mul(sub(2.0f, mul(v0, v2)), v2);
        store_float(x_slot, with_sign(if_zero(exponent(x), 0x7f800000, v3), x));
    }
) }

// the square root of x
TW_FUNCTION sqrt_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = sub_int(0x5f375a86, shift(x, -1));
        V v1 = mul(add(mul(mul(mul(x, v0), v0), -0.5f), 1.5f), v0);
        V v2 = mul(add(mul(mul(mul(x, v1), v1), -0.5f), 1.5f), v1);
        V v3 = mul(x, v2);
        V v4 = bit_and(v3, 0xfffff000);
        V v5 = sub(v3, v4);
        V v6 = sub(x, mul(v4, v4));
        V v7 = mul(mul(sub(v6, mul(add(v4, v3), v5)), v2), 0.5f);
        V v8 = add(v3, if_negative(sub_int(x, 7.888609e-31f), 0, v7));
        V v9 = if_negative(x, 0x7fc00000, if_negative(sub_int(x, 0x7f800000), v8, 0x7f800000));
        V v10 = if_zero(exponent(x), 0, v9);
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0x7fc00000, v10));
    } else {
        V v0 = sub_int(0x5f375a86, shift(x, -1));
        V v1 = mul(add(mul(mul(mul(x, v0), v0), -0.5f), 1.5f), v0);
        V v2 = mul(x, mul(add(mul(mul(mul(x, v1), v1), -0.5f), 1.5f), v1));
        V v3 = if_negative(x, 0x7fc00000, if_negative(sub_int(x, 0x7f800000), v2, 0x7f800000));
        store_float(x_slot, if_zero(exponent(x), 0, v3));
    }
) }

// 1 over the square root of x
TW_FUNCTION rsqrt_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = sub_int(0x5f375a86, shift(x, -1));
        V v1 = mul(add(mul(mul(mul(x, v0), v0), -0.5f), 1.5f), v0);
        V v2 = mul(add(mul(mul(mul(x, v1), v1), -0.5f), 1.5f), v1);
        V v3 = add(v2, mul(mul(sub(1.0f, mul(mul(x, v2), v2)), 0.5f), v2));
        V v4 = if_negative(x, 0x7fc00000, if_negative(sub_int(x, 0x7f800000), v3, 0));
        V v5 = if_zero(exponent(x), 0x7f800000, v4);
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0x7fc00000, v5));
    } else {
        V v0 = sub_int(0x5f375a86, shift(x, -1));
        V v1 = mul(add(mul(mul(mul(x, v0), v0), -0.5f), 1.5f), v0);
        V v2 = mul(add(mul(mul(mul(x, v1), v1), -0.5f), 1.5f), v1);
        V v3 = if_negative(x, 0x7fc00000, if_negative(sub_int(x, 0x7f800000), v2, 0));
        store_float(x_slot, if_zero(exponent(x), 0x7f800000, v3));
    }
) }

// x rounded down to a whole number
TW_FUNCTION floor_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    V v0 = sub_int(150, exponent(x));
    V v1 = if_negative(v0, x, bit_and(shift(-1, v0), x));
    V v2 = if_negative(sub_int(v0, 24), v1, 0);
    V v3 = add(sub(x, v2), 0);
    store_float(x_slot, if_negative(v3, sub(v2, 1.0f), v2));
) }

// x rounded up to a whole number
TW_FUNCTION ceil_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    V v0 = sub_int(150, exponent(x));
    V v1 = if_negative(v0, x, bit_and(shift(-1, v0), x));
    V v2 = if_negative(sub_int(v0, 24), v1, 0);
    V v3 = add(sub(v2, x), 0);
    store_float(x_slot, if_negative(v3, add(v2, 1.0f), v2));
) }

// x rounded to the nearest whole number, and to the even one of two
TW_FUNCTION round_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    V v0 = magnitude(x);
    V v1 = sub(add(v0, 8.388608e+06f), 8.388608e+06f);
    store_float(x_slot, with_sign(if_negative(sub_int(v0, 8.388608e+06f), v1, v0), x));
) }

// x rounded toward zero to a whole number
TW_FUNCTION trunc_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    V v0 = sub_int(150, exponent(x));
    V v1 = if_negative(v0, x, bit_and(shift(-1, v0), x));
    store_float(x_slot, if_negative(sub_int(v0, 24), v1, 0));
) }

// x less its whole part, which has the sign of x
TW_FUNCTION frac_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    V v0 = sub_int(150, exponent(x));
    V v1 = if_negative(v0, x, bit_and(shift(-1, v0), x));
    store_float(x_slot, sub(x, if_negative(sub_int(v0, 24), v1, 0)));
) }
}  // namespace tw::sfpu
