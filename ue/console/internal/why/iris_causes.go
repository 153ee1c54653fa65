package why

import (
	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/trace"
)

// scopeBriefs has a few words for each rule of Iris's filters. Blanks: group, via.
var scopeBriefs = map[trace.ScopeRule]string{
	trace.ScopeNotOwner:          "not its owner",
	trace.ScopeConnectionRefused: "connection filter",
	trace.ScopeGroupExcluded:     "excluded by group {group}",
	trace.ScopeLevelNotVisible:   "level {group} not visible",
	trace.ScopeTooFar:            "too far",
	trace.ScopeFilteredOut:       "filter {group}",
	trace.ScopeOwnerAbsent:       "its owner {via} is out",
	trace.ScopeUnfiltered:        "unfiltered",
	trace.ScopeOwner:             "its owner",
	trace.ScopeNear:              "near",
	trace.ScopeFilterAllowed:     "filter {group}",
	trace.ScopeGroupIncluded:     "included by group {group}",
	trace.ScopeDependent:         "depends on {via}",
	trace.ScopeHysteresis:        "hysteresis",
}

// ScopeBrief says in a few words what decided whether an actor is in scope.
func ScopeBrief(j *journal.Journal, e trace.Scoped) string {
	return fill(scopeBriefs[e.Rule], map[string]string{"group": e.Name, "via": j.Name(e.Via)})
}
