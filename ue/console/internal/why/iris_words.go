package why

import (
	"strings"

	"github.com/replbook/replbook/ue/trace"
)

// Most causes hold under Iris too, but it has no actor channels, changelists or reliable bunches to speak of.

// told returns the finding's cause in the terms of the system that it is about.
func (f Finding) told() Cause {
	c := *f.Cause
	if !f.underIris {
		return c
	}
	if words, differs := irisWords[f.Cause]; differs {
		if c.Words = words; c.Chapter != 0 && c.Chapter != chInventories && c.Chapter != chDormancy {
			c.Chapter = chIris
		}
	} else {
		c.Words = irisTerms.Replace(c.Words)
	}
	if by, differs := irisDeciders[c.By]; differs && f.Cause != CloseCauses[trace.ClosedByPeer] {
		c.By = by
	}
	return c
}

var irisTerms = strings.NewReplacer(
	"a channel's first bunch", "an actor's creation", "bunches", "batches", "bunch", "batch",
	"stops being relevant", "leaves that client's scope", "before relevancy", "before any other filter",
	"however relevant it is", "however near it is", "never gets a channel", "is never sent",
	receivedNak, "The writer", "waiting for its turn", "waiting for its poll", "'s turn in frame", "'s poll in frame",
	"its last turn", "its last poll", "had its turn", "was polled", "'s turn comes", "'s poll comes",
)

// irisDeciders has what does the job of each of the classic system's functions.
var irisDeciders = map[string]string{
	buildConsiderList: preSendUpdate, prioritizeActors: preSendUpdate, processActors: preSendUpdate,
	compareProperties: preSendUpdate, replicateSubobjects: preSendUpdate, registeredSubObjects: preSendUpdate,
	"FObjectReplicator.ReplicateProperties": preSendUpdate, "UActorChannel.ReplicateSubobject": preSendUpdate,
	replicateActor: dirtyMasks, filterChangeList: dirtyMasks, canReplicate: dirtyMasks,
	receivedNak: notifyWriter, "UChannel.ReceivedNak": notifyWriter,
	"UChannel.SendBunch": writeStream, processRemote: attachCall,
	receivedRPC: readStream, "UActorChannel.ProcessBunch": readStream, "UChannel.ReceivedRawBunch": readStream,
	"FRepLayout.CallRepNotifies": readStream, initLayout: "", "FRepLayout.InitFromProperty_r": "",
}

var irisWords = map[*Cause]string{
	Gates[trace.GateDormant]: "{name} has been dormant since frame {since}. Iris does not poll it, " +
		"though it still filters it, by the place where it fell asleep. Call {name}.FlushNetDormancy() before " +
		"changing it.",
	Gates[trace.GateSaturated]: "{name} has something to send to {client}, but in frame {decided} the connection " +
		"was saturated before its place in the order was reached.{place} It keeps that priority, and adds to it.",
	TooBig: "{name}'s update for {client} was refused in frame {refused}: it came to {bytes} bytes, and even a huge " +
		"object holds at most {limit}. None of its properties gets through until it is smaller.",
	Unwritable: "{name}'s update for {client} was refused in frame {refused}: it is too big ({reason}). None of its " +
		"properties gets through until it is smaller.",

	DebtLasts: " No actor is updated, and no call is sent, for the {seconds} that paying it off takes.",
	NotCompared: " The server has not seen the change: a write sends nothing by itself, and is found only when the " +
		"actor is polled.",
	ChangeFound: " A poll found the change in frame {changed}.",
	NakWillMark: "The writer then puts {leaf} back in the change mask, and its current value is sent.",
	NakMayMark:  "The writer then puts {leaf} back in the change mask, to go with the next batch that may carry it.",
	NakMarked:   " The writer has put {leaf} back in the change mask, so its current value will be sent.",
	NakMarkedOnly: " The writer has put {leaf} back in the change mask, to go with the next batch that may carry " +
		"it.",
	NakTooLate: " {actor}'s replication to {client} has ended since, and with it went its change mask.",
	NakIgnored: "But book.MarkNaks is off, so the loss marks nothing. {leaf} will not be sent until it changes again.",
	WillResend: "Iris then sends it again, for as long as it is replicating {actor} there.",

	ClosingCopy:  "Its end was first written in frame {shut}, and that destroys {client}'s copy.",
	ClosingEarly: "It had already left {client}'s scope, and its end was first written in frame {shut}.",
	DeathQueued:  " It was not being replicated to {client}, so a notice is queued, and has not left yet.",

	NotRegistered: leftOutOfPoll + ". Iris never calls ReplicateSubobjects, and goes by the registered list alone, " +
		"which {name} is not on. A reference is not enough: pass the object to {lister}'s AddReplicatedSubObject.",
	NeverListed: leftOutOfPoll + ". Iris never calls ReplicateSubobjects: an object replicates only while it is on " +
		"a registered list.",
	NoLongerListed: leftOutOfPoll + ". Under Iris an object replicates only while it is on a registered list. A " +
		"client keeps the copy that it has, as it was.",
	HowToList:  " Pass it to AddReplicatedSubObject.",
	ListUnused: leftOutOfPoll + ". It is on {lister}'s registered list, which that poll did not come to.",
	MakeItReplicate: " Make it replicate (a plain object through AddReplicatedSubObject) before the reference is " +
		"sent, or place it in the map.",

	Outcomes[trace.CallWritten]: "It is in a huge object for {callee}, whose parts have yet to leave.",
	Outcomes[trace.CallNoChannel]: "It was dropped on {caller}: {actor} was not being replicated between it and " +
		"{callee}.",
	Outcomes[trace.CallSaturated]: "It was dropped on {caller}: it is unreliable, and too many later calls " +
		"on {actor} were waiting to go to {callee}.",
	Outcomes[trace.CallTooBig]: "It was refused on {caller}: it is too big. A call holds at most {limit} bytes, and " +
		"an array's length is limited too. Send the data in parts, a few in each frame.",
	CameAndWaited: " It arrived in frame {landed}, and waited for an earlier reliable call on its actor.",
	OrderIsLocal: "Reliable calls keep their order on one actor alone, so calls on other actors may have overtaken " +
		"it.",
	CloseCauses[trace.ReliableOverflow]: "Iris keeps each reliable call until it is acked. When too many wait on " +
		"one actor it may not drop any, so the connection goes. Send fewer, or make them unreliable.",
}

const leftOutOfPoll = "{actor}'s poll in frame {decided} left {name} out"
