#pragma once
// The semaphore increments that Metalium 0.59 lacks.
#include <algorithm>
#include "tilewright/here.h"
namespace tw {
template <bool posted>
inline void increment(uint64_t to, uint32_t by, uint8_t noc = noc_index) {
    noc_semaphore_inc<posted>(to, by, noc);
#ifdef ARCH_BLACKHOLE
    if (posted) noc_async_atomic_barrier(noc);  // Metalium asks for an answer all the same, and none may be due at the end
#endif
}

// One increment for each core of a multicast address, but for the sender.
template <bool posted>
inline void increment_all(uint64_t rectangle, uint32_t by, [[maybe_unused]] uint32_t receivers, uint8_t noc = noc_index) {
    const uint32_t x0 = NOC_MCAST_ADDR_START_X(rectangle), x1 = NOC_MCAST_ADDR_END_X(rectangle);
    const uint32_t y0 = NOC_MCAST_ADDR_START_Y(rectangle), y1 = NOC_MCAST_ADDR_END_Y(rectangle);
    for (uint32_t y = std::min(y0, y1); y <= std::max(y0, y1); y++) {
        for (uint32_t x = std::min(x0, x1); x <= std::max(x0, x1); x++) {
            if (holds_workers(x) && !is_here(x, y)) increment<posted>(get_noc_addr(x, y, uint32_t(rectangle), noc), by, noc);
        }
    }
}
}  // namespace tw
