#pragma once
// Code generated from package sfpu by internal/gen/sfpu. DO NOT EDIT.
#include "tilewright/sfpu.h"

namespace tw::sfpu {
// e to the power of x
TW_FUNCTION exp_tile(uint32_t x_slot) { TW_EACH_VECTOR(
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
        V v8 = mul(add(v7, 2.0f), v3);
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0x7fc00000, v8));
    } else {
        V v0 = smaller(larger(x, -87.5f), 89.0f);
        V v1 = add(mul(v0, 1.442695f), 1.2583038e+07f);
        V v2 = sub(v1, 1.2583038e+07f);
        V v3 = with_exponent(1.0f, v1);
        V v4 = sub(v0, mul(v2, 0.6931472f));
        V v5 = mul(add(mul(add(mul(0.083219945f, v4), 0.33499378f), v4), 1.0000331f), v4);
        store_float(x_slot, mul(add(mul(add(v5, 2.0f), v4), 2.0f), v3));
    }
) }

// 2 to the power of x
TW_FUNCTION exp2_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = smaller(larger(x, -126.0f), 128.0f);
        V v1 = add(v0, 1.2583038e+07f);
        V v2 = sub(v1, 1.2583038e+07f);
        V v3 = with_exponent(1.0f, v1);
        V v4 = mul(sub(v0, v2), 0.6931472f);
        V v5 = mul(add(mul(add(mul(0.0027765036f, v4), 0.016733076f), v4), 0.0833344f), v4);
        V v6 = mul(add(mul(add(mul(add(v5, 0.33333087f), v4), 0.99999994f), v4), 2.0f), v4);
        V v7 = mul(add(v6, 2.0f), v3);
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0x7fc00000, v7));
    } else {
        V v0 = smaller(larger(x, -126.0f), 128.0f);
        V v1 = add(v0, 1.2583038e+07f);
        V v2 = sub(v1, 1.2583038e+07f);
        V v3 = with_exponent(1.0f, v1);
        V v4 = mul(sub(v0, v2), 0.6931472f);
        V v5 = mul(add(mul(add(mul(0.083219945f, v4), 0.33499378f), v4), 1.0000331f), v4);
        store_float(x_slot, mul(add(mul(add(v5, 2.0f), v4), 2.0f), v3));
    }
) }

// e to the power of x, less 1
TW_FUNCTION expm1_tile(uint32_t x_slot) { TW_EACH_VECTOR(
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
        V v9 = add(v8, sub(add(v3, v3), 1.0f));
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0x7fc00000, v9));
    } else {
        V v0 = smaller(larger(x, -87.5f), 89.0f);
        V v1 = add(mul(v0, 1.442695f), 1.2583038e+07f);
        V v2 = sub(v1, 1.2583038e+07f);
        V v3 = with_exponent(1.0f, v1);
        V v4 = sub(v0, mul(v2, 0.6931472f));
        V v5 = mul(add(mul(add(mul(0.083219945f, v4), 0.33499378f), v4), 1.0000331f), v4);
        V v6 = mul(mul(add(v5, 2.0f), v4), v3);
        store_float(x_slot, add(v6, sub(add(v3, v3), 1.0f)));
    }
) }

// the natural logarithm of x
TW_FUNCTION log_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = add_int(x, 0x4afb0d);
        V v1 = sub(to_float(exponent(v0)), 127.0f);
        V v2 = sub(add_int(bit_and(v0, 0x7fffff), 0x3f3504f3), 1.0f);
        V v3 = mul(add(mul(add(mul(0.08732582f, v2), -0.14306909f), v2), 0.14918423f), v2);
        V v4 = add(mul(add(mul(add(v3, -0.16570604f), v2), 0.19962044f), v2), -0.25001752f);
        V v5 = add(mul(add(mul(add(mul(v4, v2), 0.3333395f), v2), -0.4999999f), v2), 1.0f);
        V v6 = mul(v5, v2);
        V v7 = add(v6, mul(v1, 0.6931472f));
        V v8 = if_negative(x, 0x7fc00000, if_negative(sub_int(x, 0x7f800000), v7, 0x7f800000));
        V v9 = if_zero(exponent(x), 0xff800000, v8);
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0x7fc00000, v9));
    } else {
        V v0 = add_int(x, 0x4afb0d);
        V v1 = sub(to_float(exponent(v0)), 127.0f);
        V v2 = sub(add_int(bit_and(v0, 0x7fffff), 0x3f3504f3), 1.0f);
        V v3 = mul(add(mul(add(mul(0.17838328f, v2), -0.26991323f), v2), 0.33570927f), v2);
        V v4 = mul(add(mul(add(v3, -0.49953595f), v2), 1.0f), v2);
        V v5 = add(v4, mul(v1, 0.6931472f));
        V v6 = if_negative(x, 0x7fc00000, if_negative(sub_int(x, 0x7f800000), v5, 0x7f800000));
        store_float(x_slot, if_zero(exponent(x), 0xff800000, v6));
    }
) }

// the logarithm of x to base 2
TW_FUNCTION log2_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = add_int(x, 0x4afb0d);
        V v1 = sub(to_float(exponent(v0)), 127.0f);
        V v2 = sub(add_int(bit_and(v0, 0x7fffff), 0x3f3504f3), 1.0f);
        V v3 = mul(add(mul(add(mul(0.08732582f, v2), -0.14306909f), v2), 0.14918423f), v2);
        V v4 = add(mul(add(mul(add(v3, -0.16570604f), v2), 0.19962044f), v2), -0.25001752f);
        V v5 = add(mul(add(mul(add(mul(v4, v2), 0.3333395f), v2), -0.4999999f), v2), 1.0f);
        V v6 = add(mul(mul(v5, v2), 1.442695f), v1);
        V v7 = if_negative(x, 0x7fc00000, if_negative(sub_int(x, 0x7f800000), v6, 0x7f800000));
        V v8 = if_zero(exponent(x), 0xff800000, v7);
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0x7fc00000, v8));
    } else {
        V v0 = add_int(x, 0x4afb0d);
        V v1 = sub(to_float(exponent(v0)), 127.0f);
        V v2 = sub(add_int(bit_and(v0, 0x7fffff), 0x3f3504f3), 1.0f);
        V v3 = mul(add(mul(add(mul(0.17838328f, v2), -0.26991323f), v2), 0.33570927f), v2);
        V v4 = add(mul(mul(add(mul(add(v3, -0.49953595f), v2), 1.0f), v2), 1.442695f), v1);
        V v5 = if_negative(x, 0x7fc00000, if_negative(sub_int(x, 0x7f800000), v4, 0x7f800000));
        store_float(x_slot, if_zero(exponent(x), 0xff800000, v5));
    }
) }

// the natural logarithm of 1 + x
TW_FUNCTION log1p_tile(uint32_t x_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = add_int(add(x, 1.0f), 0x4afb0d);
        V v1 = sub(to_float(exponent(v0)), 127.0f);
        V v2 = if_zero(v1, x, sub(add_int(bit_and(v0, 0x7fffff), 0x3f3504f3), 1.0f));
        V v3 = mul(add(mul(add(mul(0.08732582f, v2), -0.14306909f), v2), 0.14918423f), v2);
        V v4 = add(mul(add(mul(add(v3, -0.16570604f), v2), 0.19962044f), v2), -0.25001752f);
        V v5 = add(mul(add(mul(add(mul(v4, v2), 0.3333395f), v2), -0.4999999f), v2), 1.0f);
        V v6 = mul(v5, v2);
        V v7 = add(v6, mul(v1, 0.6931472f));
        V v8 = add(x, 1.0f);
        V v9 = if_negative(v8, 0x7fc00000, if_negative(sub_int(v8, 0x7f800000), v7, 0x7f800000));
        V v10 = if_zero(exponent(v8), 0xff800000, v9);
        store_float(x_slot, if_negative(sub_int(0x7f800000, magnitude(x)), 0x7fc00000, v10));
    } else {
        V v0 = add_int(add(x, 1.0f), 0x4afb0d);
        V v1 = sub(to_float(exponent(v0)), 127.0f);
        V v2 = if_zero(v1, x, sub(add_int(bit_and(v0, 0x7fffff), 0x3f3504f3), 1.0f));
        V v3 = mul(add(mul(add(mul(0.17838328f, v2), -0.26991323f), v2), 0.33570927f), v2);
        V v4 = mul(add(mul(add(v3, -0.49953595f), v2), 1.0f), v2);
        V v5 = add(v4, mul(v1, 0.6931472f));
        V v6 = add(x, 1.0f);
        V v7 = if_negative(v6, 0x7fc00000, if_negative(sub_int(v6, 0x7f800000), v5, 0x7f800000));
        store_float(x_slot, if_zero(exponent(v6), 0xff800000, v7));
    }
) }

// x to the power of y
TW_FUNCTION power_binary_tile(uint32_t x_slot, uint32_t y_slot, uint32_t out_slot) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    V y = load_float(y_slot);
    if constexpr (wide) {
        V v0 = magnitude(x);
        V v1 = add_int(v0, 0x4afb0d);
        V v2 = sub(to_float(exponent(v1)), 127.0f);
        V v3 = sub(add_int(bit_and(v1, 0x7fffff), 0x3f3504f3), 1.0f);
        V v4 = mul(add(mul(add(mul(0.08732582f, v3), -0.14306909f), v3), 0.14918423f), v3);
        V v5 = add(mul(add(mul(add(v4, -0.16570604f), v3), 0.19962044f), v3), -0.25001752f);
        V v6 = add(mul(add(mul(add(mul(v5, v3), 0.3333395f), v3), -0.4999999f), v3), 1.0f);
        V v7 = mul(v6, v3);
        V v8 = add(v7, mul(v2, 0.6931472f));
        V v9 = if_negative(v0, 0x7fc00000, if_negative(sub_int(v0, 0x7f800000), v8, 0x7f800000));
        V v10 = if_zero(exponent(v0), 0xff800000, v9);
        V v11 = smaller(larger(if_zero(v10, 0, mul(v10, y)), -87.5f), 89.0f);
        V v12 = add(mul(v11, 1.442695f), 1.2583038e+07f);
        V v13 = sub(v12, 1.2583038e+07f);
        V v14 = with_exponent(1.0f, v12);
        V v15 = sub(v11, mul(v13, 0.69140625f));
        V v16 = sub(v15, mul(v13, 0.0017409306f));
        V v17 = mul(add(mul(add(mul(0.0027765036f, v16), 0.016733076f), v16), 0.0833344f), v16);
        V v18 = add(mul(add(mul(add(v17, 0.33333087f), v16), 0.99999994f), v16), 2.0f);
        V v19 = mul(add(mul(v18, v16), 2.0f), v14);
        V v20 = smaller(magnitude(y), 8.388608e+06f);
        V v21 = add(v20, 8.388608e+06f);
        V v22 = with_sign(v19, bit_and(shift(v21, 31), x));
        V v23 = bit_xor(sub(v21, 8.388608e+06f), v20);
        V v24 = if_negative(if_zero(v23, 0, add(x, 0)), 0x7fc00000, v22);
        V v25 = if_negative(sub_int(0x7f800000, magnitude(y)), 0x7fc00000, v24);
        V v26 = if_negative(sub_int(0x7f800000, magnitude(x)), 0x7fc00000, v25);
        store_float(out_slot, if_zero(exponent(y), 1.0f, v26));
    } else {
        V v0 = magnitude(x);
        V v1 = add_int(v0, 0x4afb0d);
        V v2 = sub(to_float(exponent(v1)), 127.0f);
        V v3 = sub(add_int(bit_and(v1, 0x7fffff), 0x3f3504f3), 1.0f);
        V v4 = mul(add(mul(add(mul(0.17838328f, v3), -0.26991323f), v3), 0.33570927f), v3);
        V v5 = mul(add(mul(add(v4, -0.49953595f), v3), 1.0f), v3);
        V v6 = add(v5, mul(v2, 0.6931472f));
        V v7 = if_negative(v0, 0x7fc00000, if_negative(sub_int(v0, 0x7f800000), v6, 0x7f800000));
        V v8 = if_zero(exponent(v0), 0xff800000, v7);
        V v9 = smaller(larger(if_zero(v8, 0, mul(v8, y)), -87.5f), 89.0f);
        V v10 = add(mul(v9, 1.442695f), 1.2583038e+07f);
        V v11 = sub(v10, 1.2583038e+07f);
        V v12 = with_exponent(1.0f, v10);
        V v13 = sub(v9, mul(v11, 0.6931472f));
        V v14 = mul(add(mul(add(mul(0.083219945f, v13), 0.33499378f), v13), 1.0000331f), v13);
        V v15 = mul(add(mul(add(v14, 2.0f), v13), 2.0f), v12);
        V v16 = smaller(magnitude(y), 8.388608e+06f);
        V v17 = add(v16, 8.388608e+06f);
        V v18 = with_sign(v15, bit_and(shift(v17, 31), x));
        V v19 = bit_xor(sub(v17, 8.388608e+06f), v16);
        V v20 = if_negative(if_zero(v19, 0, add(x, 0)), 0x7fc00000, v18);
        store_float(out_slot, if_zero(exponent(y), 1.0f, v20));
    }
) }

// x to the power of value
TW_FUNCTION power_tile(uint32_t x_slot, Float value) { TW_EACH_VECTOR(
    V x = load_float(x_slot);
    if constexpr (wide) {
        V v0 = magnitude(x);
        V v1 = add_int(v0, 0x4afb0d);
        V v2 = sub(to_float(exponent(v1)), 127.0f);
        V v3 = sub(add_int(bit_and(v1, 0x7fffff), 0x3f3504f3), 1.0f);
        V v4 = mul(add(mul(add(mul(0.08732582f, v3), -0.14306909f), v3), 0.14918423f), v3);
        V v5 = add(mul(add(mul(add(v4, -0.16570604f), v3), 0.19962044f), v3), -0.25001752f);
        V v6 = add(mul(add(mul(add(mul(v5, v3), 0.3333395f), v3), -0.4999999f), v3), 1.0f);
        V v7 = mul(v6, v3);
        V v8 = add(v7, mul(v2, 0.6931472f));
        V v9 = if_negative(v0, 0x7fc00000, if_negative(sub_int(v0, 0x7f800000), v8, 0x7f800000));
        V v10 = if_zero(exponent(v0), 0xff800000, v9);
        V v11 = smaller(larger(if_zero(v10, 0, mul(v10, value)), -87.5f), 89.0f);
        V v12 = add(mul(v11, 1.442695f), 1.2583038e+07f);
        V v13 = sub(v12, 1.2583038e+07f);
        V v14 = with_exponent(1.0f, v12);
        V v15 = sub(v11, mul(v13, 0.69140625f));
        V v16 = sub(v15, mul(v13, 0.0017409306f));
        V v17 = mul(add(mul(add(mul(0.0027765036f, v16), 0.016733076f), v16), 0.0833344f), v16);
        V v18 = add(mul(add(mul(add(v17, 0.33333087f), v16), 0.99999994f), v16), 2.0f);
        V v19 = mul(add(mul(v18, v16), 2.0f), v14);
        V v20 = smaller(magnitude(value), 8.388608e+06f);
        V v21 = add(v20, 8.388608e+06f);
        V v22 = with_sign(v19, bit_and(shift(v21, 31), x));
        V v23 = bit_xor(sub(v21, 8.388608e+06f), v20);
        V v24 = if_negative(if_zero(v23, 0, add(x, 0)), 0x7fc00000, v22);
        V v25 = if_negative(sub_int(0x7f800000, magnitude(value)), 0x7fc00000, v24);
        V v26 = if_negative(sub_int(0x7f800000, magnitude(x)), 0x7fc00000, v25);
        store_float(x_slot, if_zero(exponent(value), 1.0f, v26));
    } else {
        V v0 = magnitude(x);
        V v1 = add_int(v0, 0x4afb0d);
        V v2 = sub(to_float(exponent(v1)), 127.0f);
        V v3 = sub(add_int(bit_and(v1, 0x7fffff), 0x3f3504f3), 1.0f);
        V v4 = mul(add(mul(add(mul(0.17838328f, v3), -0.26991323f), v3), 0.33570927f), v3);
        V v5 = mul(add(mul(add(v4, -0.49953595f), v3), 1.0f), v3);
        V v6 = add(v5, mul(v2, 0.6931472f));
        V v7 = if_negative(v0, 0x7fc00000, if_negative(sub_int(v0, 0x7f800000), v6, 0x7f800000));
        V v8 = if_zero(exponent(v0), 0xff800000, v7);
        V v9 = smaller(larger(if_zero(v8, 0, mul(v8, value)), -87.5f), 89.0f);
        V v10 = add(mul(v9, 1.442695f), 1.2583038e+07f);
        V v11 = sub(v10, 1.2583038e+07f);
        V v12 = with_exponent(1.0f, v10);
        V v13 = sub(v9, mul(v11, 0.6931472f));
        V v14 = mul(add(mul(add(mul(0.083219945f, v13), 0.33499378f), v13), 1.0000331f), v13);
        V v15 = mul(add(mul(add(v14, 2.0f), v13), 2.0f), v12);
        V v16 = smaller(magnitude(value), 8.388608e+06f);
        V v17 = add(v16, 8.388608e+06f);
        V v18 = with_sign(v15, bit_and(shift(v17, 31), x));
        V v19 = bit_xor(sub(v17, 8.388608e+06f), v16);
        V v20 = if_negative(if_zero(v19, 0, add(x, 0)), 0x7fc00000, v18);
        store_float(x_slot, if_zero(exponent(value), 1.0f, v20));
    }
) }
}  // namespace tw::sfpu
