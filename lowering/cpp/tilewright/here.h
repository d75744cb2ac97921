#pragma once
// Where on the NoC the kernel itself is.
#include "tilewright/grid.h"
namespace tw {
inline uint32_t here_x() { return noc_x(get_absolute_logical_x()); }
inline uint32_t here_y() { return noc_y(get_absolute_logical_y()); }
inline bool is_here(uint32_t x, uint32_t y) { return x == here_x() && y == here_y(); }
constexpr bool holds_workers(uint32_t x) { return x <= noc_x(6) || x >= noc_x(7); }
}  // namespace tw
