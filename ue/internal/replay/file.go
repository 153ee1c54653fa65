package replay

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strconv"

	"github.com/replbook/replbook/ue/core"
)

// After its start, a file is a row of chunks: a type, a size, and a body.
const (
	chunkHeader uint32 = iota
	chunkData
	chunkCheckpoint
	chunkEvent
)

// IsReplay reports whether data begins as a replay file does.
func IsReplay(data []byte) bool {
	return len(data) >= 4 && binary.LittleEndian.Uint32(data) == fileMagic
}

// Bytes returns the file. It has a data chunk for each stretch between checkpoints.
func (r *Recording) Bytes() []byte {
	var file, body core.FBitWriter
	endChunk := func(kind uint32) {
		data := body.GetData()
		u32(&file.FArchive, &kind)
		blob(&file.FArchive, &data)
		body.Reset()
	}
	r.serializeStart(&file.FArchive)
	r.serializeChunk(&body.FArchive)
	endChunk(chunkHeader)
	for _, event := range r.Events { // first, so that a file that is cut short keeps them
		event.serialize(&body.FArchive)
		endChunk(chunkEvent)
	}
	next, fromMS := 0, uint32(0)
	writeFrames := func(end int, toMS uint32) {
		var frames core.FBitWriter
		for ; next < end; next++ {
			r.Frames[next].serialize(&frames.FArchive, &r.Header)
		}
		data := frames.GetData()
		u32(&body.FArchive, &fromMS)
		u32(&body.FArchive, &toMS)
		blob(&body.FArchive, &data)
		endChunk(chunkData)
		fromMS = toMS
	}
	for i, checkpoint := range r.Checkpoints {
		atMS := uint32(checkpoint.Frame.Seconds * 1000)
		writeFrames(checkpoint.NextFrame, atMS)
		var content core.FBitWriter
		checkpoint.serialize(&content.FArchive, &r.Header)
		filed := Event{"checkpoint" + strconv.Itoa(i), "checkpoint", strconv.Itoa(i + 1), atMS, content.GetData()}
		filed.serialize(&body.FArchive)
		endChunk(chunkCheckpoint)
	}
	writeFrames(len(r.Frames), r.LengthMS)
	return file.GetData()
}

// serialize moves an event. A checkpoint is filed as one too, with the count of data chunks before it as Metadata.
func (e *Event) serialize(ar *core.FArchive) {
	text(ar, &e.ID)
	text(ar, &e.Group)
	text(ar, &e.Metadata)
	u32(ar, &e.TimeMS) // its start
	u32(ar, &e.TimeMS) // and its end
	blob(ar, &e.Data)
}

// Read reads a file of ours or of Unreal's. If it is a replay whose frames cannot be read, the error is a *Refusal.
// One that is cut short or damaged gives the frames before that point, and has Damage.
func Read(data []byte) (*Recording, error) {
	if !IsReplay(data) {
		return nil, errors.New("this is not a replay: it does not begin with the bytes 7f e2 a2 1c")
	}
	r, file := new(Recording), core.NewBitReader(data, 8*min(len(data), MaxFileBytes))
	err := r.readHeader(&file)
	if r.FileVersion != fileVersion && r.DemoVersion == 0 { // the layout did not lead to the header chunk
		r.Header = Header{FileVersion: r.FileVersion}
	}
	causes := r.obstacles()
	if len(data) > MaxFileBytes {
		causes = append(causes, fmt.Sprintf("it is larger than the limit of %d MB", MaxFileBytes>>20))
	}
	if err != nil && (causes == nil || len(data) < 8) { // 8 bytes hold the version
		causes = []string{"its header is " + describe(err)}
	}
	if causes != nil {
		return nil, &Refusal{r.Header, causes}
	}
	for !file.AtEnd() && r.Damage == nil {
		r.Damage = r.readChunk(&file)
	}
	if r.Damage == nil && r.endMS < r.LengthMS {
		r.Damage = fmt.Errorf("the file is cut short: it ends at byte %d, between two chunks", len(data))
	}
	return r, nil
}

func describe(err error) string {
	if errors.Is(err, core.ErrOverflow) {
		return "cut short"
	}
	return "damaged: " + err.Error()
}

func (r *Recording) readHeader(file *core.FBitReader) error {
	r.serializeStart(&file.FArchive)
	kind, body, _ := nextChunk(file)
	if kind != chunkHeader {
		return errors.New("the first chunk is not a header")
	}
	r.serializeChunk(&body.FArchive)
	if body.Err() == nil && (r.DemoVersion == 0 || r.DemoVersion == demoVersion && r.EngineNetworkVersion == 0) {
		return errors.New("a version in it is 0")
	}
	return body.Err()
}

// nextChunk returns as much of the next chunk as the file has.
func nextChunk(file *core.FBitReader) (kind uint32, body core.FBitReader, cut bool) {
	var size uint32
	u32(&file.FArchive, &kind)
	u32(&file.FArchive, &size)
	cut = file.Err() != nil || bitsIn(size) > file.GetBitsLeft()
	return kind, file.Sub(min(bitsIn(size), file.GetBitsLeft())), cut
}

// readChunk skips a chunk of a type that it does not know.
func (r *Recording) readChunk(file *core.FBitReader) error {
	start, end := file.Pos()/8, (file.Pos()+file.GetBitsLeft())/8
	kind, body, cut := nextChunk(file)
	switch kind {
	case chunkData:
		r.readFrames(&body)
	case chunkCheckpoint:
		r.readCheckpoint(&body)
	case chunkEvent:
		var event Event
		event.serialize(&body.FArchive)
		if body.Err() == nil {
			r.Events = append(r.Events, event)
		}
	}
	switch err := body.Err(); {
	case cut:
		return fmt.Errorf("the file is cut short: it ends at byte %d, inside a chunk", end)
	case errors.Is(err, core.ErrOverflow):
		return fmt.Errorf("the chunk at byte %d is damaged: a length in it reaches past its end", start)
	case err != nil:
		return fmt.Errorf("the chunk at byte %d is damaged: %w", start, err)
	}
	return nil
}

func (r *Recording) readFrames(body *core.FBitReader) {
	ar := &body.FArchive
	u32(ar, new(uint32)) // when it starts
	u32(ar, &r.endMS)
	u32(ar, new(uint32)) // the size of the rest
	for !body.AtEnd() {
		var frame Frame
		frame.serialize(ar, &r.Header)
		if ar.Err() == nil {
			r.Frames = append(r.Frames, frame)
		}
	}
}

func (r *Recording) readCheckpoint(body *core.FBitReader) {
	var filed Event
	filed.serialize(&body.FArchive)
	content, checkpoint := core.NewBitReader(filed.Data, 8*len(filed.Data)), Checkpoint{NextFrame: len(r.Frames)}
	checkpoint.serialize(&content.FArchive, &r.Header)
	if !content.AtEnd() {
		content.SetError(fmt.Errorf("%d bytes are left over after its checkpoint", content.GetBitsLeft()/8))
	}
	body.SetError(content.Err())
	if body.Err() == nil {
		r.Checkpoints = append(r.Checkpoints, checkpoint)
	}
}
