//go:build unix

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue/socket"
)

const bellGame = `
class Ringer : PlayerController {
    func ServerRing(n int) Server Reliable { if n == bell.Rings + 1 { bell.Rings = n } }
}
class Bell : Actor bReplicates bAlwaysRelevant { var Rings int Replicated }
place Bell bell
new controller=Ringer `

// startServer serves a game on a free port of the loopback interface.
func startServer(t *testing.T, game string) (server *user, dir, address string) {
	dir = t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "game.repl"), []byte(game), 0o666))
	server = launch(t, command(t, dir, "serve", "-load", "game.repl", "127.0.0.1:0"))
	server.await("server> ")
	return server, dir, regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(server.screen)
}

func TestTheGameCarriesOnWhenAClientIsKilled(t *testing.T) {
	t.Parallel()
	for _, engine := range []string{"4.21", "5.0"} {
		t.Run(engine, func(t *testing.T) {
			t.Parallel()
			server, dir, address := startServer(t, bellGame+"engine="+engine)
			join := func(name string) *user {
				u := launch(t, command(t, dir, "connect", address, "-load", "game.repl", "-name", name))
				u.await("client> ")
				return u
			}
			ada, bob := join("Ada"), join("Bob")
			server.press("net PktLoss=25; print(ps1.PlayerName + ps2.PlayerName)\r")
			server.await("AdaBob")

			bob.press("for i := 1; i <= 10; i++ { pc2.ServerRing(i); }\r")
			ada.await("→ 10")
			require.NoError(t, bob.cmd.Process.Kill())
			require.Error(t, bob.cmd.Wait())

			ada.press("for i := 11; i <= 20; i++ { pc1.ServerRing(i) }\r")
			ada.await("→ 20")
			server.press("net off; spawn Weapon gun Ammo=7\r")
			ada.await("Weapon_1.Ammo 30 → 7")
			ada.press("back\r")
			ada.await("`back` needs the simulator")
			ada.await("client> ")

			ada.press(ctrlC)
			server.await("connection to c1 closed: the other end closed it")
			assert.NoError(t, ada.cmd.Wait())
			server.leave()
		})
	}
}

func TestAServerSaysGoodbye(t *testing.T) {
	t.Parallel()
	server, dir, address := startServer(t, "")
	const script = "expect pawn1.Role == ROLE_AutonomousProxy\n\nexpect !connected(server)\n"
	output, exitCode := replrepl(t, dir, script, "connect", address)
	assert.Equal(t, 1, exitCode, output)
	assert.Contains(t, output, "stdin:3: ")
	server.await("connection to c1 closed")

	client := launch(t, command(t, dir, "connect", address))
	client.await("client> ")
	server.press(ctrlC)
	client.await("connection to server closed: the other end closed it")
	assert.NoError(t, server.cmd.Wait())
	client.leave()
}

func TestATerminatedServerDoesNotWaitForAKey(t *testing.T) {
	t.Parallel()
	server, _, _ := startServer(t, "")
	require.NoError(t, server.cmd.Process.Signal(syscall.SIGTERM))
	assert.NoError(t, server.cmd.Wait())
}

func TestQuitEndsAServer(t *testing.T) {
	t.Parallel()
	output, exitCode := replrepl(t, t.TempDir(), "quit\nspwan\n", "serve", "127.0.0.1:0")
	assert.Zero(t, exitCode, output)
}

func TestWhatGoesWrongOnARealNetworkIsNamed(t *testing.T) {
	t.Parallel()
	_, dir, address := startServer(t, bellGame)
	silent, err := socket.ListenUDP("127.0.0.1:0", 0)
	require.NoError(t, err)
	defer silent.Close()
	for args, message := range map[string]string{
		"serve " + address:            "is already in use",
		"connect " + address:          "their classes or builds differ. Load the same declarations",
		"connect " + silent.Address(): "did not answer in 5 s. Is it running",
		"connect":                     "name one server",
		"serve game.repl":             "a script goes after -load",
		"serve 0 -load absent.repl":   "absent.repl",
	} {
		output, exitCode := replrepl(t, dir, "", strings.Fields(args)...)
		assert.Equal(t, 2, exitCode, args)
		assert.Contains(t, output, message)
	}
}

func TestFullAddress(t *testing.T) {
	for short, want := range map[string]string{
		"9000": "127.0.0.1:9000", "localhost": "localhost:7777",
		"::1": "[::1]:7777", "[::1]": "[::1]:7777", ":9000": ":9000",
	} {
		got, err := fullAddress(short)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}
