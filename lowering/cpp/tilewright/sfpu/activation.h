#pragma once
// Code generated from package sfpu by internal/gen/sfpu. DO NOT EDIT.
#include "tilewright/sfpu.h"

namespace tw::sfpu {
// x where it is positive, and 0 elsewhere
TW_FUNCTION relu_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = larger(x, 0);
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0x7fc00000, v0));
    } else {
        store_float(x_slot, larger(x, 0));
    }
) }

// x where it is positive, and slope * x elsewhere
TW_FUNCTION leaky_relu_tile(uint32_t x_slot, Float slope) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    store_float(x_slot, if_negative(x, mul(x, slope), x));
) }

// 1 / (1 + exp(-x))
TW_FUNCTION sigmoid_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = smaller(larger(neg(x), -87.5f), 89.0f);
        V v1 = add(mul(v0, 1.442695f), 1.2583038e+07f);
        V v2 = sub(v1, 1.2583038e+07f);
        V v3 = with_exponent(1.0f, v1);
        V v4 = sub(v0, mul(v2, 0.69140625f));
        V v5 = sub(v4, mul(v2, 0.0017409306f));
        V v6 = mul(add(mul(add(mul(0.0027765036f, v5), 0.016733076f), v5), 0.0833344f), v5);
        V v7 = mul(add(mul(add(mul(add(v6, 0.33333087f), v5), 0.99999994f), v5), 2.0f), v5);
        V v8 = smaller(add(mul(add(v7, 2.0f), v3), 1.0f), 0x7ef311c7);
        V v9 = sub_int(0x7ef311c7, v8);
        V v10 = mul(sub(2.0f, mul(v8, v9)), v9);
        V v11 = mul(sub(2.0f, mul(v8, v10)), v10);
        V v12 = add(v11, mul(sub(1.0f, mul(v8, v11)), v11));
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0x7fc00000, v12));
    } else {
        V v0 = smaller(larger(neg(x), -87.5f), 89.0f);
        V v1 = add(mul(v0, 1.442695f), 1.2583038e+07f);
        V v2 = sub(v1, 1.2583038e+07f);
        V v3 = with_exponent(1.0f, v1);
        V v4 = sub(v0, mul(v2, 0.6931472f));
        V v5 = mul(add(mul(add(mul(0.083219945f, v4), 0.33499378f), v4), 1.0000331f), v4);
        V v6 = smaller(add(mul(add(mul(add(v5, 2.0f), v4), 2.0f), v3), 1.0f), 0x7ef311c7);
        V v7 = sub_int(0x7ef311c7, v6);
        V v8 = mul(sub(2.0f, mul(v6, v7)), v7);
        store_float(x_slot, mul(sub(2.0f, mul(v6, v8)), v8));
    }
) }

// x/6 + 1/2, kept between 0 and 1
TW_FUNCTION hardsigmoid_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = smaller(larger(mul(add(x, 3.0f), 0.16666667f), 0), 1.0f);
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0x7fc00000, v0));
    } else {
        store_float(x_slot, smaller(larger(mul(add(x, 3.0f), 0.16666667f), 0), 1.0f));
    }
) }

// x * sigmoid(x)
TW_FUNCTION silu_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = smaller(larger(neg(x), -87.5f), 89.0f);
        V v1 = add(mul(v0, 1.442695f), 1.2583038e+07f);
        V v2 = sub(v1, 1.2583038e+07f);
        V v3 = with_exponent(1.0f, v1);
        V v4 = sub(v0, mul(v2, 0.69140625f));
        V v5 = sub(v4, mul(v2, 0.0017409306f));
        V v6 = mul(add(mul(add(mul(0.0027765036f, v5), 0.016733076f), v5), 0.0833344f), v5);
        V v7 = mul(add(mul(add(mul(add(v6, 0.33333087f), v5), 0.99999994f), v5), 2.0f), v5);
        V v8 = smaller(add(mul(add(v7, 2.0f), v3), 1.0f), 0x7ef311c7);
        V v9 = sub_int(0x7ef311c7, v8);
        V v10 = mul(sub(2.0f, mul(v8, v9)), v9);
        V v11 = mul(sub(2.0f, mul(v8, v10)), v10);
        V v12 = add(v11, mul(sub(1.0f, mul(v8, v11)), v11));
        V v13 = mul(v12, larger(x, -128.0f));
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0x7fc00000, v13));
    } else {
        V v0 = smaller(larger(neg(x), -87.5f), 89.0f);
        V v1 = add(mul(v0, 1.442695f), 1.2583038e+07f);
        V v2 = sub(v1, 1.2583038e+07f);
        V v3 = with_exponent(1.0f, v1);
        V v4 = sub(v0, mul(v2, 0.6931472f));
        V v5 = mul(add(mul(add(mul(0.083219945f, v4), 0.33499378f), v4), 1.0000331f), v4);
        V v6 = smaller(add(mul(add(mul(add(v5, 2.0f), v4), 2.0f), v3), 1.0f), 0x7ef311c7);
        V v7 = sub_int(0x7ef311c7, v6);
        V v8 = mul(sub(2.0f, mul(v6, v7)), v7);
        V v9 = mul(sub(2.0f, mul(v6, v8)), v8);
        store_float(x_slot, mul(v9, larger(x, -128.0f)));
    }
) }

// x times the standard normal distribution function of x
TW_FUNCTION gelu_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = smaller(magnitude(x), 13.375f);
        V v1 = mul(v0, 0.70710677f);
        V v2 = smaller(add(mul(v1, 0.5f), 1.0f), 0x7ef311c7);
        V v3 = sub_int(0x7ef311c7, v2);
        V v4 = mul(sub(2.0f, mul(v2, v3)), v3);
        V v5 = mul(sub(2.0f, mul(v2, v4)), v4);
        V v6 = add(v5, mul(sub(1.0f, mul(v2, v5)), v5));
        V v7 = mul(add(mul(add(mul(-0.058890622f, v6), 0.2837012f), v6), -0.4853821f), v6);
        V v8 = add(mul(add(mul(add(v7, 0.2759763f), v6), -0.0251764f), v6), 0.20206928f);
        V v9 = add(mul(add(mul(add(mul(v8, v6), 0.24326114f), v6), 0.28235346f), v6), 0.28208768f);
        V v10 = mul(v9, v6);
        V v11 = smaller(larger(neg(mul(v1, v1)), -87.5f), 89.0f);
        V v12 = add(mul(v11, 1.442695f), 1.2583038e+07f);
        V v13 = sub(v12, 1.2583038e+07f);
        V v14 = with_exponent(1.0f, v12);
        V v15 = sub(v11, mul(v13, 0.69140625f));
        V v16 = sub(v15, mul(v13, 0.0017409306f));
        V v17 = mul(add(mul(add(mul(0.0027765036f, v16), 0.016733076f), v16), 0.0833344f), v16);
        V v18 = add(mul(add(mul(add(v17, 0.33333087f), v16), 0.99999994f), v16), 2.0f);
        V v19 = mul(mul(mul(mul(add(mul(v18, v16), 2.0f), v14), v10), v0), 0.5f);
        V v20 = sub(larger(x, 0), v19);
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0x7fc00000, v20));
    } else {
        V v0 = smaller(magnitude(x), 13.375f);
        V v1 = mul(v0, 0.70710677f);
        V v2 = smaller(add(mul(v1, 0.5f), 1.0f), 0x7ef311c7);
        V v3 = sub_int(0x7ef311c7, v2);
        V v4 = mul(sub(2.0f, mul(v2, v3)), v3);
        V v5 = mul(sub(2.0f, mul(v2, v4)), v4);
        V v6 = mul(add(mul(add(mul(-0.17010908f, v5), 0.4699732f), v5), 0.109578304f), v5);
        V v7 = mul(add(mul(add(v6, 0.31071013f), v5), 0.2799274f), v5);
        V v8 = smaller(larger(neg(mul(v1, v1)), -87.5f), 89.0f);
        V v9 = add(mul(v8, 1.442695f), 1.2583038e+07f);
        V v10 = sub(v9, 1.2583038e+07f);
        V v11 = with_exponent(1.0f, v9);
        V v12 = sub(v8, mul(v10, 0.6931472f));
        V v13 = mul(add(mul(add(mul(0.083219945f, v12), 0.33499378f), v12), 1.0000331f), v12);
        V v14 = mul(mul(mul(mul(add(mul(add(v13, 2.0f), v12), 2.0f), v11), v7), v0), 0.5f);
        store_float(x_slot, sub(larger(x, 0), v14));
    }
) }

// scale * x where x is positive, and scale * alpha * (exp(x) - 1) elsewhere
TW_FUNCTION selu_tile(uint32_t x_slot, Float scale, Float alpha) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = smaller(larger(x, -87.5f), 89.0f);
        V v1 = add(mul(v0, 1.442695f), 1.2583038e+07f);
        V v2 = sub(v1, 1.2583038e+07f);
        V v3 = with_exponent(1.0f, v1);
        V v4 = sub(v0, mul(v2, 0.69140625f));
        V v5 = sub(v4, mul(v2, 0.0017409306f));
        V v6 = mul(add(mul(add(mul(0.0027765036f, v5), 0.016733076f), v5), 0.0833344f), v5);
        V v7 = mul(add(mul(add(mul(add(v6, 0.33333087f), v5), 0.99999994f), v5), 2.0f), v5);
        V v8 = mul(v7, v3);
        V v9 = mul(if_negative(x, mul(add(v8, sub(add(v3, v3), 1.0f)), alpha), x), scale);
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0x7fc00000, v9));
    } else {
        V v0 = smaller(larger(x, -87.5f), 89.0f);
        V v1 = add(mul(v0, 1.442695f), 1.2583038e+07f);
        V v2 = sub(v1, 1.2583038e+07f);
        V v3 = with_exponent(1.0f, v1);
        V v4 = sub(v0, mul(v2, 0.6931472f));
        V v5 = mul(add(mul(add(mul(0.083219945f, v4), 0.33499378f), v4), 1.0000331f), v4);
        V v6 = mul(mul(add(v5, 2.0f), v4), v3);
        store_float(x_slot, mul(if_negative(x, mul(add(v6, sub(add(v3, v3), 1.0f)), alpha), x), scale));
    }
) }

// log(1 + exp(x))
TW_FUNCTION softplus_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = smaller(larger(neg(magnitude(x)), -87.5f), 89.0f);
        V v1 = add(mul(v0, 1.442695f), 1.2583038e+07f);
        V v2 = sub(v1, 1.2583038e+07f);
        V v3 = with_exponent(1.0f, v1);
        V v4 = sub(v0, mul(v2, 0.69140625f));
        V v5 = sub(v4, mul(v2, 0.0017409306f));
        V v6 = mul(add(mul(add(mul(0.0027765036f, v5), 0.016733076f), v5), 0.0833344f), v5);
        V v7 = mul(add(mul(add(mul(add(v6, 0.33333087f), v5), 0.99999994f), v5), 2.0f), v5);
        V v8 = mul(add(v7, 2.0f), v3);
        V v9 = add_int(add(v8, 1.0f), 0x4afb0d);
        V v10 = sub(to_float(exponent(v9)), 127.0f);
        V v11 = if_zero(v10, v8, sub(add_int(bit_and(v9, 0x7fffff), 0x3f3504f3), 1.0f));
        V v12 = mul(add(mul(add(mul(0.08732582f, v11), -0.14306909f), v11), 0.14918423f), v11);
        V v13 = add(mul(add(mul(add(v12, -0.16570604f), v11), 0.19962044f), v11), -0.25001752f);
        V v14 = add(mul(add(mul(add(mul(v13, v11), 0.3333395f), v11), -0.4999999f), v11), 1.0f);
        V v15 = mul(v14, v11);
        V v16 = add(v15, mul(v10, 0.6931472f));
        V v17 = add(v16, larger(x, 0));
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0x7fc00000, v17));
    } else {
        V v0 = smaller(larger(neg(magnitude(x)), -87.5f), 89.0f);
        V v1 = add(mul(v0, 1.442695f), 1.2583038e+07f);
        V v2 = sub(v1, 1.2583038e+07f);
        V v3 = with_exponent(1.0f, v1);
        V v4 = sub(v0, mul(v2, 0.6931472f));
        V v5 = mul(add(mul(add(mul(0.083219945f, v4), 0.33499378f), v4), 1.0000331f), v4);
        V v6 = mul(add(mul(add(v5, 2.0f), v4), 2.0f), v3);
        V v7 = add_int(add(v6, 1.0f), 0x4afb0d);
        V v8 = sub(to_float(exponent(v7)), 127.0f);
        V v9 = if_zero(v8, v6, sub(add_int(bit_and(v7, 0x7fffff), 0x3f3504f3), 1.0f));
        V v10 = mul(add(mul(add(mul(0.17838328f, v9), -0.26991323f), v9), 0.33570927f), v9);
        V v11 = mul(add(mul(add(v10, -0.49953595f), v9), 1.0f), v9);
        V v12 = add(v11, mul(v8, 0.6931472f));
        store_float(x_slot, add(v12, larger(x, 0)));
    }
) }

// x / (1 + abs(x))
TW_FUNCTION softsign_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = smaller(magnitude(x), 3.3554432e+07f);
        V v1 = smaller(add(v0, 1.0f), 0x7ef311c7);
        V v2 = sub_int(0x7ef311c7, v1);
        V v3 = mul(sub(2.0f, mul(v1, v2)), v2);
        V v4 = mul(sub(2.0f, mul(v1, v3)), v3);
        V v5 = with_sign(smaller(mul(add(v4, mul(sub(1.0f, mul(v1, v4)), v4)), v0), 1.0f), x);
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0x7fc00000, v5));
    } else {
        V v0 = smaller(magnitude(x), 3.3554432e+07f);
        V v1 = smaller(add(v0, 1.0f), 0x7ef311c7);
        V v2 = sub_int(0x7ef311c7, v1);
        V v3 = mul(sub(2.0f, mul(v1, v2)), v2);
        store_float(x_slot, with_sign(smaller(mul(mul(sub(2.0f, mul(v1, v3)), v3), v0), 1.0f), x));
    }
) }

// the hyperbolic tangent of x
TW_FUNCTION tanh_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = smaller(larger(mul(magnitude(x), -2.0f), -87.5f), 89.0f);
        V v1 = add(mul(v0, 1.442695f), 1.2583038e+07f);
        V v2 = sub(v1, 1.2583038e+07f);
        V v3 = with_exponent(1.0f, v1);
        V v4 = sub(v0, mul(v2, 0.69140625f));
        V v5 = sub(v4, mul(v2, 0.0017409306f));
        V v6 = mul(add(mul(add(mul(0.0027765036f, v5), 0.016733076f), v5), 0.0833344f), v5);
        V v7 = mul(add(mul(add(mul(add(v6, 0.33333087f), v5), 0.99999994f), v5), 2.0f), v5);
        V v8 = mul(v7, v3);
        V v9 = add(v8, sub(add(v3, v3), 1.0f));
        V v10 = smaller(add(v9, 2.0f), 0x7ef311c7);
        V v11 = sub_int(0x7ef311c7, v10);
        V v12 = mul(sub(2.0f, mul(v10, v11)), v11);
        V v13 = mul(sub(2.0f, mul(v10, v12)), v12);
        V v14 = with_sign(mul(add(v13, mul(sub(1.0f, mul(v10, v13)), v13)), v9), x);
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0x7fc00000, v14));
    } else {
        V v0 = smaller(larger(mul(magnitude(x), -2.0f), -87.5f), 89.0f);
        V v1 = add(mul(v0, 1.442695f), 1.2583038e+07f);
        V v2 = sub(v1, 1.2583038e+07f);
        V v3 = with_exponent(1.0f, v1);
        V v4 = sub(v0, mul(v2, 0.6931472f));
        V v5 = mul(add(mul(add(mul(0.083219945f, v4), 0.33499378f), v4), 1.0000331f), v4);
        V v6 = mul(mul(add(v5, 2.0f), v4), v3);
        V v7 = add(v6, sub(add(v3, v3), 1.0f));
        V v8 = smaller(add(v7, 2.0f), 0x7ef311c7);
        V v9 = sub_int(0x7ef311c7, v8);
        V v10 = mul(sub(2.0f, mul(v8, v9)), v9);
        store_float(x_slot, with_sign(mul(mul(sub(2.0f, mul(v8, v10)), v10), v7), x));
    }
) }

// the error function of x
TW_FUNCTION erf_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = smaller(magnitude(x), 4.0f);
        V v1 = add(mul(add(mul(-4.0707746e-05f, v0), 0.00038099938f), v0), -0.0012517433f);
        V v2 = add(mul(add(mul(add(mul(v1, v0), -0.00020572045f), v0), 0.01932172f), v0), -0.10281441f);
        V v3 = larger(mul(add(mul(add(mul(v2, v0), -0.63661647f), v0), -1.1283792f), v0), -87.5f);
        V v4 = smaller(v3, 89.0f);
        V v5 = add(mul(v4, 1.442695f), 1.2583038e+07f);
        V v6 = sub(v5, 1.2583038e+07f);
        V v7 = with_exponent(1.0f, v5);
        V v8 = sub(v4, mul(v6, 0.69140625f));
        V v9 = sub(v8, mul(v6, 0.0017409306f));
        V v10 = mul(add(mul(add(mul(0.0027765036f, v9), 0.016733076f), v9), 0.0833344f), v9);
        V v11 = mul(add(mul(add(mul(add(v10, 0.33333087f), v9), 0.99999994f), v9), 2.0f), v9);
        V v12 = mul(v11, v7);
        V v13 = with_sign(add(v12, sub(add(v7, v7), 1.0f)), x);
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0x7fc00000, v13));
    } else {
        V v0 = smaller(magnitude(x), 4.0f);
        V v1 = mul(add(mul(add(mul(0.014835044f, v0), -0.09852355f), v0), -0.63768184f), v0);
        V v2 = smaller(larger(mul(add(v1, -1.1283435f), v0), -87.5f), 89.0f);
        V v3 = add(mul(v2, 1.442695f), 1.2583038e+07f);
        V v4 = sub(v3, 1.2583038e+07f);
        V v5 = with_exponent(1.0f, v3);
        V v6 = sub(v2, mul(v4, 0.6931472f));
        V v7 = mul(add(mul(add(mul(0.083219945f, v6), 0.33499378f), v6), 1.0000331f), v6);
        V v8 = mul(mul(add(v7, 2.0f), v6), v5);
        store_float(x_slot, with_sign(add(v8, sub(add(v5, v5), 1.0f)), x));
    }
) }

// 1 - erf(x)
TW_FUNCTION erfc_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = smaller(magnitude(x), 9.5f);
        V v1 = smaller(add(mul(v0, 0.5f), 1.0f), 0x7ef311c7);
        V v2 = sub_int(0x7ef311c7, v1);
        V v3 = mul(sub(2.0f, mul(v1, v2)), v2);
        V v4 = mul(sub(2.0f, mul(v1, v3)), v3);
        V v5 = add(v4, mul(sub(1.0f, mul(v1, v4)), v4));
        V v6 = mul(add(mul(add(mul(-0.058890622f, v5), 0.2837012f), v5), -0.4853821f), v5);
        V v7 = add(mul(add(mul(add(v6, 0.2759763f), v5), -0.0251764f), v5), 0.20206928f);
        V v8 = add(mul(add(mul(add(mul(v7, v5), 0.24326114f), v5), 0.28235346f), v5), 0.28208768f);
        V v9 = mul(v8, v5);
        V v10 = smaller(larger(neg(mul(v0, v0)), -87.5f), 89.0f);
        V v11 = add(mul(v10, 1.442695f), 1.2583038e+07f);
        V v12 = sub(v11, 1.2583038e+07f);
        V v13 = with_exponent(1.0f, v11);
        V v14 = sub(v10, mul(v12, 0.69140625f));
        V v15 = sub(v14, mul(v12, 0.0017409306f));
        V v16 = mul(add(mul(add(mul(0.0027765036f, v15), 0.016733076f), v15), 0.0833344f), v15);
        V v17 = add(mul(add(mul(add(v16, 0.33333087f), v15), 0.99999994f), v15), 2.0f);
        V v18 = mul(mul(add(mul(v17, v15), 2.0f), v13), v9);
        V v19 = if_negative(x, sub(2.0f, v18), v18);
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0x7fc00000, v19));
    } else {
        V v0 = smaller(magnitude(x), 9.5f);
        V v1 = smaller(add(mul(v0, 0.5f), 1.0f), 0x7ef311c7);
        V v2 = sub_int(0x7ef311c7, v1);
        V v3 = mul(sub(2.0f, mul(v1, v2)), v2);
        V v4 = mul(sub(2.0f, mul(v1, v3)), v3);
        V v5 = mul(add(mul(add(mul(-0.17010908f, v4), 0.4699732f), v4), 0.109578304f), v4);
        V v6 = mul(add(mul(add(v5, 0.31071013f), v4), 0.2799274f), v4);
        V v7 = smaller(larger(neg(mul(v0, v0)), -87.5f), 89.0f);
        V v8 = add(mul(v7, 1.442695f), 1.2583038e+07f);
        V v9 = sub(v8, 1.2583038e+07f);
        V v10 = with_exponent(1.0f, v8);
        V v11 = sub(v7, mul(v9, 0.6931472f));
        V v12 = mul(add(mul(add(mul(0.083219945f, v11), 0.33499378f), v11), 1.0000331f), v11);
        V v13 = mul(mul(add(mul(add(v12, 2.0f), v11), 2.0f), v10), v6);
        store_float(x_slot, if_negative(x, sub(2.0f, v13), v13));
    }
) }
}  // namespace tw::sfpu
