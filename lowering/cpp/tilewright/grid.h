#pragma once
// NoC coordinates of logical cores.
namespace tw {
#ifdef ARCH_BLACKHOLE
constexpr uint32_t noc_x(uint32_t x) { return int32_t(x) < 7 ? x + 1 : x + 3; }  // two columns hold no workers
constexpr uint32_t noc_y(uint32_t y) { return y + 2; }
#else
constexpr uint32_t noc_x(uint32_t x) { return x + 18; }
constexpr uint32_t noc_y(uint32_t y) { return y + 18; }
#endif
}  // namespace tw
