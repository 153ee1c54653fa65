package explain

import (
	"fmt"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/trace"
)

func (v *Views) describeReplay(l *line) {
	switch e := l.Event.(type) {
	case trace.ReplayProgress:
		describeProgress(l, e)
	case trace.Recorded:
		v.describeRecorded(l, e.Event)
	case trace.ReplayCallSkipped:
		l.set(catCalls, e.Object, e.Function, "skips %s()", v.member(e.Object, e.Function))
	case trace.ReplayFieldSkipped:
		change := "no longer has"
		if e.Retyped {
			change = "now has with another type"
		}
		l.set(catPrints, nil, "", "skips the recorded %s, which %s %s", e.Name,
			journal.Base(e.Object).GetClass().GetName(), change)
	case trace.ObjectCreated:
		if l.Machine == journal.Demo && e.Origin == trace.SpawnedByServer {
			class := journal.Base(e.Object).GetClass().GetName()
			l.set(catActors, e.Object, "", "%s spawned (%s, from the recording)", v.j.Name(e.Object), class)
		}
	}
}

func describeProgress(l *line, e trace.ReplayProgress) {
	switch at := text.ReplayTime(e.Seconds); {
	case e.Step == trace.ReplayCheckpointSaved:
		l.set(catActors, nil, "", "saves a checkpoint at %s, of %s", at, text.Count(e.Count, "actor"))
	case e.Step == trace.ReplayStopped && e.Reason != "":
		l.set(catPrints, nil, "", "stops recording at %s: %s", at, e.Reason)
	case e.Step == trace.ReplayRewound && e.Seconds == 0:
		l.set(catActors, nil, "", "starts again from the beginning")
	case e.Step == trace.ReplayRewound:
		l.set(catActors, nil, "", "starts again from the checkpoint at %s", at)
	case e.Step == trace.ReplayJumpEnded:
		l.set(catActors, nil, "", "is at %s, having read %s at once", at, text.Count(e.Count, "recorded frame"))
	case e.Step == trace.ReplayEnded && e.Reason != "":
		l.set(catPrints, nil, "", "stops playing")
		l.alert = e.Reason
	case e.Step == trace.ReplayEnded:
		l.set(catPrints, nil, "", "has come to the end of the recording, at %s, and stands still", at)
	}
}

// isReplayNews reports whether an event is one that a quiet run must still tell: nothing else would explain what
// follows it.
func isReplayNews(event trace.Event) bool {
	if progress, ok := event.(trace.ReplayProgress); ok {
		return progress.Step == trace.ReplayEnded || progress.Step == trace.ReplayStopped
	}
	_, skipped := event.(trace.ReplayFieldSkipped)
	return skipped
}

func (v *Views) describeRecorded(l *line, event trace.Event) {
	switch e := event.(type) {
	case trace.PropertyFiltered:
		if !e.Inactive {
			l.set(propertyCategory(e.Object, e.Property), e.Object, e.Property, "%s is not recorded: %s",
				v.member(e.Object, e.Property), e.Condition)
		}
	case trace.CallSent:
		l.set(catCalls, e.Object, e.Function, "%s is not recorded", v.call(e.Object, e.Function, e.Args))
		l.alert = fmt.Sprintf("net.MaxRPCPerNetUpdate is %d", e.Limit)
	case trace.PacketSent:
		bunch := e.Bunches[0]
		var parts []string
		for _, item := range bunch.Items {
			if words := v.recordedItem(item); words != "" {
				parts = append(parts, words)
			}
		}
		if len(parts) > 0 {
			l.set(catProperties, bunch.Items[0].Object, "", "records %s", text.Some(parts, 3))
		}
	}
}

func (v *Views) recordedItem(item trace.Item) string {
	switch {
	case item.Kind == trace.ItemSpawn || item.Kind == trace.ItemSubobject:
		return v.j.Name(item.Object)
	case journal.IsRole(item.Name):
	case item.Kind == trace.ItemProperty && propertyCategory(item.Object, item.Name) == catProperties:
		return v.leaf(item.Object, item.Name, item.Value) + " = " + v.leafValue(item.Value)
	case item.Kind == trace.ItemCall:
		return v.call(item.Object, item.Name, item.Value)
	case item.Kind == trace.ItemDeleteSubobject || item.Kind == trace.ItemClose && item.Value.Format == "Destroyed":
		return "the end of " + v.j.Name(item.Object)
	}
	return ""
}
