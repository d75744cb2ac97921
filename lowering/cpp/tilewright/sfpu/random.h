#pragma once
// Random numbers: a hash of the seed, the core, the count of tiles drawn and the place in the tile.
#include "tilewright/sfpu.h"

namespace tw::sfpu {
#ifdef TRISC_MATH
inline uint32_t random_seed, random_draws;

constexpr uint32_t scramble(uint32_t x) {
    x = (x ^ x >> 16) * 0x85ebca6b;
    x = (x ^ x >> 13) * 0xc2b2ae35;
    return x ^ x >> 16;
}

// One round of Threefry, which needs no integer multiplication.
template <int bits> sfpi_inline void mix(V& x, V& y) {
    x = add_int(x, y);
    V high = shift(y, bits);
    y = bit_xor(bit_or(high, shift(y, bits - 32)), x);
}
#endif

inline void rand_tile_init(uint32_t seed) { MATH((random_seed = seed, random_draws = 0)); }

TW_FUNCTION rand_tile(uint32_t slot, Float from, Float scale) {
#ifdef TRISC_MATH
    const uint32_t stream = scramble(scramble(random_seed) + (get_absolute_logical_y() << 8 | get_absolute_logical_x()));
    const uint32_t key = scramble(stream + ++random_draws * 0x9e3779b9);
#endif
    TW_EACH_VECTOR(
        V x = add_int(V(sfpi::vInt(sfpi::vConstTileId).get()), stream + 64 * vector);  // twice the lane's number
        V y = vec(key);
        mix<13>(x, y); mix<15>(x, y); mix<26>(x, y); mix<6>(x, y);
        mix<17>(x, y); mix<29>(x, y); mix<16>(x, y); mix<24>(x, y);
        mix<13>(x, y); mix<15>(x, y); mix<26>(x, y); mix<6>(x, y);
        V number = add(mul(mul(to_float(shift(y, -8)), 0x1p-24f), scale), from);
        if constexpr (!wide) number = to_bf16(number);
        // Rounding may have reached the end of the range, which then wraps around.
        store_float(slot, if_negative(add(sub(number, add(from, scale)), 0), number, from));
    )
}
}  // namespace tw::sfpu
