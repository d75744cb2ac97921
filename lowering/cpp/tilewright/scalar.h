#pragma once
// Loads, stores and checks by the RISC-V core itself.
#include "debug/assert.h"
namespace tw {
template <class T>
inline uint32_t load(volatile tt_l1_ptr T* words, int32_t index) {
#ifdef ARCH_BLACKHOLE
    asm volatile("fence" ::: "memory");  // its cache may hold what was there before another thread wrote
#endif
    return words[index];
}

template <class T>
inline void store(volatile tt_l1_ptr T* words, int32_t index, uint32_t value) {
    words[index] = T(value);
}

// Orders floating-point numbers by their bits. Minus zero is less than plus zero.
template <class T>
inline bool greater(T a, T b) {
    constexpr T sign = T(1) << (8 * sizeof(T) - 1);
    return T(a & sign ? ~a : a | sign) > T(b & sign ? ~b : b | sign);
}

inline void unreachable() { ASSERT(false); }
}  // namespace tw
