#pragma once
// Whole pages of a buffer, of any size.
namespace tw {
template <class Buffer>
inline void read_page(uint32_t page, const Buffer& buffer, uint32_t to, uint8_t noc = noc_index) {
    noc_async_read(buffer.get_noc_addr(page, 0, noc), to, buffer.page_size, noc);
}

template <class Buffer>
inline void write_page(uint32_t page, const Buffer& buffer, uint32_t from, uint8_t noc = noc_index) {
    noc_async_write(from, buffer.get_noc_addr(page, 0, noc), buffer.page_size, noc);
}
}  // namespace tw
