package ue

import (
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/trace"
)

// SetLifeSpan has the actor destroyed in that many seconds from now; 0 lets it live. The timer is the authority's
// alone: clients see an ordinary destruction.
func (a *AActor) SetLifeSpan(seconds float32) {
	a.InitialLifeSpan = seconds
	if !a.HasAuthority() {
		a.world.warn(a, "SetLifeSpan did nothing: this machine does not have authority over the actor")
		return
	}
	a.startLifeSpan()
}

func (a *AActor) startLifeSpan() {
	if a.world == nil { // it is being constructed, and will come here again as it begins play
		return
	}
	t := &timer{callback: a.callLifeSpanExpired, rate: float64(a.InitialLifeSpan)}
	t.object, t.function = &a.UObject, hook.LifeSpanExpired.Name
	a.world.timers.set(&a.lifeSpan, t)
}

// GetLifeSpan returns the seconds that the actor has left, or 0 if this machine is not counting.
func (a *AActor) GetLifeSpan() float32 {
	if a.world == nil {
		return 0
	}
	return max(a.world.timers.GetTimerRemaining(a.lifeSpan), 0)
}

// LifeSpanExpired destroys the actor.
func (a *AActor) LifeSpanExpired() {
	a.traceConsequence(trace.OfLifeSpan, a)
	a.Destroy()
}
