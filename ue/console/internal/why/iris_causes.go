package why

import (
	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/trace"
)

const (
	preSendUpdate = "UReplicationSystem.PreSendUpdate"
	writeStream   = "UDataStreamChannel.Tick"
	readStream    = "FReplicationReader.Read"
	dirtyMasks    = "FReplicationWriter.UpdateDirtyChangeMasks"
	notifyWriter  = "FReplicationWriter.ProcessDeliveryNotification"
	attachCall    = "UReplicationSystem.ProcessRemoteFunction"
)

// The findings that Iris alone has.
var (
	OutOfScope = cause(preSendUpdate, chMovingToIris, "{name} has been out of {client}'s scope since frame "+
		"{decided}, so it is not sent: {rule}.").promising(Never)
	InScope = cause(preSendUpdate, chMovingToIris, "{name} has been in {client}'s scope since frame {decided}: "+
		"{rule}.")
	KeepsPlacedCopy = remark(" It was placed in the map, so {client}'s copy is not destroyed, and will catch up when " +
		"it is in scope again.")
	PlaceIsOld = remark(" The filter goes by where it was at its last poll, which was before the latest change on " +
		"the server.")

	RelevancyNotAsked = remark(" {class} overrides IsNetRelevantFor, which Iris never calls. Use a filter or a " +
		"group instead: see `help iris`.")
	DormancyNotAsked = remark(" {class} overrides GetNetDormancy, which Iris never calls: an actor sleeps for every " +
		"connection or for none.")
	PriorityNotAsked = remark(" {class} overrides GetNetPriority, which Iris never calls. Use SetStaticPriority or " +
		"a prioritizer instead.")
	NetPriorityIgnored = remark(" Its NetPriority has no part in that. Use SetStaticPriority or a prioritizer instead.")

	BelowThreshold = cause(writeStream, chMovingToIris, "{name} has something to send to {client}, and is held back "+
		"until its priority adds up to 1, even if there is room. In frame {decided} it had {sum}, having gained "+
		"{gain} from {source}.")
	AwaitsBatch = cause("", chIris, "That goes in {name}'s next batch, which is written at the end of a frame, "+
		"once its priority has added up to 1 and there is room: `step`.")
	PartsToGo = cause(writeStream, chIris, " {it} is in a huge object, too big for a packet. That was cut into "+
		"{parts} parts, and is applied when all have arrived; {count} of them have yet to leave.")
	EndAwaited = remark(" The news has not left yet. It goes at the end of a frame, once the actor's reliable calls " +
		"are acked.").promising(Comes)

	AwaitsFilters = cause(attachCall, chIris, "It is queued until the end of the frame, when the filters say who has "+
		"{actor} in scope: `step`.")
	ClosedUnwritten = cause(attachCall, chIris, "The call was never written. Iris does that at the end of a frame at "+
		"the earliest, and the connection had closed by then. To part with a last word, have the other end leave when "+
		"it gets the call, or close a little later.")
	HeldForEarlier = cause(readStream, chIris, " It arrived in packet {brought}, ahead of an earlier reliable call "+
		"on {actor}, and waits for that.")
	CrossedEnd = cause(readStream, chIris, " It arrived in packet {brought}, and the server has ended {actor}'s "+
		"replication on that connection, which drops the calls that have not run.")
)

// scopeRules has the clause for each rule of the filters. Blanks: client, group, via, distance, frames.
var scopeRules = map[trace.ScopeRule]string{
	trace.ScopeNotOwner: "it has the owner filter, which bOnlyRelevantToOwner gives, and {client}'s is not its " +
		"owning connection",
	trace.ScopeConnectionRefused: "its connection filter leaves {client} out",
	trace.ScopeGroupExcluded:     "it is in the exclusion group {group}, which is not allowed for {client}",
	trace.ScopeLevelNotVisible:   "{client} had not reported its sublevel, {group}, as visible",
	trace.ScopeTooFar:            "it has the grid filter, by which {distance}",
	trace.ScopeFilteredOut:       "its filter, {group}, does not allow it, and no group or parent brings it in",
	trace.ScopeOwnerAbsent:       "it has bNetUseOwnerRelevancy, and its owner, {via}, is not in that scope",
	trace.ScopeUnfiltered:        "no filter keeps it out, at any distance",
	trace.ScopeOwner:             "it has the owner filter, and {client}'s is its owning connection",
	trace.ScopeNear:              "it has the grid filter, and is within its cull distance",
	trace.ScopeFilterAllowed:     "its filter, {group}, allows it",
	trace.ScopeGroupIncluded:     "the inclusion group {group} is allowed for {client}, which overrules its filter",
	trace.ScopeDependent:         "its own filter would drop it, but it depends on {via}, which is in that scope",
	trace.ScopeHysteresis:        "hysteresis keeps it for {frames} more, though its filter, {group}, has dropped it",
}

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
