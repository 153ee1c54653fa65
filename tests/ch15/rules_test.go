// These tests pass as they are. To make them an exercise: replrepl exercise start 15
package ch15

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/ue"
)

var (
	nobody  []string
	c1Alone = []string{"c1"}
	both    = []string{"c1", "c2"}
)

// A rule is one way to set an actor up, and the clients that should then get it.
type rule struct {
	idea  string
	at    ue.FVector
	setUp func(g game, a *ue.AActor)
	want  []string
}

// The rules that actors and pawns share.
var sharedRules = []rule{
	{"what is inside the cull distance is relevant", ue.FVector{X: 14_999}, nil, both},
	{"the cull distance itself is outside", ue.FVector{X: 15_000}, nil, nobody},
	{"height counts as distance", ue.FVector{X: 11_000, Z: 11_000}, nil, nobody},
	{"the cull distance is the actor's, and squared", far,
		func(_ game, a *ue.AActor) { a.NetCullDistanceSquared = 50_000 * 50_000 }, both},
	{"the distance is from each viewer", far, func(g game, _ *ue.AActor) { g.Pawn(1).Location = far }, c1Alone},
	{"the distance test can be turned off", far, func(g game, _ *ue.AActor) {
		g.Server.World.GetGameNetworkManager().BUseDistanceBasedRelevancy = false
	}, both},
	{"BAlwaysRelevant comes before distance and hiding", far,
		func(_ game, a *ue.AActor) { a.BAlwaysRelevant, a.BHidden = true, true }, both},
	{"a controller gets what it owns, at any distance", far,
		func(g game, a *ue.AActor) { a.SetOwner(g.pc(1)) }, c1Alone},
	{"owning counts through a chain of owners", far, func(g game, a *ue.AActor) {
		bag := g.crate(far)
		bag.SetOwner(g.Pawn(1))
		a.SetOwner(bag)
	}, c1Alone},
	{"a viewer gets what its pawn instigated, at any distance", far,
		func(g game, a *ue.AActor) { a.Instigator = g.Pawn(1) }, c1Alone},
	{"an actor for its owner only goes to no other, however near", near, func(g game, a *ue.AActor) {
		a.SetOwner(g.pc(1))
		a.BOnlyRelevantToOwner = true
	}, c1Alone},
	{"an actor for its owner only, with no owner, goes to nobody", near,
		func(_ game, a *ue.AActor) { a.BOnlyRelevantToOwner = true }, nobody},
	{"nobody needs what is hidden and has no collision", near,
		func(_ game, a *ue.AActor) { a.BHidden, a.BActorEnableCollision = true, false }, nobody},
	{"a hidden actor is still needed if it can be bumped into", near,
		func(_ game, a *ue.AActor) { a.BHidden, a.BActorEnableCollision = true, true }, both},
	{"owning comes before hiding", near, func(g game, a *ue.AActor) {
		a.SetOwner(g.Pawn(1))
		a.BHidden, a.BActorEnableCollision = true, false
	}, c1Alone},
	{"what is attached to a relevant actor is relevant", far, func(g game, a *ue.AActor) {
		ship := g.crate(far)
		ship.BAlwaysRelevant = true
		a.AttachToActor(ship)
	}, both},
	{"what is attached to an irrelevant actor is irrelevant", near,
		func(g game, a *ue.AActor) { a.AttachToActor(g.crate(far)) }, nobody},
}

func borrowsFromPawn1(g game, a *ue.AActor) {
	a.SetOwner(g.Pawn(1))
	a.BNetUseOwnerRelevancy = true
}

func hiddenOnPawn1(g game, a *ue.AActor) {
	a.AttachToActor(g.Pawn(1))
	a.BHidden, a.BActorEnableCollision = true, false
}

func checkRules(t *testing.T, spawn func(game) *ue.AActor, rules ...rule) {
	for _, r := range append(rules, sharedRules...) {
		t.Run(r.idea, func(t *testing.T) {
			defer blank.Catch(t)
			g := start(t)
			actor := spawn(g)
			actor.Location = r.at
			if r.setUp != nil {
				r.setUp(g, actor)
			}
			g.Run(5)
			assert.Equal(t, r.want, g.holders(actor), r.idea)
		})
	}
}

func TestTheRulesForActors(t *testing.T) {
	defer blank.Catch(t)
	checkRules(t, func(g game) *ue.AActor { return &g.crate(near).AActor },
		rule{"it takes its owner's answer", far, borrowsFromPawn1, both},
		rule{"with no owner to ask, it answers for itself", near,
			func(_ game, a *ue.AActor) { a.BNetUseOwnerRelevancy = true }, both},
		rule{"being attached comes before hiding", near, hiddenOnPawn1, both},
		rule{"a circle of owner and parent ends in a distance", near, func(g game, a *ue.AActor) {
			owner := g.crate(near)
			owner.AttachToActor(a)
			a.SetOwner(owner)
			a.BNetUseOwnerRelevancy = true
		}, both},
	)
}

func TestTheRulesForPawns(t *testing.T) {
	defer blank.Catch(t)
	checkRules(t, func(g game) *ue.AActor { return &ue.SpawnActor[ue.APawn](g.Server.World).AActor },
		rule{"a pawn never takes its owner's answer", far, borrowsFromPawn1, c1Alone},
		rule{"for a pawn, hiding comes before being attached", near, hiddenOnPawn1, nobody},
		rule{"a player always has the pawn that they possess", far, func(g game, a *ue.AActor) {
			g.pc(1).Possess(ue.Cast[ue.APawn](a))
			a.BHidden, a.BActorEnableCollision = true, false
		}, c1Alone},
	)
}

func TestAControllerGoesToItsOwnPlayerAlone(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	g.pc(1).BAlwaysRelevant, g.pc(1).BOnlyRelevantToOwner = true, false
	bot := ue.SpawnActor[ue.AController](g.Server.World)
	bot.SetReplicates(true)
	g.Settle()
	assert.Equal(t, c1Alone, g.holders(&g.pc(1).AActor), "no flag shows a player controller to anybody else")
	assert.Equal(t, nobody, g.holders(&bot.AActor), "a bot's controller has no player")
}

// The driver has a gate of its own for BOnlyRelevantToOwner, so this asks the actor itself.
func TestAnActorKnowsThatItIsForItsOwnerOnly(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	diary := g.crate(near)
	diary.SetOwner(g.pc(1))
	diary.BOnlyRelevantToOwner = true
	stranger := ue.NewNetViewer(g.Connection(g.Clients[1]))
	assert.False(t, diary.IsNetRelevantFor(&stranger), "being near does not make a stranger its owner")
}

// APlan has a rule of its own.
type APlan struct {
	ACrate
	For *ue.AActor
}

func (p *APlan) IsNetRelevantFor(viewer *ue.FNetViewer) bool { return viewer.InViewer == p.For }

func TestAClassCanHaveItsOwnRule(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	plan := ue.SpawnActor[APlan](g.Server.World)
	plan.Location, plan.For = far, &g.pc(1).AActor
	appendix := g.crate(near)
	appendix.SetOwner(plan)
	appendix.BNetUseOwnerRelevancy = true
	g.Settle()
	assert.Equal(t, c1Alone, g.holders(&plan.AActor), "the override replaces every rule")
	assert.Equal(t, c1Alone, g.holders(&appendix.AActor), "asking the owner means asking the owner's own class")
}

func TestASpectatorGetsWhatItsViewTargetOwns(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	watched, luggage := g.crate(near), g.crate(far)
	luggage.SetOwner(watched)
	spectator := ue.NewNetViewer(g.Connection(g.Clients[0]))
	spectator.ViewTarget = &watched.AActor
	assert.True(t, luggage.IsNetRelevantFor(&spectator),
		"a view target need not belong to the controller, so try both as owners")
}
