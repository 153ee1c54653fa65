package why

import (
	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/trace"
)

// The findings that take a Remote RPC, or a switch that follows Unreal more closely.
var (
	RemoteNowhere = cause(callspace, chCalls, "It ran nowhere. A Remote RPC runs only at the other end of a "+
		"connection, and {actor} had no counterpart: it was not replicating then.").
		briefly("is absorbed: it has no other end")
	RemoteUnowned = cause(processRemote, chCalls, "It was dropped on {caller}: No owning connection. A Remote RPC "+
		"travels only between the server and the client that owns {actor}.{owners}").promising(Never)
	LostAtFlush = cause("AActor.FlushNetDormancy", chDormancy, "{leaf} was written while {actor} slept, before the "+
		"flush. Under book.LoseWritesBeforeFlush, waking takes the values that it finds as already known, as Unreal "+
		"may, so no comparison sees a change. Flush first, and then write.")
)

// RouteOf returns the cause for where a call was sent.
func RouteOf(made trace.CallMade) *Cause {
	if made.Kind == "Remote" && made.Route == trace.RouteNotReplicated {
		return RemoteNowhere
	}
	return Routes[made.Route]
}

// wasLostAtFlush reports whether the server's value of a leaf went into the shadow without being compared.
func (q *inquiry) wasLostAtFlush(p pair) bool {
	facts := q.j.Facts(q.Object)
	for path, lost := range facts.Lost {
		switch {
		case lost.Seq < facts.Changed[p.Path].Seq:
		case path == p.Path && q.stillReads(lost.Event.Value, p.Value):
			return true
		case journal.Within(p.Path, path) && lost.Seq > facts.Wrote[q.Property.Name].Seq: // in an array
			return true
		}
	}
	return false
}
