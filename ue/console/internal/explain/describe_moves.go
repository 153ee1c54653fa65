package explain

import (
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/internal/why"
	"github.com/replbook/replbook/ue/trace"
)

func (v *Views) describeMove(l *line) {
	switch e := l.Event.(type) {
	case trace.MovePredicted:
		l.set(catMoves, e.Character, "", "%s predicts move %.3f, to %s", v.j.Name(e.Character), e.Move.TimeStamp,
			text.Vector(e.Move.End))
	case trace.MoveSimulated:
		l.set(catMoves, e.Character, "", "%s runs move %.3f for %s, to %s",
			v.j.Name(e.Character), e.Move.TimeStamp, text.Seconds(float64(e.Move.DeltaTime)), text.Vector(e.Move.End))
	case trace.MoveDiscarded:
		l.set(catMoves, e.Character, "", "%s's move %.3f is discarded: the latest is %.3f", v.j.Name(e.Character),
			e.TimeStamp, e.Latest)
	case trace.MoveForced:
		c := catCorrections
		if e.Start == e.End {
			c = catMoves
		}
		l.set(c, e.Character, "", "%s's owner has been silent for %s, so the server moves it, to %s",
			v.j.Name(e.Character), text.Seconds(float64(e.Seconds)), text.Vector(e.End))
	case trace.MoveChecked:
		fault := "is " + text.Centimetres(e.Error) + " off"
		if e.Error <= e.Limit {
			fault = "should not end in " + e.ClientMode
		}
		l.set(catCorrections, e.Character, "", "%s's move %.3f %s: corrections begin", v.j.Name(e.Character),
			e.TimeStamp, fault)
	case trace.MoveCorrected:
		v.describeCorrection(l, e)
	}
}

func (v *Views) describeCorrection(l *line, e trace.MoveCorrected) {
	name, replayed := v.j.Name(e.Character), text.Count(e.Replayed, "move")
	switch {
	case e.Ignored:
		l.set(catMoves, e.Character, "", "%s's correction of move %.3f is ignored: no such move is "+
			"saved", name, e.TimeStamp)
	case !e.Changed():
		l.set(catMoves, e.Character, "", "%s is corrected at move %.3f, replays %s, and ends where it "+
			"was", name, e.TimeStamp, replayed)
	default:
		l.set(catCorrections, e.Character, "", "%s is corrected at move %.3f and replays %s: %s", name, e.TimeStamp,
			replayed, why.EffectOf(e))
	}
}
