#pragma once
// Tiles of small whole numbers, which the unpack thread writes over the front tile of a CB of f32, bf16 or int32.
namespace tw {
#ifdef TRISC_UNPACK
// The bits of a float, without the software floating point that a conversion would link in.
inline uint32_t float_bits(uint32_t n) {
    if (n == 0) return 0;
    uint32_t exponent = 127 + 23;
    for (; n < 1u << 23; n <<= 1) --exponent;
    return (exponent << 23) + n - (1u << 23);
}

template <class Pattern>
inline void write_pattern(uint32_t cb, Pattern value_at) {
    const uint32_t address = get_local_cb_interface(cb).fifo_rd_ptr << 4;
    const auto format = DataFormat(unpack_src_format[cb]);
    tensix_sync();  // the unpacker may still be reading what was there
    for (uint32_t i = 0; i < 1024; ++i) {
        const uint32_t n = value_at((i >> 9 << 4) + (i >> 4 & 15), (i >> 4 & 16) + (i & 15));
        if (format == DataFormat::Float16_b) {
            reinterpret_cast<volatile uint16_t*>(address)[i] = float_bits(n) >> 16;
        } else {
            reinterpret_cast<volatile uint32_t*>(address)[i] = format == DataFormat::Float32 ? float_bits(n) : n;
        }
    }
}
#endif

ALWI void write_mask_tile([[maybe_unused]] uint32_t cb, [[maybe_unused]] uint32_t rows, [[maybe_unused]] uint32_t cols) {
    UNPACK((write_pattern(cb, [=](uint32_t row, uint32_t col) { return uint32_t(row < rows && col < cols); })));
}

ALWI void fill_arange_tile([[maybe_unused]] uint32_t cb) {
    UNPACK((write_pattern(cb, [](uint32_t row, uint32_t col) { return row * 32 + col; })));
}
}  // namespace tw
