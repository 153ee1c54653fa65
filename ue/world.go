package ue

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"

	"github.com/replbook/replbook/ue/internal/profile"
	"github.com/replbook/replbook/ue/socket"
	"github.com/replbook/replbook/ue/trace"
)

// WorldConfig is everything that a world is handed. It reads no clock and no global, so the same
// configuration and the same datagrams give the same game.
type WorldConfig struct {
	Classes *Classes
	Game    Game
	// Settings are copied. Nil means DefaultNetSettings.
	Settings *NetSettings
	// Random supplies secrets and seeds. On a real network it must be crypto/rand.Reader.
	Random io.Reader
	// Trace, if set, hears what the engine decides.
	Trace trace.Listener
	// Log is written a line for each warning. If it is nil, they go to standard error, unless there is a Trace
	// to hear them. Use io.Discard for silence.
	Log io.Writer
	// ReplicationDriver, if set, takes over from ServerReplicateActors on a server.
	ReplicationDriver UReplicationDriver
	// NewReplicationDriver, if set, makes one for each net driver that has none, as after a hard travel.
	NewReplicationDriver func() UReplicationDriver
	// NewReplicationSystem, if set, makes the game driver's system, such as iris.New. A client needs the same.
	NewReplicationSystem func() ReplicationSystem
	// Dial, if set, opens a socket from which to reach a server after a hard travel, and spells the server's address as
	// that socket will. ConnectUDP supplies one. Without it, a client goes on with the socket that it has.
	Dial func(server string) (s socket.Socket, resolved string, err error)
}

// UWorld is one machine's copy of the game. Worlds share nothing but datagrams.
//
// A new world is empty. Start it with Listen, StartStandalone or Connect, and then call Tick once a
// frame, always from one goroutine.
type UWorld struct {
	TimeSeconds float64
	Settings    NetSettings
	// LoadSeconds is how long this machine takes to load a map or a sublevel.
	LoadSeconds float64

	config     WorldConfig
	trace      trace.Listener
	log        warningLog
	random     *rand.Rand
	netMode    ENetMode
	netDrivers []*UNetDriver // the game's, and any beacon's
	level      *level        // the persistent one
	streaming  streamingLevels
	started    bool
	context    FWorldContext
	net        gameNet

	actors    []*AActor       // in order of spawning; destroyed ones linger until they are swept out
	destroyed int             // how many of actors are destroyed
	ticking   []*AActor       // in order of BeginPlay; destroyed ones linger until the next frame
	spawned   map[*UClass]int // how many of each class there have been, for their names
	begunPlay bool            // on a client, from the game state's OnRep; until the map is left
	timers    FTimerManager

	timeDilation float64 // 1, except where a replay is being played

	gameMode       *AGameModeBase // nil on a client
	gameState      *AGameStateBase
	networkManager *AGameNetworkManager
	localPlayer    *APlayerController // nil on a dedicated server, and until a client has logged in
	playerStarts   []*AActor          // in order of spawning, destroyed ones too
	subsystems     []any              // pointers, each of a different type

	// receivedCall is set for the instant between an RPC's arrival and its ProcessEvent.
	receivedCall *UFunction
}

// NewWorld returns a world that has not started.
func NewWorld(config WorldConfig) (*UWorld, error) {
	if config.Classes == nil || config.Random == nil {
		return nil, errors.New("a world needs Classes, from ue.NewClasses, and Random, such as crypto/rand.Reader")
	}
	if err := config.Game.check(config.Classes); err != nil {
		return nil, err
	}
	var seed uint64
	err := binary.Read(config.Random, binary.LittleEndian, &seed)
	if err != nil {
		return nil, fmt.Errorf("reading the world's seed: %w", err)
	}
	w := &UWorld{
		Settings: DefaultNetSettings(), config: config, trace: config.Trace,
		random: rand.New(rand.NewPCG(seed, 0)), spawned: map[*UClass]int{}, timeDilation: 1,
	}
	w.setMap(FirstMap)
	if config.Settings != nil {
		w.Settings = *config.Settings
	}
	if w.Settings.NetworkVersion == 0 {
		w.Settings.NetworkVersion = config.Classes.Checksum()
		if profile.VersionCountsEngine[w.Settings.Profile] {
			w.Settings.NetworkVersion += uint32(w.Settings.Profile)
		}
	}
	manager := StaticClass[AGameNetworkManager](config.Classes).NewObject(nil, "GameNetworkManager")
	w.networkManager = Cast[AGameNetworkManager](manager)
	w.timers = FTimerManager{world: w, named: map[timerName]*timer{}}
	return w, nil
}

// Tick runs one frame. Packets are read before the game runs and written after it, so whatever the
// game does to a property in between is seen only as its end result.
func (w *UWorld) Tick(dt float64) {
	w.TickDispatch(dt)
	w.TickActors(dt)
	w.TickFlush(dt)
}

// TickDispatch is the first phase of a frame: time moves on, and packets are read.
func (w *UWorld) TickDispatch(dt float64) {
	w.TimeSeconds += float64(dt * w.timeDilation)
	w.TickWorldTravel()
	if w.isBlocked() {
		return
	}
	for _, driver := range w.netDrivers {
		driver.TickDispatch()
	}
}

// TickActors is the second phase: the game runs, and then its timers. An actor spawned during it ticks from
// the next frame.
func (w *UWorld) TickActors(dt float64) {
	if w.isBlocked() || w.timeDilation == 0 {
		return
	}
	w.UpdateLevelStreaming()
	w.ticking = slices.DeleteFunc(w.ticking, (*AActor).IsPendingKill)
	for _, actor := range w.ticking {
		if !actor.IsPendingKill() {
			actor.dispatchTick(float32(dt * w.timeDilation))
		}
	}
	w.timers.tick()
}

// TickFlush is the last phase: a server replicates, and packets are sent.
func (w *UWorld) TickFlush(dt float64) {
	if w.isBlocked() {
		return
	}
	for _, driver := range w.netDrivers {
		driver.TickFlush(dt)
	}
}

// Classes returns the world's registry.
func (w *UWorld) Classes() *Classes { return w.config.Classes }

// GetNetMode returns what kind of machine this is.
func (w *UWorld) GetNetMode() ENetMode { return w.netMode }

// GetAuthGameMode returns the game mode, which a client does not have.
func (w *UWorld) GetAuthGameMode() *AGameModeBase { return w.gameMode }

// GetGameState returns the game state, or nil on a client that has not been sent it yet.
func (w *UWorld) GetGameState() *AGameStateBase { return Cast[AGameStateBase](ActorOf(w.gameState)) }

// GetGameNetworkManager returns this machine's tuning values.
func (w *UWorld) GetGameNetworkManager() *AGameNetworkManager { return w.networkManager }

// GetFirstPlayerController returns the controller of the player at this machine, or nil.
func (w *UWorld) GetFirstPlayerController() *APlayerController {
	return Cast[APlayerController](ActorOf(w.localPlayer))
}

// GetSubsystem returns the world's one T, which starts as the zero value. It is where a package keeps
// what it would otherwise keep in a global. It outlasts travel, as a subsystem of Unreal's game instance does.
func GetSubsystem[T any](w *UWorld) *T {
	for _, subsystem := range w.subsystems {
		if found, ok := subsystem.(*T); ok {
			return found
		}
	}
	made := new(T)
	w.subsystems = append(w.subsystems, made)
	return made
}

// Trace returns the world's listener, or nil, so that a game's own systems can report too.
func (w *UWorld) Trace() trace.Listener { return w.trace }

// jitter returns a random time below limit, or 0 if jitter is off.
func (w *UWorld) jitter(limit float64) float64 {
	if !w.Settings.Jitter {
		return 0
	}
	return float64(w.random.Float64() * limit)
}

// reached reports whether the clock has come to t. Frames add up with rounding errors, and without
// the allowance three of them at 30 Hz would only sometimes make a tenth of a second.
func (w *UWorld) reached(t float64) bool { return w.TimeSeconds+1e-6 >= t }
