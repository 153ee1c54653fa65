package ch23

import (
	"slices"

	"github.com/replbook/replbook/ue"
)

// The things that a shopper can do.
const (
	Buy int32 = iota
	Drink
)

// FPack is all that a shopper has. It travels as one unit.
type FPack struct {
	Gold, Potions, Health int32
	Answered              int32 // a key
}

// NetSerialize writes the four numbers.
func (p *FPack) NetSerialize(ar *ue.FArchive) {
	ar.SerializeInt32("Gold", &p.Gold)
	ar.SerializeInt32("Potions", &p.Potions)
	ar.SerializeInt32("Health", &p.Health)
	ar.SerializeInt32("Answered", &p.Answered)
}

// Apply holds the rules of the game. An action that they do not allow changes nothing.
func (p *FPack) Apply(action int32) {
	switch {
	case action == Buy && p.Gold >= 10:
		p.Gold, p.Potions = p.Gold-10, p.Potions+1
	case action == Drink && p.Potions > 0:
		p.Potions, p.Health = p.Potions-1, p.Health+25
	}
}

// A Guess is an action that the server has not answered.
type Guess struct{ Key, Action int32 }

// AShopper buys potions and drinks them, without waiting for the server.
type AShopper struct {
	ue.AActor
	Pack      FPack                   `ue:"ReplicatedUsing=OnRep_Pack"`
	ServerAct func(key, action int32) `ue:"Server,Reliable"`

	ShopIsShut bool // only the server knows

	guesses []Guess // oldest first
	lastKey int32
}

// Construct gives the shopper 30 gold and 50 health.
func (s *AShopper) Construct() {
	s.AActor.Construct()
	s.BReplicates, s.Pack = true, FPack{Gold: 30, Health: 50}
}

// GetLifetimeReplicatedProps lists the pack, for its owner.
func (s *AShopper) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	s.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME_CONDITION(out, &s.Pack, ue.COND_OwnerOnly)
}

// Act is called on the owning client when the player presses a button.
func (s *AShopper) Act(action int32) {
	s.lastKey++
	s.guesses = append(s.guesses, Guess{s.lastKey, action})
	s.ServerAct(s.lastKey, action)
}

// ServerAct_Implementation decides what really happens.
func (s *AShopper) ServerAct_Implementation(key, action int32) {
	s.Pack.Answered = key
	if action != Buy || !s.ShopIsShut {
		s.Pack.Apply(action)
	}
}

// OnRep_Pack follows news from the server.
func (s *AShopper) OnRep_Pack() {
	s.guesses = slices.DeleteFunc(s.guesses, func(g Guess) bool { return g.Key <= s.Pack.Answered })
}

// Shown returns what the player's screen should show.
func (s *AShopper) Shown() FPack {
	shown := s.Pack
	for _, guess := range s.guesses {
		shown.Apply(guess.Action)
	}
	return shown
}
