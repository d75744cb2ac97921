#pragma once
namespace tw {
// The unpack thread waits here until the packer has written all that it was given before here.
// It goes by a mailbox, because Metalium 0.59 leaves the engine's semaphore for this unset.
ALWI void unpack_stall_on_pack() {
#ifdef TRISC_PACK
    TTI_STALLWAIT(p_stall::STALL_THCON, p_stall::PACK);
    TTI_DMANOP;
    tensix_sync();
    mailbox_write(ThreadId::UnpackThreadId, 0);
#endif
#ifdef TRISC_UNPACK
    volatile uint32_t arrived = mailbox_read(ThreadId::PackThreadId);  // using the value makes the processor wait for it
    (void)arrived;
#endif
}
}  // namespace tw
