package character

import "github.com/replbook/replbook/ue"

// MovementComponent is a pointer to any struct that descends from UCharacterMovementComponent, with the
// methods that it may override. Whatever a move reads, beyond the world, the character's location,
// velocity and mode, must travel in its flags: otherwise neither the server nor a replay will have it.
type MovementComponent interface {
	ue.Component
	// GetCompressedFlags packs the player's present wishes into a move.
	GetCompressedFlags() uint8
	// UpdateFromCompressedFlags unpacks them, before the move is run.
	UpdateFromCompressedFlags(flags uint8)
	// GetMaxSpeed returns the limit for the present mode.
	GetMaxSpeed() float32
	// PhysCustom is one step in MOVE_Custom.
	PhysCustom(dt float32)
}

// The bits of a move's flags. The three between these are the engine's, and unused here.
const (
	FLAG_JumpPressed uint8 = 0x01
	FLAG_Custom_0    uint8 = 0x10
	FLAG_Custom_1    uint8 = 0x20
	FLAG_Custom_2    uint8 = 0x40
	FLAG_Custom_3    uint8 = 0x80
)

// UCharacterMovementComponent moves a character. It does not replicate: every machine has its own
// settings, and changing one on a single machine makes the machines disagree.
type UCharacterMovementComponent struct {
	ue.UActorComponent

	MovementMode       EMovementMode
	CustomMovementMode uint8 // which of the game's own modes MOVE_Custom means: below 240

	// Speeds are in centimetres a second.
	MaxWalkSpeed, MaxSwimSpeed, MaxFlySpeed, JumpZVelocity float32
	MaxAcceleration, BrakingDeceleration, GravityZ         float32
	GroundFriction                                         float32 // how sharply it turns and stops
	AirControl                                             float32 // the share of input that works in a fall

	NetworkSmoothingMode               ENetworkSmoothingMode
	NetworkSimulatedSmoothLocationTime float32
	NetworkMaxSmoothUpdateDistance     float32 // the furthest that the mesh may trail
	NetworkNoSmoothUpdateDistance      float32 // a longer jump is a teleport, and is not hidden

	// These two are read on the server. With the first it corrects nothing, and with both it takes the owner's word
	// for where each move ended. A modified client can then be wherever it likes.
	BIgnoreClientMovementErrorChecksAndCorrection bool
	BServerAcceptClientAuthoritativePosition      bool

	// Acceleration is the input of the move being run, or of the last.
	Acceleration ue.FVector

	owner     *ACharacter
	blocker   *ABlockingVolume // what the last move ran into
	client    FNetworkPredictionData_Client_Character
	server    FNetworkPredictionData_Server_Character
	smoothing smoothing
}

// Construct sets the defaults.
func (m *UCharacterMovementComponent) Construct() {
	m.MovementMode = MOVE_Walking
	m.MaxWalkSpeed, m.MaxSwimSpeed, m.MaxFlySpeed, m.JumpZVelocity = 600, 300, 600, 420
	m.MaxAcceleration, m.BrakingDeceleration, m.GravityZ = 2048, 2048, -980
	m.GroundFriction, m.AirControl = 8, 0.2
	m.NetworkSmoothingMode, m.NetworkSimulatedSmoothLocationTime = Exponential, 0.1
	m.NetworkMaxSmoothUpdateDistance, m.NetworkNoSmoothUpdateDistance = 256, 384
}

func (m *UCharacterMovementComponent) virtual() MovementComponent {
	return m.Self().(MovementComponent)
}

// GetCharacterOwner returns the character that the component moves, or nil if it is no character's.
func (m *UCharacterMovementComponent) GetCharacterOwner() *ACharacter { return m.owner }

// TickComponent does whichever job falls to this machine's copy.
func (m *UCharacterMovementComponent) TickComponent(dt float32) {
	c := m.owner
	if c == nil {
		return
	}
	acceleration := c.ConsumeMovementInputVector().Scale(m.MaxAcceleration)
	switch {
	case c.Role == ue.ROLE_SimulatedProxy:
		m.SimulateMovement(dt)
	case c.Role == ue.ROLE_AutonomousProxy && c.IsLocallyControlled():
		m.ClientUpdatePositionAfterServerUpdate()
		m.ReplicateMoveToServer(dt, acceleration)
	case c.RemoteRole == ue.ROLE_AutonomousProxy && !c.IsLocallyControlled():
		m.awaitMoves(dt) // a remote player's character moves when a move arrives
	case c.HasAuthority(): // a host's, or a bot's
		m.MoveAutonomous(dt, m.virtual().GetCompressedFlags(), acceleration)
	}
	m.SmoothClientPosition(dt)
	c.BPressedJump = false
}

// GetCompressedFlags packs the jump button.
func (m *UCharacterMovementComponent) GetCompressedFlags() uint8 {
	if m.owner.BPressedJump {
		return FLAG_JumpPressed
	}
	return 0
}

// UpdateFromCompressedFlags unpacks the jump button.
func (m *UCharacterMovementComponent) UpdateFromCompressedFlags(flags uint8) {
	m.owner.BPressedJump = flags&FLAG_JumpPressed != 0
}

// MoveAutonomous runs a move from its three inputs. Prediction, the server and replay all come through
// here, so none can differ from the others in how it reads them.
func (m *UCharacterMovementComponent) MoveAutonomous(dt float32, flags uint8, acceleration ue.FVector) {
	m.virtual().UpdateFromCompressedFlags(flags)
	m.Acceleration = clampSize(acceleration, m.MaxAcceleration)
	m.PerformMovement(dt)
}

// A moveState is all that one move hands on to the next, and so all that a correction must carry.
type moveState struct {
	location, velocity ue.FVector
	mode               uint8
}

func (m *UCharacterMovementComponent) state() moveState {
	return moveState{m.owner.Location, m.owner.Velocity, m.PackNetworkMovementMode()}
}

func (m *UCharacterMovementComponent) restore(s moveState) {
	m.owner.Location, m.owner.Velocity = s.location, s.velocity
	m.ApplyNetworkMovementMode(s.mode)
}

func (m *UCharacterMovementComponent) world() *ue.UWorld { return m.owner.GetWorld() }

func (m *UCharacterMovementComponent) manager() *ue.AGameNetworkManager {
	return m.world().GetGameNetworkManager()
}

// secondsSince allows for the rounding errors with which frames add up.
func (m *UCharacterMovementComponent) secondsSince(time float64) float32 {
	return float32(m.world().TimeSeconds - time + 1e-6)
}
