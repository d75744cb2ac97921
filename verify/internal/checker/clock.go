package checker

import "math"

// threadID numbers the threads of a launch, threadsPerCore to each core that has any.
type threadID int32

const (
	threadsPerCore = 5
	moversPerCore  = 2 // the first two
)

// stamp is a moment in a thread's life. Epochs start at 1, so everyone knows the zero stamp.
type stamp struct {
	thread threadID
	epoch  uint32
}

// never is the epoch of what has not happened yet.
const never = math.MaxUint32

// clock is a vector clock: how much of each thread's life happens before some moment, on every schedule.
//
// Only a core's two movers hear from other cores. So a clock has entries for its own core alone, and
// points to the latest that each mover had heard. Passing one on within a core costs the same on any grid.
type clock struct {
	heard [moversPerCore]*hearsay
	near  [threadsPerCore]uint32
	first threadID // of the core
}

// hearsay is all that a mover had heard by one of its waits. It never changes.
type hearsay struct {
	version int
	epochs  []uint32 // by thread
}

func (c *clock) at(thread threadID) (epoch uint32) {
	if i := uint32(thread - c.first); i < threadsPerCore {
		return c.near[i]
	}
	for _, h := range c.heard {
		if h != nil {
			epoch = max(epoch, h.epochs[thread])
		}
	}
	return epoch
}

func (c *clock) knows(s stamp) bool { return c.at(s.thread) >= s.epoch }

// covers reports whether the clock knows all that another of the same core does.
func (c *clock) covers(other *clock) bool {
	for i, epoch := range other.near {
		if c.near[i] < epoch {
			return false
		}
	}
	for _, h := range other.heard {
		for i := 0; h != nil && i < len(h.epochs); i++ {
			if c.at(threadID(i)) < h.epochs[i] {
				return false
			}
		}
	}
	return true
}

// join adds what a clock of the same core knows.
func (c *clock) join(other *clock) {
	for i := range c.near {
		c.near[i] = max(c.near[i], other.near[i])
	}
	for i, h := range other.heard {
		if h != c.heard[i] && h != nil && (c.heard[i] == nil || c.heard[i].version < h.version) {
			c.heard[i] = h
		}
	}
}

// addTo raises a whole vector to what the clock knows.
func (c *clock) addTo(epochs []uint32) {
	for _, h := range c.heard {
		if h != nil {
			raise(epochs, h.epochs)
		}
	}
	raise(epochs[c.first:], c.near[:])
}

func raise(epochs, to []uint32) {
	epochs = epochs[:len(to)]
	for i, epoch := range to {
		epochs[i] = max(epochs[i], epoch)
	}
}
