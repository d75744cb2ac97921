#pragma once
// Sorting networks down the columns of some values, which move their indices with them.
#include "tilewright/sfpu.h"
#include "tilewright/sfpu/compare.h"

namespace tw::sfpu {
enum Layout { tiled, row_major };

#ifdef TRISC_MATH
// A step orders each row and the one a distance further on, the larger first. Equal values stay where they are.
struct Step {
    uint32_t rows;       // that take part
    uint32_t distance;   // a power of two
    uint32_t skip = 0;   // rows that have any of these bits stay as they are
    uint32_t turn = 0;   // rows that have this bit are ordered the other way
    bool ascending = false;

    bool takes(uint32_t row) const { return !(row & (distance | skip)) && row + distance < rows; }
    bool ascends(uint32_t row) const { return ascending != bool(row & turn); }
};

// The compiler cannot say that a swap of registers 0 to 3 moves 4 to 7 too, so these name their registers.
sfpi_inline void track_indices(bool on) {
    if (on) { TTI_SFPCONFIG(4, 15, 1); } else { TTI_SFPCONFIG(0, 15, 1); }
    TTI_SFPNOP;
    TTI_SFPNOP;
}

template <uint32_t reg> sfpi_inline void load_entries(uint32_t values, uint32_t indices) {
    TT_SFPLOAD(reg, as_float, no_increment, values);
    TT_SFPLOAD(reg + 4, as_int, no_increment, indices);
}

template <uint32_t reg> sfpi_inline void store_entries(uint32_t values, uint32_t indices) {
    TT_SFPSTORE(reg, as_float, no_increment, values);
    TT_SFPSTORE(reg + 4, as_int, no_increment, indices);
}

template <uint32_t first, uint32_t second> sfpi_inline void order(bool ascending) {
    if (ascending) { TTI_SFPSWAP(0, second, first, 1); } else { TTI_SFPSWAP(0, first, second, 1); }
}

// DST is lines of 16 elements. A block is four lines: a vector of its even columns, and one of its odd ones.
inline void order_blocks(uint32_t values, uint32_t indices, int lines_apart, bool ascending) {
    for (uint32_t columns = 0; columns <= 2; columns += 2) {
        load_entries<0>(values + columns, indices + columns);
        load_entries<1>(values + columns + lines_apart, indices + columns + lines_apart);
        order<0, 1>(ascending);
        store_entries<0>(values + columns, indices + columns);
        store_entries<1>(values + columns + lines_apart, indices + columns + lines_apart);
    }
}

template <Layout layout> constexpr uint32_t row_of(uint32_t line) { return layout == row_major ? line / 2 : line % 16 + line / 32 * 16; }

template <Layout layout> inline void run(Step step, uint32_t values_slot, uint32_t indices_slot) {
    const uint32_t lines_apart = layout == tiled && step.distance < 16 ? step.distance : 2 * step.distance;
    for (uint32_t line = 0; line < (step.rows > 32 ? 128 : 64); line += 4) {
        const uint32_t row = row_of<layout>(line), values = 64 * values_slot + line, indices = 64 * indices_slot + line;
        if (!step.takes(row)) continue;
        if (lines_apart >= 4) {
            order_blocks(values, indices, lines_apart, step.ascends(row));
            continue;
        }
        load_entries<0>(values, indices);
        load_entries<1>(values + 2, indices + 2);
        TTI_SFPTRANSP(0, 0, 0, 0);  // a line in each register
        if (lines_apart == 2) {
            order<0, 2>(step.ascends(row));
            if (step.takes(row_of<layout>(line + 1))) order<1, 3>(step.ascends(row));
        } else {
            order<0, 1>(step.ascends(row));
            if (step.takes(row + 2)) order<2, 3>(step.ascends(row + 2));
        }
        TTI_SFPTRANSP(0, 0, 0, 0);
        store_entries<0>(values, indices);
        store_entries<1>(values + 2, indices + 2);
    }
}

constexpr uint32_t at_most_32(uint32_t n) { return n < 32 ? n : 32; }

// Sorts each run of this length, which must rise and then fall or the other way round.
inline void sort_bitonic(uint32_t slot, uint32_t length, Step step) {
    for (step.distance = length / 2; step.distance > 0; step.distance /= 2) run<tiled>(step, slot, slot + 2);
}

#define TW_SORTING(...) TW_SFPU(track_indices(true); __VA_ARGS__ track_indices(false);)
#else
#define TW_SORTING(...)
#endif

TW_FUNCTION topk_local_sort(uint32_t slot, uint32_t ascending, uint32_t last_phase, uint32_t first_phase) { TW_SORTING(
    for (uint32_t length = 2 << first_phase; length <= 2u << last_phase; length *= 2) {
        sort_bitonic(slot, length, {64, 0, 0, length, ascending != 0});
    }
) }

TW_FUNCTION topk_merge(uint32_t slot, uint32_t round, uint32_t k) { TW_SORTING(
    const uint32_t distance = at_most_32(k << round);
    run<tiled>({64, distance, distance - at_most_32(k)}, slot, slot + 2);
) }

TW_FUNCTION topk_rebuild(uint32_t slot, uint32_t ascending, uint32_t round, uint32_t k, uint32_t, uint32_t skip_second) { TW_SORTING(
    const uint32_t spacing = k < 64 ? at_most_32(2 * k << round) : k;
    sort_bitonic(slot, k, {skip_second && k < 64 ? 32u : 64u, 0, spacing - k, spacing, ascending != 0});
) }

template <uint32_t rows, Layout layout, bool accumulate>
TW_FUNCTION max_reduce_with_indices(uint32_t values, uint32_t indices, uint32_t chunk) {
    TW_SORTING(
        for (uint32_t distance = 1; distance < rows; distance *= 2) run<layout>({rows, distance, (distance - 1) & ~3u}, values, indices);
        if (accumulate && chunk != 0) {
            for (uint32_t line = 0; line <= 16; line += 16) order_blocks(64 * (values + 1) + line, 64 * (indices + 1) + line, -64, false);
        }
    )
    if constexpr (accumulate) {
        const uint32_t from = chunk != 0, to = 1 - from;
        copy_dest_values(values + from, values + to);
        copy_dest_values(indices + from, indices + to);
    }
}
}  // namespace tw::sfpu
