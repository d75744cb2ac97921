#pragma once
// Tiles of small whole numbers, which the unpack thread writes over the front tile of a CB of f32, bf16 or int32.
namespace tw {
#ifdef TRISC_UNPACK
// Stores 32-bit values, or the top halves of them, a face's row at a time. `next` gives them in row-major order.
template <class Element, class Next>
inline void write_elements(uint32_t cb, Next next) {
    auto* tile = reinterpret_cast<volatile Element*>(get_local_cb_interface(cb).fifo_rd_ptr << 4);
    tensix_sync();  // the unpacker may still be reading what was there
    for (uint32_t row = 0; row < 32; ++row) {
        for (uint32_t first = 0; first < 32; first += 16) {
            volatile Element* run = tile + row / 16 * 512 + first * 16 + row % 16 * 16;
            for (uint32_t i = 0; i < 16; ++i) run[i] = next(row, first + i) >> (32 - 8 * sizeof(Element));
        }
    }
}

template <class Next>
inline void write_pattern(uint32_t cb, Next next) {
    if (DataFormat(unpack_src_format[cb]) == DataFormat::Float16_b) {
        write_elements<uint16_t>(cb, next);
    } else {
        write_elements<uint32_t>(cb, next);
    }
}

inline bool holds_integers(uint32_t cb) { return DataFormat(unpack_src_format[cb]) == DataFormat::Int32; }
constexpr uint32_t float_one = 0x3f800000, float_binade = 1 << 23;
#endif

ALWI void write_mask_tile([[maybe_unused]] uint32_t cb, [[maybe_unused]] uint32_t rows, [[maybe_unused]] uint32_t cols) {
#ifdef TRISC_UNPACK
    const uint32_t one = holds_integers(cb) ? 1 : float_one;
    write_pattern(cb, [=](uint32_t row, uint32_t col) { return row < rows && col < cols ? one : 0; });
#endif
}

ALWI void fill_arange_tile([[maybe_unused]] uint32_t cb) {
#ifdef TRISC_UNPACK
    // The processor has no floating point, so this counts in a float's bits: the step halves at each power of two.
    uint32_t bits = float_one - 2 * float_binade, step = 2 * float_binade;
    write_pattern(cb, [&](uint32_t row, uint32_t col) {
        const uint32_t n = row * 32 + col;
        if (n == 0 || holds_integers(cb)) return n;
        bits += step;
        if ((n & (n - 1)) == 0) step /= 2;
        return bits;
    });
#endif
}
}  // namespace tw
