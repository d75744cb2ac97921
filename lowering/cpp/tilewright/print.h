#pragma once
// Printing, with each value between two pieces of text. Of a compute kernel's three threads, only math prints.
#include <initializer_list>
#include <type_traits>
#include "debug/dprint.h"
namespace tw {
// In pieces, because the way that 0.59 sends a long string races with its print server.
inline void print_value(const char* text) {
    while (*text) {
        char piece[48];
        uint32_t length = 0;
        while (*text && length < sizeof piece - 1) piece[length++] = *text++;
        piece[length] = 0;
        DPRINT << static_cast<const char*>(piece);
    }
}

inline void print_value(float x) { DPRINT << F32(x); }
inline void print_value(bool x) { DPRINT << (x ? "true" : "false"); }

template <class T>
inline void print_value(const T& x) {
    if constexpr (std::is_class_v<T>) {
        DPRINT << "bank " << x.bank << " slot " << x.slot;
    } else {
        DPRINT << int32_t(x);
    }
}

template <class... Values>
inline void print([[maybe_unused]] std::initializer_list<const char*> texts, [[maybe_unused]] Values... values) {
#if !defined(COMPILE_FOR_TRISC) || defined(TRISC_MATH)
    const char* const* text = texts.begin();
    print_value(*text++);
    ((print_value(values), print_value(*text++)), ...);
#endif
}
}  // namespace tw
