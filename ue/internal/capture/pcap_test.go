package capture

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"testing"
	"time"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
	"github.com/gopacket/gopacket/pcapgo"
	"github.com/stretchr/testify/require"
)

func TestMachinesGetAddresses(t *testing.T) {
	var file bytes.Buffer
	require.NoError(t, Write(&file, []Datagram{
		{0, "c1", "server", []byte("a")},
		{1500 * time.Millisecond, "server", "c2", []byte("bc")},
		{2 * time.Second, "c1:beacon", "server:beacon", []byte("d")},
		{3 * time.Second, "[::1]:4000", "[::1]:7777", []byte("e")},
	}))
	r, err := pcapgo.NewReader(&file)
	require.NoError(t, err)
	var got []string
	for packet := range gopacket.NewPacketSource(r, r.LinkType()).Packets() {
		udp := packet.TransportLayer().(*layers.UDP)
		got = append(got, fmt.Sprintf("%d %v %v %s", packet.Metadata().Timestamp.UnixMilli(),
			packet.NetworkLayer().NetworkFlow(), udp.TransportFlow(), udp.Payload))
	}
	require.Equal(t, []string{
		"0 10.0.0.2->10.0.0.1 50001->7777 a",
		"1500 10.0.0.1->10.0.0.3 7777->50002 bc",
		"2000 10.0.0.2->10.0.0.1 50003->50004 d",
		"3000 ::1->::1 4000->7777 e",
	}, got)
}

func TestLengthsAndChecksumsAreGopackets(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	for _, host := range []string{"192.168.255.254:65535", "[fe80::ffff:1]:7777"} {
		for size := range 300 {
			data := make([]byte, size)
			_, _ = random.Read(data)
			ours := ipPacket(netip.MustParseAddrPort(host), serverAddress, data)
			packet := gopacket.NewPacket(ours, layers.LinkTypeRaw, gopacket.Default)
			require.NoError(t, packet.TransportLayer().(*layers.UDP).SetNetworkLayerForChecksum(packet.NetworkLayer()))
			theirs := gopacket.NewSerializeBuffer()
			options := gopacket.SerializeOptions{FixLengths: true, ComputeChecksums: true}
			require.NoError(t, gopacket.SerializePacket(theirs, options, packet))
			require.Equal(t, theirs.Bytes(), ours)
		}
	}
}
