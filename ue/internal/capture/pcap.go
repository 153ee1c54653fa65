package capture

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"net/netip"
	"slices"
	"strings"
	"time"
)

// These few headers are written here, and checked against gopacket in the tests, because that library would add
// megabytes to the engine that a browser downloads.

type fileHeader struct {
	Magic                uint32
	Major, Minor         uint16
	_                    [2]uint32
	SnapLength, LinkType uint32
}

type frameHeader struct{ Seconds, Microseconds, Kept, Length uint32 }

const (
	linkTypeRaw     = 101
	protocolUDP     = 17
	hopLimit        = 64
	ipv4HeaderBytes = 20
	udpHeaderBytes  = 8
	maxPayloadBytes = 0xffff - ipv4HeaderBytes - udpHeaderBytes
)

// Write writes the datagrams as raw IP packets. A simulated address is given a made-up real one:
// "server" is 10.0.0.1:7777, and other machines count up from 10.0.0.2 as they appear.
func Write(w io.Writer, datagrams []Datagram) error {
	header := fileHeader{Magic: 0xa1b2c3d4, Major: 2, Minor: 4, SnapLength: 1 << 16, LinkType: linkTypeRaw}
	file, _ := binary.Append(nil, binary.LittleEndian, header) // a struct of fixed size cannot fail
	book := addressBook{hosts: map[string]netip.Addr{"server": serverAddress.Addr()}, last: serverAddress.Addr(),
		known: map[string]netip.AddrPort{"server": serverAddress}}
	for _, d := range datagrams {
		if len(d.Data) > maxPayloadBytes {
			return fmt.Errorf("a datagram from %s to %s has %d bytes, too many for UDP", d.From, d.To, len(d.Data))
		}
		packet := ipPacket(book.lookUp(d.From), book.lookUp(d.To), d.Data)
		file, _ = binary.Append(file, binary.LittleEndian, frameHeader{
			Seconds: uint32(d.Time / time.Second), Microseconds: uint32(d.Time % time.Second / time.Microsecond),
			Kept: uint32(len(packet)), Length: uint32(len(packet)),
		})
		file = append(file, packet...)
	}
	_, err := w.Write(file)
	return err
}

var serverAddress = netip.MustParseAddrPort("10.0.0.1:7777")

// firstClientPort starts the range that belongs to no service, so Wireshark guesses no protocol.
const firstClientPort = 50000

type addressBook struct {
	known map[string]netip.AddrPort
	hosts map[string]netip.Addr
	last  netip.Addr
}

// lookUp gives "c1" and "c1:beacon" the same host, and different ports.
func (b *addressBook) lookUp(address string) netip.AddrPort {
	if real, err := netip.ParseAddrPort(address); err == nil {
		return real
	}
	if _, ok := b.known[address]; !ok {
		host, _, _ := strings.Cut(address, ":")
		if _, ok := b.hosts[host]; !ok {
			b.last = b.last.Next()
			b.hosts[host] = b.last
		}
		b.known[address] = netip.AddrPortFrom(b.hosts[host], uint16(firstClientPort+len(b.known)%10000))
	}
	return b.known[address]
}

func ipPacket(from, to netip.AddrPort, data []byte) []byte {
	if src, dst := from.Addr().Unmap(), to.Addr().Unmap(); src.Is4() && dst.Is4() {
		hosts := slices.Concat(src.AsSlice(), dst.AsSlice())
		udp := udpDatagram(hosts, from.Port(), to.Port(), data)
		length := uint16(ipv4HeaderBytes + len(udp))
		header := append(words(0x4500, length, 0, 0, hopLimit<<8|protocolUDP, 0), hosts...)
		binary.BigEndian.PutUint16(header[10:], checksum(header))
		return append(header, udp...)
	}
	src, dst := from.Addr().As16(), to.Addr().As16()
	hosts := slices.Concat(src[:], dst[:])
	udp := udpDatagram(hosts, from.Port(), to.Port(), data)
	return slices.Concat(words(0x6000, 0, uint16(len(udp)), protocolUDP<<8|hopLimit), hosts, udp)
}

// udpDatagram needs the two hosts' addresses, since its checksum covers them.
func udpDatagram(hosts []byte, fromPort, toPort uint16, data []byte) []byte {
	length := uint16(udpHeaderBytes + len(data))
	udp := append(words(fromPort, toPort, length, 0), data...)
	sum := checksum(slices.Concat(hosts, words(protocolUDP, length), udp))
	binary.BigEndian.PutUint16(udp[6:], cmp.Or(sum, 0xffff)) // zero would mean that there is none
	return udp
}

func words(values ...uint16) (data []byte) {
	for _, v := range values {
		data = binary.BigEndian.AppendUint16(data, v)
	}
	return data
}

// checksum is the Internet's: the complement of the ones' complement sum of 16-bit words.
func checksum(data []byte) uint16 {
	var sum uint32
	for i, b := range data {
		sum += uint32(b) << (8 * (1 - i%2))
		sum = sum&0xffff + sum>>16
	}
	return ^uint16(sum)
}
