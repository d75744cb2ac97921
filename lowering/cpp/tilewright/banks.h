#pragma once
// Where the pages of a buffer are.
#include "tilewright/here.h"
namespace tw {
struct PagePlace {
    uint32_t bank, slot;
};

// A buffer in the L1 of some cores. The parameters are those of launch.Banks; Cols is 0 unless it is sharded.
template <uint32_t Count, uint32_t Stride, uint32_t X, uint32_t Y, uint32_t Width, uint32_t Height, bool ByColumn,
          uint32_t Cols, uint32_t ShardRows, uint32_t ShardCols>
struct L1Pages {
    uint32_t bank_base_address, page_size;

    static PagePlace locate(uint32_t page) {
        if constexpr (Cols == 0) {
            return {page % Count, page / Count};
        } else {
            constexpr uint32_t across = (Cols + ShardCols - 1) / ShardCols;
            const uint32_t row = page / Cols, col = page % Cols;
            return {row / ShardRows * across + col / ShardCols, row % ShardRows * ShardCols + col % ShardCols};
        }
    }

    static uint32_t x(uint32_t bank) { return noc_x(X + (ByColumn ? bank / Height : bank % Width)); }
    static uint32_t y(uint32_t bank) { return noc_y(Y + (ByColumn ? bank % Height : bank / Width)); }
    static bool is_local(uint32_t bank) { return bank < Count && is_here(x(bank), y(bank)); }

    uint64_t get_noc_addr(uint32_t page, uint32_t offset = 0, uint8_t noc = noc_index) const {
        const PagePlace place = locate(page);
        return ::get_noc_addr(x(place.bank), y(place.bank), bank_base_address + place.slot * Stride + offset, noc);
    }
};

template <class Buffer>
inline PagePlace locate(const Buffer&, uint32_t page) { return Buffer::locate(page); }
inline PagePlace locate(const InterleavedAddrGen<true>&, uint32_t page) { return {page % NUM_DRAM_BANKS, page / NUM_DRAM_BANKS}; }

template <class Buffer>
inline bool is_local_shard(const Buffer&, uint32_t bank) { return Buffer::is_local(bank); }
inline bool is_local_shard(const InterleavedAddrGen<true>&, uint32_t) { return false; }

template <class Buffer>
inline bool is_local_page(const Buffer& buffer, uint32_t page) { return is_local_shard(buffer, locate(buffer, page).bank); }

template <class Buffer>
inline bool is_local_bank(const Buffer&, uint32_t x, uint32_t y) { return is_here(x, y); }

// Every shard starts at the same address on its own core.
template <class Buffer>
inline uint32_t shard_address(const Buffer& buffer, [[maybe_unused]] uint32_t shard, uint32_t offset) { return buffer.bank_base_address + offset; }
}  // namespace tw
