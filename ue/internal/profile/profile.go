// Package profile is the one table of what differs between the versions of Unreal that the engine can follow.
// The engine reads its rules from here, and so does the page that lists them.
package profile

import "fmt"

// Names are the versions, oldest first. A wire.Profile is an index into it, and into each row.
var Names = [...]string{"4.21", "5.0", "5.5"}

// A Row is one difference, with its value under each profile.
type Row[T bool | int] = [len(Names)]T

// The rules, which no setting changes.
var (
	PacketNotify = row(Row[bool]{false, true, true},
		"Acks are a history in every packet's header; channels have names and close reasons",
		"Confirmed (bytes)")
	HandshakeRestart = row(Row[bool]{false, true, true},
		"A connection follows its client to a new address",
		"Confirmed (others)")
	VersionCountsEngine = row(Row[bool]{false, false, true},
		"The network version counts the profile, so a login from another with the same packets is refused",
		"**Simplified**: Unreal's always counts the engine's version")
	MulticastNeedsRelevancy = row(Row[bool]{false, true, true},
		"A reliable multicast goes only where its actor is relevant",
		"Confirmed (Epic). Which release brought it is *unconfirmed*")
	ReliableBuffer = row(Row[int]{256, 256, 512},
		"`RELIABLE_BUFFER`: a channel that reaches this many unacked reliable bunches closes its connection",
		"Confirmed (others). That it grew in about 5.4 is *unconfirmed*")
	RemoteRPCs = row(Row[bool]{false, false, true},
		"A `Remote` RPC runs at the other end, whichever end calls. Where Unreal has none, ours runs with a warning",
		"Confirmed (Epic)")
	ArrayLimit = row(Row[int]{2048, 0, 0},
		"The most elements that Unreal lets an array have, or 0 for no such setting. We send more, and say so",
		"Confirmed (Epic) that 4.26 retired the limit. The number is *unconfirmed*")
	LogoutAndRestart = row(Row[bool]{false, false, true},
		"Under any `GameModeBase`, a leaver's pawn is gone before `Logout`, and `RestartPlayer` spawns no second pawn",
		"*Unconfirmed*. We believe it of every version, so the others are **simplified**, and warn when it matters")
)

// The defaults, which a setting overrides.
var (
	PushModel = row(Row[bool]{true, true, false},
		"`net.IsPushModelEnabled` starts as 1",
		"Confirmed (others) for 5.5. **Simplified** for the rest, as 4.21 has no push model")
	PartialBunchReliableThreshold = row(Row[int]{0, 0, 8},
		"`net.PartialBunchReliableThreshold`: an update in more pieces than this goes reliably, unless it is 0",
		"*Unconfirmed*, as is the release in which it changed")
)

// A Difference is a row as a reader sees it. Status is in the fidelity page's terms, and the texts are Markdown.
type Difference struct {
	What   string
	Values [len(Names)]string
	Status string
}

// Table has every row, in the order of this file.
var Table []Difference

func row[T bool | int](values Row[T], what, status string) Row[T] {
	difference := Difference{What: what, Status: status}
	for i, value := range values {
		switch text := fmt.Sprint(value); text {
		case "true":
			difference.Values[i] = "yes"
		case "false":
			difference.Values[i] = "no"
		default:
			difference.Values[i] = text
		}
	}
	Table = append(Table, difference)
	return values
}
