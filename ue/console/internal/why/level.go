package why

import (
	"strconv"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/trace"
)

const (
	hasLevel    = "UNetConnection.ClientHasInitializedLevelFor"
	streamLevel = "ULevelStreaming.UpdateStreamingState"
)

// These fill their blank with a frame. Their Path is the sublevel's name.
const (
	Streamed  Claim = "streamed"  // it came to its present state on the Machine
	Requested Claim = "requested" // it was last asked for there, or asked to go
)

// The findings about an actor whose sublevel the two machines do not both have, or do not know that they do.
var (
	LevelNeverLoaded = cause(hasLevel, chLevels, "{actor} is in the sublevel {level}, which {client} has not loaded.").
				promising(Never)
	LevelWasUnloaded = cause(hasLevel, chLevels, "{actor} is in the sublevel {level}, which {client} unloaded in "+
		"frame {streamed}{word}.").promising(Never)
	LevelBeforeRelevancy = remark(" The server sends a client nothing of a level until that client reports it as " +
		"visible. That test comes before relevancy, so bAlwaysRelevant makes no difference.")
	HowToLoad = remark(" Call LoadStreamLevel(\"{level}\") on {client}, or on the server for everybody; or place " +
		"{actor} in the persistent level.")
	LevelAskedFor = remark(" It was asked for in frame {requested}, and will begin to load in the next: `step`.")
	LevelOrdered  = remark(" The server told its clients to load it in frame {requested}, and that call, " +
		"ClientUpdateLevelStreamingStatus, has not run on {client} yet.")

	LevelStillLoading = cause(streamLevel, chLevels, "{actor} is in the sublevel {level}, which {client} began to "+
		"load in frame {streamed}. That takes {left} more.")
	LevelAwaitsAck = cause(streamLevel, chLevels, "{actor} is in the sublevel {level}, which {client} has loaded "+
		"again. It will not show it until the server has answered the report of its unloading.")
	LevelUnreported = cause(hasLevel, chLevels, "{actor} is in the sublevel {level}, which {client} has shown since "+
		"frame {streamed}. The server has not had the report of that, ServerUpdateLevelVisibility, and until it does "+
		"it sends nothing of the level: no value, no call, and no news of a death.")
	LevelToBeDropped = cause(hasLevel, chLevels, "{actor} is in the sublevel {level}. The server unloaded that, and "+
		"told {client} to. It sends nothing of the level until {client} has done so, and has loaded it again.")

	ServerUnloadedLevel = cause(streamLevel, chLevels, "{name} left the server's world in frame {destroyed}, when the "+
		"server unloaded its sublevel, {level}. It was not destroyed: if the level is loaded again, it comes back as "+
		"the map has it.")
	CopyIsTheMaps = remark(" While {client} shows the level, it has a copy that nothing updates.")
)

// levelApart explains an actor that the server cannot send for want of its sublevel, at one end or the other.
func (q *inquiry) levelApart() bool {
	name := q.j.SublevelOf(q.Object)
	if name == "" || q.client == server || !q.isHere(server) || q.isBetweenMaps() {
		return false
	}
	theirs, heard := q.j.Level(q.client, name).State, q.j.Peer(server, q.client).Levels[name]
	shows := theirs.Event.State == trace.LevelShown
	switch level := word("level", name); {
	case q.wentWithLevel():
		if q.has() {
			q.find(CopyIsTheMaps)
		}
	case heard.Event.Visible && (!q.isHere(q.client) || shows && heard.Seq > theirs.Seq):
		return false
	case !q.lives(q.Object) && !q.has():
		q.destroyed()
	case !q.isHere(q.client):
		q.find(Gates[trace.GateLevelNotVisible])
	case !shows:
		q.absentLevel(name)
	default:
		if !q.lives(q.Object) {
			q.destroyed()
		}
		if heard.Event.Assumed && heard.Seq > theirs.Seq {
			q.find(LevelToBeDropped, level)
		} else {
			q.find(LevelUnreported, level, ofLevel(Streamed, q.client, name, theirs.Stamp))
		}
	}
	return true
}

// isBetweenMaps reports whether a travel has overtaken the question of the subject's sublevel.
func (q *inquiry) isBetweenMaps() bool {
	ours, theirs := q.j.Journey(server), q.j.Journey(q.client)
	return ours.Left.Seq > q.birth().Seq || theirs.IsUnderway() || theirs.IsLoading()
}

// wentWithLevel explains an object that the server has unloaded.
func (q *inquiry) wentWithLevel() bool {
	if q.j.End(q.Object).Rule.Occasion != trace.OfLevelUnloading {
		return false
	}
	q.find(ServerUnloadedLevel, word("level", q.j.SublevelOf(q.Object)), q.ended(q.Object))
	return true
}

// absentLevel explains why the client does not show a sublevel.
func (q *inquiry) absentLevel(name string) {
	theirs, order := q.j.Level(q.client, name), q.j.Level(server, name).Requested
	state, level := theirs.State, word("level", name)
	since := ofLevel(Streamed, q.client, name, state.Stamp)
	switch state.Event.State {
	case trace.LevelLoading:
		q.find(LevelStillLoading, level, since,
			word("left", text.Seconds(max(q.left(state.Stamp, state.Event.Seconds), 0))))
		return
	case trace.LevelWaiting:
		q.find(LevelAwaitsAck, level)
		return
	}
	asked := theirs.Requested.Event.Wanted
	doubt := unless(asked || order.Happened())
	if state.Happened() {
		onWord := map[bool]string{true: ", as the server told it to"}[state.Event.ByServer]
		q.find(LevelWasUnloaded, level, since, word("word", onWord), doubt)
	} else {
		q.find(LevelNeverLoaded, level, doubt)
	}
	switch {
	case asked:
		q.find(LevelAskedFor, ofLevel(Requested, q.client, name, theirs.Requested.Stamp))
	case order.Event.Wanted && order.Event.ByServer && order.Seq > theirs.Told.Seq:
		q.find(LevelOrdered, ofLevel(Requested, server, name, order.Stamp))
	default:
		q.find(LevelBeforeRelevancy)
		q.find(HowToLoad, level)
	}
}

func ofLevel(claim Claim, machine, level string, at journal.Stamp) detail {
	return cite(Citation{Claim: claim, Machine: machine, Path: level, Frame: at.Frame}, strconv.Itoa(at.Frame))
}
