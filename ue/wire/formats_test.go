package wire

import (
	"encoding/hex"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/replbook/replbook/ue/core"
)

var profiles = []Profile{UE421, UE50}

func labelledWriter() *core.FBitWriter {
	w := new(core.FBitWriter)
	w.Labels = new(core.Labels)
	return w
}

// roundTrip saves a value and loads it again. It also checks that both directions give the same
// labels, and that every truncation is an error.
func roundTrip[T any](t require.TestingT, value T, serialize func(*core.FArchive, *T)) (T, *core.FBitWriter) {
	w := labelledWriter()
	serialize(&w.FArchive, &value)
	require.NoError(t, w.Err())
	for n := range w.GetNumBits() {
		r := core.NewBitReader(w.GetData(), n)
		serialize(&r.FArchive, new(T))
		require.Error(t, r.Err(), "cut to %d bits", n)
	}
	var got T
	r := w.Reader()
	r.Labels = new(core.Labels)
	serialize(&r.FArchive, &got)
	require.NoError(t, r.Err())
	require.True(t, r.AtEnd())
	require.Equal(t, w.Labels.List, r.Labels.List)
	return got, w
}

func TestProfiles(t *testing.T) {
	require.Equal(t, UE421, Profile(0))
	for p, want := range map[Profile]int{UE421: 8110, UE50: 7625} {
		parsed, err := ParseProfile(p.String())
		require.NoError(t, err)
		require.Equal(t, p, parsed)
		require.Equal(t, want, p.GetMaxSingleBunchSizeBits(2))
	}
	_, err := ParseProfile("5.1")
	require.EqualError(t, err, `unknown engine "5.1": use 4.21, 5.0 or 5.5`)
}

func TestMakeRelative(t *testing.T) {
	for _, c := range [][3]int{{0, 1023, 1024}, {1023, 1024, 1023}, {511, 0, 511}, {512, 0, -512}, {0, -1, 0},
		{5, 5000, 5125}} {
		require.Equal(t, c[2], MakeRelative(c[0], c[1], 1024), "%v", c)
	}
}

func TestBunchHeaders(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := rapid.SampledFrom(profiles).Draw(t, "profile")
		h := rapid.Make[BunchHeader]().Draw(t, "header")
		h.ChIndex = Wrap(h.ChIndex, 1<<15) % DEFAULT_MAX_CHANNEL_SIZE
		h.NumBits, h.ChType, h.CloseReason = Wrap(h.NumBits, 8192), h.ChType%5, h.CloseReason%5

		want := h
		want.ChSequence = Wrap(h.ChSequence, MAX_CHSEQUENCE) * bit(h.BReliable)
		want.BPartialInitial, want.BPartialFinal = h.BPartial && h.BPartialInitial, h.BPartial && h.BPartialFinal
		if !h.BClose || p == UE421 && h.CloseReason != EChannelCloseReason_Dormancy {
			want.CloseReason = EChannelCloseReason_Destroyed
		}
		if !h.BReliable && !h.BOpen {
			want.ChType = CHTYPE_None
		}
		got, w := roundTrip(t, h, func(ar *core.FArchive, h *BunchHeader) { h.Serialize(ar, p) })
		require.Equal(t, want, got)
		require.Less(t, w.GetNumBits(), p.MaxBunchHeaderBits())

		saved := h
		saved.Serialize(&w.FArchive, p)
		require.Equal(t, h, saved, "saving must not change the header")
	})
}

func TestBunchHeaderRefusesNonsense(t *testing.T) {
	for want, h := range map[string]BunchHeader{"channel index 32767": {ChIndex: 32767},
		"unknown channel": {BOpen: true, ChType: 7}} {
		for _, p := range profiles {
			var w core.FBitWriter
			h.Serialize(&w.FArchive, p)
			r := w.Reader()
			new(BunchHeader).Serialize(&r.FArchive, p)
			require.ErrorContains(t, r.Err(), want)
		}
	}
}

func TestAckFormats(t *testing.T) {
	ack := ackRecord{packetId: 9000, frameTime: frameTime{true, 33}, inKBytesPerSecond: 200}
	gotAck, w := roundTrip(t, ack, func(ar *core.FArchive, a *ackRecord) { a.serialize(ar, true) })
	require.Equal(t, ack, gotAck)
	requireExplained(t, w.Labels, 1+14+1+8+16)

	header := notifyHeader{8, 16383, 1, sequenceHistory{1, 2, 3, 4, 5, 6, 7, 8}, true, 999, frameTime{true, 33}}
	got, w := roundTrip(t, header, func(ar *core.FArchive, h *notifyHeader) { h.serialize(ar, true) })
	require.Equal(t, header, got)
	require.Equal(t, UE50.MaxPacketHeaderBits(), w.GetNumBits())

	_, w = roundTrip(t, header, func(ar *core.FArchive, h *notifyHeader) { h.serialize(ar, false) })
	require.Equal(t, 300, w.GetNumBits(), "a client's flag is a request, with no byte")
}

func TestEveryControlMessage(t *testing.T) {
	for id, messageType := range messageTypes {
		if messageType == nil {
			r := core.NewBitReader([]byte{byte(id)}, 8)
			m, err := ReadControlMessage(&r.FArchive)
			require.Nil(t, m)
			require.ErrorContains(t, err, "unknown control message")
			continue
		}
		value := reflect.New(messageType)
		for field, v := range value.Elem().Fields() {
			sample := map[reflect.Kind]any{
				reflect.String: field.Name + "é", reflect.Uint8: uint8(7), reflect.Uint32: uint32(1 << 31),
				reflect.Int32: int32(-9),
				reflect.Array: [16]byte{15: 1}, reflect.Struct: FUniqueNetIdRepl{31, "Arcade", "c0ffee"},
			}
			v.Set(reflect.ValueOf(sample[v.Kind()]))
		}
		m := value.Interface().(ControlMessage)
		got, w := roundTrip(t, m, SerializeControlMessage)
		require.Equal(t, m, got)
		require.Equal(t, byte(id), w.GetData()[0])
		requireExplained(t, w.Labels, w.GetNumBits())
	}
}

func TestNetIds(t *testing.T) {
	for want, id := range map[string]FUniqueNetIdRepl{
		"03": {}, "0902c0de": {Subsystem: 1, Id: "c0de"}, "0803000000414200": {Subsystem: 1, Id: "AB"},
	} {
		got, w := roundTrip(t, id, func(ar *core.FArchive, id *FUniqueNetIdRepl) { id.NetSerialize(ar) })
		require.Equal(t, id, got)
		require.Equal(t, want, hex.EncodeToString(w.GetData()))
	}
	long := FUniqueNetIdRepl{Id: strings.Repeat("ab", 256)}
	got, _ := roundTrip(t, long, func(ar *core.FArchive, id *FUniqueNetIdRepl) { id.NetSerialize(ar) })
	require.Equal(t, long, got)
}

func TestHandshakeSizes(t *testing.T) {
	for _, c := range []struct {
		p    Profile
		h    Handshake
		bits int
	}{
		{UE421, Handshake{SecretId: 1, Timestamp: 2.5, Cookie: Cookie{19: 9}}, 194},
		{UE50, Handshake{Timestamp: 0.1, Cookie: Cookie{1}}, 227},
		{UE50, Handshake{BRestartHandshake: true, HasOrigCookie: true, OrigCookie: Cookie{2}}, 387},
		{UE50, Handshake{BRestartHandshake: true, IsRestartRequest: true}, 2},
	} {
		w := labelledWriter()
		c.h.Serialize(&w.FArchive, c.p)
		require.Equal(t, c.bits-1, w.GetNumBits())
		requireExplained(t, w.Labels, w.GetNumBits())
		for n := range w.GetNumBits() + 1 {
			r := core.NewBitReader(w.GetData(), n)
			got, err := ReadHandshake(&r, c.p)
			if n == w.GetNumBits() {
				require.NoError(t, err)
				require.Equal(t, c.h, got)
			} else if !c.h.HasOrigCookie || n != 1 && n != 226 { // those two are other layouts
				require.Error(t, err, "cut to %d bits", n)
			}
		}
	}
}

func TestStopBits(t *testing.T) {
	for _, datagram := range [][]byte{nil, {0}, {1, 0}} {
		_, err := Unterminate(datagram)
		require.ErrorIs(t, err, ErrNoStopBit)
	}
	for datagram, want := range map[byte]error{0b1: ErrNoStopBit, 0b101: ErrNoStopBit, 0b110: nil} {
		r, err := Unterminate([]byte{datagram})
		require.NoError(t, err)
		require.Equal(t, want, StripStopBit(&r))
	}
}

var sampleDatagrams = []string{
	"030000fe5c72988ca9ebb8c789df14e1c02b1591449c370f04",
	"50c6971c80981c000440ca4101041027000008009583001206",
	"32b92723802823009300980806bcc195b9b5c8985904c04440e00daeccad650606060990891a40551d",
	"4ec6971c000400cac10b050200000030000d0000003f4e616d653d476f70686572" +
		"000809000000676f706865722d3100050000004e554c4c0003",
	"8000b57801000000fe6f02e0e2ff0250002060a60f931100000060",
	"07",
}

func FuzzDissect(f *testing.F) {
	for _, sample := range sampleDatagrams {
		datagram, _ := hex.DecodeString(sample)
		for n := range len(datagram) + 1 {
			f.Add(datagram[:n], true)
		}
	}
	f.Fuzz(func(t *testing.T, datagram []byte, fromServer bool) {
		for _, p := range profiles {
			labels, _ := Dissect(datagram, p, fromServer)
			requireExplained(t, labels, 8*len(datagram))
			end := 0
			for _, label := range labels.List {
				if !label.Group {
					require.Equal(t, end, label.Offset, "fields neither overlap nor leave gaps")
					end += label.Width
				}
			}
		}
	})
}

func FuzzControlMessage(f *testing.F) {
	f.Add([]byte("\x05\x02\x00\x00\x000\x00\x00\x00\x00\x00\x09\x01\xab\x00\x00\x00\x00"))
	f.Add([]byte("\x12\x03\x02\xfe\xff\xff\xff\xe9\x00\x00\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		r := core.NewBitReader(data, 8*len(data))
		m, err := ReadControlMessage(&r.FArchive)
		require.Equal(t, err != nil, m == nil)
		if err == nil {
			var w core.FBitWriter
			WriteControlMessage(&w.FArchive, m)
			r = w.Reader()
			again, err := ReadControlMessage(&r.FArchive)
			require.NoError(t, err)
			require.Equal(t, m, again)
		}
	})
}

func BenchmarkBunchHeader(b *testing.B) {
	for _, p := range profiles {
		for name, h := range map[string]BunchHeader{
			"unreliable": {ChIndex: 300, NumBits: 90},
			"reliable":   {ChIndex: 300, NumBits: 90, BReliable: true, ChSequence: 5000, ChType: CHTYPE_Actor},
		} {
			var w core.FBitWriter
			b.Run(p.String()+"/"+name+"/write", func(b *testing.B) {
				for b.Loop() {
					w.Reset()
					h.Serialize(&w.FArchive, p)
				}
			})
			b.Run(p.String()+"/"+name+"/read", func(b *testing.B) {
				for b.Loop() {
					r := w.Reader()
					h.Serialize(&r.FArchive, p)
				}
			})
		}
	}
}
