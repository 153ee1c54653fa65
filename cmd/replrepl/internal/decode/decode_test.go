package decode

import (
	"bytes"
	"encoding/hex"
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
	"github.com/gopacket/gopacket/pcapgo"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue/wire"
)

const (
	hello421 = "4c46130027070a0004e059d148000000000c"
	hello50  = "c0923319010000004c009cfc5f000a0004e059d148000000000c"
)

func TestHexAsPeoplePasteIt(t *testing.T) {
	for _, text := range []string{
		hello421,
		"0x" + strings.ToUpper(hello421) + "\r\n",
		"4c 46 13 00 27 07 0a 00  04 e0 59 d1 48 00 00 00\n00 0c",
		"4C:46:13:00:27:07:0A:00:04:E0:59:D1:48:00:00:00:00:0C",
		"{0x4c, 0x46, 0x13, 0x0, 0x27, 0x7, 0xa, 0x0, 0x4, 0xe0, 0x59, 0xd1, 0x48, 0x0, 0x0, 0x0, 0x0, 0XC}",
		`"\x4c\x46\x13\x00\x27\x07\x0a\x00\x04\xe0\x59\xd1\x48\x00\x00\x00\x00\x0c"`,
		"0000   4c 46 13 00 27 07 0a 00 04 e0 59 d1 48 00 00 00   LF..'.....Y.H...\r\n" +
			"0010   00 0c                                             ab\r\n",
		"00000000: 4c46 1300 2707 0a00 04e0 59d1 4800 0000  LF..'.....Y.H...\n" +
			"00000010: 000c                                     ..\n",
		"00000000  4c 46 13 00 27 07 0a 00  04 e0 59 d1 48 00 00 00  |LF..'.....Y.H...|\n" +
			"00000010  00 0c                                             |..|\n00000012\n",
		"0000   4c 46 13 00 27 07 0a 00  04 e0 59 d1 48 00 00 00\n0010   00 0c\n",
		"00000000: 4c46 1300 2707 0a00 04e0 59d1 4800 0000  ab c............\n00000010: 000c\n",
	} {
		runs, err := parseHex(text)
		require.NoError(t, err, text)
		require.Len(t, runs, 1, text)
		require.Equal(t, hello421, hex.EncodeToString(runs[0].data), text)
	}
}

func TestBadInputIsNamed(t *testing.T) {
	for input, want := range map[string]string{
		" \n":                "there are no bytes to decode",
		"4c 4":               `"4" has an odd number of hex digits, and a byte takes two`,
		"0000  4c\n0010  46": "should start with the offset 0001",
		"4c zz":              `"zz" is not hex`,
		"\x7fELF\x00":        "the input is not a pcap, a pcapng or text",
		pcapngMagic:          "the capture's header is damaged",
		"PK\x03\x04":         "compressed, and not with gzip",
		gzipMagic:            "the gzip file is damaged",
		"4c\n4c zz":          `line 2: "zz" is not hex`,
		hello50:              "(it does decode with -engine 5.0)",
		hello421 + "00":      "the datagram could not be decoded: no stop bit at the end",
	} {
		require.ErrorContains(t, Print(io.Discard, []byte(input), wire.UE421, 7777), want)
	}
}

func TestHexIsLabelled(t *testing.T) {
	utf16 := "\xff\xfe" + strings.Join(strings.Split(hello50, ""), "\x00") + "\x00"
	bigEndian := "\xfe\xff\x00" + strings.Join(strings.Split(hello50, ""), "\x00")
	for _, input := range []string{hello50, "\uFEFF" + hello50, utf16, bigEndian} {
		var out strings.Builder
		require.NoError(t, Print(&out, []byte(input), wire.UE50, 7777))
		require.Regexp(t, `(?s)Seq +8998\n.*ChName +Control\n.*NMT_Hello\n.*NetworkVersion +305419896\n`, out.String())
	}
}

// captures returns a pcap and a pcapng of the same Ethernet frames, then both gzipped: a lookup on port 53, and then
// each payload on its way to port 7777.
func captures(t testing.TB, payloads ...string) [][]byte {
	var pcap, pcapng bytes.Buffer
	old := pcapgo.NewWriter(&pcap)
	require.NoError(t, old.WriteFileHeader(65535, layers.LinkTypeEthernet))
	ng, err := pcapgo.NewNgWriter(&pcapng, layers.LinkTypeEthernet)
	require.NoError(t, err)
	for i, payload := range append([]string{"00"}, payloads...) {
		data, _ := hex.DecodeString(payload)
		udp := &layers.UDP{SrcPort: 50000 + layers.UDPPort(min(i, 1)), DstPort: []layers.UDPPort{53, 7777}[min(i, 1)]}
		buffer := gopacket.NewSerializeBuffer()
		require.NoError(t, gopacket.SerializeLayers(buffer, gopacket.SerializeOptions{FixLengths: true},
			&layers.Ethernet{SrcMAC: make([]byte, 6), DstMAC: make([]byte, 6), EthernetType: layers.EthernetTypeIPv6},
			&layers.IPv6{Version: 6, NextHeader: layers.IPProtocolUDP,
				SrcIP: net.IPv6loopback, DstIP: net.IPv6loopback},
			udp, gopacket.Payload(data)))
		frame := buffer.Bytes()
		info := gopacket.CaptureInfo{Timestamp: time.UnixMilli(int64(5000 + 250*i)),
			CaptureLength: len(frame), Length: len(frame)}
		require.NoError(t, old.WritePacket(info, frame))
		require.NoError(t, ng.WritePacket(info, frame))
	}
	require.NoError(t, ng.Flush())
	return [][]byte{pcap.Bytes(), pcapng.Bytes(), zipped(t, pcap.Bytes()), zipped(t, pcapng.Bytes())}
}

func TestCaptures(t *testing.T) {
	for i, file := range captures(t, hello421, "ff", hello421) {
		var out strings.Builder
		err := Print(&out, file, wire.UE421, 7777)
		require.ErrorIs(t, err, ErrUndecodable)
		require.EqualError(t, err, "1 of 3 datagrams could not be decoded")
		const heading = "frame 2, 0.250 s, [::1]:50001 → [::1]:7777, 18 bytes\n"
		require.True(t, strings.HasPrefix(out.String(), heading), out.String())
		require.Equal(t, 2, strings.Count(out.String(), "NMT_Hello"))

		require.ErrorContains(t, Print(io.Discard, file, wire.UE421, 1), "try -port 7777")

		if i >= 2 {
			require.ErrorContains(t, Print(io.Discard, file[:len(file)-30], wire.UE421, 7777), "cut off after frame")
			continue
		}
		out.Reset()
		require.ErrorContains(t, Print(&out, file[:len(file)-10], wire.UE421, 7777), "cut off after frame 3")
		require.Contains(t, out.String(), "NMT_Hello", "what comes before the damage is still shown")
	}
}

func FuzzPrint(f *testing.F) {
	for _, file := range captures(f, hello421, hello50) {
		f.Add(file)
	}
	f.Add([]byte("0000   4c 46  LF\n"))
	f.Fuzz(func(t *testing.T, input []byte) {
		var out strings.Builder
		if err := Print(&out, input, wire.UE421, 7777); err == nil {
			require.Contains(t, out.String(), "handler stop bit")
		}
	})
}
