package why

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/trace"
)

// This file puts the fields of a decision into words.

// decision fills in the blanks of a gate's cause.
func (q *inquiry) decision(f decision, since journal.Stamp) detail {
	d := f.Event
	peer := q.client
	if d.Conn == "" {
		peer = ""
	}
	blanks := map[string]string{
		"seconds": text.Seconds(d.Seconds), "left": text.Seconds(q.left(f.Stamp, d.Seconds)),
		"bytes": text.Count((d.Bits+7)/8, "byte"), "node": cmp.Or(d.Node, "A node"),
		"relevancy": q.gathering(d), "distance": distance("it", d.Relevancy), "copy": q.fateOfCopy(),
		"away": text.Rounded(d.Relevancy.Distance), "limit": text.Rounded(d.Relevancy.CullDistance),
		"since": strconv.Itoa(since.Frame), "then": "the channel closes", "place": "", "apart": "", "partial": "",
		"initial": "was placed in DORM_Initial and has never been flushed",
	}
	details := []detail{between(Decided, server, peer, q.Object, since),
		between(Decided, server, peer, q.Object, f.Stamp)}
	if set := q.j.Facts(q.Object).Dormancy; set.Happened() && d.Gate == trace.GateDormantInitial {
		details = append(details, q.when(Lulled, q.Object, "", set.Stamp))
		blanks["initial"] = fmt.Sprintf("was set to DORM_Initial in frame %d, which declares it to be still as the "+
			"map has it", set.Frame)
	}
	if q.isPlaced() {
		blanks["then"] = "its updates stop"
	}
	if r := d.Relevancy; r.Rule == trace.RuleDistance && !r.Relevant {
		blanks["apart"] = fmt.Sprintf(" In frame %d the graph had it %s units away, and its class's cull distance is "+
			"%s.",
			f.Frame, blanks["away"], blanks["limit"])
	}
	if d.Partial {
		blanks["partial"] = " Nor does it ask GetNetDormancy again: that can put an actor to sleep, but not wake it."
	}
	if d.Rank > 0 {
		blanks["place"] = fmt.Sprintf(" With priority %s it stood at %d of %d.", text.Priority(d.Priority), d.Rank,
			d.Of)
	}
	for blank, words := range blanks {
		details = append(details, word(blank, words))
	}
	if d.Node != "" && Gates[d.Gate].Chapter == chRelevancy {
		details = append(details, func(f *Finding) { f.chapter = chGraph })
	}
	return all(details...)
}

// gathering is relevancy, with the node that gathered the actor if one did.
func (q *inquiry) gathering(d trace.Decision) string {
	switch {
	case d.Node == "":
		return q.relevancy(d.Relevancy)
	case d.Relevancy.Rule == trace.RuleUntested:
		return d.Node + " gathers it"
	}
	return d.Node + " gathers it, and " + q.relevancy(d.Relevancy)
}

// fateOfCopy says what being irrelevant has done to a copy that the client once had, if anything.
func (q *inquiry) fateOfCopy() string {
	switch q.lastClose() {
	case "Dormancy":
		return fmt.Sprintf(" %s keeps the copy that it had when the actor fell asleep, which will catch up when it is "+
			"relevant again.", q.client)
	case "Relevancy":
		return fmt.Sprintf(" A spawned actor's copy is destroyed after %s of that, and a new one is spawned "+
			"when it is relevant again.", text.Seconds(q.j.Settings().RelevantTimeout))
	}
	return ""
}

// relevancy returns the clause for a test of relevancy.
func (q *inquiry) relevancy(r trace.Relevancy) string {
	it, prefix := "it", ""
	if journal.Base(r.Via) != nil {
		it = q.name(r.Via)
		prefix = fmt.Sprintf("it takes the answer of %s, its owner or attach parent, and ", it)
	}
	blanks := map[string]string{"it": it, "client": q.client, "yes": fmt.Sprint(r.Relevant),
		"distance": distance(it, r)}
	return prefix + fill(rules[r.Rule], blanks)
}

func distance(it string, r trace.Relevancy) string {
	away, limit := text.Rounded(r.Distance), text.Rounded(r.CullDistance)
	return fmt.Sprintf("%s is %s units away, and the cull distance is %s", it, away, limit)
}
