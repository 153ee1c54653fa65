package detector

import (
	"fmt"
	"slices"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/why"
	"github.com/replbook/replbook/ue/internal/irisview"
	"github.com/replbook/replbook/ue/trace"
)

// checkBlame refuses a cause that needs a mistake which the game has not made.
func (g *game) checkBlame(f why.Finding) string {
	for _, m := range mechanisms {
		if mistake, blames := m.blames[f.Cause]; blames && !g.mistakes[mistake] {
			return fmt.Sprintf("this game has made no such mistake as %q: %s", mistake, f)
		}
	}
	return ""
}

// A scene is what a finding speaks of, in the live engine. `why` may not look there, and the detector does.
type scene struct {
	*game
	machine string
	object  *ue.UObject
	actor   *ue.AActor
	driver  *ue.UNetDriver
}

func (s scene) hasCopy() bool   { return s.copyOn(s.machine, s.object) != nil }
func (s scene) lacksCopy() bool { return !s.hasCopy() }
func (s scene) isAlive() bool   { return !s.object.IsPendingKill() }

func (s scene) replicates() bool { return s.driver.FindNetworkObjectInfo(s.actor) != nil }

func (s scene) isDormant() bool {
	if system := s.session.World().Iris(); system != nil {
		return s.replicates() && irisview.Of(system).Object(&s.actor.UObject).PollPeriod == 0
	}
	return s.replicates() && slices.ContainsFunc(s.driver.FindNetworkObjectInfo(s.actor).DormantConnections,
		func(c *ue.UNetConnection) bool {
			return c == s.session.World().Sim.Connection(s.session.World().Machine(s.machine))
		})
}

// states holds the causes that speak of the present, with how to see that they are so.
var states = map[*why.Cause]func(scene) bool{
	why.HasSince: scene.hasCopy, why.HasFromMap: scene.hasCopy, why.HasBuiltIn: scene.hasCopy,
	why.BothHave: scene.hasCopy,
	why.HasNot:   scene.lacksCopy, why.HadUntil: scene.lacksCopy,
	why.Outcomes[trace.CallQueued]: scene.isAlive, why.TurnNextFrame: scene.replicates,
	why.TurnWhenGathered:           scene.replicates,
	why.Gates[trace.GateUnchanged]: scene.replicates, why.Gates[trace.GateSent]: scene.replicates,
	why.Gates[trace.GateDormant]:        scene.isDormant,
	why.Gates[trace.GateDormantInitial]: func(s scene) bool { return s.actor.NetDormancy == ue.DORM_Initial },
	why.Gates[trace.GateNotReplicated]:  func(s scene) bool { return s.actor.RemoteRole == ue.ROLE_None },
	why.StoppedReplicating:              func(s scene) bool { return s.actor.RemoteRole == ue.ROLE_None },
	why.Gates[trace.GateTornOff]:        func(s scene) bool { return s.actor.BTearOff },
	why.ServerDestroyed:                 func(s scene) bool { return !s.isAlive() },
}

func (g *game) checkState(a why.Answer, f why.Finding) string {
	holds := states[f.Cause]
	if holds == nil {
		return ""
	}
	s := scene{game: g, machine: a.Machine, object: f.Object, actor: ue.Cast[ue.AActor](journal.ActorOf(f.Object))}
	s.driver = g.session.World().Sim.Server.World.GetNetDriver()
	if isOfClient := a.Machine != "" && a.Machine != journal.Server && !a.Subject.IsRPC(); !isOfClient {
		if f.Cause != why.Outcomes[trace.CallQueued] {
			return ""
		}
	}
	if !holds(s) {
		return fmt.Sprintf("the engine is not in that state: %s", f)
	}
	return ""
}
