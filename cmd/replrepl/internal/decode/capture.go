package decode

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
	"github.com/gopacket/gopacket/pcapgo"
)

const (
	gzipMagic   = "\x1f\x8b"
	pcapngMagic = "\x0a\x0d\x0d\x0a"
)

var pcapMagics = []string{"\xd4\xc3\xb2\xa1", "\xa1\xb2\xc3\xd4", "\x4d\x3c\xb2\xa1", "\xa1\xb2\x3c\x4d"}

func startsWith(file []byte, magics ...string) bool {
	return slices.ContainsFunc(magics, func(magic string) bool { return bytes.HasPrefix(file, []byte(magic)) })
}

func isCapture(file []byte) bool {
	return startsWith(file, gzipMagic, pcapngMagic) || startsWith(file, pcapMagics...)
}

// readCapture visits each frame of a pcap or pcapng file, gzipped or not, up to any damage.
func readCapture(file []byte, visit func(frame)) error {
	next, err := openCapture(file)
	if err != nil {
		return err
	}
	var start time.Time
	for number := 1; ; number++ {
		data, info, link, err := next.safely()
		switch {
		case err == io.EOF:
			return nil
		case errors.Is(err, io.ErrUnexpectedEOF):
			return fmt.Errorf("the capture is cut off after frame %d", number-1)
		case err != nil:
			return fmt.Errorf("the capture is damaged after frame %d: %w", number-1, err)
		case number == 1:
			start = info.Timestamp
		}
		f := unwrap(data, link)
		f.number, f.place = number, fmt.Sprintf("frame %d, %.3f s", number, info.Timestamp.Sub(start).Seconds())
		visit(f)
	}
}

type frameReader func() ([]byte, gopacket.CaptureInfo, layers.LinkType, error)

func (next frameReader) safely() (data []byte, info gopacket.CaptureInfo, link layers.LinkType, err error) {
	defer catch(&err)
	return next()
}

// catch is needed because pcapgo trusts some of the lengths in a pcapng.
func catch(err *error) {
	if r := recover(); r != nil {
		*err = fmt.Errorf("%v", r)
	}
}

func openCapture(file []byte) (frameReader, error) {
	in := bufio.NewReader(bytes.NewReader(file))
	if startsWith(file, gzipMagic) {
		unzipped, err := gzip.NewReader(in)
		if err != nil {
			return nil, fmt.Errorf("the gzip file is damaged: %w", err)
		}
		in = bufio.NewReader(unzipped)
	}
	open := openPcap
	switch magic, err := in.Peek(len(pcapngMagic)); {
	case err != nil && err != io.EOF:
		return nil, fmt.Errorf("the gzip file is damaged: %w", err)
	case startsWith(magic, pcapngMagic):
		open = openPcapng
	case !startsWith(magic, pcapMagics...):
		return nil, errors.New("the gzip file holds neither a pcap nor a pcapng; unpack it first")
	}
	next, err := open(in)
	if err != nil {
		return nil, fmt.Errorf("the capture's header is damaged: %w", err)
	}
	return next, nil
}

func openPcapng(in io.Reader) (_ frameReader, err error) {
	defer catch(&err)
	r, err := pcapgo.NewNgReader(in, pcapgo.NgReaderOptions{WantMixedLinkType: true})
	return func() (data []byte, info gopacket.CaptureInfo, link layers.LinkType, err error) {
		data, info, err = r.ReadPacketData()
		if err == nil {
			link, _ = info.AncillaryData[0].(layers.LinkType)
		}
		return data, info, link, err
	}, err
}

func openPcap(in io.Reader) (frameReader, error) {
	r, err := pcapgo.NewReader(in)
	if err != nil {
		return nil, err
	}
	r.SetSnaplen(1 << 18) // the reader allocates by a frame's length, up to this
	return func() ([]byte, gopacket.CaptureInfo, layers.LinkType, error) {
		data, info, err := r.ReadPacketData()
		return data, info, r.LinkType(), err
	}, nil
}
