package why

import "github.com/replbook/replbook/ue/console/internal/text"

const heardClock = "AGameStateBase.OnRep_ReplicatedWorldTimeSeconds"

// The findings about a client's idea of the server's time.
var (
	ClockIsOwn  = cause("", chMatch, "On the server, GetServerWorldTimeSeconds is its own clock.")
	ClockBehind = cause(heardClock, chMatch, "The server read its clock in frame {published}, and {client} took that "+
		"reading for the present in frame {heard}. So its GetServerWorldTimeSeconds is {frames} behind, until "+
		"another arrives.")
	ClockWasStale = remark(" That reading had been waiting since before {client} had the game state. " +
		"ServerWorldTimeSecondsUpdateFrequency sets how old one can get.")
	ClockUnheard = cause(heardClock, chMatch, "{client} has had no reading of the server's clock yet, so its "+
		"GetServerWorldTimeSeconds is its own, which began later.")
)

// clock explains GetServerWorldTimeSeconds.
func (q *inquiry) clock() {
	const most = 3
	switch clients := q.j.Clients(); {
	case q.client == server || len(clients) == 0:
		q.find(ClockIsOwn)
	case q.client == "":
		for _, client := range clients[:min(len(clients), most)] {
			q.on(client, q.clock)
		}
	case q.outOfSight():
	case !q.has():
		q.about(q.Object, q.object)
	case !q.clockOfClient():
		q.unknown("when the server took the reading that " + q.client + " has")
	}
}

// clockOfClient says how old the client's reading was when it came, and reports whether that is known.
func (q *inquiry) clockOfClient() bool {
	twin := q.twin()
	ours, theirs := q.j.Facts(q.Object), q.j.Facts(twin)
	if q.client == server || !q.has() || !q.isHere(server) {
		return false
	}
	if len(theirs.Clock) == 0 {
		q.find(ClockUnheard)
		return true
	}
	heard := theirs.Clock[len(theirs.Clock)-1]
	for _, read := range ours.Clock {
		if read.Event.Seconds != heard.Event.Seconds {
			continue
		}
		q.find(ClockBehind, q.when(Published, q.Object, "", read.Stamp), q.when(Heard, twin, "", heard.Stamp),
			word("frames", text.Count(heard.Frame-read.Frame, "frame")))
		if read.Seq < q.channel().Born.Seq {
			q.find(ClockWasStale)
		}
		return true
	}
	return false
}
