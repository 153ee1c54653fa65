package ch14

import (
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
)

// AMinutes is a game state that keeps each machine's record of what was said there.
type AMinutes struct {
	ue.AGameStateBase
	Heard []string
}

func hear(w *ue.UWorld, word string) {
	minutes := ue.Cast[AMinutes](w.GetGameState())
	minutes.Heard = append(minutes.Heard, word)
}

func heard(m *sim.Machine) []string { return ue.Cast[AMinutes](m.World.GetGameState()).Heard }

// ASpeaker has a call of each kind. Each puts its word in the minutes.
type ASpeaker struct {
	ue.AActor
	Topic string `ue:"ReplicatedUsing=OnRep_Topic"`
	Horn  *UHorn

	Say     func(word string) `ue:"NetMulticast,Reliable"`
	Mutter  func(word string) `ue:"NetMulticast"`
	Hum     func(word string) `ue:"NetMulticast"`
	Tell    func(word string) `ue:"Client,Reliable"`
	Whisper func(word string) `ue:"Client"`
	Ask     func(word string) `ue:"Server,Reliable,WithValidation"`

	ReadOut func()              `ue:"NetMulticast,Reliable"` // says the topic
	Echo    func()              `ue:"NetMulticast"`          // so does this
	Present func(who *ASpeaker) `ue:"Client,Reliable"`
	Glance  func(who *ASpeaker) `ue:"Client"`
}

func (s *ASpeaker) Construct() {
	s.AActor.Construct()
	s.BReplicates, s.Topic = true, "old"
	s.Horn = ue.CreateDefaultSubobject[UHorn](s, "Horn")
}

func (s *ASpeaker) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	s.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &s.Topic)
}

func (s *ASpeaker) say(word string)                      { hear(ue.WorldOf(s), word) }
func (s *ASpeaker) OnRep_Topic()                         { s.say("OnRep") }
func (s *ASpeaker) Say_Implementation(word string)       { s.say(word) }
func (s *ASpeaker) Mutter_Implementation(word string)    { s.say(word) }
func (s *ASpeaker) Hum_Implementation(word string)       { s.say(word) }
func (s *ASpeaker) Tell_Implementation(word string)      { s.say(word) }
func (s *ASpeaker) Whisper_Implementation(word string)   { s.say(word) }
func (s *ASpeaker) Ask_Validate(word string) bool        { return word != "" }
func (s *ASpeaker) Ask_Implementation(word string)       { s.say(word) }
func (s *ASpeaker) ReadOut_Implementation()              { s.say("read " + s.Topic) }
func (s *ASpeaker) Echo_Implementation()                 { s.say("echo " + s.Topic) }
func (s *ASpeaker) Present_Implementation(who *ASpeaker) { s.say(fmt.Sprint("present ", who != nil)) }
func (s *ASpeaker) Glance_Implementation(who *ASpeaker)  { s.say(fmt.Sprint("glance ", who != nil)) }

// UHorn is a component with calls of its own.
type UHorn struct {
	ue.UActorComponent
	Blow func(word string) `ue:"Client,Reliable"`
	Toot func(word string) `ue:"NetMulticast"`
}

func (h *UHorn) Construct() {
	h.UActorComponent.Construct()
	h.BReplicates = true
}

func (h *UHorn) Blow_Implementation(word string) { hear(ue.WorldOf(h), word) }
func (h *UHorn) Toot_Implementation(word string) { hear(ue.WorldOf(h), word) }

// start returns a game with one client, and a speaker that the client owns and already has.
func start(t *testing.T, edits ...func(*ue.NetSettings)) (*play.Game, *ASpeaker) {
	classes, settings := play.Classes(t, ue.Register[AMinutes], ue.Register[ASpeaker], ue.Register[AMirror]),
		ue.DefaultNetSettings()
	require.NoError(t, errors.Join(ue.Register[AIntercom](classes), ue.Register[ASwitchboard](classes)))
	for _, edit := range edits {
		edit(&settings)
	}
	game := ue.Game{GameState: ue.StaticClass[AMinutes](classes)}
	g := play.StartWith(t, sim.Config{Classes: classes, Clients: 1, Settings: &settings, Game: game})
	speaker := newSpeaker(g)
	g.Settle()
	return g, speaker
}

func newSpeaker(g *play.Game) *ASpeaker {
	speaker := ue.SpawnActor[ASpeaker](g.Server.World)
	speaker.SetOwner(g.Controller(g.Clients[0]))
	return speaker
}

// inTheEnd settles the game, and returns what the client heard.
func inTheEnd(g *play.Game) []string {
	g.Settle()
	return heard(g.Clients[0])
}
