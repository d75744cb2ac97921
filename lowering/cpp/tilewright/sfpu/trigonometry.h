#pragma once
// Code generated from package sfpu by internal/gen/sfpu. DO NOT EDIT.
#include "tilewright/sfpu.h"

namespace tw::sfpu {
// the sine of x radians
TW_FUNCTION sin_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = add(mul(x, 0.31830987f), 1.2582912e+07f);
        V v1 = sub(v0, 1.2582912e+07f);
        V v2 = sub(x, mul(v1, 3.140625f));
        V v3 = sub(v2, mul(v1, 0.0009675026f));
        V v4 = sub(v3, mul(v1, 1.5099067e-07f));
        V v5 = sub(v4, mul(v1, 5.126688e-12f));
        V v6 = mul(v5, v5);
        V v7 = add(mul(add(mul(2.6053997e-06f, v6), -0.00019809439f), v6), 0.008333065f);
        V v8 = smaller(magnitude(mul(add(mul(add(mul(v7, v6), -0.1666666f), v6), 1.0f), v5)), 1.0f);
        V v9 = with_sign(v8, v5);
        V v10 = bit_xor(shift(v0, 31), v9);
        store_float(x_slot, if_negative(sub_int(magnitude(x), 0x7f800000), v10, 0x7fc00000));
    } else {
        V v0 = add(mul(x, 0.31830987f), 1.2582912e+07f);
        V v1 = sub(v0, 1.2582912e+07f);
        V v2 = sub(x, mul(v1, 3.140625f));
        V v3 = sub(v2, mul(v1, 0.0009675026f));
        V v4 = sub(v3, mul(v1, 1.509958e-07f));
        V v5 = mul(v4, v4);
        V v6 = add(mul(add(mul(-0.00018538925f, v5), 0.008314176f), v5), -0.16665848f);
        V v7 = with_sign(smaller(magnitude(mul(add(mul(v6, v5), 1.0f), v4)), 1.0f), v4);
        V v8 = bit_xor(shift(v0, 31), v7);
        store_float(x_slot, if_negative(sub_int(magnitude(x), 0x7f800000), v8, 0x7fc00000));
    }
) }

// the cosine of x radians
TW_FUNCTION cos_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = add(add(mul(x, 0.31830987f), 0.5f), 1.2582912e+07f);
        V v1 = sub(sub(v0, 1.2582912e+07f), 0.5f);
        V v2 = sub(x, mul(v1, 3.140625f));
        V v3 = sub(v2, mul(v1, 0.0009675026f));
        V v4 = sub(v3, mul(v1, 1.5099067e-07f));
        V v5 = sub(v4, mul(v1, 5.126688e-12f));
        V v6 = mul(v5, v5);
        V v7 = add(mul(add(mul(2.6053997e-06f, v6), -0.00019809439f), v6), 0.008333065f);
        V v8 = smaller(magnitude(mul(add(mul(add(mul(v7, v6), -0.1666666f), v6), 1.0f), v5)), 1.0f);
        V v9 = with_sign(v8, v5);
        V v10 = bit_xor(shift(v0, 31), v9);
        store_float(x_slot, if_negative(sub_int(magnitude(x), 0x7f800000), v10, 0x7fc00000));
    } else {
        V v0 = add(add(mul(x, 0.31830987f), 0.5f), 1.2582912e+07f);
        V v1 = sub(sub(v0, 1.2582912e+07f), 0.5f);
        V v2 = sub(x, mul(v1, 3.140625f));
        V v3 = sub(v2, mul(v1, 0.0009675026f));
        V v4 = sub(v3, mul(v1, 1.509958e-07f));
        V v5 = mul(v4, v4);
        V v6 = add(mul(add(mul(-0.00018538925f, v5), 0.008314176f), v5), -0.16665848f);
        V v7 = with_sign(smaller(magnitude(mul(add(mul(v6, v5), 1.0f), v4)), 1.0f), v4);
        V v8 = bit_xor(shift(v0, 31), v7);
        store_float(x_slot, if_negative(sub_int(magnitude(x), 0x7f800000), v8, 0x7fc00000));
    }
) }

// the tangent of x radians
TW_FUNCTION tan_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = add(mul(x, 0.63661975f), 1.2582912e+07f);
        V v1 = mul(sub(v0, 1.2582912e+07f), 0.5f);
        V v2 = sub(x, mul(v1, 3.140625f));
        V v3 = sub(v2, mul(v1, 0.0009675026f));
        V v4 = sub(v3, mul(v1, 1.5099067e-07f));
        V v5 = sub(v4, mul(v1, 5.126688e-12f));
        V v6 = mul(v5, v5);
        V v7 = mul(add(mul(add(mul(0.009437199f, v6), 0.003033735f), v6), 0.024482999f), v6);
        V v8 = add(mul(add(mul(add(v7, 0.053396728f), v6), 0.13338971f), v6), 0.3333315f);
        V v9 = mul(add(mul(v8, v6), 1.0f), v5);
        V v10 = neg(v9);
        V v11 = smaller(magnitude(v10), 0x7ef311c7);
        V v12 = sub_int(0x7ef311c7, v11);
        V v13 = mul(sub(2.0f, mul(v11, v12)), v12);
        V v14 = mul(sub(2.0f, mul(v11, v13)), v13);
        V v15 = add(v14, mul(sub(1.0f, mul(v11, v14)), v14));
        V v16 = with_sign(if_zero(exponent(v10), 0x7f800000, v15), v10);
        V v17 = if_zero(bit_and(v0, 1), v9, v16);
        store_float(x_slot, if_negative(sub_int(magnitude(x), 0x7f800000), v17, 0x7fc00000));
    } else {
        V v0 = add(mul(x, 0.63661975f), 1.2582912e+07f);
        V v1 = mul(sub(v0, 1.2582912e+07f), 0.5f);
        V v2 = sub(x, mul(v1, 3.140625f));
        V v3 = sub(v2, mul(v1, 0.0009675026f));
        V v4 = sub(v3, mul(v1, 1.509958e-07f));
        V v5 = mul(v4, v4);
        V v6 = mul(add(mul(add(mul(0.0924339f, v5), 0.11786588f), v5), 0.33499187f), v5);
        V v7 = mul(add(v6, 1.0f), v4);
        V v8 = neg(v7);
        V v9 = smaller(magnitude(v8), 0x7ef311c7);
        V v10 = sub_int(0x7ef311c7, v9);
        V v11 = mul(sub(2.0f, mul(v9, v10)), v10);
        V v12 = mul(sub(2.0f, mul(v9, v11)), v11);
        V v13 = with_sign(if_zero(exponent(v8), 0x7f800000, v12), v8);
        V v14 = if_zero(bit_and(v0, 1), v7, v13);
        store_float(x_slot, if_negative(sub_int(magnitude(x), 0x7f800000), v14, 0x7fc00000));
    }
) }

// the arcsine of x
TW_FUNCTION asin_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = magnitude(x);
        V v1 = sub(1.0f, v0);
        V v2 = sub_int(0x5f375a86, shift(v1, -1));
        V v3 = mul(add(mul(mul(mul(v1, v2), v2), -0.5f), 1.5f), v2);
        V v4 = mul(add(mul(mul(mul(v1, v3), v3), -0.5f), 1.5f), v3);
        V v5 = mul(v1, v4);
        V v6 = bit_and(v5, 0xfffff000);
        V v7 = sub(v5, v6);
        V v8 = sub(v1, mul(v6, v6));
        V v9 = mul(mul(sub(v8, mul(add(v6, v5), v7)), v4), 0.5f);
        V v10 = add(v5, if_negative(sub_int(v1, 7.888609e-31f), 0, v9));
        V v11 = add(mul(add(mul(-0.0012850172f, v0), 0.0067557627f), v0), -0.017218616f);
        V v12 = add(mul(add(mul(add(mul(v11, v0), 0.03099319f), v0), -0.05021643f), v0), 0.08898796f);
        V v13 = sub(1.5707964f, mul(v10, add(mul(add(mul(v12, v0), -0.21459964f), v0), 1.5707964f)));
        V v14 = mul(v0, v0);
        V v15 = add(mul(add(mul(0.042166304f, v14), 0.024179518f), v14), 0.045470376f);
        V v16 = mul(add(mul(add(mul(v15, v14), 0.074952975f), v14), 0.16666752f), v14);
        V v17 = mul(add(v16, 1.0f), v0);
        V v18 = with_sign(if_negative(sub_int(v0, 0.5f), v17, v13), x);
        store_float(x_slot, if_negative(sub_int(1.0f, v0), 0x7fc00000, v18));
    } else {
        V v0 = magnitude(x);
        V v1 = sub(1.0f, v0);
        V v2 = sub_int(0x5f375a86, shift(v1, -1));
        V v3 = mul(add(mul(mul(mul(v1, v2), v2), -0.5f), 1.5f), v2);
        V v4 = mul(v1, mul(add(mul(mul(mul(v1, v3), v3), -0.5f), 1.5f), v3));
        V v5 = mul(add(mul(add(mul(-0.019372256f, v0), 0.07538454f), v0), -0.21267226f), v0);
        V v6 = sub(1.5707964f, mul(v4, add(v5, 1.5707964f)));
        V v7 = mul(v0, v0);
        V v8 = mul(add(mul(add(mul(0.09429867f, v7), 0.16505776f), v7), 1.0f), v0);
        V v9 = with_sign(if_negative(sub_int(v0, 0.5f), v8, v6), x);
        store_float(x_slot, if_negative(sub_int(1.0f, v0), 0x7fc00000, v9));
    }
) }

// the arccosine of x
TW_FUNCTION acos_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = magnitude(x);
        V v1 = sub(1.0f, v0);
        V v2 = sub_int(0x5f375a86, shift(v1, -1));
        V v3 = mul(add(mul(mul(mul(v1, v2), v2), -0.5f), 1.5f), v2);
        V v4 = mul(add(mul(mul(mul(v1, v3), v3), -0.5f), 1.5f), v3);
        V v5 = mul(v1, v4);
        V v6 = bit_and(v5, 0xfffff000);
        V v7 = sub(v5, v6);
        V v8 = sub(v1, mul(v6, v6));
        V v9 = mul(mul(sub(v8, mul(add(v6, v5), v7)), v4), 0.5f);
        V v10 = add(v5, if_negative(sub_int(v1, 7.888609e-31f), 0, v9));
        V v11 = add(mul(add(mul(-0.0012850172f, v0), 0.0067557627f), v0), -0.017218616f);
        V v12 = add(mul(add(mul(add(mul(v11, v0), 0.03099319f), v0), -0.05021643f), v0), 0.08898796f);
        V v13 = mul(v10, add(mul(add(mul(v12, v0), -0.21459964f), v0), 1.5707964f));
        V v14 = if_negative(x, sub(3.1415927f, v13), v13);
        store_float(x_slot, if_negative(sub_int(1.0f, v0), 0x7fc00000, v14));
    } else {
        V v0 = magnitude(x);
        V v1 = sub(1.0f, v0);
        V v2 = sub_int(0x5f375a86, shift(v1, -1));
        V v3 = mul(add(mul(mul(mul(v1, v2), v2), -0.5f), 1.5f), v2);
        V v4 = mul(v1, mul(add(mul(mul(mul(v1, v3), v3), -0.5f), 1.5f), v3));
        V v5 = mul(add(mul(add(mul(-0.019372256f, v0), 0.07538454f), v0), -0.21267226f), v0);
        V v6 = mul(v4, add(v5, 1.5707964f));
        V v7 = if_negative(x, sub(3.1415927f, v6), v6);
        store_float(x_slot, if_negative(sub_int(1.0f, v0), 0x7fc00000, v7));
    }
) }

// the arctangent of x
TW_FUNCTION atan_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = magnitude(x);
        V v1 = smaller(v0, 0x7ef311c7);
        V v2 = sub_int(0x7ef311c7, v1);
        V v3 = mul(sub(2.0f, mul(v1, v2)), v2);
        V v4 = mul(sub(2.0f, mul(v1, v3)), v3);
        V v5 = add(v4, mul(sub(1.0f, mul(v1, v4)), v4));
        V v6 = if_negative(sub_int(v0, 1.0f), v0, v5);
        V v7 = mul(v6, v6);
        V v8 = mul(add(mul(add(mul(0.0029206874f, v7), -0.016367909f), v7), 0.04321183f), v7);
        V v9 = add(mul(add(mul(add(v8, -0.07552211f), v7), 0.10666003f), v7), -0.14211056f);
        V v10 = add(mul(add(mul(add(mul(v9, v7), 0.19993773f), v7), -0.33333153f), v7), 1.0f);
        V v11 = mul(v10, v6);
        V v12 = sub(1.5707964f, v11);
        V v13 = with_sign(if_negative(sub_int(v0, 1.0f), v11, v12), x);
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0x7fc00000, v13));
    } else {
        V v0 = magnitude(x);
        V v1 = smaller(v0, 0x7ef311c7);
        V v2 = sub_int(0x7ef311c7, v1);
        V v3 = mul(sub(2.0f, mul(v1, v2)), v2);
        V v4 = mul(sub(2.0f, mul(v1, v3)), v3);
        V v5 = if_negative(sub_int(v0, 1.0f), v0, v4);
        V v6 = mul(v5, v5);
        V v7 = mul(add(mul(add(mul(0.024840297f, v6), -0.09409797f), v6), 0.18681419f), v6);
        V v8 = mul(add(mul(add(v7, -0.33213073f), v6), 1.0f), v5);
        V v9 = sub(1.5707964f, v8);
        store_float(x_slot, with_sign(if_negative(sub_int(v0, 1.0f), v8, v9), x));
    }
) }

// the arctangent of x / y, in the quadrant that their signs give
TW_FUNCTION atan2_binary_tile(uint32_t x_slot, uint32_t y_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    V y = load_float(y_slot);
    if constexpr (wide) {
        V v0 = magnitude(x);
        V v1 = smaller(v0, magnitude(y));
        V v2 = magnitude(x);
        V v3 = larger(larger(v2, magnitude(y)), 1.1754944e-38f);
        V v4 = if_negative(sub_int(magnitude(v3), 1.8446744e+19f), 1.0f, 2.3283064e-10f);
        V v5 = mul(v1, v4);
        V v6 = smaller(mul(v3, v4), 0x7ef311c7);
        V v7 = sub_int(0x7ef311c7, v6);
        V v8 = mul(sub(2.0f, mul(v6, v7)), v7);
        V v9 = mul(sub(2.0f, mul(v6, v8)), v8);
        V v10 = add(v9, mul(sub(1.0f, mul(v6, v9)), v9));
        V v11 = mul(v10, smaller(v5, 3.4028235e+38f));
        V v12 = if_negative(sub_int(v5, 0x7f800000), v11, 1.0f);
        V v13 = mul(v12, v12);
        V v14 = add(mul(add(mul(0.0029206874f, v13), -0.016367909f), v13), 0.04321183f);
        V v15 = mul(add(mul(add(mul(v14, v13), -0.07552211f), v13), 0.10666003f), v13);
        V v16 = add(mul(add(mul(add(v15, -0.14211056f), v13), 0.19993773f), v13), -0.33333153f);
        V v17 = mul(add(mul(v16, v13), 1.0f), v12);
        V v18 = magnitude(y);
        V v19 = magnitude(x);
        V v20 = sub(1.5707964f, v17);
        V v21 = if_negative(sub_int(v18, v19), v20, v17);
        V v22 = with_sign(if_negative(y, sub(3.1415927f, v21), v21), x);
        V v23 = if_negative(sub_int(0x7f800000, magnitude(y)), 0x7fc00000, v22);
        store_float(out_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0x7fc00000, v23));
    } else {
        V v0 = magnitude(x);
        V v1 = smaller(v0, magnitude(y));
        V v2 = magnitude(x);
        V v3 = larger(larger(v2, magnitude(y)), 1.1754944e-38f);
        V v4 = if_negative(sub_int(magnitude(v3), 1.8446744e+19f), 1.0f, 2.3283064e-10f);
        V v5 = mul(v1, v4);
        V v6 = smaller(mul(v3, v4), 0x7ef311c7);
        V v7 = sub_int(0x7ef311c7, v6);
        V v8 = mul(sub(2.0f, mul(v6, v7)), v7);
        V v9 = mul(sub(2.0f, mul(v6, v8)), v8);
        V v10 = mul(v9, smaller(v5, 3.4028235e+38f));
        V v11 = if_negative(sub_int(v5, 0x7f800000), v10, 1.0f);
        V v12 = mul(v11, v11);
        V v13 = mul(add(mul(add(mul(0.024840297f, v12), -0.09409797f), v12), 0.18681419f), v12);
        V v14 = mul(add(mul(add(v13, -0.33213073f), v12), 1.0f), v11);
        V v15 = magnitude(y);
        V v16 = magnitude(x);
        V v17 = sub(1.5707964f, v14);
        V v18 = if_negative(sub_int(v15, v16), v17, v14);
        store_float(out_slot, with_sign(if_negative(y, sub(3.1415927f, v18), v18), x));
    }
) }
}  // namespace tw::sfpu
