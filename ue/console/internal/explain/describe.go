package explain

import (
	"fmt"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/internal/why"
	"github.com/replbook/replbook/ue/trace"
)

const longestValue = 48

// describe puts an entry into words, or returns nil for one that has none of its own.
func (v *Views) describe(e *journal.Entry, s *Settings) *line {
	l := &line{Entry: e, who: e.Machine}
	switch event := e.Event.(type) {
	case nil:
		l.text = e.Text
	case trace.Warning:
		l.alert = "warning: " + v.withLabel(event)
		l.kind = "warning " + strings.ReplaceAll(l.alert, v.j.Name(event.Object), "")
	default:
		v.describeActor(l)
		v.describeProperty(l)
		v.describeCall(l)
		v.describeMove(l)
		v.describeFramework(l)
		v.describeTravel(l)
		v.describeLevel(l)
		v.describeReplay(l)
		v.describeIris(l)
		v.describeConnection(l)
		v.describePacket(l, s)
		if l.text == "" {
			return nil
		}
	}
	return l
}

// withLabel returns a warning's text, with the user's name for its object in place of the engine's.
func (v *Views) withLabel(w trace.Warning) string {
	if journal.Base(w.Object) == nil {
		return w.Text
	}
	if !strings.Contains(w.Text, w.Object.GetName()) {
		return v.j.Name(w.Object) + ": " + w.Text
	}
	return strings.ReplaceAll(w.Text, w.Object.GetName(), v.j.Name(w.Object))
}

// set fills in a line. Lines are alike when they have the same format, and are about the same
// member of objects of one class.
func (l *line) set(c category, about trace.Object, member, format string, args ...any) {
	l.category, l.text, l.kind = c, fmt.Sprintf(format, args...), format+journal.PropertyOf(member)
	if o := journal.Base(about); o != nil {
		l.about, l.kind = o, l.kind+o.GetClass().GetName()
	}
}

func (v *Views) value(t trace.Text) string { return text.Clip(v.j.Spell(t), longestValue) }

func (v *Views) member(o trace.Object, name string) string { return v.j.Name(o) + "." + name }

// leaf names a leaf that has the given value, and leafValue writes that value to go with the name.
func (v *Views) leaf(o trace.Object, path string, value trace.Text) string {
	if strings.HasPrefix(value.Format, journal.LengthPrefix) {
		return "len(" + v.member(o, path) + ")"
	}
	return v.member(o, path)
}

func (v *Views) leafValue(t trace.Text) string {
	return strings.TrimPrefix(v.value(t), journal.LengthPrefix)
}

func (v *Views) call(o trace.Object, function string, args trace.Text) string {
	if isLaterCall(o, function) { // the point of a report is its last word
		return v.member(o, function) + "(" + text.Clip(v.j.Spell(args), 2*longestValue) + ")"
	}
	return v.member(o, function) + "(" + v.value(args) + ")"
}

func origin(e trace.ObjectCreated, machine string) string {
	class := journal.Base(e.Object).GetClass().GetName()
	switch {
	case e.Origin == trace.LoadedWithMap:
		return "loaded with the map (" + class + ")"
	case e.Origin == trace.SpawnedByServer:
		return "spawned (" + class + ", from the server)"
	case machine != server:
		return "spawned (" + class + ", on this machine alone)"
	}
	return "spawned (" + class + ")"
}

func (v *Views) describeActor(l *line) {
	switch e := l.Event.(type) {
	case trace.ObjectCreated:
		l.set(catActors, e.Object, "", "%s %s", v.j.Name(e.Object), origin(e, l.Machine))
	case trace.ObjectDestroyed:
		l.set(catActors, e.Object, "", "%s destroyed", v.j.Name(e.Object))
	case trace.Callback:
		l.set(catCallbacks, e.Object, e.Name, "%s", v.call(e.Object, e.Name, e.Args))
		if e.Name == "TornOff" {
			l.category = catActors
		}
	case trace.GUIDAssigned:
		l.set(catGUIDs, e.Object, "", "%s has NetGUID %d", v.j.Name(e.Object), e.GUID)
	case trace.GUIDExported:
		l.set(catGUIDs, nil, "", "exports the path of %s to %s, as NetGUID %d", v.j.Name(e.Object), v.j.Machine(e.Conn),
			e.GUID)
	case trace.DormancyChanged:
		verb := "is now"
		if e.Flushed {
			verb = "is flushed, and is"
		}
		l.set(catActors, e.Actor, "", "%s %s %s", v.j.Name(e.Actor), verb, e.Dormancy)
	case trace.Decision:
		v.describeDecision(l, e)
	}
}

func (v *Views) describeDecision(l *line, e trace.Decision) {
	subject := v.j.Name(e.Actor)
	if journal.Base(e.Actor) == nil {
		subject = "everything"
	}
	if e.Conn != "" {
		subject += " for " + v.j.Machine(e.Conn)
	}
	l.set(catGates, e.Actor, "", "%s: %s", subject, why.Gates[e.Gate].Brief)
	if r := e.Relevancy; !r.Relevant && r.Rule == trace.RuleDistance {
		l.text += fmt.Sprintf(" (%s units away; the cull distance is %s)", text.Rounded(r.Distance),
			text.Rounded(r.CullDistance))
	}
	if e.Gate == trace.GateLingering || e.Gate == trace.GateStale { // or an actor would vanish unannounced
		l.category = catActors
	}
}

var resendCauses = map[trace.ResendCause]string{
	trace.ResendNak:      "",
	trace.ResendRefresh:  ", now that the reliable update before it is acked",
	trace.ResendOverflow: ", because the connection's history is full",
}

func (v *Views) describeProperty(l *line) {
	switch e := l.Event.(type) {
	case trace.PropertyChanged:
		l.set(propertyCategory(e.Object, e.Path), e.Object, e.Path, "%s %s (changelist %d)",
			v.leaf(e.Object, e.Path, e.New), v.change(e), e.Changelist)
		if v.j.Iris {
			l.text = v.leaf(e.Object, e.Path, e.New) + " " + v.change(e)
		}
	case trace.PropertyFiltered:
		cause := e.Condition
		if e.Inactive {
			cause = "it is inactive"
		}
		l.set(propertyCategory(e.Object, e.Property), e.Object, e.Property, "%s is not sent to %s: %s",
			v.member(e.Object, e.Property), v.j.Machine(e.Conn), cause)
	case trace.PropertiesMarked:
		var paths []string
		c := catFramework
		for _, path := range e.Paths {
			if paths = append(paths, v.member(e.Object, path)); !journal.IsChatter(journal.Base(e.Object), path) {
				c = catLosses
			}
		}
		if e.Cause == trace.ResendCondition { // no resend: this client has never been sent it
			l.set(c, e.Object, "", "%s may now go to %s: its condition has turned true", text.Some(paths, 2),
				v.j.Machine(e.Conn))
			return
		}
		l.set(c, e.Object, "", "%s marked for resend%s", text.Some(paths, 2), resendCauses[e.Cause])
	case trace.HistoryMerged:
		l.set(catGates, e.Object, "", "%s's history is full, so its two oldest changelists merge", v.j.Name(e.Object))
	case trace.PropertyReceived:
		v.describeArrival(l, e)
	case trace.RepNotify:
		l.set(propertyCategory(e.Object, e.Property), e.Object, e.Property, "%s.%s", v.j.Name(e.Object),
			v.notifyText(e))
	case trace.ReferenceLost:
		v.describeLostReference(l, e)
	}
}

// change puts a change into words. Two kinds read the same before and after: a new element that is zero,
// and a reference whose target has been destroyed.
func (v *Views) change(e trace.PropertyChanged) string {
	switch after, inArray := v.leafValue(e.New), strings.Contains(e.Path, "["); {
	case v.j.Spell(e.Old) != v.j.Spell(e.New):
		return "changed " + v.leafValue(e.Old) + " → " + after
	case after == "nil" && !inArray:
		return "changed to nil: its target was destroyed"
	case inArray && !strings.Contains(after, "nil"):
		return "is new, and is " + after
	default:
		return "changed to " + after
	}
}

func (v *Views) describeLostReference(l *line, e trace.ReferenceLost) {
	name, fate := v.member(e.Object, e.Name), "reads as nil"
	switch o := journal.Base(e.Object); {
	case e.Function != "":
		name = fmt.Sprintf("argument %s of a call on %s", e.Name, v.j.Name(e.Object))
	case o == nil || o.GetClass().FindProperty(journal.PropertyOf(e.Name)) == nil:
		name = fmt.Sprintf("%s, inside a property of %s,", e.Name, v.j.Name(e.Object))
	}
	if e.State == trace.RefUnsupported {
		if fate = "goes out as nil"; e.Conn != "" {
			fate = "goes to " + v.j.Machine(e.Conn) + " as nil"
		}
	}
	l.set(catProperties, e.Object, e.Name, "%s %s: %s", name, fate, why.References[e.State].Brief)
}

func (v *Views) describeArrival(l *line, e trace.PropertyReceived) {
	c, name := propertyCategory(e.Object, e.Path), v.leaf(e.Object, e.Path, e.New)
	created := v.j.Facts(journal.Base(e.Object)).Created
	restated := created.Event.Sublevel != "" && e.Old.Format == e.New.Format
	if journal.IsRole(e.Path) && (created.Frame == l.Frame || restated) {
		c = catFramework
	}
	switch before, after := v.leafValue(e.Old), v.leafValue(e.New); {
	case e.Late:
		l.set(c, e.Object, e.Path, "%s %s → %s without a packet", name, before, after)
	case before == after && v.j.Spell(e.Old) == v.j.Spell(e.New):
		l.set(c, e.Object, e.Path, "%s arrives as %s, which it is already", name, after)
	default:
		l.set(c, e.Object, e.Path, "%s %s → %s", name, before, after)
	}
}

func (v *Views) notifyText(e trace.RepNotify) string {
	if e.Skipped {
		return e.Function + " does not run"
	}
	return e.Function + "(" + v.value(e.Args) + ")"
}

// propertyCategory sets apart the engine's own properties that change by themselves, for ever.
func propertyCategory(o trace.Object, path string) category {
	if journal.IsChatter(journal.Base(o), path) {
		return catFramework
	}
	return catProperties
}

func callCategory(o trace.Object, function string) category {
	if journal.IsBackground(o, function) {
		return catFramework
	}
	return catCalls
}

func (v *Views) describeCall(l *line) {
	switch e := l.Event.(type) {
	case trace.CallMade:
		c := callCategory(e.Object, e.Function)
		if e.Route == trace.RouteRemote { // the packet that carries it says enough
			c = max(c, catCallbacks)
		}
		l.set(c, e.Object, e.Function, "%s %s", v.member(e.Object, e.Function), why.RouteOf(e).Brief)
	case trace.CallSent:
		c, to := callCategory(e.Object, e.Function), ""
		if e.Outcome == trace.CallWritten || e.Outcome == trace.CallAttached ||
			e.Outcome == trace.CallNoOwningConnection { // a packet or a warning says it
			c = max(c, catBunches)
		}
		if e.Conn != "" {
			to = " to " + v.j.Machine(e.Conn)
		}
		l.set(c, e.Object, e.Function, "%s%s %s", v.call(e.Object, e.Function, e.Args), to,
			why.Outcomes[e.Outcome].Brief)
		l.kind += why.Outcomes[e.Outcome].Brief
	case trace.CallReceived:
		l.set(callCategory(e.Object, e.Function), e.Object, e.Function, "%s %s", v.call(e.Object, e.Function, e.Args),
			why.Outcomes[e.Outcome].Brief)
		if l.Machine == server {
			l.text += " (called by " + v.j.Machine(e.Conn) + ")"
		}
		l.kind += why.Outcomes[e.Outcome].Brief
	}
}
