#pragma once
// Reductions within a slot. The order of the sums is the simulator's.
#include "tilewright/sfpu.h"

namespace tw::sfpu {
#ifdef TRISC_MATH
struct Floats {
    static constexpr unsigned mode = as_float;
    static sfpi_inline V finish(V x) { return rounded(if_negative(sub_int(0x7f800000, magnitude(x)), 0x7fc00000, x)); }
};
struct Ints {
    static constexpr unsigned mode = as_int;
    static sfpi_inline V finish(V x) { return x; }
};
struct SumOfFloats : Floats { static sfpi_inline V of(V x, V y) { return add(x, y); } };
struct MaxOfFloats : Floats { static sfpi_inline V of(V x, V y) { return larger(x, y); } };
struct SumOfInts : Ints { static sfpi_inline V of(V x, V y) { return add_int(x, y); } };
struct MaxOfInts : Ints {
    static sfpi_inline V of(V x, V y) {
        V high = copy(x), low = copy(y);
        sfpi::vec_min_max(low, high);
        return if_negative(high, low, high);  // as sign and magnitude, two negative integers are the other way round
    }
};

// A vector is the even or the odd columns of four rows of a face. These are offsets within a slot.
constexpr uint32_t odd = 2, right = 16, lower = 32;

template <class Fold> sfpi_inline V fold_pair(uint32_t at, uint32_t distance) {
    V first = load<Fold::mode>(at);
    return Fold::of(first, load<Fold::mode>(at + distance));
}

template <int lanes> sfpi_inline V rotated(V x) {
    if constexpr (lanes == 0) return x;
    else return rotated<lanes - 1>(sfpi::subvec_shflror1(vec(x)));
}

template <class Fold> sfpi_inline void reduce_rows(uint32_t slot) {
#pragma GCC unroll 0
    for (uint32_t row = 0; row < 32; row += 4) {
        const uint32_t at = 64 * slot + row % 16 + row / 16 * lower;
        V x = fold_pair<Fold>(at, right);
        x = Fold::of(x, fold_pair<Fold>(at + odd, right));
        settle();
        x = Fold::of(x, rotated<4>(x));
        settle();
        x = Fold::of(x, rotated<2>(x));
        settle();
        x = Fold::finish(Fold::of(x, rotated<1>(x)));
        store<Fold::mode>(at, x);
        store<Fold::mode>(at + odd, x);
        store<Fold::mode>(at + right, x);
        store<Fold::mode>(at + right + odd, x);
    }
}

// Leaves four rows, each of which stands for every fourth.
template <class Fold> sfpi_inline V fold_down(uint32_t at) {
    V x = fold_pair<Fold>(at, lower);
    x = Fold::of(x, fold_pair<Fold>(at + 8, lower));
    V y = fold_pair<Fold>(at + 4, lower);
    y = Fold::of(y, fold_pair<Fold>(at + 12, lower));
    return Fold::of(x, y);
}

template <class Fold> sfpi_inline void reduce_columns(uint32_t slot) {
#pragma GCC unroll 0
    for (uint32_t part = 0; part < 4; part++) {
        const uint32_t at = 64 * slot + part % 2 * odd + part / 2 * right;
        V x = fold_down<Fold>(at);
        V row0 = copy(x), row1 = copy(x), row2 = copy(x), row3 = copy(x);
        sfpi::subvec_transp(row0, row1, row2, row3);  // now each is one row, four times over
        V even = Fold::of(row0, row2);
        V result = Fold::finish(Fold::of(even, Fold::of(row1, row3)));
#pragma GCC unroll 0
        for (uint32_t row = 0; row < 16; row += 4) {
            store<Fold::mode>(at + row, result);
            store<Fold::mode>(at + row + lower, result);
        }
    }
}

template <class Fold, bool per_row, bool per_column> sfpi_inline void reduce(uint32_t slot) {
    if constexpr (per_column) reduce_columns<Fold>(slot);
    if constexpr (per_row) reduce_rows<Fold>(slot);
}
#endif

template <bool per_row, bool per_column> TW_FUNCTION reduce_sum_floats(uint32_t slot) { TW_SFPU(reduce<SumOfFloats, per_row, per_column>(slot);) }
template <bool per_row, bool per_column> TW_FUNCTION reduce_max_floats(uint32_t slot) { TW_SFPU(reduce<MaxOfFloats, per_row, per_column>(slot);) }
template <bool per_row, bool per_column> TW_FUNCTION reduce_sum_ints(uint32_t slot) { TW_SFPU(reduce<SumOfInts, per_row, per_column>(slot);) }
template <bool per_row, bool per_column> TW_FUNCTION reduce_max_ints(uint32_t slot) { TW_SFPU(reduce<MaxOfInts, per_row, per_column>(slot);) }
}  // namespace tw::sfpu
