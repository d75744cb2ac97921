#pragma once
// Transfers that a barrier can tell apart by a transaction id.
namespace tw {
// The id stays in the command buffer until it is set again. The chip counts the packets of each id in 8 bits,
// so this waits until there is room for a transfer as large as L1.
inline void set_id(uint32_t command_buffer, uint32_t id, uint8_t noc) {
    while (id != 0 && NOC_STATUS_READ_REG(noc, NIU_MST_REQS_OUTSTANDING_ID(id)) > 64) {}
    while (!noc_cmd_buf_ready(noc, command_buffer)) {}
    NOC_CMD_BUF_WRITE_REG(noc, command_buffer, NOC_PACKET_TAG, NOC_PACKET_TAG_TRANSACTION_ID(id));
}

inline void set_read_id(uint32_t id, uint8_t noc = noc_index) { set_id(read_cmd_buf, id, noc); }
inline void set_write_id(uint32_t id, uint8_t noc = noc_index) { set_id(write_cmd_buf, id, noc); }

inline void write_packet(uint32_t from, uint64_t to, uint32_t size, uint32_t id, uint8_t noc = noc_index) {
    set_write_id(id, noc);
    noc_async_write_one_packet(from, to, size, noc);
    set_write_id(0, noc);
}
}  // namespace tw
