package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"

	"github.com/replbook/replbook/cmd/replrepl/internal/decode"
	"github.com/replbook/replbook/internal/prompt"
	"github.com/replbook/replbook/ue/wire"
)

var decodeCommand = subcommand{
	name: "decode",
	args: "[-engine 5.0] [-port 7777] FILE|HEX\n" +
		"       replrepl decode [-story | -packet N | -checkpoint N] FILE.replay",
	summary: "labels the bits of datagrams, captured or given as hex, and says what a replay holds",
	details: `
FILE is a pcap or pcapng, gzipped or not, or holds hex; - is standard input. Hex is a UDP payload
or a whole frame, with or without spaces, colons and 0x. There may be one to a line, or several
dumps with offsets. Handshakes, packet headers, bunch headers and control messages are labelled.
Actor payloads need their classes, and are shown as hex.
A replay is one of ours, or an uncompressed one from Unreal 4.23. With no flag it is summed up.
The exit code is 0, or 1 if a datagram or part of a replay could not be decoded,
or 2 at any other error.`,
	run: runDecode,
}

func runDecode(ctx context.Context, flags *flag.FlagSet, args []string) error {
	profile, port := wire.UE421, uint16(7777)
	const engineUsage = "the `version` that sent the datagrams: 4.21 (the default), 5.0, or our 5.5"
	flags.Func("engine", engineUsage, func(s string) (err error) {
		profile, err = wire.ParseProfile(s)
		return err
	})
	flags.Func("port", "the server's UDP `port` in a capture (default 7777)", func(s string) error {
		n, err := strconv.ParseUint(s, 10, 16)
		if port = uint16(n); err != nil {
			return errors.New("a port is a number from 0 to 65535")
		}
		return nil
	})
	var replay replayFlags
	replay.declare(flags)
	words, err := parseFlags(flags, args)
	if err != nil {
		return err
	}
	if len(words) == 0 && prompt.IsTerminal(os.Stdin) {
		return usageError(flags, errors.New("name a capture file or a replay, or give a datagram as hex"))
	}
	input, err := readDecodeInput(words)
	if err != nil {
		return err
	}
	if isReplay(strings.Join(words, " "), input) {
		return replay.print(ctx, input)
	} else if replay.given() {
		return usageError(flags, errors.New("those flags are for a replay, and this is not one"))
	}
	return decode.Print(os.Stdout, input, profile, port)
}

// readDecodeInput takes the words as a file's name if there is such a file, and otherwise as hex.
func readDecodeInput(words []string) ([]byte, error) {
	text := strings.Join(words, " ")
	if len(words) == 0 || text == "-" {
		return io.ReadAll(os.Stdin)
	}
	if isFile(text) {
		return os.ReadFile(text)
	}
	err := decode.CheckHex(text)
	switch {
	case err == nil:
		return []byte(text), nil
	case isFile(words[0]):
		return nil, fmt.Errorf("decode takes one file, and %q follows it", words[1])
	}
	return nil, fmt.Errorf("there is no such file, and %w", err)
}

// isFile also holds for a name in a folder that may not be read, so that reading it gives the true cause.
func isFile(name string) bool {
	_, err := os.Stat(name)
	return err == nil || errors.Is(err, fs.ErrPermission)
}
