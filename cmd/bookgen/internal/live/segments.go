package live

import (
	"encoding/binary"
	"slices"
)

// joinSegments gives a module of Go's linker one data segment in place of many. The linker starts a new one after each
// run of zeros, up to 100,000 of them, and their headers compress far worse than the zeros would.
func joinSegments(module []byte) []byte {
	const header, dataSection, i32Const, end = 8, 11, 0x41, 0x0b
	out, rest := slices.Clone(module[:header]), reader(module[header:])
	for len(rest) > 0 {
		id, section := rest.number(), rest.sized()
		if id == dataSection {
			var memory []byte
			for range section.number() {
				section = section[2:] // the memory's index, and i32Const
				offset := section.number()
				section = section[1:] // end
				data := section.sized()
				memory = append(memory, make([]byte, max(offset+len(data)-len(memory), 0))...)
				copy(memory[offset:], data)
			}
			section = appendSized([]byte{1, 0, i32Const, 0, end}, memory)
		}
		out = appendSized(append(out, byte(id)), section)
	}
	return out
}

type reader []byte

func (r *reader) number() int {
	n, length := binary.Uvarint(*r)
	*r = (*r)[length:]
	return int(n)
}

func (r *reader) sized() (part reader) {
	n := r.number()
	part, *r = (*r)[:n], (*r)[n:]
	return part
}

func appendSized(to, part []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(part))), part...)
}
