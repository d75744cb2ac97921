#pragma once
// Metalium 0.59 tilizes and untilizes only at a CB's pointers. These move one, in the thread that has it, by some bytes / 16.
namespace tw {
ALWI void move_front([[maybe_unused]] uint32_t cb, [[maybe_unused]] int32_t words) {
    UNPACK((get_local_cb_interface(cb).fifo_rd_ptr += words));
}

ALWI void move_back([[maybe_unused]] uint32_t cb, [[maybe_unused]] int32_t words) {
    PACK((get_local_cb_interface(cb).fifo_wr_ptr += words));
}

// The size of a tile of the CB in bytes / 16, whatever its pages are.
ALWI int32_t tile_words([[maybe_unused]] uint32_t cb) {
    int32_t words = 0;
    UNPACK((words = GET_L1_HEADERLESS_TILE_SIZE(unpack_src_format[cb])));
    PACK((words = GET_L1_HEADERLESS_TILE_SIZE(pack_dst_format[cb])));
    return words;
}
}  // namespace tw
