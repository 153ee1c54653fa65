package character

import "github.com/replbook/replbook/ue"

// Character is a pointer to any struct that descends from ACharacter, with the methods that it may
// override.
type Character interface {
	ue.Pawn
	// CreateMovementComponent runs inside Construct. It stands for Unreal's SetDefaultSubobjectClass.
	CreateMovementComponent() *UCharacterMovementComponent
}

// ACharacter is a pawn whose movement is predicted. The work is its component's, but the RPCs are the
// actor's: on the component, each would pay for a subobject's header.
type ACharacter struct {
	ue.APawn
	CharacterMovement *UCharacterMovementComponent

	// HeldInput is added as movement input every frame, like a stick that is held over.
	HeldInput    ue.FVector
	BPressedJump bool

	ReplicatedMovementMode uint8 `ue:"ReplicatedUsing=OnRep_ReplicatedMovementMode"`
	// ReplicatedServerLastTransformUpdateTimeStamp is sent only for linear smoothing, which it paces.
	ReplicatedServerLastTransformUpdateTimeStamp float32 `ue:"Replicated"`

	// None is reliable: by the time that a resend could arrive, a newer call has made it useless.

	ServerMove func(
		float32, ue.FVector_NetQuantize10, ue.FVector_NetQuantize100, uint8, ue.FRotator, uint8,
	) `ue:"Server,Background,Params=TimeStamp InAccel ClientLoc CompressedMoveFlags View ClientMovementMode"`
	ServerMoveDual func(
		float32, ue.FVector_NetQuantize10, uint8,
		float32, ue.FVector_NetQuantize10, ue.FVector_NetQuantize100, uint8, ue.FRotator, uint8,
	) `ue:"Server,Background,Params=TimeStamp0 InAccel0 PendingFlags TimeStamp InAccel ClientLoc NewFlags View ClientMovementMode"`
	ServerMoveOld func(
		float32, ue.FVector_NetQuantize10, uint8,
	) `ue:"Server,Background,Params=OldTimeStamp OldAccel OldMoveFlags"`
	ClientAckGoodMove    func(float32) `ue:"Client,Background,Params=TimeStamp"`
	ClientAdjustPosition func(
		float32, ue.FVector, ue.FVector, uint8,
	) `ue:"Client,Background,Params=TimeStamp NewLoc NewVel ServerMovementMode"`

	input ue.FVector // added since the last move
}

// Construct gives the character its movement component.
func (c *ACharacter) Construct() {
	c.APawn.Construct()
	c.CharacterMovement = c.Self().(Character).CreateMovementComponent()
	c.CharacterMovement.owner = c
	c.ReplicatedMovementMode = c.CharacterMovement.PackNetworkMovementMode()
}

// CreateMovementComponent makes the standard one.
func (c *ACharacter) CreateMovementComponent() *UCharacterMovementComponent {
	return ue.CreateDefaultSubobject[UCharacterMovementComponent](c, "CharacterMovement")
}

// GetLifetimeReplicatedProps adds what simulated proxies need. The owner hears only corrections.
func (c *ACharacter) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	c.APawn.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME_CONDITION(out, &c.ReplicatedMovementMode, ue.COND_SimulatedOnly)
	ue.DOREPLIFETIME_CONDITION(out, &c.ReplicatedServerLastTransformUpdateTimeStamp, ue.COND_SimulatedOnly)
}

// AddMovementInput pushes the character in a direction during its next move. A length of 1 is full tilt.
func (c *ACharacter) AddMovementInput(direction ue.FVector) { c.input = c.input.Add(direction) }

// ConsumeMovementInputVector returns the input for a move, and clears it.
func (c *ACharacter) ConsumeMovementInputVector() ue.FVector {
	input := c.input.Add(c.HeldInput)
	c.input = ue.FVector{}
	if input.ContainsNaN() {
		return ue.FVector{}
	}
	return clampSize(input, 1)
}

// Jump makes the character jump in its next move, if it is then on the ground.
func (c *ACharacter) Jump() { c.BPressedJump = true }

// GetMeshLocation returns where the character is drawn. On a simulated proxy that trails its Location.
func (c *ACharacter) GetMeshLocation() ue.FVector {
	return c.GetActorLocation().Add(c.CharacterMovement.smoothing.offset)
}

// Tick does not carry the character along at its Velocity, as an actor's would: the component moves it.
func (c *ACharacter) Tick(float32) {}

// PossessedBy forgets the last player's clock.
func (c *ACharacter) PossessedBy(controller *ue.AController) {
	c.APawn.PossessedBy(controller)
	c.CharacterMovement.server = FNetworkPredictionData_Server_Character{ServerTimeStamp: c.GetWorld().TimeSeconds}
}

// PawnClientRestart forgets the moves of an earlier possession. The clock runs on, since moves with its
// timestamps may still be in flight.
func (c *ACharacter) PawnClientRestart() {
	client := &c.CharacterMovement.client
	*client = FNetworkPredictionData_Client_Character{CurrentTimeStamp: client.CurrentTimeStamp}
}

// PreReplication copies what simulated proxies need into the properties that carry it.
func (c *ACharacter) PreReplication(tracker *ue.FRepChangedPropertyTracker) {
	before := c.ReplicatedMovement
	c.APawn.PreReplication(tracker)
	c.ReplicatedMovementMode = c.CharacterMovement.PackNetworkMovementMode()
	if c.CharacterMovement.NetworkSmoothingMode == Linear && c.ReplicatedMovement != before {
		c.ReplicatedServerLastTransformUpdateTimeStamp = float32(c.GetWorld().TimeSeconds)
	}
}

// OnRep_ReplicatedMovementMode tells a simulated proxy how to extrapolate.
func (c *ACharacter) OnRep_ReplicatedMovementMode() {
	c.CharacterMovement.ApplyNetworkMovementMode(c.ReplicatedMovementMode)
}

// PostNetReceiveLocationAndRotation moves the character at once, and leaves its mesh to catch up.
func (c *ACharacter) PostNetReceiveLocationAndRotation() {
	old := c.Location
	c.APawn.PostNetReceiveLocationAndRotation()
	if c.HasActorBegunPlay() {
		c.CharacterMovement.SmoothCorrection(old, c.Location)
	}
}

// SendClientAdjustment answers the latest move.
func (c *ACharacter) SendClientAdjustment() { c.CharacterMovement.SendClientAdjustment() }

// ServerMove_Implementation runs one move.
func (c *ACharacter) ServerMove_Implementation(timeStamp float32, accel ue.FVector_NetQuantize10,
	clientLoc ue.FVector_NetQuantize100, flags uint8, view ue.FRotator, clientMode uint8,
) {
	m := c.CharacterMovement
	isNew := m.ServerMove_PerformMovement(timeStamp, ue.FVector(accel), flags)
	if !isNew {
		m.traceDiscarded(timeStamp)
		return
	}
	c.Rotation = view
	m.ServerMoveHandleClientError(timeStamp, ue.FVector(clientLoc), clientMode)
}

// ServerMoveDual_Implementation runs a move that was held back, and then the next. Only that is checked.
func (c *ACharacter) ServerMoveDual_Implementation(timeStamp0 float32, accel0 ue.FVector_NetQuantize10, flags0 uint8,
	timeStamp float32, accel ue.FVector_NetQuantize10, clientLoc ue.FVector_NetQuantize100, flags uint8,
	view ue.FRotator, clientMode uint8,
) {
	c.CharacterMovement.ServerMove_PerformMovement(timeStamp0, ue.FVector(accel0), flags0)
	c.ServerMove_Implementation(timeStamp, accel, clientLoc, flags, view, clientMode)
}

// ServerMoveOld_Implementation runs a spare copy of an important move, if the first was lost.
func (c *ACharacter) ServerMoveOld_Implementation(timeStamp float32, accel ue.FVector_NetQuantize10, flags uint8) {
	c.CharacterMovement.ServerMove_PerformMovement(timeStamp, ue.FVector(accel), flags)
}

// ClientAckGoodMove_Implementation lets go of the moves that the server has agreed with.
func (c *ACharacter) ClientAckGoodMove_Implementation(timeStamp float32) {
	c.CharacterMovement.client.AckMove(timeStamp)
}

// ClientAdjustPosition_Implementation takes the server's word for how a move ended.
func (c *ACharacter) ClientAdjustPosition_Implementation(timeStamp float32, location, velocity ue.FVector, mode uint8) {
	c.CharacterMovement.ClientAdjustPosition(timeStamp, location, velocity, mode)
}
