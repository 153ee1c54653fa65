package journal_test

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue/console/internal/journal/journaltest"
	"github.com/replbook/replbook/ue/trace"
)

func update(w *journaltest.World, path, value string) trace.Bunch {
	item := trace.Item{Kind: trace.ItemProperty, Object: &w.Gun.UObject, Name: path, Value: trace.Text{Format: value},
		Bits: 40}
	return trace.Bunch{ChIndex: 4, Actor: &w.Gun.UObject, Bits: 48, Items: []trace.Item{item}}
}

func TestAPacketIsJoinedToItsFateAndItsNak(t *testing.T) {
	w := journaltest.New()
	lost := w.Send("server", "c1", update(w, "Ammo", "29"))
	assert.Equal(t, "in flight", lost.Status())
	w.Befall(lost, trace.Dropped)
	assert.Equal(t, "dropped", lost.Status())

	ack := w.Send("c1", "server")
	w.Deliver(ack)
	w.Server(trace.PacketLost{Conn: "c1", PacketId: lost.PacketId + 16384}) // ids wrap on the wire

	assert.True(t, lost.Lost.Happened())
	require.Len(t, ack.Exposed, 1)
	assert.Same(t, lost, ack.Exposed[0])
	assert.Same(t, lost, w.Journal.Facts(&w.Gun.UObject).To("c1").Sent["Ammo"].Missing().Latest)
}

func TestADuplicateKeepsAPacketAliveWhenOneCopyIsDropped(t *testing.T) {
	w := journaltest.New()
	p := w.Send("server", "c1")
	w.Befall(p, trace.Duplicated)
	w.Befall(p, trace.Dropped)
	assert.Equal(t, "in flight", p.Status())
}

func TestAResentBunchDoesNotHideANewerValue(t *testing.T) {
	w := journaltest.New()
	spawn := update(w, "Ammo", "30")
	spawn.Reliable, spawn.ChSequence = true, 7
	w.Befall(w.Send("server", "c1", spawn), trace.Dropped)
	first := w.Journal.Facts(&w.Gun.UObject).To("c1").Sent["Ammo"]
	w.Send("server", "c1", update(w, "Ammo", "12"))
	spawn.Resend = true
	w.Deliver(w.Send("server", "c1", spawn))

	assert.Nil(t, first.Missing())
	assert.Equal(t, 2, first.Last().Tries)
	assert.Equal(t, "12", w.Journal.Facts(&w.Gun.UObject).To("c1").Sent["Ammo"].Value.String())
}

func TestWithoutALinkPacketsAreNumberedAndJudgedByTheirAcks(t *testing.T) {
	w := journaltest.New()
	for id := 900; id < 903; id++ {
		w.Server(trace.PacketSent{Conn: "c1", PacketId: id})
	}
	w.Server(trace.PacketLost{Conn: "c1", PacketId: 900})
	w.Server(trace.PacketAcked{Conn: "c1", PacketId: 901})
	for number, status := range []string{"lost", "delivered", "sent"} {
		assert.Equal(t, status, w.Journal.Packet(number+1).Status())
	}
}

func TestWritingAQueuedCallDoesNotReviveOneOverTheLimit(t *testing.T) {
	w := journaltest.New()
	gun := &w.Gun.UObject
	for _, outcome := range []trace.CallOutcome{trace.CallQueued, trace.CallOverLimit} {
		w.Server(trace.CallMade{Object: gun, Function: "Fire", Route: trace.RouteMulticast})
		w.Server(trace.CallSent{Conn: "c1", Object: gun, Function: "Fire", Outcome: outcome})
	}
	w.Server(trace.CallSent{Conn: "c1", Object: gun, Function: "Fire", Outcome: trace.CallWritten})

	last := w.Journal.Facts(gun).Calls["Fire"]
	assert.Equal(t, 2, last.Nth)
	assert.Equal(t, trace.CallOverLimit, last.Leg("c1").Sent.Event.Outcome)
}

func TestCarrying(t *testing.T) {
	w := journaltest.New()
	ammo := w.Send("server", "c1", update(w, "Ammo", "1"))
	attached := w.Send("server", "c1", update(w, "AttachmentReplication.AttachParent", "nil"))
	call := w.Send("c1", "server", trace.Bunch{Items: []trace.Item{{Kind: trace.ItemCall, Object: &w.Twin.UObject,
		Name: "Fire"}}})
	hello := w.Send("c1", "server", trace.Bunch{Items: []trace.Item{{Kind: trace.ItemMessage, Name: "NMT_Hello"}}})
	for text, want := range map[string][]bool{
		"gun":                       {true, true, true, false},
		"gun.ammo":                  {true, false, false, false},
		"gun.AttachmentReplication": {false, true, false, false},
		"gun.Fire":                  {false, false, true, false},
		"nmt_hello":                 {false, false, false, true},
	} {
		match, err := w.Journal.Carrying(text)
		require.NoError(t, err)
		assert.Equal(t, want, []bool{match(ammo), match(attached), match(call), match(hello)}, text)
	}
	for text, want := range map[string]string{
		"gun.Amo":      "did you mean Ammo?",
		"gun.Location": "it travels in ReplicatedMovement",
		"NMT_Helo":     "did you mean NMT_Hello?",
	} {
		_, err := w.Journal.Carrying(text)
		assert.ErrorContains(t, err, want)
	}
}

func TestALongRunStopsGrowingAndKeepsWhatIsLive(t *testing.T) {
	w := journaltest.New()
	w.Server(trace.PropertyChanged{Object: &w.Gun.UObject, Path: "Target", Changelist: 1})
	held := w.Send("server", "c1", update(w, "Target", "nil"))
	w.Befall(held, trace.Held)
	heapAfter := func(frames int) uint64 {
		for range frames {
			w.Frame++
			spark := w.Gun.GetClass().NewObject(nil, "Spark")
			w.Server(trace.ObjectCreated{Object: spark})
			w.Server(trace.GUIDAssigned{Object: spark, GUID: uint32(w.Frame)})
			w.Server(trace.Decision{Actor: spark, Conn: "c1", Gate: trace.GateSent, Rank: 1})
			w.Server(trace.ObjectDestroyed{Object: spark})
			bunch := update(w, "Ammo", "1")
			bunch.Reliable, bunch.ChSequence = true, w.Frame
			p := w.Send("server", "c1", bunch)
			w.Deliver(p)
			w.Server(trace.PacketAcked{Conn: "c1", PacketId: p.PacketId})
			w.Journal.Unread()
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc
	}
	full := heapAfter(6_000)
	assert.Less(t, heapAfter(12_000), full*5/4)

	assert.Nil(t, w.Journal.Packet(held.Number+1))
	assert.Same(t, held, w.Journal.Packet(held.Number))
	assert.Equal(t, 1, w.Journal.Facts(&w.Gun.UObject).Changed["Target"].Frame)
}
