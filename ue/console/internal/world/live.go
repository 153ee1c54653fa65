package world

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/trace"
)

// Live puts a world's one machine on a real network.
type Live struct {
	sim.Outside
	Wait func() // returns when the next frame is due

	players map[trace.Conn]string // on a server, those that are in the game: c1, c2
	played  bool
}

// IsLive reports whether the world is on a real network.
func (w *World) IsLive() bool { return w.Setup.Live != nil }

func (w *World) isLiveClient() bool { return w.IsLive() && w.Setup.Live.Server != "" }

// Step runs a frame. On a real network it first waits for the frame's time.
func (w *World) Step() {
	if w.IsLive() && w.Setup.Live.Wait != nil {
		w.Setup.Live.Wait()
	}
	w.StepNow()
}

// StepNow is Step without the wait.
func (w *World) StepNow() {
	w.Sim.Step()
	if w.isLiveClient() {
		w.labelPlayers()
		w.notePlay()
	}
}

// peerName names the far end of a connection. An address is all that a server knows of a stranger.
func (l *Live) peerName(c trace.Conn) string {
	if string(c) == l.Server {
		return "server"
	} else if name := l.players[c]; name != "" {
		return name
	}
	return string(c)
}

// admit names a client after its PlayerId, the one number that both ends know.
func (w *World) admit(c trace.Conn, id int) {
	live, open := w.Setup.Live, w.Sim.Server.World.GetNetDriver()
	players := map[trace.Conn]string{c: fmt.Sprint("c", id)}
	for other, name := range live.players {
		if other != c && open.FindConnection(string(other)) != nil {
			players[other] = name
		}
	}
	live.players = players
	for _, peer := range w.Journal.Peers(w.Sim.Server.Name) {
		if peer.Conn == c {
			peer.Name = players[c]
		}
	}
}

// labelPlayers gives a live client the server's labels for the framework's actors. Labels do not travel,
// so any other actor is named after its class.
func (w *World) labelPlayers() {
	for _, actor := range w.Sim.Server.World.Actors() {
		if actor.HasAuthority() && w.Sim.Server.World.GetNetMode() != ue.NM_Client {
			continue // it has left, for a game of its own
		}
		prefix, player := "ps", ue.Cast[ue.APlayerState](actor)
		if pawn := ue.Cast[ue.APawn](actor); pawn != nil {
			prefix, player = "pawn", pawn.PlayerState
		} else if controller := ue.Cast[ue.APlayerController](actor); controller != nil {
			prefix, player = "pc", controller.PlayerState
		}
		if player != nil {
			w.labels.rename(&actor.UObject, fmt.Sprint(prefix, player.PlayerId), false)
		} else if ue.Cast[ue.AGameStateBase](actor) != nil {
			w.labels.rename(&actor.UObject, "gamestate", false)
		}
	}
}

// Joined reports whether a live machine is in the game, or why it never will be.
func (w *World) Joined() (bool, error) {
	if !w.isLiveClient() {
		return true, nil
	}
	switch c := w.Sim.Server.ServerConnection(); {
	case c == nil:
		return false, errors.New("it has left the server")
	case c.State != ue.USOCK_Closed:
		return c.PlayerController != nil && c.PlayerController.PlayerState != nil &&
			c.PlayerController.HasActorBegunPlay(), nil
	case c.CloseCause == trace.VersionMismatch:
		return false, fmt.Errorf("%s. Load the same declarations at both ends, and use the same -engine and -iris",
			c.CloseReason)
	case c.CloseCause == trace.TimedOut:
		return false, fmt.Errorf("%s. Is it running, with room for a player, and on engine %s?",
			c.CloseReason, w.Setup.Settings.Profile)
	default:
		return false, errors.New(c.CloseReason)
	}
}

// isLiveConnected reports whether this machine has an open connection to the one named.
func (w *World) isLiveConnected(machine string) bool {
	return slices.ContainsFunc(w.liveConnections(), func(c *ue.UNetConnection) bool {
		return c.State == ue.USOCK_Open && strings.EqualFold(w.Peer(c), machine)
	})
}

// liveConnections returns this machine's connections. Between two maps it has none.
func (w *World) liveConnections() []*ue.UNetConnection {
	if driver := w.Sim.Server.World.GetNetDriver(); driver != nil {
		return driver.Connections()
	}
	return nil
}

// HasPlayed reports whether a live machine has ever been in the game.
func (w *World) HasPlayed() bool { return !w.isLiveClient() || w.Setup.Live.played }

// notePlay lengthens a live client's patience once it is in: a server may take long to travel.
func (w *World) notePlay() {
	if joined, _ := w.Joined(); joined && !w.Setup.Live.played {
		w.Setup.Live.played = true
		w.Sim.Server.World.Settings.InitialConnectTimeout = ue.DefaultNetSettings().InitialConnectTimeout
	}
}
