package site

import (
	"strings"

	"github.com/replbook/replbook/cmd/bookgen/internal/record"
)

// withTrials says, under a clinic entry's first paragraph, what its runs under each engine showed.
func withTrials(p *page, body string) string {
	if p.played == nil || len(p.played.Trials) == 0 {
		return body
	}
	line := sprintf(`<p class="engines"><strong>%s</strong> %s<a href="%s">What differs between them</a></p>`,
		whereItOccurs(p.played.Trials), whereItStops(p.played.Trials), p.to("reference/unreal-5.html"))
	return strings.Replace(body, "<h2", line+"\n<h2", 1)
}

func whereItOccurs(trials []record.Trial) string {
	occurs := enginesWhere(trials, "and", func(t record.Trial) bool { return t.Occurs })
	spared := enginesWhere(trials, "or", func(t record.Trial) bool { return !t.Occurs })
	if spared != "" {
		spared = ", and not with the defaults of " + spared
	}
	return "In our engine, this script shows it under " + occurs + spared + "."
}

func whereItStops(trials []record.Trial) string {
	engines := enginesWhere(trials, "and", func(t record.Trial) bool { return t.Occurs && !t.Holds })
	if engines == "" {
		return ""
	}
	return "Under " + engines + " a later part of the page ends differently. "
}

func enginesWhere(trials []record.Trial, conjunction string, holds func(record.Trial) bool) string {
	var names []string
	for _, t := range trials {
		if holds(t) {
			names = append(names, t.Engine)
		}
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " " + conjunction + " " + names[last]
	}
	return strings.Join(names, "")
}
