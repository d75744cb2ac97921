package machine

// Monitor is told of each thing that a thread has done, in the order that the machine did them.
// The thread is still at the op. Embed Unmonitored to hear only of some.
// Threads, cores and CBs are good only until their launch has come to rest.
type Monitor interface {
	// Launch comes before any of the threads moves.
	Launch(l *Launch, threads []*Thread)
	// CB follows a reserve, push, wait or pop. The CB's counters include it.
	CB(t *Thread, action CBAction, cb *CB, pages int)
	// DST follows a step of the hand-over.
	DST(t *Thread, action DSTAction)
	// Slot is a use of a DST slot, by the math or the pack thread.
	Slot(t *Thread, slot int, use SlotUse)
	// Compute is the math thread's work on so many tiles. If fed, the unpack thread has just read its operands.
	Compute(t *Thread, tiles int, fed bool)
	// Access is a read or a write of L1 by the thread itself, not by the NoC.
	Access(t *Thread, span Span, write bool)
	// Issue starts a transfer, and Land ends it. The pointer is good for the call only.
	Issue(transfer *Transfer)
	Land(transfer *Transfer)
	// Barrier follows a wait for transfers.
	Barrier(t *Thread, barrier Barrier)
	// SemaphoreSet is a local store. SemaphoreWait follows a wait that has ended.
	SemaphoreSet(t *Thread, semaphore Span, value uint32)
	SemaphoreWait(t *Thread, semaphore Span, value uint32, atLeast bool)
	// Exit is the end of a thread's kernel.
	Exit(t *Thread)
	// Stall follows the pack thread's, and then the unpack thread's, passing of an unpack_stall_on_pack.
	Stall(t *Thread)
	// Rest comes when no thread of the launch can move any more.
	Rest(l *Launch)
}

// Unmonitored is the Monitor that does nothing.
type Unmonitored struct{}

func (Unmonitored) Launch(*Launch, []*Thread)                 {}
func (Unmonitored) CB(*Thread, CBAction, *CB, int)            {}
func (Unmonitored) DST(*Thread, DSTAction)                    {}
func (Unmonitored) Slot(*Thread, int, SlotUse)                {}
func (Unmonitored) Compute(*Thread, int, bool)                {}
func (Unmonitored) Access(*Thread, Span, bool)                {}
func (Unmonitored) Issue(*Transfer)                           {}
func (Unmonitored) Land(*Transfer)                            {}
func (Unmonitored) Barrier(*Thread, Barrier)                  {}
func (Unmonitored) SemaphoreSet(*Thread, Span, uint32)        {}
func (Unmonitored) SemaphoreWait(*Thread, Span, uint32, bool) {}
func (Unmonitored) Exit(*Thread)                              {}
func (Unmonitored) Stall(*Thread)                             {}
func (Unmonitored) Rest(*Launch)                              {}
