package ch27

import "github.com/replbook/replbook/ue"

// An APet learns a trick whenever its player asks.
type APet struct {
	ue.AActor
	Tricks int32 `ue:"Replicated"`

	ServerTrain func() `ue:"Server,Reliable"`
}

// Construct makes it replicate.
func (p *APet) Construct() {
	p.AActor.Construct()
	p.BReplicates = true
}

// GetLifetimeReplicatedProps lists its tricks.
func (p *APet) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	p.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &p.Tricks)
}

// ServerTrain_Implementation adds one.
func (p *APet) ServerTrain_Implementation() { p.Tricks++ }

// An AKeeper is the controller of a player who may have a pet.
type AKeeper struct {
	ue.APlayerController
	Pet *APet // on the server
}

// Adopt gives a pet to a player who has none.
func (k *AKeeper) Adopt(pet *APet) {
	k.Pet = pet
	pet.SetOwner(k)
}

// SeamlessTravelTo runs on the server, when a new controller is about to take this one's place.
func (k *AKeeper) SeamlessTravelTo(fresh *ue.APlayerController) {
	if ue.IsValid(k.Pet) {
		ue.Cast[AKeeper](fresh).Adopt(k.Pet)
	}
}

// ASafari is a game mode that travels seamlessly.
type ASafari struct{ ue.AGameModeBase }

// Construct chooses its controller, and its way of travelling.
func (s *ASafari) Construct() {
	s.AGameModeBase.Construct()
	s.PlayerControllerClass, s.BUseSeamlessTravel = ue.StaticClass[AKeeper](s.GetClass().Classes()), true
}

// GetSeamlessTravelActorList names the actors that go on to the next map.
func (s *ASafari) GetSeamlessTravelActorList(toTransition bool) []*ue.AActor {
	actors := s.AGameModeBase.GetSeamlessTravelActorList(toTransition)
	for _, actor := range s.GetWorld().Actors() {
		if ue.Cast[APet](actor) != nil && actor.GetOwner() != nil {
			actors = append(actors, actor)
		}
	}
	return actors
}
