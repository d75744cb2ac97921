package machine

import "bytes"

// PoisonByte, repeated, is a huge positive number in every format but the block ones.
// The matrix unit has no NaN to spread, and a maximum would hide a negative number.
const PoisonByte = 0x7f

// Poisoned is so many bytes of poison.
func Poisoned(size int) []byte { return bytes.Repeat([]byte{PoisonByte}, size) }

func (m *machine) poisonL1() {
	for _, core := range m.cores {
		for i := 0; core != nil && i < len(core.l1); i++ {
			memory, region := &core.l1[i], m.launch.Regions[m.launch.firstLocal+i]
			if memory.present && memory.bytes == nil && region != m.launch.Zeros {
				memory.bytes = Poisoned(region.Size)
			}
		}
	}
}
