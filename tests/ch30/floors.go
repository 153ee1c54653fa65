package ch30

import (
	"math"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/iris"
)

// FloorOf returns the floor of the tower that a place is on. Each is four metres high.
func FloorOf(place ue.FVector) int { return int(math.Floor(float64(place.Z) / 400)) }

// UFloorFilter is a dynamic filter for a tower, in which nobody can see through a ceiling.
type UFloorFilter struct {
	iris.BaseNetObjectFilter
	actors map[uint32]*ue.AActor // by index
}

// NewFloorFilter returns one that has no objects yet.
func NewFloorFilter() *UFloorFilter { return &UFloorFilter{actors: map[uint32]*ue.AActor{}} }

// AddObject is called when an actor is given this filter.
func (f *UFloorFilter) AddObject(index uint32, actor *ue.AActor) {
	f.actors[index] = actor
}

// RemoveObject is called when the actor stops replicating, or is given another filter.
func (f *UFloorFilter) RemoveObject(index uint32) {
	delete(f.actors, index)
}

// Filter is called in every frame, for each connection.
func (f *UFloorFilter) Filter(params *iris.FNetObjectFilteringParams) {
	floor := FloorOf(params.View.ViewLocation)
	for index, actor := range f.actors {
		params.SetAllowed(index, FloorOf(actor.GetActorLocation()) == floor)
	}
}
