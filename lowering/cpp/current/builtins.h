#pragma once
// SFPI's loads and stores, with their arguments in 0.59's order. The address has since moved to the front.
#define TW_SFPLOAD(mode, addressing, address) __builtin_rvtt_sfpload(address, mode, addressing)
#define TW_SFPSTORE(vector, mode, addressing, address) __builtin_rvtt_sfpstore(vector, address, mode, addressing)
