#pragma once
// Bounds for addresses that come from data.
namespace tw {
// A value outside its range is made harmless, so that the launch can end, and the host then fails the run.
inline uint32_t guard(uint32_t value, uint32_t least, uint32_t most, uint32_t alarm) {
    if (value - least <= most - least) return value;
    *reinterpret_cast<volatile tt_l1_ptr uint32_t*>(alarm) = 1;
    const uint32_t aligned_alike = (value - least) % 64;
    return aligned_alike <= most - least ? least + aligned_alike : least;
}

inline uint32_t cb_size(uint32_t cb) { return get_local_cb_interface(cb).fifo_size; }
inline uint32_t cb_start(uint32_t cb) { return get_local_cb_interface(cb).fifo_limit - cb_size(cb); }
}  // namespace tw
