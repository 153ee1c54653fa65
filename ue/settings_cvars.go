package ue

import (
	"fmt"
	"strconv"
)

// A ConsoleVariable is a setting that can be read and changed by name while a game runs.
type ConsoleVariable struct {
	Name, Help string
	Get        func() string
	Set        func(value string) error
}

// ConsoleVariables returns the variables that act on s. Those under "book." are not Unreal's.
func (s *NetSettings) ConsoleVariables() []ConsoleVariable {
	return []ConsoleVariable{
		intVariable("net.MaxRPCPerNetUpdate", &s.MaxRPCPerNetUpdate,
			"unreliable multicasts queued for one update, per function and object"),
		boolVariable("net.DelayUnmappedRPCs", &s.DelayUnmappedRPCs,
			"a client holds a reliable call until the objects that it names arrive"),
		boolVariable("net.AllowReliableMulticastToNonRelevantChannels", &s.AllowReliableMulticastToNonRelevantChannels,
			"under the later rule, an open channel is enough"),
		boolVariable("net.UseAdaptiveNetUpdateFrequency", &s.UseAdaptiveNetUpdateFrequency,
			"an idle actor slows to its MinNetUpdateFrequency"),
		boolVariable("net.DormancyEnable", &s.DormancyEnable,
			"actors may fall asleep"),
		secondsVariable("net.DormancyHysteresis", &s.DormancyHysteresis,
			"seconds that an actor stays awake after it could sleep"),
		boolVariable("net.IsPushModelEnabled", &s.IsPushModelEnabled,
			"push-based properties are compared only when marked"),
		intVariable("net.PartialBunchReliableThreshold", &s.PartialBunchReliableThreshold,
			"an update in more pieces than this goes reliably; 0 is off"),
		boolVariable("net.ShareSerializedData", &s.ShareSerializedData,
			"a changelist is serialized once for all connections"),
		boolVariable("net.AutoRegisterReplicatedProperties", &s.AutoRegisterReplicatedProperties,
			"a tagged property that is not listed goes to everybody"),
		numberVariable("demo.RecordHz", &s.DemoRecordHz, "a number of frames a second",
			"how often a replay records the actors"),
		secondsVariable("demo.CheckpointUploadDelayInSeconds", &s.DemoCheckpointUploadDelayInSeconds,
			"seconds between a replay's checkpoints"),
		boolVariable("demo.FastForwardIgnoreRPCs", &s.FastForwardIgnoreRPCs,
			"a replay's jump skips the calls that it passes"),
		boolVariable("demo.FastForwardSkipRepNotifies", &s.FastForwardSkipRepNotifies,
			"a replay's jump puts OnReps off until it ends"),
		boolVariable("book.ResendReliable", &s.ResendReliable,
			"the reliable bunches of a lost packet are sent again"),
		boolVariable("book.MarkNaks", &s.MarkNaks,
			"the properties of a lost packet are sent again"),
		boolVariable("book.RefreshAfterAck", &s.RefreshAfterAck,
			"what was sent before a spawn was acked is sent again"),
		boolVariable("book.WithholdAcks", &s.WithholdAcks,
			"a packet is not acked if a bunch in it had to be discarded"),
		boolVariable("book.LoseWritesBeforeFlush", &s.LoseWritesBeforeFlush,
			"a write to a sleeper that comes before the flush is never sent"),
		boolVariable("book.PredictMoves", &s.PredictMoves,
			"a player's character moves before the server has answered"),
		boolVariable("book.ReplayMoves", &s.ReplayMoves,
			"after a correction, the unanswered moves are made again"),
		boolVariable("book.SmoothProxies", &s.SmoothProxies,
			"another player's character is drawn gliding to each update"),
	}
}

func boolVariable(name string, v *bool, help string) ConsoleVariable {
	get := func() string {
		if *v {
			return "1"
		}
		return "0"
	}
	return ConsoleVariable{name, help, get, func(text string) error {
		value, err := strconv.ParseBool(text)
		return assignVariable(v, value, err == nil, name, "0 or 1", text)
	}}
}

func intVariable(name string, v *int, help string) ConsoleVariable {
	return ConsoleVariable{name, help, func() string { return strconv.Itoa(*v) }, func(text string) error {
		value, err := strconv.ParseUint(text, 10, 31)
		return assignVariable(v, int(value), err == nil, name, "a whole number, 0 or more", text)
	}}
}

func secondsVariable(name string, v *float64, help string) ConsoleVariable {
	return numberVariable(name, v, "a number of seconds", help)
}

func numberVariable(name string, v *float64, want, help string) ConsoleVariable {
	return ConsoleVariable{name, help, func() string { return fmt.Sprint(*v) }, func(text string) error {
		value, err := strconv.ParseFloat(text, 64)
		return assignVariable(v, value, err == nil && value >= 0, name, want, text)
	}}
}

func assignVariable[T bool | int | float64](v *T, value T, ok bool, name, want, text string) error {
	if !ok {
		return fmt.Errorf("%s takes %s, not %q", name, want, text)
	}
	*v = value
	return nil
}
