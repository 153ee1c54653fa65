package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net"
	"strconv"
	"strings"

	"github.com/replbook/replbook/internal/prompt"
	"github.com/replbook/replbook/ue/console"
	"github.com/replbook/replbook/ue/socket"
	"github.com/replbook/replbook/ue/wire"
)

const (
	defaultHost = "127.0.0.1"
	defaultPort = "7777"

	liveDetails = `
The prompt is the usual one, but time runs by itself, and only this machine can be seen. Commands
that need the simulator say so. The other machines must load the same declarations.
Lines on standard input run as they come, and the first that fails ends the program.
Ctrl-C or ` + "`quit`" + ` closes the connection properly.`
	loadUsage = "first take the declarations, the map and the settings of \"new\" from this `script`"
)

var serveCommand = subcommand{
	name:    "serve",
	args:    "[-load FILE] [-engine 5.5] [-iris] [ADDR]",
	summary: "runs a server on a real UDP port, with a prompt",
	details: `
ADDR is 127.0.0.1:7777, which only this computer can reach. Give a port, host:port, [::1]:7777, or
:7777 for every interface. Nothing is encrypted, and whoever can reach the port can join.` + liveDetails,
	run: serve,
}

var connectCommand = subcommand{
	name:    "connect",
	args:    "[-load FILE] [-engine 5.5] [-iris] [-name NAME] ADDR",
	summary: "joins a `replrepl serve` as a client, with a prompt",
	details: `
ADDR is host:port. A host alone means port 7777, and a port alone this computer.
Labels do not travel: the server's gun is called Weapon_1 here.` + liveDetails,
	run: connect,
}

// startFlags declares the flags on which a server and its clients must agree.
func startFlags(flags *flag.FlagSet) *prompt.Start {
	start := new(prompt.Start)
	flags.StringVar(&start.Load, "load", "", loadUsage)
	flags.Func("engine", "the `version` to follow: 4.21, 5.0 or 5.5; it wins over the script's", func(s string) error {
		start.Engine = s
		_, err := wire.ParseProfile(s)
		return err
	})
	flags.BoolVar(&start.Iris, "iris", false, "replicate with Iris, which needs engine 5.5")
	return start
}

func serve(ctx context.Context, flags *flag.FlagSet, args []string) error {
	start := startFlags(flags)
	rest, err := parseFlags(flags, args)
	if err != nil {
		return err
	} else if len(rest) > 1 {
		return usageError(flags,
			fmt.Errorf("serve takes one address, and %q is a second; a script goes after -load", rest[1]))
	}
	address, err := fullAddress(append(rest, defaultHost)[0])
	if err != nil {
		return usageError(flags, err)
	}
	s, err := socket.ListenUDP(address, 0)
	if err != nil {
		return fmt.Errorf("cannot serve on %s: %w", address, err)
	}
	defer s.Close()
	greeting := fmt.Sprintf("Serving on %s. In another terminal: replrepl connect %[1]s", s.Address())
	if start.Load != "" {
		greeting += " -load " + start.Load
	}
	if start.Engine != "" {
		greeting += " -engine " + start.Engine
	}
	if start.Iris {
		greeting += " -iris"
	}
	return prompt.Play(ctx, *start, greeting, console.Live{Socket: s})
}

func connect(ctx context.Context, flags *flag.FlagSet, args []string) error {
	start, name := startFlags(flags), flags.String("name", "", "the player's `name`")
	rest, err := parseFlags(flags, args)
	if err != nil {
		return err
	} else if len(rest) != 1 {
		return usageError(flags, errors.New("name one server, such as 127.0.0.1:7777"))
	}
	address, err := fullAddress(rest[0])
	if err != nil {
		return usageError(flags, err)
	}
	s, server, err := socket.DialUDP(address, 0)
	if err != nil {
		return fmt.Errorf("cannot connect to %s: %w", address, err)
	}
	defer s.Close()
	greeting := "Joined " + server + ". `actors` lists what has arrived."
	return prompt.Play(ctx, *start, greeting, console.Live{Socket: s, Server: server, Name: *name})
}

// fullAddress supplies the host or the port that was left out.
func fullAddress(address string) (string, error) {
	if _, _, err := net.SplitHostPort(address); err == nil {
		return address, nil
	}
	if _, err := strconv.Atoi(address); err == nil {
		return net.JoinHostPort(defaultHost, address), nil
	}
	if address == "" || strings.HasSuffix(address, ".repl") {
		return "", fmt.Errorf("%q is not an address; a script goes after -load", address)
	}
	return net.JoinHostPort(strings.Trim(address, "[]"), defaultPort), nil
}
