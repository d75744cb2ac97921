#pragma once
// A buffer whose pages are dealt round the DRAM banks. That is all an accessor needs to know, so it takes no compile-time arguments.
#include "api/tensor/tensor_accessor.h"
namespace tw {
struct DramPages {
    uint32_t bank_base_address, page_size;

    uint64_t get_noc_addr(uint32_t page, uint32_t offset = 0, uint8_t noc = noc_index) const {
        const uint32_t stride = (page_size + DRAM_ALIGNMENT - 1) / DRAM_ALIGNMENT * DRAM_ALIGNMENT;
        return TensorAccessor(tensor_accessor::make_interleaved_dspec<true>(), bank_base_address, stride).get_noc_addr(page, offset, noc);
    }
};
}  // namespace tw
