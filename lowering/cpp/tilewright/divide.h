#pragma once
// Signed division that rounds down or up, where C++ rounds toward zero.
namespace tw {
constexpr int32_t floor_div(int32_t a, int32_t b) { return a / b - (a % b != 0 && (a ^ b) < 0); }
constexpr int32_t ceil_div(int32_t a, int32_t b) { return a / b + (a % b != 0 && (a ^ b) >= 0); }
}  // namespace tw
