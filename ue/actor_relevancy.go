package ue

import (
	"math"

	"github.com/replbook/replbook/ue/trace"
)

// FNetViewer is where a connection's player is looking from, worked out once a frame.
type FNetViewer struct {
	Connection   *UNetConnection
	InViewer     *AActor // the player controller, or whatever else the connection belongs to
	ViewTarget   *AActor // its pawn, if it has one
	ViewLocation FVector
	ViewDir      FVector

	// why is where IsNetRelevantFor leaves its reason, since an override can only answer yes or no.
	why   trace.Relevancy
	depth int // how many owners and attach parents are answering for one another
}

// NewNetViewer returns the viewer of a connection that has an OwningActor.
func NewNetViewer(c *UNetConnection) FNetViewer {
	if c.IsReplay() {
		return FNetViewer{Connection: c} // it looks from nowhere
	}
	target := c.OwningActor
	if c.PlayerController != nil {
		target = c.PlayerController.GetViewTarget()
	}
	return FNetViewer{
		Connection: c, InViewer: c.OwningActor, ViewTarget: target,
		ViewLocation: target.GetActorLocation(), ViewDir: target.Rotation.Vector(),
	}
}

// IsNetRelevantFor applies the rules in order; the first that fits decides.
func (a *AActor) IsNetRelevantFor(viewer *FNetViewer) bool {
	switch {
	case a.BAlwaysRelevant:
		return viewer.answer(true, trace.RuleAlwaysRelevant)
	case a.concerns(viewer):
		return viewer.answer(true, trace.RuleViewTarget)
	case a.isOwnedBy(viewer.ViewTarget) || a.isOwnedBy(viewer.InViewer):
		return viewer.answer(true, trace.RuleOwned)
	case a.BNetUseOwnerRelevancy && a.GetOwner() != nil:
		return viewer.askInstead(a.GetOwner())
	case a.BOnlyRelevantToOwner:
		return viewer.answer(false, trace.RuleOnlyOwner)
	case a.GetAttachParentActor() != nil:
		return viewer.askInstead(a.GetAttachParentActor())
	case a.BHidden && !a.BActorEnableCollision:
		return viewer.answer(false, trace.RuleHidden)
	}
	return a.IsWithinNetRelevancyDistance(viewer)
}

// concerns reports whether the actor is the view target, or was instigated by it.
func (a *AActor) concerns(viewer *FNetViewer) bool {
	return a == viewer.ViewTarget || a.Instigator != nil && &a.Instigator.AActor == viewer.ViewTarget
}

// IsWithinNetRelevancyDistance is the last rule. It is a plain sphere: walls make no difference.
func (a *AActor) IsWithinNetRelevancyDistance(viewer *FNetViewer) bool {
	if !a.world.GetGameNetworkManager().BUseDistanceBasedRelevancy {
		return viewer.answer(true, trace.RuleNoDistanceTest)
	}
	distanceSquared := a.GetActorLocation().Sub(viewer.ViewLocation).SizeSquared()
	within := viewer.answer(distanceSquared < a.NetCullDistanceSquared, trace.RuleDistance)
	if a.world.trace != nil {
		viewer.why.Distance = math.Sqrt(float64(distanceSquared))
		viewer.why.CullDistance = math.Sqrt(float64(a.NetCullDistanceSquared))
	}
	return within
}

func (v *FNetViewer) answer(relevant bool, rule trace.Rule) bool {
	v.why = trace.Relevancy{Relevant: relevant, Rule: rule}
	return relevant
}

// askInstead lets another actor answer. An owner and an attach parent can lead back to each other,
// and then the last one asked goes by its own distance.
func (v *FNetViewer) askInstead(other *AActor) bool {
	if v.depth == maxChainLength {
		return other.IsWithinNetRelevancyDistance(v)
	}
	v.depth++
	relevant := v.isRelevant(other)
	v.depth--
	if v.why.Via == nil {
		v.why.Via = &other.UObject
	}
	return relevant
}

// isRelevant asks the actor's own class, and leaves the reason in v.why.
func (v *FNetViewer) isRelevant(a *AActor) bool {
	v.why.Rule = trace.RuleUntested
	relevant := a.callIsNetRelevantFor(v)
	if v.why.Rule == trace.RuleUntested || v.why.Relevant != relevant {
		v.answer(relevant, trace.RuleOverridden)
	}
	return relevant
}
