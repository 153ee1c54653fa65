package ue

import (
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// Replication knows nothing of Blueprints. What sets them apart is the code that their compiler puts around a write.

// RunSetNode does what a Blueprint's Set node does to a property of o. write stores the value. Nothing here asks
// which machine this is, or whether the value has changed.
func RunSetNode(o Object, property *UProperty, write func()) {
	target := object.Base(o)
	if !property.Replicated {
		write()
		return
	}
	if actor := Cast[AActor](o); actor != nil {
		actor.FlushNetDormancy()
	}
	write()
	property.MarkDirty(target)
	traceNode(target, property, trace.SetNode)
	if property.HasLocalRepNotify() {
		target.ProcessEvent(target.GetClass().FindFunction(property.RepNotifyFunc))
	}
}

// RunInPlaceNode stands for a node that changes part of a property, such as an array's Add. The node is handed the
// variable by reference, so no Set node runs: there is no flush, and no RepNotify.
func RunInPlaceNode(o Object, property *UProperty, edit func()) {
	edit()
	if target := object.Base(o); property.Replicated {
		property.MarkDirty(target)
		traceNode(target, property, trace.InPlaceNode)
	}
}

func traceNode(o *UObject, property *UProperty, node trace.Node) {
	world := WorldOf(o)
	if world == nil || world.trace == nil {
		return
	}
	event := trace.NodeRan{Object: o, Property: property.Name, Node: node}
	if node == trace.SetNode && property.HasLocalRepNotify() {
		event.RepNotify = o.GetClass().FindFunction(property.RepNotifyFunc).GetName()
	}
	world.trace(event)
}
