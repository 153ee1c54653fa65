package decode

import (
	"bytes"
	"compress/gzip"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"net"
	"slices"
	"strings"
	"testing"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
	"github.com/gopacket/gopacket/pcapgo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue/wire"
)

func zipped(t testing.TB, file []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, err := w.Write(file)
	require.NoError(t, err)
	require.NoError(t, w.Close())
	return out.Bytes()
}

// ipv4 wraps a payload on its way to port 7777, after any change to the IP header.
func ipv4(t *testing.T, payload string, changes ...func(*layers.IPv4)) []byte {
	data, err := hex.DecodeString(payload)
	require.NoError(t, err)
	ip := &layers.IPv4{Version: 4, Protocol: layers.IPProtocolUDP,
		SrcIP: net.IP{10, 0, 0, 2}, DstIP: net.IP{10, 0, 0, 1}}
	for _, change := range changes {
		change(ip)
	}
	buffer := gopacket.NewSerializeBuffer()
	require.NoError(t, gopacket.SerializeLayers(buffer, gopacket.SerializeOptions{FixLengths: true},
		ip, &layers.UDP{SrcPort: 50000, DstPort: 7777}, gopacket.Payload(data)))
	return buffer.Bytes()
}

func firstFragment(ip *layers.IPv4) { ip.Flags = layers.IPv4MoreFragments }
func laterFragment(ip *layers.IPv4) { ip.FragOffset = 185 }
func notUDPAtAll(ip *layers.IPv4)   { ip.Protocol = layers.IPProtocolICMPv4 }

func pcap(t *testing.T, link layers.LinkType, frames ...[]byte) string {
	var file strings.Builder
	w := pcapgo.NewWriter(&file)
	require.NoError(t, w.WriteFileHeader(65535, link))
	for _, f := range frames {
		require.NoError(t, w.WritePacket(gopacket.CaptureInfo{CaptureLength: len(f), Length: len(f)}, f))
	}
	return file.String()
}

func decoded(input string) (output string, err error) {
	var out strings.Builder
	err = Print(&out, []byte(input), wire.UE421, 7777)
	return out.String(), err
}

func tcpdump(data []byte) string {
	text := "12:00:01.000000 IP 10.0.0.2.50000 > 10.0.0.1.7777: UDP\n"
	for at := 0; at < len(data); at += 16 {
		text += fmt.Sprintf("\t0x%04x: ", at)
		for pair := range slices.Chunk(data[at:min(at+16, len(data))], 2) {
			text += fmt.Sprintf(" %x", pair)
		}
		text += "  E...\n"
	}
	return text
}

func TestEveryWrappingGivesTheSameDatagrams(t *testing.T) {
	ip := ipv4(t, hello421)
	ethernet := slices.Concat(make([]byte, 12), []byte{8, 0}, ip)
	loopback := slices.Concat([]byte{2, 0, 0, 0}, ip)
	inputs := []string{
		hello421 + "\r\n\r\n" + hello421 + "\r\n",
		hex.Dump(ethernet) + "\n" + hex.Dump(loopback),
		tcpdump(ip) + tcpdump(ip),
		fmt.Sprintf("%x\n%x\n", ethernet, ip),
	}
	for _, link := range []layers.LinkType{layers.LinkTypeRaw, layers.LinkTypeIPv4, 12, 14} {
		inputs = append(inputs, pcap(t, link, ip, ip))
	}
	for _, input := range inputs {
		output, err := decoded(input)
		assert.NoError(t, err, "%q", input)
		assert.Equal(t, 2, strings.Count(output, "NMT_Hello"), "%q", input)
	}
	output, err := decoded(fmt.Sprintf("% x\n% x\n% x", ethernet[:24], ethernet[24:48], ethernet[48:]))
	require.NoError(t, err)
	assert.Contains(t, output, "10.0.0.2:50000 → 10.0.0.1:7777, 18 bytes, engine 4.21\n")
}

func TestFragmentsAreNotPassedOverInSilence(t *testing.T) {
	output, err := decoded(pcap(t, layers.LinkTypeRaw,
		ipv4(t, hello421), ipv4(t, "00", notUDPAtAll), ipv4(t, "00", firstFragment), ipv4(t, "00", laterFragment)))
	require.NoError(t, err)
	assert.Contains(t, output, "2 frames were skipped, from frame 3 on: they are fragmented")
	assert.NotContains(t, output, notUDP)
}

func TestTheTrueCauseIsNamed(t *testing.T) {
	const raw = layers.LinkTypeRaw
	good, newer := ipv4(t, hello421), ipv4(t, hello50)
	random := rand.NewChaCha8([32]byte{})
	var encrypted []string
	for i := range 50 {
		data := make([]byte, 30+i)
		_, _ = random.Read(data)
		encrypted = append(encrypted, hex.EncodeToString(data))
	}
	for _, c := range []struct{ input, want string }{
		{pcap(t, raw), `^there is no UDP datagram to decode$`},
		{pcap(t, 147, good), `Frame 1 was skipped: it is of link type 147`},
		{pcap(t, raw, ipv4(t, "00", firstFragment)), `it is fragmented`},
		{pcap(t, raw, good[:24]), `it is cut short`},
		{pcap(t, raw, good[:12]), `it is cut short`},
		{pcap(t, raw, good[:30], good[:30]), `^2 of 2 .*\nIn 2, the end is missing.*$`},
		{pcap(t, raw, newer, newer), `^2 of 2 .*\nWith -engine 5.0, 2 of the 2 decode.$`},
		{string(zipped(t, []byte(hello421))), `holds neither a pcap nor a pcapng`},
		{hex.Dump(good[:40]), `only the start of this datagram`},
		{hex.Dump(ipv4(t, hello421, laterFragment)), `it is fragmented`},
		{hex.Dump(ipv4(t, hello421, notUDPAtAll)), `it is not UDP`},
		{hello421 + "\nff\n" + hello421, `^1 of 3 datagrams could not be decoded$`},
		{strings.Join(encrypted, "\n"), `(?s)of 50 datagrams.*other -engine.*5\.1 or later.*magic header.*encryption`},
		{"efbeadde" + hello50, `magic header`},
	} {
		_, err := decoded(c.input)
		if assert.Error(t, err, c.want) {
			assert.Regexp(t, c.want, err.Error())
		}
	}
}
