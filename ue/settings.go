package ue

import (
	"github.com/replbook/replbook/ue/handler"
	"github.com/replbook/replbook/ue/internal/profile"
)

// NetSettings is what Unreal keeps in its ini files and console variables. Start from
// DefaultNetSettings or NetSettingsFor. Times are in seconds, and rates in bytes a second.
type NetSettings struct {
	Profile Profile
	// NetworkVersion must match between a client and its server. Zero means the checksum of the
	// classes, taken when the world is made.
	NetworkVersion uint32

	NetServerMaxTickRate    int
	ConfiguredInternetSpeed int // what a client asks for
	MaxClientRate           int // the most that a server grants
	MaxConnections          int
	// ReceiveQueue, unless it is 0, has ListenUDP and ConnectUDP read on a goroutine of their own, which
	// keeps up to this many datagrams for the next frame.
	ReceiveQueue int

	KeepAliveTime         float64
	ConnectionTimeout     float64
	InitialConnectTimeout float64 // the longest that a login may take
	ServerTravelPause     float64 // how long a server waits, before a hard travel, for its clients to hear of it
	RelevantTimeout       float64 // how long an irrelevant actor keeps its channel
	SpawnPrioritySeconds  float64 // how long an actor with no channel counts as having waited

	// Jitter adds Unreal's random spread to the times of updates and relevancy tests.
	Jitter bool
	// MulticastNeedsRelevancy gives the 4.21 profile the later engines' rule for reliable multicasts.
	MulticastNeedsRelevancy bool

	// HandlerComponents, if set, makes each connection's PacketHandler components. The handshake is
	// always there, and both ends must list the same.
	HandlerComponents func() []handler.HandlerComponent
	// EncryptionKey, if set, turns encryption on. It returns the AES key that a Hello's token stands
	// for, or nil to refuse the token. How the two ends came to share the key is the game's business.
	EncryptionKey func(token string) []byte

	// The rest are console variables: see ConsoleVariables.

	MaxRPCPerNetUpdate                          int
	DelayUnmappedRPCs                           bool
	AllowReliableMulticastToNonRelevantChannels bool
	UseAdaptiveNetUpdateFrequency               bool
	DormancyEnable                              bool
	DormancyHysteresis                          float64
	IsPushModelEnabled                          bool
	PartialBunchReliableThreshold               int
	ShareSerializedData                         bool
	// AutoRegisterReplicatedProperties is read when a class first replicates, so set it before a world starts.
	AutoRegisterReplicatedProperties bool

	// These are a replay's.
	DemoRecordHz, DemoCheckpointUploadDelayInSeconds  float64
	FastForwardIgnoreRPCs, FastForwardSkipRepNotifies bool

	// Unreal has no such switches. Each turns off one mechanism, to show the failure that it prevents.

	ResendReliable, MarkNaks, RefreshAfterAck, WithholdAcks bool
	PredictMoves, ReplayMoves, SmoothProxies                bool
	// LoseWritesBeforeFlush has a flush take a sleeper's values as known, which is the worst that Unreal may do.
	LoseWritesBeforeFlush bool
}

// DefaultNetSettings returns 4.21's defaults, with the later engines' rate and with push model on.
func DefaultNetSettings() NetSettings { return NetSettingsFor(UE421) }

// NetSettingsFor returns a profile and its defaults. Setting Profile alone changes the rules, and no default.
func NetSettingsFor(p Profile) NetSettings {
	return NetSettings{
		Profile:              p,
		NetServerMaxTickRate: 30, ConfiguredInternetSpeed: 100_000, MaxClientRate: 100_000, MaxConnections: 256,
		KeepAliveTime: 0.2, ConnectionTimeout: 60, InitialConnectTimeout: 60, ServerTravelPause: 4,
		RelevantTimeout: 5, SpawnPrioritySeconds: 1,
		MaxRPCPerNetUpdate: 2, AllowReliableMulticastToNonRelevantChannels: true,
		PartialBunchReliableThreshold: profile.PartialBunchReliableThreshold[p],
		DormancyEnable:                true, IsPushModelEnabled: profile.PushModel[p], ShareSerializedData: true,
		DemoRecordHz: 8, DemoCheckpointUploadDelayInSeconds: 30,
		FastForwardIgnoreRPCs: true, FastForwardSkipRepNotifies: true,
		ResendReliable: true, MarkNaks: true, RefreshAfterAck: true, WithholdAcks: true,
		PredictMoves: true, ReplayMoves: true, SmoothProxies: true,
	}
}
