package iris

// USphereNetObjectPrioritizer goes by the distance from the viewer alone.
type USphereNetObjectPrioritizer struct {
	BaseNetObjectPrioritizer
	InnerRadius, OuterRadius float32
	// The priority is InnerPriority within InnerRadius, falls in a straight line to OuterPriority at OuterRadius,
	// and is OutsidePriority beyond.
	InnerPriority, OuterPriority, OutsidePriority float32
}

// NewSphereNetObjectPrioritizer returns the one that an actor with a place in the world gets by default.
func NewSphereNetObjectPrioritizer() *USphereNetObjectPrioritizer {
	return &USphereNetObjectPrioritizer{
		InnerRadius: 1000, OuterRadius: 5000, InnerPriority: 1, OuterPriority: 0.2, OutsidePriority: 0.1,
	}
}

// Prioritize measures from where each object was last polled.
func (p *USphereNetObjectPrioritizer) Prioritize(params *FNetObjectPrioritizationParams) {
	for n, i := range params.ObjectIndices {
		params.Priorities[n] = p.priorityAt(params.GetWorldLocation(i).Sub(params.View.ViewLocation).Size())
	}
}

func (p *USphereNetObjectPrioritizer) priorityAt(distance float32) float32 {
	switch {
	case distance <= p.InnerRadius:
		return p.InnerPriority
	case distance <= p.OuterRadius:
		inward := (p.OuterRadius - distance) / (p.OuterRadius - p.InnerRadius)
		return p.OuterPriority + float32(inward*(p.InnerPriority-p.OuterPriority))
	}
	return p.OutsidePriority
}

// USphereWithOwnerBoostNetObjectPrioritizer is the sphere, with more for an object's owning connection.
type USphereWithOwnerBoostNetObjectPrioritizer struct {
	USphereNetObjectPrioritizer
	OwnerPriorityBoost float32
}

// NewSphereWithOwnerBoostNetObjectPrioritizer returns one with the default sphere and a boost of 2.
func NewSphereWithOwnerBoostNetObjectPrioritizer() *USphereWithOwnerBoostNetObjectPrioritizer {
	return &USphereWithOwnerBoostNetObjectPrioritizer{*NewSphereNetObjectPrioritizer(), 2}
}

// Prioritize adds the boost to the sphere's answers.
func (p *USphereWithOwnerBoostNetObjectPrioritizer) Prioritize(params *FNetObjectPrioritizationParams) {
	p.USphereNetObjectPrioritizer.Prioritize(params)
	for n, i := range params.ObjectIndices {
		if params.IsOwned(i) {
			params.Priorities[n] += p.OwnerPriorityBoost
		}
	}
}
