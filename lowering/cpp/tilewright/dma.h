#pragma once
// Where DMAs start and end. Tilewright's verifier and simulator check the tags, counts and bounds; here they compile to nothing.
namespace tw {
template <class... Bounds>
inline void check_dma_start(uint32_t /*tag*/, uint32_t /*count*/, Bounds...) {}

template <class... Bounds>
inline void check_dma_wait(uint32_t /*tag*/, uint32_t /*count*/, Bounds...) {}

inline void check_dma_done() {}
}  // namespace tw
