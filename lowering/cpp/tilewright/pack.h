#pragma once
// The packer's accumulation. On Wormhole a change of format can switch it off, so we remember it.
namespace tw {
inline bool accumulating = false;

ALWI void pack_reconfig_l1_acc(uint32_t on) {
    accumulating = on;
    ckernel::pack_reconfig_l1_acc(on);
}

ALWI void keep_accumulating() {
    if (accumulating) ckernel::pack_reconfig_l1_acc(1);
}

ALWI void pack_reconfig_data_format(uint32_t cb) {
    ckernel::pack_reconfig_data_format(cb);
    keep_accumulating();
}
}  // namespace tw
