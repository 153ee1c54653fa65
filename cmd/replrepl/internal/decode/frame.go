package decode

import (
	"fmt"
	"net/netip"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
)

// A frame is one record of a capture, or one run of pasted bytes, with its headers taken off.
type frame struct {
	number   int    // as Wireshark counts
	place    string // where the reader finds it in the input
	from, to netip.AddrPort
	payload  []byte
	cut      bool   // payload is only the start of the datagram
	skip     string // why there is no payload; empty for a UDP datagram
}

const (
	notUDP     = "not UDP"
	fragment   = "fragmented by IP, and decode does not join fragments"
	badHeaders = "cut short or damaged before the UDP payload"
)

// unwrap finds the UDP datagram in a frame.
func unwrap(data []byte, link layers.LinkType) frame {
	switch link {
	case layers.LinkTypeIPv4, layers.LinkTypeIPv6, 12, 14: // the last two are what some systems call raw IP
		link = layers.LinkTypeRaw
	}
	if link >= layers.LinkTypeMax || layers.LinkTypeMetadata[link].DecodeWith == nil {
		return frame{skip: fmt.Sprintf("of link type %d, which decode cannot read", link)}
	}
	packet := gopacket.NewPacket(data, link, gopacket.DecodeOptions{Lazy: true, NoCopy: true})
	udp, isUDP := packet.TransportLayer().(*layers.UDP)
	switch {
	case isUDP && len(udp.Contents) > 0 && packet.NetworkLayer() != nil:
		return udpFrame(packet.NetworkLayer(), udp)
	case packet.Layer(gopacket.LayerTypeFragment) != nil:
		return frame{skip: fragment}
	case isUDP, packet.TransportLayer() == nil && packet.Metadata().Truncated:
		return frame{skip: badHeaders}
	}
	return frame{skip: notUDP}
}

func udpFrame(ip gopacket.NetworkLayer, udp *layers.UDP) frame {
	src, dst := ip.NetworkFlow().Endpoints()
	from, _ := netip.AddrFromSlice(src.Raw())
	to, _ := netip.AddrFromSlice(dst.Raw())
	return frame{
		from:    netip.AddrPortFrom(from, uint16(udp.SrcPort)),
		to:      netip.AddrPortFrom(to, uint16(udp.DstPort)),
		payload: udp.Payload,
		cut:     int(udp.Length) > len(udp.Contents)+len(udp.Payload),
	}
}

// pastedLinks are what a dump of a whole frame may start with. Null is Wireshark's loopback on Windows and macOS.
var pastedLinks = []layers.LinkType{
	layers.LinkTypeEthernet, layers.LinkTypeRaw, layers.LinkTypeNull, layers.LinkTypeLinuxSLL, layers.LinkTypeLinuxSLL2,
}

// recognize takes the headers off pasted bytes, if they have any. A payload can look like the start of an IP
// packet by chance, so only a whole UDP datagram counts for more than bytes that decode as they are.
func recognize(data []byte) frame {
	for _, link := range pastedLinks {
		f := unwrap(data, link)
		whole := f.skip == "" && !f.cut
		if whole || (f.cut || isIP(data, link)) && !decodesAtAll(data) {
			return f
		}
	}
	return frame{payload: data}
}

// isIP reports whether data holds an IP packet that is as long as its header says.
func isIP(data []byte, link layers.LinkType) bool {
	const ipv6HeaderBytes = 40
	packet := gopacket.NewPacket(data, link, gopacket.DecodeOptions{Lazy: true, NoCopy: true})
	switch ip := packet.NetworkLayer().(type) {
	case *layers.IPv4:
		return ip.Version == 4 && int(ip.Length) == len(ip.Contents)+len(ip.Payload)
	case *layers.IPv6:
		return ip.Version == 6 && len(ip.Contents) == ipv6HeaderBytes && int(ip.Length) == len(ip.Payload)
	}
	return false
}
