package core

import "encoding/binary"

// FBitWriter is an archive that saves. Its zero value is empty and ready, and it grows as needed.
type FBitWriter struct{ FArchive }

// GetNumBits returns how many bits have been written.
func (w *FBitWriter) GetNumBits() int { return w.pos }

// GetData returns the bits written, padded with zeros to a whole byte. The slice is the writer's
// own buffer, and is valid until the next write.
func (w *FBitWriter) GetData() []byte { return w.data[:(w.pos+7)>>3] }

// Reset empties the writer and its labels, and keeps the buffer for reuse.
func (w *FBitWriter) Reset() {
	w.pos, w.err = 0, nil
	if w.Labels != nil {
		w.Labels.List, w.Labels.open = w.Labels.List[:0], w.Labels.open[:0]
	}
}

// Append writes everything that src holds, labels included.
func (w *FBitWriter) Append(src *FBitWriter) { w.AppendRange(src, 0, src.pos) }

// AppendRange writes n bits of src, starting at from, with the labels that fall on them.
func (w *FBitWriter) AppendRange(src *FBitWriter, from, n int) {
	if w.Labels != nil && src.Labels != nil {
		w.Labels.adopt(src.Labels, from, n, w.pos)
	}
	w.copyBits(src.data, from, n)
}

// AppendUnread writes the bits that r has left, without labels and without consuming them.
func (w *FBitWriter) AppendUnread(r *FBitReader) { w.copyBits(r.data, r.pos, r.end-r.pos) }

// copyBits moves seven bytes a step, so that both shifts stay the same throughout. Like put, it zeroes what follows.
func (w *FBitWriter) copyBits(src []byte, from, n int) {
	const step = wordBits / 8
	for len(w.data) < (w.pos+n)>>3+8 {
		w.grow()
	}
	in, inShift := src[from>>3:], uint(from&7)
	out, outShift := w.data[w.pos>>3:], uint(w.pos&7)
	w.pos += n
	carry := uint64(out[0]) & (1<<outShift - 1)
	for ; n > wordBits; n -= wordBits {
		word := carry | binary.LittleEndian.Uint64(in)>>inShift&(1<<wordBits-1)<<outShift
		binary.LittleEndian.PutUint64(out, word)
		in, out, carry = in[step:], out[step:], word>>wordBits
	}
	binary.LittleEndian.PutUint64(out, carry|peek(in, int(inShift), n)<<outShift)
}

// Reader returns a reader over the bits written so far. It shares the writer's buffer.
func (w *FBitWriter) Reader() FBitReader {
	r := NewBitReader(w.data, w.pos)
	r.PackageMap = w.PackageMap
	return r
}
