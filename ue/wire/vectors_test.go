package wire

import (
	"encoding/hex"
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue/core"
)

// A recording is a datagram made by another implementation, and the fields that it holds.
type recording struct {
	Dir, Hex, Step string
	Dropped        bool
	Decoded        json.RawMessage
}

func eachRecording(t *testing.T, check func(p Profile, datagram []byte, rec recording)) {
	for name, p := range map[string]Profile{"peer-4.21": UE421, "peer-5.0": UE50, "client-5.0": UE50} {
		data, err := os.ReadFile("../../../shared/unreal/vectors/" + name + ".json")
		if os.IsNotExist(err) {
			t.Skip("the recorded vectors are not here")
		}
		require.NoError(t, err)
		var file struct{ Datagrams, Vectors []recording }
		require.NoError(t, json.Unmarshal(data, &file))
		all := append(file.Datagrams, file.Vectors...)
		require.NotEmpty(t, all)
		for _, rec := range all {
			datagram, err := hex.DecodeString(rec.Hex)
			require.NoError(t, err)
			check(p, datagram, rec)
		}
	}
}

func TestRecordingsDecodeAndEncodeBack(t *testing.T) {
	eachRecording(t, func(p Profile, datagram []byte, rec recording) {
		r, err := Unterminate(datagram)
		require.NoError(t, err)
		c := transcoder{t: t, p: p, fromServer: rec.Dir == "s2c", r: &r, w: new(core.FBitWriter)}
		got, err := json.Marshal(c.datagram())
		require.NoError(t, err)
		require.JSONEq(t, string(rec.Decoded), string(got))
		require.Equal(t, rec.Hex, hex.EncodeToString(c.w.GetData()))
	})
}

func TestRecordingsAreLabelledAndExplained(t *testing.T) {
	eachRecording(t, func(p Profile, datagram []byte, rec recording) {
		labels, err := Dissect(datagram, p, rec.Dir == "s2c")
		require.NoError(t, err)
		requireExplained(t, labels, 8*len(datagram))
	})
}

func requireExplained(t *testing.T, labels *core.Labels, numBits int) {
	require.Equal(t, -1, labels.FirstUnlabelled(numBits))
	for _, label := range labels.List {
		require.NotEmpty(t, Explain(label.Name), label.Name)
	}
}

type fields = map[string]any

// A transcoder reads each part of a datagram, writes it again, and reports its fields.
type transcoder struct {
	t          *testing.T
	p          Profile
	fromServer bool
	r          *core.FBitReader
	w          *core.FBitWriter
}

func (c transcoder) both(serialize func(*core.FArchive)) {
	serialize(&c.r.FArchive)
	require.NoError(c.t, c.r.Err())
	serialize(&c.w.FArchive)
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (c transcoder) datagram() fields {
	defer Terminate(&c.w.FArchive)
	if SerializeIsHandshake(&c.w.FArchive, SerializeIsHandshake(&c.r.FArchive, false)) {
		h, err := ReadHandshake(c.r, c.p)
		require.NoError(c.t, err)
		h.Serialize(&c.w.FArchive, c.p)
		f := fields{
			"handshake": 1, "secret_id": h.SecretId, "timestamp": h.Timestamp,
			"cookie": hex.EncodeToString(h.Cookie[:]),
		}
		if c.p == UE50 {
			f["restart"] = bit(h.BRestartHandshake)
		}
		return f
	}
	require.NoError(c.t, StripStopBit(c.r))
	defer WriteStopBit(&c.w.FArchive)
	f, records := c.header(), []fields{}
	for !c.r.AtEnd() {
		records = append(records, c.record())
	}
	f["handshake"], f["records"] = 0, records
	return f
}

func (c transcoder) header() fields {
	if c.p == UE421 {
		var id int
		c.both(func(ar *core.FArchive) { serializePacketId(ar, &id) })
		return fields{"packet_id": id}
	}
	var h notifyHeader
	c.both(func(ar *core.FArchive) { h.serialize(ar, c.fromServer) })
	f := fields{"acked_seq": h.ackedSeq, "seq": h.seq, "history": h.history[:h.words], "has_info": bit(h.hasInfo)}
	if h.hasInfo {
		f["jitter_ms"], f["has_frame_time"] = h.jitterClock, bit(h.frameTime.present)
	}
	return f
}

func (c transcoder) record() fields {
	if c.p == UE421 && c.r.PeekBit() {
		var a ackRecord
		c.both(func(ar *core.FArchive) { a.serialize(ar, c.fromServer) })
		return fields{
			"ack": a.packetId, "has_frame_time": bit(a.frameTime.present), "in_kbytes_per_s": a.inKBytesPerSecond,
		}
	}
	if c.p == UE421 {
		c.both(func(ar *core.FArchive) { serializeIsAck(ar, false) })
	}
	var h BunchHeader
	c.both(func(ar *core.FArchive) { h.Serialize(ar, c.p) })
	f := bunchFields(h, c.p)
	payload := c.r.Sub(h.NumBits)
	var copied core.FBitWriter
	copied.AppendUnread(&payload)
	f["payload"] = hex.EncodeToString(copied.GetData())
	if h.ChIndex != 0 || h.NumBits == 0 {
		c.w.Append(&copied)
		return f
	}
	messages := []fields{}
	for !payload.AtEnd() {
		peek := payload
		var id uint8
		peek.SerializeByte("id", &id)
		m, err := ReadControlMessage(&payload.FArchive)
		require.NoError(c.t, err)
		WriteControlMessage(&c.w.FArchive, m)
		messages = append(messages, fields{
			"id": id, "name": strings.TrimPrefix(MessageName(m), "NMT_"), "params": params(m),
		})
	}
	f["messages"] = messages
	return f
}

func bunchFields(h BunchHeader, p Profile) fields {
	f := fields{
		"open": bit(h.BOpen), "close": bit(h.BClose), "paused": bit(h.BIsReplicationPaused),
		"reliable": bit(h.BReliable),
		"ch_index": h.ChIndex, "has_exports": bit(h.BHasPackageMapExports),
		"has_must_be_mapped": bit(h.BHasMustBeMappedGUIDs),
		"partial":            bit(h.BPartial), "bits": h.NumBits,
	}
	if h.BClose {
		f[map[Profile]string{UE421: "dormant", UE50: "close_reason"}[p]] = h.CloseReason
	}
	if h.BReliable {
		f["ch_seq"] = h.ChSequence
	}
	if h.BPartial {
		f["partial_initial"], f["partial_final"] = bit(h.BPartialInitial), bit(h.BPartialFinal)
	}
	if h.ChType != CHTYPE_None && p == UE421 {
		f["ch_type"] = h.ChType
	} else if h.ChType != CHTYPE_None {
		f["ch_name"] = map[EChannelType]int{CHTYPE_Control: 255, CHTYPE_Actor: 102}[h.ChType]
	}
	return f
}

func params(m ControlMessage) []any {
	values := []any{}
	for _, field := range reflect.ValueOf(m).Elem().Fields() {
		value := field.Interface()
		if id, ok := value.(FUniqueNetIdRepl); ok {
			value = fields{"flags": id.Subsystem << 3, "id": id.Id}
		}
		values = append(values, value)
	}
	return values
}
