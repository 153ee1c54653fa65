package ch11

import (
	"slices"

	"github.com/replbook/replbook/ue"
)

// FBundle is one or more arrows of one kind.
type FBundle struct {
	ue.FFastArraySerializerItem
	Kind, Count int32
	Counted     int32 `ue:"NotReplicated"` // each machine's own
}

// FBundleList is a fast array.
type FBundleList struct {
	ue.FFastArraySerializer
	Items []FBundle
}

// AQuiver holds bundles, and on a client keeps a running total of their arrows.
type AQuiver struct {
	ue.AActor
	Bundles FBundleList `ue:"Replicated"`
	Total   int32
}

// Construct makes the quiver replicate.
func (q *AQuiver) Construct() {
	q.AActor.Construct()
	q.BReplicates = true
}

// GetLifetimeReplicatedProps lists the bundles.
func (q *AQuiver) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	q.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &q.Bundles)
}

// Take runs on the server, and takes out up to count arrows of one kind.
func (l *FBundleList) Take(kind, count int32) {
	for i := range l.Items {
		bundle := &l.Items[i]
		if bundle.Kind == kind && count > 0 {
			taken := min(count, bundle.Count)
			bundle.Count -= taken
			count -= taken
			l.MarkItemDirty(&bundle.FFastArraySerializerItem)
		}
	}
	// An emptied bundle has just been marked, and that moved the array's key too.
	l.Items = slices.DeleteFunc(l.Items, func(b FBundle) bool { return b.Count == 0 })
}

// PostReplicatedAdd runs on a client. The owner is the quiver.
func (b *FBundle) PostReplicatedAdd(owner *ue.UObject) {
	b.PostReplicatedChange(owner)
}

// PostReplicatedChange runs on a client.
func (b *FBundle) PostReplicatedChange(owner *ue.UObject) {
	ue.Cast[AQuiver](owner).Total += b.Count - b.Counted
	b.Counted = b.Count
}

// PreReplicatedRemove runs on a client.
func (b *FBundle) PreReplicatedRemove(owner *ue.UObject) {
	ue.Cast[AQuiver](owner).Total -= b.Counted
}
