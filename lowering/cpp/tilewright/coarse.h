#pragma once
// Metalium's own tanh and log. Like our functions, they must first be told that DST holds f16.
#include "compute_kernel_api.h"
#include "tilewright/sfpu.h"

namespace tw {
inline void coarse_tanh_tile(uint32_t slot) {
    MATH((sfpu::set_format()));
    tanh_tile(slot);
}

inline void coarse_log_tile(uint32_t slot) {
    MATH((sfpu::set_format()));
    log_tile(slot);
}
}  // namespace tw
