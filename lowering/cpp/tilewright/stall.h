#pragma once
namespace tw {
// The unpacker waits here until the packer has written all that it was given before here.
ALWI void unpack_stall_on_pack() {
    PACK((t6_semaphore_post<p_stall::PACK>(semaphore::PACK_DONE)));
    UNPACK((t6_semaphore_wait_on_zero<p_stall::STALL_SYNC | p_stall::STALL_UNPACK>(semaphore::PACK_DONE)));
    UNPACK((t6_semaphore_get<>(semaphore::PACK_DONE)));
}
}  // namespace tw
