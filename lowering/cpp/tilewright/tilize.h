#pragma once
#include "compute_kernel_api/tilize.h"
#include "tilewright/cursor.h"
namespace tw {
ALWI void tilize(uint32_t from, uint32_t to, uint32_t rows, uint32_t cols) {
    const int32_t row = cols * tile_words(from);
    for (uint32_t r = 0; r < rows; ++r) {
        tilize_block(from, cols, to);
        move_front(from, row);
    }
    move_front(from, -row * rows);
}
}  // namespace tw
